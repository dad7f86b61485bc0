import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { overviewApi } from '#client/overview.ts';
import type { GroupWithoutAdmin } from '#model/overview.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { Empty } from '#ui/empty.tsx';
import { TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { BACK_TO_OVERVIEW } from './back-to-overview.ts';

export function GroupsWithoutAdminPage(): ReactElement {
  const mayOpen = useSession().can('LIST_MEMBERSHIP_REQUESTS');
  const paging = usePaging();
  const { start_index, max_results } = paging.query;
  const query = overviewApi.useListGroupsWithoutAdminQuery({ start_index, max_results });
  const columns: Column<GroupWithoutAdmin>[] = [
    {
      heading: 'Group',
      cell: ({ id }) =>
        mayOpen ? (
          <TextLink to={`/group-administration/${id}`} standalone>
            {id}
          </TextLink>
        ) : (
          id
        ),
    },
    { heading: 'Name', cell: ({ name }) => name },
    { heading: 'Description', cell: ({ description }) => description },
  ];
  return (
    <Page
      title="Groups Without an Admin"
      description="No active person is an admin of these. A site admin can make a member an admin, or archive the group."
      back={BACK_TO_OVERVIEW}
    >
      <PagedList
        query={query}
        paging={paging}
        empty={<Empty icon={CircleCheck} title="Every group has an admin." />}
      >
        {(rows) => <DataTable label="Groups without an admin" columns={columns} rows={rows} />}
      </PagedList>
    </Page>
  );
}
