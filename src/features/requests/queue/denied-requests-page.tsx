import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { requestsApi } from '#client/requests.ts';
import { PagedList, SearchForm, usePaging } from '#shared/reading/paged-list.tsx';
import { Empty } from '#ui/empty.tsx';
import { Page } from '#ui/page.tsx';
import { RequestTable } from './request-table.tsx';

const TITLE = 'Denied Account Requests';

export function DeniedRequestsPage(): ReactElement {
  const paging = usePaging();
  const query = requestsApi.useSearchDeniedRequestsQuery(paging.query);
  const empty = (
    <Empty icon={SearchX} title="No denied requests found.">
      {paging.query.term && 'Try fewer or shorter words.'}
    </Empty>
  );
  return (
    <Page title={TITLE} description="A denied request can still be approved from its page.">
      <SearchForm paging={paging} label="Name, username or email" />
      <PagedList query={query} paging={paging} alwaysPaged empty={empty}>
        {(rows) => <RequestTable kind="new" label={TITLE} rows={rows} />}
      </PagedList>
    </Page>
  );
}
