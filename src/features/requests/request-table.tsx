import { Box, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { fullName } from '#model/person-fields.ts';
import { REQUEST_KINDS, type RequestKind, requestPath } from '#model/request-kinds.ts';
import type { RequestRow } from '#model/requests.ts';
import { useSession } from '#shared/session.ts';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data-table.tsx';
import { DateTime } from '#ui/date-time.tsx';
import { TextLink } from '#ui/links.tsx';
import { ConfirmationBadge } from './confirmation-badge.tsx';
import { viewOf } from './kind-views.ts';

export function RequestTable({
  kind,
  label,
  rows,
}: {
  kind: RequestKind;
  label: string;
  rows: RequestRow[];
}): ReactElement {
  const { identifier } = viewOf(kind);
  const columns: Column<RequestRow>[] = [
    { heading: identifier.heading, cell: (row) => <Text fontWeight="medium">{identifier.of(row)}</Text> },
    { heading: 'Name', cell: fullName },
    {
      heading: 'Email',
      cell: (row) => (
        <Box>
          <Text>{row.email}</Text>
          {row.email_confirmed === false && <ConfirmationBadge request={row} />}
        </Box>
      ),
    },
    { heading: 'Status', cell: (row) => <StatusBadge status={row.status} /> },
    { heading: 'Created', cell: (row) => <DateTime time={row.created} /> },
    { heading: 'Updated', cell: (row) => <DateTime time={row.updated} /> },
  ];
  if (useSession().can(REQUEST_KINDS[kind].permissions.view)) {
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
  return <DataTable label={label} columns={columns} rows={rows} />;
}
