import { Badge, Button, Flex, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { AccessToken } from '#model/services/access-tokens.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { formatTokenTime } from './token-wording.ts';

/** Null and 0 both mean never. */
function TokenTime({ time }: { time: number | null }): ReactElement {
  return (
    <Text color="fg.muted" whiteSpace="nowrap">
      {time ? formatTokenTime(time) : 'Never'}
    </Text>
  );
}

const STANDARD_COLUMNS: Column<AccessToken>[] = [
  {
    heading: 'Name',
    cell: ({ description, expired }) => (
      <Flex columnGap="2" wrap="wrap" align="center">
        <Text fontWeight="medium">{description}</Text>
        {expired && (
          <Badge colorPalette="red" rounded="full">
            EXPIRED
          </Badge>
        )}
      </Flex>
    ),
  },
  {
    heading: 'Groups',
    cell: ({ groups }) => (
      <Stack gap="0">
        {groups.length === 0 ? 'None' : groups.map((name) => <span key={name}>{name}</span>)}
      </Stack>
    ),
  },
  { heading: 'Issued', cell: (token) => <TokenTime time={token.issued_at} /> },
  { heading: 'Expires', cell: (token) => <TokenTime time={token.expiry} /> },
  { heading: 'Last used', cell: (token) => <TokenTime time={token.last_used_at} /> },
];

interface TokenTableProps {
  tokens: AccessToken[];
  busy: boolean;
  onRevoke: (token: AccessToken) => void;
}

export function TokenTable({ tokens, busy, onRevoke }: TokenTableProps): ReactElement {
  const revocation = (token: AccessToken): ReactElement =>
    token.revocable ? (
      <Button
        aria-label={`Revoke ${token.description}`}
        size="xs"
        variant="outline"
        colorPalette="red"
        disabled={busy}
        onClick={() => onRevoke(token)}
      >
        Revoke
      </Button>
    ) : (
      <Text color="fg.muted">Not revocable</Text>
    );
  const columns = [...STANDARD_COLUMNS, { heading: 'Action', isAction: true, cell: revocation }];
  return <DataTable label="Tokens" columns={columns} rows={tokens} />;
}
