import type { ReactElement } from 'react';
import { AccountSearch } from '#shared/account-search.tsx';
import { Page } from '#ui/page.tsx';

export function SearchAccountsPage(): ReactElement {
  return (
    <Page title="Search Accounts">
      <AccountSearch />
    </Page>
  );
}
