import * as oidc from 'openid-client';
import { expect, test } from 'vitest';
import { readerOf } from '#server/core/change.ts';
import { obstacleFor } from '#server/oidc/claims.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { saveFingerprint } from '#server/store/site/secret-facts.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { addGroup, addMember } from '#test/support/scenes/groups.ts';
import {
  ALL_SCOPES,
  ALL_WORK,
  authorization,
  browserOf,
  CALLBACK,
  ISSUER,
  NONE_WORKS,
  put,
  refusal,
  relyingParty,
  startWithService,
  subscribe,
} from '#test/support/scenes/single-sign-on.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';

test('a signed-in subscriber goes straight through, and the ID token and userinfo say who they are', async () => {
  const { site, service, signOn } = await startWithService();
  await addMember(site, 'radar', 'mia', 'team', 'ops');
  const tokens = await signOn();
  const { public_id } = await site.db
    .selectFrom('accounts')
    .select('public_id')
    .where('username', '=', 'mia')
    .executeTakeFirstOrThrow();
  const claims = {
    sub: public_id,
    preferred_username: 'mia',
    name: 'Mia Member',
    given_name: 'Mia',
    family_name: 'Member',
    email: 'mia@example.org',
    groups: ['radar-ops', 'radar-team', 'radar-user'],
    amr: ['pwd'],
    auth_time: Math.floor(site.clock.now().getTime() / 1000),
  };
  expect(tokens.claims()).toMatchObject({ ...claims, iss: ISSUER, aud: 'gitea', sid: expect.any(String) });
  expect(await oidc.fetchUserInfo(service, tokens.access_token, public_id)).toEqual(claims);
  expect(await oidc.tokenIntrospection(service, tokens.access_token)).toMatchObject({
    active: true,
    sub: public_id,
    scope: ALL_SCOPES,
  });
});

test('a service gets only the claims of the scopes that it asks for, and a refresh token only if it asks', async () => {
  const { signOn } = await startWithService();
  const tokens = await signOn(undefined, { scope: 'openid email', prompt: 'consent' });
  expect(tokens.refresh_token).toBeUndefined();
  expect(Object.keys(tokens.claims() ?? {}).filter((name) => /email|groups|name/.test(name))).toEqual([
    'email',
  ]);
});

test('the groups claim is whole for someone in 500 groups, and can be narrowed to those that offer the service', async () => {
  const { site, ada, mia, clientSettings, signOn } = await startWithService();
  await addGroup(site, 'forge', 'mia', { services: ['gitea'] });
  const forge = await site.db
    .selectFrom('user_groups')
    .selectAll()
    .where('id', '=', 'forge')
    .executeTakeFirstOrThrow();
  const ids = Array.from({ length: 499 }, (_, index) => `a_rather_long_group_id_${index}`);
  await site.db
    .insertInto('user_groups')
    .values(ids.map((id) => ({ ...forge, id, id_key: id })))
    .execute();
  const membership = {
    account_id: mia.account.id,
    role: 'user',
    member_sort_name: '',
    created_at: '',
    updated_at: '',
  } as const;
  await site.db
    .insertInto('memberships')
    .values(ids.map((group_id) => ({ ...membership, group_id })))
    .execute();
  expect((await signOn()).claims()?.groups).toHaveLength(502);

  await put(ada, '/services/gitea/client', { ...clientSettings, narrow_groups: true });
  const narrowed = ['forge-admin', 'forge-team', 'forge-user'];
  expect((await signOn()).claims()?.groups).toEqual(narrowed);
  expect((await ada.get('/services/gitea/claims/mia')).body).toMatchObject({
    claims: { groups: narrowed },
    obstacle: null,
  });
});

test("a visitor signs in on the portal's own page, and is then sent on to the service", async () => {
  const { site, mia, service } = await startWithService();
  const visitor = site.visitor();
  const browser = browserOf(site, visitor);
  const { url, exchange } = await authorization(service);
  const login = await browser.open(url);
  expect(login.url.pathname).toBe('/login');
  expect((await browser.goBack(login)).url.pathname).toBe('/login');
  await visitor.signIn('mia', mia.account.token);
  expect((await exchange(await browser.goBack(login))).claims()?.preferred_username).toBe('mia');
  expect(await browser.goBack(login)).toMatchObject({
    status: 400,
    text: expect.stringContaining('This sign-in is over'),
  });
});

