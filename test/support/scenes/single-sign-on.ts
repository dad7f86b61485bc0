import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createLocalJWKSet, jwtVerify } from 'jose';
import * as oidc from 'openid-client';
import { onTestFinished } from 'vitest';
import { type Caller, injecting } from '#test/support/caller.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { PUBLIC_URL, type Site, type SiteOptions } from '#test/support/site.ts';
import { startWithGroup } from './groups.ts';

export const ISSUER = `${PUBLIC_URL}/oidc`;
export const CALLBACK = 'https://gitea.example.org/callback';
export const SIGNED_OUT = 'https://gitea.example.org/bye';
export const ALL_SCOPES = 'openid profile email groups offline_access';
export const GITEA = {
  label: 'Gitea',
  description: 'Our code.',
  url: 'https://gitea.example.org',
  subscription: 'open',
  levels: ['Read', 'Write', 'Admin'].map((label) => ({ suffix: `gitea${label}`, label })),
};

export const put = (caller: Caller, path: string, body: object) => caller.call('PUT', path, body);

export const subscribe = (caller: Caller, username: string, subscribed = true, service = 'gitea') =>
  put(caller, `/subscriptions/${username}`, { service, subscribed });

/** The protocol's error for a service's call, or 'it worked'. */
export const refusal = (attempt: Promise<unknown>) =>
  attempt.then(
    () => 'it worked',
    (error) => error.error ?? error.status,
  );

/** openid-client, as a service would set it up. Its calls go straight into the app. */
export function relyingParty(site: Site, clientId: string, secret?: string) {
  const transport = injecting(site.app, '127.0.0.1');
  return oidc.discovery(
    new URL(ISSUER),
    clientId,
    undefined,
    secret ? oidc.ClientSecretBasic(secret) : oidc.None(),
    {
      execute: [oidc.allowInsecureRequests, oidc.enableNonRepudiationChecks],
      async [oidc.customFetch](url, { method, headers, body }) {
        const answer = await transport({
          method,
          headers,
          url: url.slice(PUBLIC_URL.length),
          body: (body as URLSearchParams | undefined)?.toString(),
        });
        return new Response(answer.text || null, {
          status: answer.status,
          headers: answer.headers as Record<string, string>,
        });
      },
    },
  );
}

/** A browser that has the caller's portal cookie. It follows redirects as long as they stay with the provider. */
export function browserOf(site: Site, caller: Caller) {
  const jar = new Map<string, string>();
  const transport = injecting(site.app, '127.0.0.1');

  async function open(address: string | URL, form?: Record<string, string>) {
    const url = new URL(address, PUBLIC_URL);
    if (!url.href.startsWith(`${ISSUER}/`)) return { url, status: 0, text: '' };
    const cookie = [caller.cookie, ...[...jar].map((pair) => pair.join('='))].join('; ');
    const answer = await transport({
      method: form ? 'POST' : 'GET',
      url: url.pathname + url.search,
      headers: {
        cookie,
        accept: 'text/html',
        ...(form && { 'content-type': 'application/x-www-form-urlencoded' }),
      },
      body: form && new URLSearchParams(form).toString(),
    });
    for (const line of [answer.headers['set-cookie'] ?? []].flat() as string[]) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      jar.set(name, value);
    }
    return answer.status === 303 ? open(answer.headers.location as string) : { url, ...answer };
  }

  /** Sends the page's form, with its hidden fields. */
  function submit(page: { text: string }, fields: Record<string, string> = {}) {
    const hidden = [...page.text.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(
      ([, ...pair]) => pair,
    );
    return open(/action="([^"]+)"/.exec(page.text)?.[1] ?? '', { ...Object.fromEntries(hidden), ...fields });
  }

  /** As a screen of the portal does once it has done its part. */
  const goBack = (page: { url: URL }) => open(page.url.searchParams.get('redirect') ?? '');
  return { open, submit, goBack };
}

/** An authorization request, and what exchanges its answer for tokens. */
export async function authorization(service: oidc.Configuration, parameters: Record<string, string> = {}) {
  const checks = {
    pkceCodeVerifier: oidc.randomPKCECodeVerifier(),
    expectedState: oidc.randomState(),
    expectedNonce: oidc.randomNonce(),
  };
  const url = oidc.buildAuthorizationUrl(service, {
    redirect_uri: CALLBACK,
    scope: ALL_SCOPES,
    state: checks.expectedState,
    nonce: checks.expectedNonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
    code_challenge_method: 'S256',
    ...parameters,
  });
  return {
    url,
    exchange: (page: { url: URL }, overrides = {}) =>
      oidc.authorizationCodeGrant(service, page.url, { ...checks, ...overrides }),
  };
}

/** A service's back channel. `answerWith` is its status. */
async function logoutListener() {
  const listener = { uri: '', tokens: [] as string[], answerWith: 200 };
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      if (listener.answerWith === 200)
        listener.tokens.push(new URLSearchParams(body).get('logout_token') ?? '');
      response.writeHead(listener.answerWith).end();
    });
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  listener.uri = `http://${LOOPBACK}:${(server.address() as { port: number }).port}/logout`;
  return listener;
}

/** The service `gitea` with a client, the group `radar` with its admin gus, and mia, who is subscribed. */
export async function startWithService(options?: SiteOptions) {
  const { site, gus, mia } = await startWithGroup({}, options);
  const ada = await signedIn(site, SITE_ADMIN);
  const backChannel = await logoutListener();
  const clientSettings = {
    redirect_uris: [CALLBACK],
    post_logout_redirect_uris: [SIGNED_OUT],
    backchannel_logout_uri: backChannel.uri,
  };
  await put(ada, '/services/gitea', GITEA);
  const { client_id, client_secret } = (await ada.post('/services/gitea/client', clientSettings)).body;
  await subscribe(mia, 'mia');
  const service = await relyingParty(site, client_id, client_secret);

  async function signOn(caller: Caller = mia, parameters: Record<string, string> = {}) {
    const { url, exchange } = await authorization(service, parameters);
    return exchange(await browserOf(site, caller).open(url));
  }

  const works = (attempt: Promise<unknown>) =>
    attempt.then(
      () => true,
      () => false,
    );
  /** Whether each use still works. The refresh is last, as it spends its token. */
  const usesOf = async ({ access_token, refresh_token = '' }) => ({
    userinfo: await works(oidc.fetchUserInfo(service, access_token, oidc.skipSubjectCheck)),
    introspection: (await oidc.tokenIntrospection(service, access_token)).active,
    refresh: await works(oidc.refreshTokenGrant(service, refresh_token)),
  });

  /** Once the jobs have run: the claims of each logout token that the service got, checked as it would. */
  async function logouts() {
    await site.worker.catchUp();
    const keys = createLocalJWKSet(
      (await site.visitor().raw({ method: 'GET', url: '/oidc/jwks', headers: {} })).body,
    );
    const checks = { issuer: ISSUER, audience: client_id, typ: 'logout+jwt' };
    return Promise.all(
      backChannel.tokens.map(async (token) => (await jwtVerify(token, keys, checks)).payload),
    );
  }

  return {
    site,
    ada,
    gus,
    mia,
    service,
    client_secret,
    clientSettings,
    backChannel,
    signOn,
    usesOf,
    logouts,
  };
}

export const ALL_WORK = { userinfo: true, introspection: true, refresh: true };
export const NONE_WORKS = { userinfo: false, introspection: false, refresh: false };
