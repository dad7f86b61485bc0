import type { ReactElement } from 'react';
import { subscriptionsApi } from '#client/subscriptions.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { statusAndError, SubscriptionCards } from '#shared/services/subscription-cards.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { RedirectNotice } from './redirect-notice.tsx';

export function SubscriptionsPage(): ReactElement {
  const { username } = useSession();
  // A group that gives a service is joined in another tab.
  const query = subscriptionsApi.useGetSubscriptionsQuery({ username }, { refetchOnFocus: true });
  return (
    <Page title="Subscriptions" description="Tick the services that you use. Each change is saved at once.">
      <Loaded query={query} describe={statusAndError}>
        {(subscriptions) => (
          <>
            <RedirectNotice subscriptions={subscriptions} />
            <SubscriptionCards
              username={username}
              subscriptions={subscriptions}
              isRefreshing={query.isFetching}
            />
          </>
        )}
      </Loaded>
      <Notice status="info">Please do not obtain subscriptions for services that you do not use.</Notice>
    </Page>
  );
}
