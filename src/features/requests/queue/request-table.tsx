import { Badge, Box, Flex, Text } from '@chakra-ui/react';
import { formatDistanceToNowStrict } from 'date-fns';
import type { ReactElement } from 'react';
import { ConfirmationBadge } from '#features/requests/kinds/confirmation-badge.tsx';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { type RequestKind, requestPath } from '#model/requests/request-kinds.ts';
import { OPEN_STATUSES, type RequestRow } from '#model/requests/requests.ts';
import { mayOpenQueue, useSession } from '#shared/sign-in/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { Address } from '#ui/data/address.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { TextLink } from '#ui/links.tsx';

type Row = RequestRow & { warnings?: string[] };

interface RequestTableProps<Each> {
  kind: RequestKind;
  label: string;
  rows: Each[];
  /** Leaves out the identifier column, for when it would be the same in every row. */
  withoutIdentifier?: boolean;
  /** A column before the others. */
  lead?: Column<Each>;
}

function ageOrDecider({ status, created, adjudicator }: RequestRow): string {
  if (OPEN_STATUSES.includes(status)) return `${formatDistanceToNowStrict(created)} old`;
  return adjudicator ? `by ${adjudicator}` : '';
}

export function RequestTable<Each extends Row>({
  kind,
  label,
  rows,
  withoutIdentifier,
  lead,
}: RequestTableProps<Each>): ReactElement {
  const { identifier, showsUsername, showsExactTimes: exact } = viewOf(kind);
  const columns: (Column<Each> | false | undefined)[] = [
    lead,
    !withoutIdentifier && {
      heading: identifier.heading,
      cell: (row) => (
        <Text fontWeight="medium">
          <Address>{identifier.of(row)}</Address>
        </Text>
      ),
    },
    { heading: 'Name', cell: fullName },
    {
      heading: 'Email',
      cell: (row) => (
        <Box>
          <Text>
            <Address>{row.email}</Address>
          </Text>
          {row.email_confirmed === false && <ConfirmationBadge request={row} />}
        </Box>
      ),
    },
    showsUsername && { heading: 'Username', cell: (row) => row.username },
    {
      heading: 'Status',
      cell: (row) => (
        <Box>
          <Flex gap="1" wrap="wrap">
            <StatusBadge status={row.status} />
            {Boolean(row.warnings?.length) && (
              <Badge
                colorPalette="orange"
                variant="outline"
                size="md"
                rounded="full"
                title={row.warnings?.join('\n')}
              >
                Warning
              </Badge>
            )}
          </Flex>
          <Text textStyle="xs" color="fg.muted" mt="1" whiteSpace="nowrap">
            {ageOrDecider(row)}
          </Text>
        </Box>
      ),
    },
    { heading: 'Created', cell: (row) => <DateTime time={row.created} exact={exact} /> },
    { heading: 'Updated', cell: (row) => <DateTime time={row.updated} exact={exact} /> },
  ];
  if (mayOpenQueue(useSession(), kind, 'view')) {
    columns.push({
      heading: 'Details',
      isAction: true,
      cell: (row) => (
        <TextLink to={requestPath(row)} standalone>
          [details]
        </TextLink>
      ),
    });
  }
  return <DataTable label={label} columns={columns.filter((column) => !!column)} rows={rows} />;
}
