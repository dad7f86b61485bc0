import { Inbox } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { requestsApi } from '#client/requests.ts';
import { viewOf } from '#features/requests/kinds/kind-views.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { useFilters } from '#shared/reading/use-filters.ts';
import { Empty, NoResults } from '#ui/empty.tsx';
import { type Batch, BatchDialog } from './batch-dialog.tsx';
import { QueueFilterForm, queueFilterSchema } from './queue-filter.tsx';
import { QueueTable } from './queue-table.tsx';

function NoRequests({ status, isForGroup }: { status: string; isForGroup: boolean }): ReactElement {
  if (status !== 'open') return <Empty icon={Inbox} title={`There are no ${status} requests.`} />;
  return isForGroup ? (
    <Empty icon={Inbox} title="No pending membership requests">
      The group's admins get a mail when one arrives.
    </Empty>
  ) : (
    <Empty icon={Inbox} title="There are no requests open at this time.">
      Those who decide get a mail when one arrives.
    </Empty>
  );
}

/** The batch dialog is rendered outside the list, so that its results stay up when the queue becomes empty. */
export function Queue({ kind, groupId }: { kind: RequestKind; groupId?: string }): ReactElement {
  const isForGroup = groupId !== undefined;
  // A group's page has other lists too.
  const list = isForGroup ? 'requests' : undefined;
  const paging = usePaging(list);
  const [filter, setFilter] = useFilters(queueFilterSchema, list);
  const query = requestsApi.useListRequestsQuery({ kind, user_group: groupId, ...paging.query, ...filter });
  const [batch, setBatch] = useState<Batch>();
  const empty = filter.term ? <NoResults /> : <NoRequests status={filter.status} isForGroup={isForGroup} />;
  return (
    <>
      <QueueFilterForm kind={kind} filter={filter} onSubmit={setFilter} />
      <PagedList query={query} paging={paging} empty={empty}>
        {(rows) => (
          <QueueTable
            kind={kind}
            label={viewOf(kind).queueTitle}
            rows={rows}
            isStale={query.isFetching}
            withoutIdentifier={isForGroup}
            onDecide={setBatch}
          />
        )}
      </PagedList>
      {batch && <BatchDialog kind={kind} batch={batch} onClose={() => setBatch(undefined)} />}
    </>
  );
}
