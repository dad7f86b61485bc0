import { type ReactElement, type ReactNode, useState } from 'react';
import type { Page } from '#model/paging.ts';
import type { RequestKind } from '#model/request-kinds.ts';
import type { QueueRow } from '#model/requests.ts';
import type { Query } from '#shared/loaded.tsx';
import { PagedList, type Paging } from '#shared/paged-list.tsx';
import { type Batch, BatchDialog } from './batch-dialog.tsx';
import { viewOf } from './kind-views.ts';
import { QueueTable } from './queue-table.tsx';

interface QueueListProps {
  kind: RequestKind;
  query: Query<Page<QueueRow>>;
  paging: Paging;
  empty: ReactNode;
  withoutIdentifier?: boolean;
}

/** The dialog is outside the list, so that its results outlast a queue that they have emptied. */
export function QueueList({ kind, withoutIdentifier, ...list }: QueueListProps): ReactElement {
  const [batch, setBatch] = useState<Batch>();
  return (
    <>
      <PagedList {...list}>
        {(rows) => (
          <QueueTable
            kind={kind}
            label={viewOf(kind).queueTitle}
            rows={rows}
            isStale={list.query.isFetching}
            withoutIdentifier={withoutIdentifier}
            onDecide={setBatch}
          />
        )}
      </PagedList>
      {batch && <BatchDialog kind={kind} batch={batch} onClose={() => setBatch(undefined)} />}
    </>
  );
}
