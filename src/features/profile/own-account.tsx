import type { ReactElement, ReactNode } from 'react';
import { accountsApi } from '#client/accounts.ts';
import type { Account } from '#model/accounts/account.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSession } from '#shared/sign-in/session.ts';

interface OwnAccountProps {
  fresh?: boolean;
  children: (account: Account) => ReactNode;
}

export function OwnAccount({ fresh, children }: OwnAccountProps): ReactElement {
  const { username } = useSession();
  const query = accountsApi.useGetAccountQuery({ username });
  return (
    <Loaded query={query} fresh={fresh} describe={({ message }) => `Unable to get profile. ${message}`}>
      {children}
    </Loaded>
  );
}
