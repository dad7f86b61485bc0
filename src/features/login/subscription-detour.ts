import { subscriptionsApi } from '#client/subscriptions.ts';
import type { Configuration } from '#model/configuration.ts';
import { isSubscribed, serviceTarget } from '#model/services/subscriptions.ts';
import { signOnReturn } from '#model/sign-in/redirect.ts';
import type { Calls } from '#shared/sending/use-calls.ts';

const REDIRECT_LOOP_MS = 10_000;

/**
 * False if the person was just sent to this address. The proxy is then not getting its cookie, and a retry would loop.
 */
function mayGoBack(url: string): boolean {
  const key = 'gatehouse-sent-back';
  try {
    const [time, last] = sessionStorage.getItem(key)?.split(' ') ?? [];
    sessionStorage.setItem(key, `${Date.now()} ${url}`);
    return last !== url || Date.now() - Number(time) > REDIRECT_LOOP_MS;
  } catch {
    return false;
  }
}

/**
 * Where to send someone who is already signed in, but whom a service redirected to the sign-in page. Either they
 * need to subscribe to it, or they lacked the proxy check's cookie, which reading the session has just restored.
 */
export async function subscriptionDetour(
  username: string,
  parameters: URLSearchParams,
  site: Configuration,
  read: Calls['read'],
): Promise<string | undefined> {
  // A single sign-on works out for itself what the person still lacks.
  const signOn = signOnReturn(parameters.get('redirect'), window.location.origin, site);
  if (signOn) return mayGoBack(signOn) ? signOn : undefined;
  const target = serviceTarget(parameters.get('redirect'), window.location.origin, site);
  if (!target) return undefined;
  // Subscriptions cannot be read while a renewal is due. The route guard then leads to the renewal screen.
  const subscriptions = await read(subscriptionsApi.endpoints.getSubscriptions, { username }).catch(
    () => undefined,
  );
  if (!subscriptions) return undefined;
  if (isSubscribed(subscriptions, target.service))
    return parameters.get('from') === 'proxy' && mayGoBack(target.url) ? target.url : undefined;
  return `/subscriptions?${new URLSearchParams({ redirect: target.url }).toString()}`;
}
