import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { overviewApi } from '#client/overview.ts';
import type { ExpiringKey } from '#model/overview.ts';
import { KEY_WARNING_DAYS } from '#model/sign-in/api-keys.ts';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { BotBadge } from '#shared/accounts/bot-badge.tsx';
import { PagedList, usePaging } from '#shared/reading/paged-list.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { Empty } from '#ui/empty.tsx';
import { Page } from '#ui/page.tsx';
import { BACK_TO_OVERVIEW } from './back-to-overview.ts';

const COLUMNS: Column<ExpiringKey>[] = [
  { heading: 'Key', cell: ({ name }) => name },
  {
    heading: 'Account',
    cell: ({ username, is_service_account }) => (
      <span>
        <AccountLink username={username} /> {is_service_account && <BotBadge />}
      </span>
    ),
  },
  { heading: 'Expires', cell: ({ expires }) => <DateTime time={expires} /> },
  { heading: 'Last used', cell: ({ last_used }) => (last_used ? <DateTime time={last_used} /> : 'Never') },
];

export function ExpiringKeysPage(): ReactElement {
  const paging = usePaging();
  const { start_index, max_results } = paging.query;
  const query = overviewApi.useListExpiringKeysQuery({ start_index, max_results });
  return (
    <Page
      title="Keys About to Expire"
      description={`These API keys stop working within ${KEY_WARNING_DAYS} days. A script that uses one needs a new key from its owner.`}
      back={BACK_TO_OVERVIEW}
    >
      <PagedList
        query={query}
        paging={paging}
        empty={<Empty icon={CircleCheck} title="No key is about to expire." />}
      >
        {(rows) => <DataTable label="Keys about to expire" columns={COLUMNS} rows={rows} />}
      </PagedList>
    </Page>
  );
}
