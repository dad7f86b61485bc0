import type { ReactElement } from 'react';
import { accountsApi } from '#client/accounts.ts';
import { AccountDetails } from '#shared/account-details.tsx';
import { Loaded } from '#shared/loaded.tsx';
import { useSession } from '#shared/session.ts';
import { Page } from '#ui/page.tsx';

export function ProfilePage(): ReactElement {
  const { username } = useSession();
  const query = accountsApi.useGetAccountQuery({ username });
  return (
    <Page title={`User Profile: ${username}`}>
      <Loaded query={query} describe={({ message }) => `Unable to get profile. ${message}`}>
        {(account) => <AccountDetails account={account} />}
      </Loaded>
    </Page>
  );
}