test('no subscription, and a renewal that is due, each lead to their screen and then back', async () => {
  const { site, gus, service } = await startWithService();
  await site.db
    .updateTable('accounts')
    .set({ renewal_due_at: site.clock.now().toISOString() })
    .where('username', '=', 'gus')
    .execute();
  const browser = browserOf(site, gus);
  const { url, exchange } = await authorization(service);
  const renewal = await browser.open(url);
  expect(renewal.url.pathname).toContain('renew');
  await gus.post('/requests/renewal');
  const subscriptions = await browser.goBack(renewal);
  expect([subscriptions.url.pathname, subscriptions.url.searchParams.get('service')]).toEqual([
    '/subscriptions',
    'gitea',
  ]);
  expect((await gus.get('/accounts/gus/service-sessions')).body.rows).toEqual([]);
  await subscribe(gus, 'gus');
  expect((await exchange(await browser.goBack(subscriptions))).claims()?.preferred_username).toBe('gus');
});

test('a subscription does not open a service that the site no longer offers', async () => {
  const { site, mia } = await startWithService();
  const reader = readerOf(site.core);
  const account = await accountById(site.db, mia.account.id);
  const services = reader.site.services.map((service) => ({ ...service, is_offered: false }));
  const withNoneOffered = { ...reader, site: { ...reader.site, services } };
  expect(await obstacleFor(reader, account, 'gitea')).toBeUndefined();
  expect(await obstacleFor(withNoneOffered, account, 'gitea')).toBe('unsubscribed');
});

test('prompt=none never shows a page', async () => {
  const { site, gus, service, signOn } = await startWithService();
  expect(await refusal(signOn(site.visitor(), { prompt: 'none' }))).toBe('login_required');
  expect(await refusal(signOn(gus, { prompt: 'none' }))).toBe('interaction_required');
  expect((await signOn(undefined, { prompt: 'none' })).claims()?.aud).toBe(
    service.clientMetadata().client_id,
  );
});

test.for([{ prompt: 'login' }, { max_age: '0' }, { max_age: '60' }])(
  '%o takes a new sign-in, and coming back without one does not pass',
  async (parameters) => {
    const { site, mia, service, signOn, usesOf } = await startWithService();
    const earlier = await signOn();
    await site.db
      .updateTable('sign_ins')
      .set({ proved_at: new Date(Date.now() - 120_000).toISOString() })
      .execute();
    const browser = browserOf(site, mia);
    const { url, exchange } = await authorization(service, parameters);
    const login = await browser.goBack(await browser.open(url));
    expect([login.url.pathname, login.url.searchParams.get('again')]).toEqual(['/login', '1']);
    await mia.signIn('mia', mia.account.token);
    expect((await exchange(await browser.goBack(login))).claims()?.auth_time).toBe(
      Math.floor(site.clock.now().getTime() / 1000),
    );
    expect(await usesOf(earlier)).toEqual(ALL_WORK);
  },
);

test('another sign-in from before the request does not pass for a new one', async () => {
  const { site, mia, service } = await startWithService();
  const earlier = site.visitor();
  await earlier.signIn('mia', mia.account.token);
  site.clock.advance({ seconds: 1 });
  const browser = browserOf(site, mia);
  const login = await browser.open((await authorization(service, { prompt: 'login' })).url);
  mia.cookie = earlier.cookie;
  expect((await browser.goBack(login)).url.searchParams.get('again')).toBe('1');
});

