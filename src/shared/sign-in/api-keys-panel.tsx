import { Badge, Flex, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { apiKeysApi } from '#client/api-keys.ts';
import type { ApiKey } from '#model/sign-in/api-keys.ts';
import { RevocationPanel } from '#shared/credentials/revocation-panel.tsx';
import { useCalls } from '#shared/sending/use-calls.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';

function KeyName({ apiKey: { id, name, read_only, state, made_by } }: { apiKey: ApiKey }): ReactElement {
  return (
    <div>
      <Flex columnGap="2" wrap="wrap" align="center">
        <Text fontWeight="medium">{name}</Text>
        {read_only && (
          <Badge colorPalette="gray" rounded="full">
            Read-only
          </Badge>
        )}
        {state === 'expired' && (
          <Badge colorPalette="red" rounded="full">
            Expired
          </Badge>
        )}
        {state === 'suspended' && (
          <Badge colorPalette="orange" rounded="full">
            Suspended
          </Badge>
        )}
      </Flex>
      <Text textStyle="xs" color="fg.muted">
        {made_by ? `Key ${id}, made by ${made_by}` : `Key ${id}`}
      </Text>
    </div>
  );
}

const COLUMNS: Column<ApiKey>[] = [
  { heading: 'Name', cell: (key) => <KeyName apiKey={key} /> },
  { heading: 'Expires', cell: ({ expires }) => <DateTime time={expires} /> },
  { heading: 'Last used', cell: ({ last_used }) => (last_used ? <DateTime time={last_used} /> : 'Never') },
];

interface ApiKeysPanelProps {
  username: string;
  description?: ReactNode;
  actions?: ReactNode;
}

export function ApiKeysPanel({ username, ...panel }: ApiKeysPanelProps): ReactElement {
  const { call } = useCalls();
  return (
    <RevocationPanel
      {...panel}
      title="API keys"
      query={apiKeysApi.useListApiKeysQuery({ username })}
      columns={COLUMNS}
      wording={{
        verb: 'Revoke',
        one: ({ name }) => `the API key ${name}`,
        none: 'This account has no API key.',
        effect: 'Whatever uses it is refused from its next call on. This cannot be undone.',
      }}
      revoke={(id) => call(apiKeysApi.endpoints.revokeApiKey, { username, id })}
    />
  );
}
