import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'react-router';
import { serviceAccountsApi } from '#client/service-accounts.ts';
import type { ServiceAccountDetail } from '#model/accounts/service-accounts.ts';
import { BACK_TO_GROUPS } from '#shared/groups/with-group.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';

/** Loads the route's service account. */
export function WithServiceAccount({
  children,
}: {
  children: (account: ServiceAccountDetail) => ReactNode;
}): ReactElement {
  const { username = '' } = useParams();
  return (
    <Loaded
      query={serviceAccountsApi.useGetServiceAccountQuery({ username })}
      page={{ subject: 'service account', back: BACK_TO_GROUPS }}
      describe={({ code, message }) =>
        code === 403 ? 'Only its owners and staff can see a service account.' : message
      }
    >
      {children}
    </Loaded>
  );
}