test("the provider's pages ask for the portal's font, and their policy allows it", async () => {
  const { site } = await startWithService();
  const { body, headers } = await site.app.inject({ url: '/oidc/device', headers: { accept: 'text/html' } });
  expect(body).toMatch(/@font-face { font-family: ("[^"]+"); src: url\(\/static\/.*body {[^}]* \1,/s);
  expect(headers['content-security-policy']).toContain("font-src 'self'");
});

test('a sign-in that is recent enough for max_age goes straight through', async () => {
  const { signOn } = await startWithService();
  expect((await signOn(undefined, { max_age: '3600' })).claims()?.preferred_username).toBe('mia');
});

test('after another account signs in to the portal in that browser, the service gets that account', async () => {
  const { site, gus, mia, service, usesOf } = await startWithService();
  await subscribe(gus, 'gus');
  const browser = browserOf(site, mia);
  const open = async () => {
    const { url, exchange } = await authorization(service);
    return exchange(await browser.open(url));
  };
  const first = await open();
  await mia.signIn('gus', gus.account.token);
  expect((await open()).claims()?.preferred_username).toBe('gus');
  expect(await usesOf(first)).toEqual(NONE_WORKS);
});

test("once the portal's sign-in has lapsed, a new single sign-on asks for it again", async () => {
  const { site, mia, service, signOn, usesOf } = await startWithService();
  const tokens = await signOn();
  site.clock.advance({ minutes: 31 });
  expect((await browserOf(site, mia).open((await authorization(service)).url)).url.pathname).toBe('/login');
  expect(await usesOf(tokens)).toEqual(ALL_WORK);
});

test.for([
  `${CALLBACK}/`,
  `${CALLBACK}?next=1`,
  CALLBACK.replace('gitea', 'GITEA'),
  'https://elsewhere.example.org/"><b>',
])('the redirect %s gets a page, as it is not the registered one', async (redirect_uri) => {
  const { site, mia, service } = await startWithService();
  const page = await browserOf(site, mia).open((await authorization(service, { redirect_uri })).url);
  expect(page).toMatchObject({ status: 400, text: expect.stringContaining('not registered') });
  expect(page.text).not.toContain('<b>');
});

test("a bad request gets the protocol's error, or a page where there is nowhere to send it", async () => {
  const { site, mia, service, signOn } = await startWithService();
  expect(await refusal(signOn(mia, { code_challenge_method: 'plain' }))).toBe('invalid_request');
  const { url } = await authorization(service, { response_type: 'token' });
  expect((await browserOf(site, mia).open(url)).url.href).toContain('unsupported_response_type');
  for (const clientId of ['nobody', 'gitea-cli', 'GITEA', '\0']) {
    url.searchParams.set('client_id', clientId);
    expect(await browserOf(site, mia).open(url), clientId).toMatchObject({
      status: 400,
      text: expect.stringContaining('could not be completed'),
    });
  }
});

test('a code needs its verifier and the right secret, and a new secret ends the old', async () => {
  const { site, ada, mia, service, clientSettings, signOn } = await startWithService();
  const { url, exchange } = await authorization(service);
  const page = await browserOf(site, mia).open(url);
  expect(await refusal(exchange(page, { pkceCodeVerifier: oidc.randomPKCECodeVerifier() }))).toBe(
    'invalid_grant',
  );

  const { access_token } = await signOn();
  const { secret_hash } = await site.db
    .selectFrom('service_clients')
    .select('secret_hash')
    .executeTakeFirstOrThrow();
  expect(
    await refusal(oidc.tokenIntrospection(await relyingParty(site, 'gitea', secret_hash), access_token)),
  ).toBe(401);
  await ada.post('/services/gitea/client', clientSettings);
  expect(await refusal(oidc.tokenIntrospection(service, access_token))).toBe(401);
});

test('a replayed code revokes what it issued, and nothing else', async () => {
  const { site, mia, service, signOn, usesOf } = await startWithService();
  const other = await signOn();
  const { url, exchange } = await authorization(service);
  const page = await browserOf(site, mia).open(url);
  const tokens = await exchange(page);
  expect(await refusal(exchange(page))).toBe('invalid_grant');
  expect([await usesOf(tokens), await usesOf(other)]).toEqual([NONE_WORKS, ALL_WORK]);
});

test('a refresh token works once, and its replay revokes its successors', async () => {
  const { site, service, signOn, usesOf } = await startWithService();
  const { refresh_token = '' } = await signOn();
  await addMember(site, 'radar', 'mia', 'user');
  const next = await oidc.refreshTokenGrant(service, refresh_token);
  expect(next.claims()?.groups).toEqual(['radar-user']);
  expect(next.refresh_token).not.toBe(refresh_token);
  expect(await refusal(oidc.refreshTokenGrant(service, refresh_token))).toBe('invalid_grant');
  expect(await usesOf(next)).toEqual(NONE_WORKS);
});

test('a sign-in to a service and a refresh each count as a use of it, for access reviews', async () => {
  const { site, service, signOn } = await startWithService();
  const lastUses = () => site.db.selectFrom('service_uses').select('last_used_on').execute();
  const today = () => [{ last_used_on: site.clock.now().toISOString().slice(0, 10) }];
  const { refresh_token = '' } = await signOn();
  expect(await lastUses()).toEqual(today());
  await site.db.updateTable('service_uses').set({ last_used_on: '2020-01-01' }).execute();
  await oidc.refreshTokenGrant(service, refresh_token);
  expect(await lastUses()).toEqual(today());
});

test('two uses of one refresh token at once leave no token that works', async () => {
  const { service, signOn, usesOf } = await startWithService();
  const { refresh_token = '' } = await signOn();
  const outcomes = await Promise.allSettled([1, 2].map(() => oidc.refreshTokenGrant(service, refresh_token)));
  expect(outcomes.filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { error: 'invalid_grant' } },
  ]);
  const issued = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  for (const tokens of issued) expect(await usesOf(tokens)).toEqual(NONE_WORKS);
});

