import type { ReactElement } from 'react';
import { subscriptionsApi } from '#client/subscriptions.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { Panel } from '#ui/panel.tsx';
import { statusAndError, SubscriptionCards } from './subscription-cards.tsx';

/** Another account's subscriptions. */
export function SubscriptionsPanel({
  username,
  readOnly,
}: {
  username: string;
  readOnly: boolean;
}): ReactElement {
  const query = subscriptionsApi.useGetSubscriptionsQuery({ username });
  return (
    <Panel title="Subscriptions">
      <Loaded
        query={query}
        describe={(failure) => `Error getting user's subscriptions: ${statusAndError(failure)}`}
      >
        {(subscriptions) => (
          <SubscriptionCards
            username={username}
            subscriptions={subscriptions}
            isRefreshing={query.isFetching}
            readOnly={readOnly}
          />
        )}
      </Loaded>
    </Panel>
  );
}
