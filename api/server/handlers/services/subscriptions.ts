import type { subscriptionsMap } from '#map/subscriptions.ts';
import { setSubscription } from '#server/changes/services/subscriptions.ts';
import { namedAccount, unclosedAccount } from '#server/handlers/accounts/named-account.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { subscriptionsOf } from '#server/store/access/services.ts';

export const subscriptionsHandlers: Handlers<typeof subscriptionsMap> = {
  getSubscriptions: async (call) =>
    subscriptionsOf(call, (await namedAccount(call.db, call.input.username)).id),

  setSubscription: ({ input: { username, service, subscribed }, change: open }) =>
    open(async (change, { actor }) => {
      // Only an active account can call, so one's own need not be read again.
      const account =
        username === actor.username
          ? { id: actor.id, username, status: 'active' as const }
          : await unclosedAccount(change.db, username);
      await setSubscription(change, account, service, subscribed);
      return OK;
    }),
};
