import { Mails } from 'lucide-react';
import type { ReactElement } from 'react';
import { groupsApi } from '#client/groups.ts';
import { mailingListsApi } from '#client/mailing-lists.ts';
import { ListTable } from '#shared/lists/list-table.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { formatDateTime } from '#ui/data/dates.ts';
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

export function PendingLists({ groupId }: { groupId: string }): ReactElement {
  const query = groupsApi.useListPendingListsQuery({ id: groupId });
  return (
    <Loaded isNote query={query} describe={() => 'Could not check whether a new list waits for staff.'}>
      {({ rows }) =>
        rows.map(({ id, list_id, username, created, path }) => (
          <Notice key={id} status="info">
            <span>{`${list_id} waits for staff. ${username} requested it on ${formatDateTime(created)}.`}</span>{' '}
            {path && <TextLink to={path}>View the request</TextLink>}
          </Notice>
        ))
      }
    </Loaded>
  );
}