/** The node still reads its records, but finds that it may save none, as just after a rotation. */
async function whileSavingFails<Result>({ db, core: { keys } }: Site, attempt: () => Promise<Result>) {
  await saveFingerprint(db, { ...keys, fingerprint: 'another' });
  return attempt().finally(() => saveFingerprint(db, keys));
}

test('a code or refresh token whose tokens could not be saved is not used up, and the answer says to try again', async () => {
  const { site, mia, service, usesOf } = await startWithService();
  const { url, exchange } = await authorization(service);
  const page = await browserOf(site, mia).open(url);
  const failureOf = (attempt: () => Promise<unknown>) =>
    whileSavingFails(site, attempt).catch(async ({ cause }) => [cause.status, await cause.json()]);
  const tryAgain = [
    503,
    { error: 'temporarily_unavailable', error_description: expect.stringContaining('has just been rotated') },
  ];
  expect(await failureOf(() => exchange(page))).toEqual(tryAgain);
  const tokens = await exchange(page);
  expect(await failureOf(() => oidc.refreshTokenGrant(service, tokens.refresh_token))).toEqual(tryAgain);
  expect(await usesOf(tokens)).toEqual(ALL_WORK);
});

test('at each step that cannot be saved, a browser gets a page that names the cause, and is sent nowhere', async () => {
  const { site, mia, service } = await startWithService();
  const { url } = await authorization(service);
  const [visitor, signedIn, onItsWay] = [site.visitor(), mia, site.visitor()];
  const returning = browserOf(site, onItsWay);
  const signInPage = await returning.open(url);
  onItsWay.cookie = mia.cookie;
  const leaving = browserOf(site, mia);
  const signOutQuestion = await leaving.open(`${ISSUER}/logout`);

  for (const step of [
    () => browserOf(site, visitor).open(url),
    () => browserOf(site, signedIn).open(url),
    () => returning.goBack(signInPage),
    () => leaving.submit(signOutQuestion, { logout: 'yes' }),
  ]) {
    const page = await whileSavingFails(site, step);
    expect(page).toMatchObject({
      status: 503,
      text: expect.stringMatching(/cannot sign anyone in or out.*has just been rotated/s),
    });
    expect(Object.keys(page.headers).filter((name) => /^(location|set-cookie)$/.test(name))).toEqual([]);
  }
  expect((await mia.get('/sessions/current')).body.username).toBe('mia');
});

