import type { Caller } from '#test/support/caller.ts';

/** Signs a subscriber in to a service, as far as its code. That is enough for the session to be listed. */
export async function openServiceSession(browser: Caller, service: string, callback: string) {
  const query = new URLSearchParams({
    client_id: service,
    redirect_uri: callback,
    response_type: 'code',
    scope: 'openid',
    code_challenge: 'a'.repeat(43),
    code_challenge_method: 'S256',
  });
  const { cookie } = browser;
  const { headers } = await browser.raw({
    method: 'GET',
    url: `/oidc/auth?${query.toString()}`,
    headers: {},
  });
  // A caller holds one cookie, and the provider's has just taken the portal's place.
  browser.cookie = cookie;
  if (!String(headers.location).startsWith(`${callback}?code=`))
    throw new Error(`The single sign-on led to ${String(headers.location)}`);
}
