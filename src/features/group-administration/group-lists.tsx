import { Mails } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { groupsApi } from '#client/groups.ts';
import { mailingListsApi } from '#client/mailing-lists.ts';
import { ListTable } from '#shared/lists/list-table.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { formatDateTime } from '#ui/dates.ts';
import { Empty } from '#ui/empty.tsx';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';

export function GroupLists({ groupId }: { groupId: string }): ReactElement {
  const paging = usePaging('lists');
  // The page's search term is for its members.
  const query = mailingListsApi.useListGroupMailingListsQuery({ ...paging.query, id: groupId, term: '' });
  return (
    <PagedList
      query={query}
      paging={paging}
      describe={() => `Could not retrieve mailing lists for group ${groupId}.`}
      empty={<Empty icon={Mails} title="There are no mailing lists associated with this group." />}
    >
      {(rows) => <ListTable rows={rows} />}
    </PagedList>
  );
}

export function PendingLists({ groupId }: { groupId: string }): ReactNode {
  const { data } = groupsApi.useListPendingListsQuery({ id: groupId });
  return data?.rows.map(({ id, list_id, username, created, path }) => (
    <Notice key={id} status="info">
      <span>{`${list_id} waits for staff. ${username} requested it on ${formatDateTime(created)}.`}</span>{' '}
      {path && <TextLink to={path}>View the request</TextLink>}
    </Notice>
  ));
}