test('a service can revoke its own tokens, and can neither read nor revoke those of another', async () => {
  const { site, ada, service, signOn, usesOf } = await startWithService();
  const { client_secret } = (await ada.post('/services/jira/client', { redirect_uris: [CALLBACK] })).body;
  const jira = await relyingParty(site, 'jira', client_secret);
  const tokens = await signOn();
  expect(await oidc.tokenIntrospection(jira, tokens.access_token)).toEqual({ active: false });
  await oidc.tokenRevocation(jira, tokens.access_token);
  expect((await oidc.tokenIntrospection(service, tokens.access_token)).active).toBe(true);
  await oidc.tokenRevocation(service, tokens.refresh_token ?? '');
  expect(await usesOf(tokens)).toEqual(NONE_WORKS);
});

test('the next signing key is published before it signs, and the old one for a while after', async () => {
  const { site, signOn, mia } = await startWithService();
  async function keysAfter(days: number) {
    site.clock.advance({ hours: days * 24 });
    await mia.signIn('mia', mia.account.token);
    const { keys } = (await mia.raw({ method: 'GET', url: '/oidc/jwks', headers: {} })).body;
    expect(keys.filter((key) => 'd' in key)).toEqual([]);
    const { kid } = JSON.parse(
      Buffer.from((await signOn()).id_token?.split('.')[0] ?? '', 'base64url').toString(),
    );
    return { signs: kid, published: keys.map((key) => key.kid) };
  }
  site.clock.advance({ hours: 88 * 24 });
  const {
    signs: old,
    published: [, next],
  } = await keysAfter(0);
  expect(await keysAfter(1)).toEqual({ signs: old, published: [old, next] });
  expect(await keysAfter(1)).toEqual({ signs: next, published: [next, old] });
  expect(await keysAfter(30)).toEqual({ signs: next, published: [next] });
});

test('the database holds no token, client secret or private key in the clear', async () => {
  const { site, client_secret, signOn } = await startWithService();
  const { access_token, refresh_token } = await signOn();
  const stored = JSON.stringify(await everyRow(site.db)) + site.logLines.join();
  for (const secret of [access_token, refresh_token, client_secret, '"kty'])
    expect(stored).not.toContain(secret);
});

test('a browser that is refused before the provider sees it gets a page, and a program gets JSON', async () => {
  const { app } = await startSite();
  const open = (accept: string) => app.inject({ url: '/oidc/auth?client_id=gitea', headers: { accept } });
  const page = await open('text/html,*/*');
  expect([page.statusCode, page.headers['content-type']]).toEqual([404, 'text/html; charset=utf-8']);
  expect(page.body).toContain('<p>No service on this site is set up for single sign-on yet.</p>');
  expect(page.headers['content-security-policy']).toContain(
    `style-src 'nonce-${/nonce="(.*?)"/.exec(page.body)?.[1]}'`,
  );
  expect((await open('*/*')).json()).toMatchObject({ code: 404 });
});

test("a site with no client has no provider, and the provider's addresses never come from the caller", async () => {
  const discovery = {
    method: 'GET',
    url: '/oidc/.well-known/openid-configuration',
    headers: { host: 'other.test', 'x-forwarded-host': 'other.test' },
  };
  expect((await (await startSite()).visitor().raw(discovery)).status).toBe(404);
  const { ada } = await startWithService();
  const { provider } = (await ada.get('/services/gitea')).body;
  expect((await ada.raw(discovery)).body).toMatchObject({
    issuer: provider.issuer,
    authorization_endpoint: provider.authorization_url,
    token_endpoint: provider.token_url,
    userinfo_endpoint: provider.userinfo_url,
    jwks_uri: provider.jwks_url,
    end_session_endpoint: provider.logout_url,
  });
});

test('a sign-on that begins on one node ends on another', async () => {
  const settings = { DATABASE_URL: await lastingDatabase() };
  const other = await startSite({ settings });
  const { site, mia, client_secret } = await startWithService({ settings });
  const { url, exchange } = await authorization(await relyingParty(other, 'gitea', client_secret));
  expect((await exchange(await browserOf(site, mia).open(url))).claims()?.preferred_username).toBe('mia');
});
