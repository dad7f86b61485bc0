import type { ReactElement, ReactNode } from 'react';
import { groupsApi } from '#client/groups.ts';
import type { Group } from '#model/groups/groups.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
import { NoResults } from '#ui/empty.tsx';
import { TextLink } from '#ui/links.tsx';
import { Section } from '#ui/section.tsx';

function GroupLink({ id }: Group): ReactElement {
  return (
    <TextLink to={`/group-administration/${id}`} standalone fontWeight="medium">
      {id}
    </TextLink>
  );
}

const COLUMNS: Column<Group>[] = [
  { heading: 'Group ID', cell: (group) => <GroupLink {...group} /> },
  { heading: 'Name', cell: (group) => group.name },
  { heading: 'Description', cell: (group) => group.description },
  { heading: 'Archived', cell: ({ archived_at }) => archived_at && formatDateTime(archived_at) },
];

/** Nothing is shown while there are none. */
export function ArchivedGroups(): ReactNode {
  const paging = usePaging('archived');
  const query = groupsApi.useListGroupsQuery({ show: 'archived', ...paging.query });
  if (!query.error && !query.data?.rows.length && paging.query.start_index === 0) return null;
  return (
    <Section title="Archived Groups">
      <PagedList query={query} paging={paging} empty={<NoResults />}>
        {(rows) => <DataTable label="Archived groups" columns={COLUMNS} rows={rows} />}
      </PagedList>
    </Section>
  );
}
