import { Inbox } from 'lucide-react';
import type { ReactElement } from 'react';
import { requestsApi } from '#client/requests.ts';
import { usePaging } from '#shared/paged-list.tsx';
import { Empty } from '#ui/empty.tsx';
import { QueueList } from './queue-list.tsx';

/** One group's part of the membership queue, for its administration page. */
export function GroupQueue({ groupId }: { groupId: string }): ReactElement {
  const paging = usePaging('requests');
  const query = requestsApi.useListRequestsQuery({
    kind: 'membership',
    user_group: groupId,
    ...paging.query,
    term: '',
  });
  const empty = (
    <Empty icon={Inbox} title="No pending membership requests">
      The group's admins get a mail when one arrives.
    </Empty>
  );
  return <QueueList kind="membership" query={query} paging={paging} empty={empty} withoutIdentifier />;
}
