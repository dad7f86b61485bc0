import { subscriptionsApi } from '#client/subscriptions.ts';
import { isSubscribed, serviceTarget } from '#model/subscriptions.ts';
import { useSite } from '#shared/site.ts';
import { useCalls } from '#shared/use-calls.ts';

/** A service sends whoever it turns away to the sign-in page. If they are signed in, they lack its subscription. */
export function useSubscriptionDetour(
  redirect: string | null,
): (username: string | undefined) => Promise<string | undefined> {
  const { read } = useCalls();
  const target = serviceTarget(redirect, window.location.origin, useSite());
  return async (username) => {
    if (!username || !target) return undefined;
    // They cannot be read while a renewal is due, and the session guard then steers.
    const held = await read(subscriptionsApi.endpoints.getSubscriptions, { username }).catch(() => undefined);
    if (!held || isSubscribed(held, target.service)) return undefined;
    return `/subscriptions?${new URLSearchParams({ redirect: target.url }).toString()}`;
  };
}
