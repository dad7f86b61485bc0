import { Text } from '@chakra-ui/react';
import { Inbox } from 'lucide-react';
import type { ReactElement } from 'react';
import { ownRequestsApi } from '#client/own-requests.ts';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import { ownRequestPath, type RequestRow } from '#model/requests/requests.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { Empty } from '#ui/empty.tsx';
import { TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';

const TITLE = 'My Requests';

const COLUMNS: Column<RequestRow>[] = [
  { heading: 'Request', cell: (row) => <Text fontWeight="medium">{viewOf(row.kind).title}</Text> },
  { heading: 'For', cell: (row) => viewOf(row.kind).identifier.of(row) },
  { heading: 'Status', cell: (row) => <StatusBadge status={row.status} /> },
  { heading: 'Created', cell: (row) => <DateTime time={row.created} /> },
  { heading: 'Updated', cell: (row) => <DateTime time={row.updated} /> },
  {
    heading: 'Details',
    isAction: true,
    cell: (row) => (
      <TextLink to={ownRequestPath(row)} standalone>
        [details]
      </TextLink>
    ),
  },
];

export function MyRequestsPage(): ReactElement {
  const paging = usePaging();
  const query = ownRequestsApi.useListOwnRequestsQuery(paging.query);
  const empty = (
    <Empty icon={Inbox} title="You have no requests.">
      When you ask to join a group or to change your email, you can follow it here.
    </Empty>
  );
  return (
    <Page title={TITLE} description="What you have asked for, and what others have asked for on your behalf.">
      <PagedList query={query} paging={paging} empty={empty}>
        {(rows) => <DataTable label={TITLE} columns={COLUMNS} rows={rows} />}
      </PagedList>
    </Page>
  );
}
