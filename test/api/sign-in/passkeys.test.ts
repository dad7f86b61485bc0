import { expect, test } from 'vitest';
import { checkRegistration } from '#server/auth/methods/passkey/webauthn.ts';
import { SoftPasskey } from '#test/support/doubles/passkey.ts';
import { ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { MEMBER, mailedCode, signedIn } from '#test/support/personas.ts';
import {
  addCardHolder,
  cardSettings,
  showing,
  signedInWithCard,
  signInWithCard,
} from '#test/support/scenes/cards.ts';
import { addPasskey, securityOf, signInWithPasskey, touch } from '#test/support/scenes/factors.ts';
import { addSecurIdHolder, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { siteWithMember, subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import { lastingDatabase, PUBLIC_URL, type SiteOptions, startSite } from '#test/support/site.ts';

async function start(options?: SiteOptions, passkey?: Parameters<typeof addPasskey>[2]) {
  const started = await siteWithMember(options);
  const key = await addPasskey(started.site, started.mia, passkey);
  const tryKey = async (quirks?: Parameters<SoftPasskey['get']>[1]) =>
    (await signInWithPasskey(started.site.visitor(), key, quirks)).status;
  return { ...started, key, tryKey };
}

test('a passkey signs in by itself, and the token goes on working', async () => {
  const { site, mia, key } = await start();
  const browser = site.visitor();
  expect((await signInWithPasskey(browser, key)).body).toEqual({ code: 200, username: 'mia' });
  expect((await browser.get('/sessions/current')).body.username).toBe('mia');
  expect((await site.visitor().signIn('mia', mia.account.token)).status).toBe(200);
  expect(await securityOf(mia, 'mia')).toMatchObject({
    second_factor: 'off',
    passkeys: [{ name: 'Laptop', is_synced: false, last_used: site.clock.now().toISOString() }],
  });
});

test('its owner names, renames and removes a passkey, sees it on the access page, and is mailed', async () => {
  const { site, mia, desk, tryKey } = await start();
  const [{ id }] = (await securityOf(mia, 'mia')).passkeys;
  expect((await desk.call('PUT', `/passkeys/${id}`, { name: 'Mine' })).status).toBe(404);
  expect((await desk.call('DELETE', `/passkeys/${id}`)).status).toBe(404);
  await mia.call('PUT', `/passkeys/${id}`, { name: 'Old laptop' });
  expect((await mia.get('/accounts/mia/access')).body.rows).toMatchObject([
    { kind: 'factor', name: 'Passkey: Old laptop', by: 'mia' },
  ]);
  await mia.call('DELETE', `/passkeys/${id}`);
  expect(await tryKey()).toBe(401);
  expect((await subjectsMailedTo(site, 'mia@example.org')).slice(-2)).toEqual([
    'A new passkey was added to your account',
    'A passkey was removed',
  ]);
});

test('a synced passkey signs in with a counter of 0 or a lower one', async () => {
  const { tryKey } = await start({}, { isSynced: true });
  for (const counter of [9, 0, 3]) expect(await tryKey({ counter })).toBe(200);
});

test('a device-bound key whose counter goes back, or stands still, is refused', async () => {
  const { tryKey } = await start();
  const highest = 2 ** 32 - 2;
  expect(await tryKey({ counter: highest })).toBe(200);
  for (const counter of [highest, 3, 0]) expect(await tryKey({ counter })).toBe(401);
  expect(await tryKey({ counter: highest + 1 })).toBe(200);
});

test('a challenge works once, for 15 minutes, in the browser that asked for it', async () => {
  const { site, key } = await start({}, { isSynced: true });
  const browser = site.visitor();
  const [first, second] = [await touch(browser, key), await touch(browser, key)];
  const { cookie } = browser;
  const send = async (passkey: object, from = site.visitor()) =>
    (await from.post('/sessions/passkey', { passkey })).body;
  const sameBrowser = () => Object.assign(site.visitor(), { cookie });
  const stale = {
    code: 401,
    error: 'This passkey prompt has expired or was already used. Please try again.',
  };

  expect(await send(first)).toMatchObject(stale);
  expect(await send(first, sameBrowser())).toMatchObject({ code: 200 });
  expect(await send(first, sameBrowser())).toMatchObject(stale);
  site.clock.advance({ minutes: 15 });
  expect(await send(second, sameBrowser())).toMatchObject(stale);
});

test.for([{ origin: 'http://portal.test:81' }, { origin: 'http://other.test' }, { skipsVerification: true }])(
  'a passkey is neither added nor accepted with %o',
  async (quirks) => {
    const { mia, tryKey } = await start();
    expect(await tryKey(quirks)).toBe(401);
    const passkey = new SoftPasskey(PUBLIC_URL).create(
      (await mia.post('/passkeys/options')).body.options,
      quirks,
    );
    expect((await mia.post('/passkeys', { name: 'Phone', passkey })).body.error).toContain(
      'could not be added',
    );
    expect((await securityOf(mia, 'mia')).passkeys).toHaveLength(1);
  },
);

test.for(['android-key', 'android-safetynet', 'apple', 'fido-u2f', 'tpm'])(
  'an attestation of the format %s is refused before the library follows anything in it',
  async (format) => {
    const { core } = await startSite();
    const passkey = new SoftPasskey(PUBLIC_URL).create({ challenge: 'any' }, { format });
    await expect(checkRegistration(core as never, passkey as never)).rejects.toMatchObject({
      code: 400,
      details: { diagnosis: `Error: The attestation format is ${format}` },
    });
  },
);

test("another key's signature does not open the account", async () => {
  const { site, key } = await start();
  const browser = site.visitor();
  const passkey = { ...(await touch(browser, new SoftPasskey(PUBLIC_URL))), id: key.id, rawId: key.id };
  expect((await browser.post('/sessions/passkey', { passkey })).status).toBe(401);
});

test('only a challenge for adding a passkey adds one, once, and no key is registered twice', async () => {
  const { mia, desk, key } = await start();
  const add = async (options: { challenge: string }, made = new SoftPasskey(PUBLIC_URL), caller = mia) =>
    (await caller.post('/passkeys', { name: 'Phone', passkey: made.create(options) })).status;
  expect(await add((await mia.post('/sessions/passkey/options')).body.options)).toBe(400);
  const { options } = (await mia.post('/passkeys/options')).body;
  expect(options.excludeCredentials).toMatchObject([{ id: key.id }]);
  expect([await add(options), await add(options)]).toEqual([200, 400]);
  expect(await add((await desk.post('/passkeys/options')).body.options, key, desk)).toBe(409);
});

test('a lock suspends a passkey, an unlock restores it, and a close removes it', async () => {
  const { site, desk, tryKey } = await start();
  await desk.post('/accounts/mia/lock', { comment: 'Why' });
  expect(await tryKey()).toBe(423);
  await desk.post('/accounts/mia/unlock');
  expect(await tryKey()).toBe(200);
  await desk.post('/requests/close', { username: 'mia', reason: 'Left' });
  expect(await tryKey()).toBe(401);
  expect(await site.db.selectFrom('passkeys').selectAll().execute()).toEqual([]);
});

test.for([
  { revoke_access_tokens: false, as_second_factor: false, status: 200, mail: 'Your passkeys still work' },
  { revoke_access_tokens: true, as_second_factor: false, status: 401, mail: 'A passkey was removed' },
  { revoke_access_tokens: true, as_second_factor: true, status: 200, mail: 'Your passkeys still work' },
])('a token reset removes a passkey only if it revokes, and never a second factor: %j', async (row) => {
  const { revoke_access_tokens, as_second_factor, status, mail } = row;
  const { site, tryKey } = await start({}, { as_second_factor });
  const bearer = await mailedCode(site, 'mia@example.org', 'reset');
  await site.visitor().post('/accounts/credentials/reset', { revoke_access_tokens }, { bearer });
  expect(await subjectsMailedTo(site, 'mia@example.org')).toContain(mail);
  expect(await tryKey()).toBe(status);
});

test('a card account gets no passkey, and a change to a card removes those that there were', async () => {
  const { site, mia, desk, tryKey } = await start({ settings: cardSettings() });
  const holder = await signedInWithCard(site, { username: 'cora' });
  expect((await holder.post('/passkeys/options')).status).toBe(403);
  expect((await holder.post('/second-factor/app/offer')).status).toBe(403);

  await mia.post('/cert/requests/authchange', {}, showing(await makeCard(ISSUER)));
  await desk.post(
    `/requests/authchange/${(await desk.get('/requests/authchange')).body.rows[0].id}/approved`,
  );
  expect(await tryKey()).toBe(401);
});

test('cards still sign in once a passkey has been used, though its library brings a second certificate reader', async () => {
  const { site, tryKey } = await start({ settings: cardSettings() });
  expect(await tryKey()).toBe(200);
  expect((await signInWithCard(site, (await addCardHolder(site, { username: 'cora' })).card)).status).toBe(
    200,
  );
});

test('a SecurID account adds a passkey, but has no second factor to turn on', async () => {
  const site = await startSite({ settings: { AUTH_METHODS: 'securid', SECOND_FACTOR: 'everyone' } });
  const sam = site.visitor();
  await signInWithPasscode(site, 'sam', (await addSecurIdHolder(site, { username: 'sam' })).passcode(), sam);
  const key = await addPasskey(site, sam);
  expect((await signInWithPasskey(site.visitor(), key)).status).toBe(200);
  expect((await sam.post('/second-factor', { passkey: await touch(sam, key) })).status).toBe(403);
});

test("a passkey stops working when the site stops offering its account's method", async () => {
  const DATABASE_URL = await lastingDatabase();
  const before = await startSite({ settings: { DATABASE_URL } });
  const key = await addPasskey(before, await signedIn(before, MEMBER));
  const after = await startSite({ settings: { DATABASE_URL, AUTH_METHODS: 'securid' } });
  expect((await signInWithPasskey(after.visitor(), key)).body.error).toBe(
    'This site does not support token authentication.',
  );
});

test.for([
  ['http://127.0.0.1:8080', 'http://localhost:8080'],
  ['https://portal.example.org', 'https://portal.example.org'],
  ['https://192.0.2.7', ''],
])('a site at %s has its passkeys at "%s"', async ([address, origin]) => {
  const visitor = (await startSite({ settings: { PUBLIC_URL: address } })).visitor();
  expect((await visitor.get('/configuration')).body.passkey_origin).toBe(origin);
  expect((await visitor.post('/sessions/passkey/options')).status).toBe(origin ? 200 : 409);
});
