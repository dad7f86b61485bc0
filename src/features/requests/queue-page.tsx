import { Inbox } from 'lucide-react';
import type { ReactElement } from 'react';
import { requestsApi } from '#client/requests.ts';
import type { RequestKind } from '#model/request-kinds.ts';
import { PagedList, SearchForm, usePaging } from '#shared/paged-list.tsx';
import { Empty, NoResults } from '#ui/empty.tsx';
import { Page } from '#ui/page.tsx';
import { viewOf } from './kind-views.ts';
import { RequestTable } from './request-table.tsx';

export function QueuePage({ kind }: { kind: RequestKind }): ReactElement {
  const { queueTitle, instruction } = viewOf(kind);
  const paging = usePaging();
  const query = requestsApi.useListRequestsQuery({ kind, ...paging.query });
  const isSearching = paging.query.term !== '';
  const empty = isSearching ? (
    <NoResults />
  ) : (
    <Empty icon={Inbox} title="There are no requests open at this time.">
      Those who decide get a mail when one arrives.
    </Empty>
  );
  return (
    <Page title={queueTitle} description={instruction}>
      {(isSearching || query.data?.rows.length !== 0) && (
        <SearchForm paging={paging} label="Name, username or email" />
      )}
      <PagedList query={query} paging={paging} empty={empty}>
        {(rows) => <RequestTable kind={kind} label={queueTitle} rows={rows} />}
      </PagedList>
    </Page>
  );
}
