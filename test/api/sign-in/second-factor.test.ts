import { expect, test } from 'vitest';
import { SECOND_FACTOR_DUE } from '#model/sign-in/proofs.ts';
import { readerOf } from '#server/core/change.ts';
import { findDirectoryPerson, passwordsOf } from '#server/store/access/directory-people.ts';
import type { Caller } from '#test/support/caller.ts';
import { ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import {
  AUDITOR,
  HELP_DESK,
  mailedCode,
  MEMBER,
  signedIn,
  signedInByToken,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { cardSettings, showing } from '#test/support/scenes/cards.ts';
import {
  addApp,
  addPasskey,
  appCode,
  securityOf,
  signInWithFactor,
  signInWithPasskey,
  touch,
} from '#test/support/scenes/factors.ts';
import { setRenewalDue, siteWithMember, subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import {
  ALL_WORK,
  authorization,
  browserOf,
  NONE_WORKS,
  startWithService,
} from '#test/support/scenes/single-sign-on.ts';
import { lastingDatabase, type Site, type SiteOptions, startSite } from '#test/support/site.ts';

async function start(options?: SiteOptions) {
  const started = await siteWithMember(options);
  const { site, mia } = started;
  const app = await addApp(site, mia);
  const tryCode = async (code: string) =>
    (await signInWithFactor(site.visitor(), mia.account, { code })).body;
  return { ...started, app, tryCode };
}

const proxyCheck = async (caller: Caller, service = 'jira') =>
  (await caller.raw({ method: 'GET', url: `/auth/check?service=${service}`, headers: {} })).status;

async function directoryPasswords(site: Site, username: string) {
  const person = await findDirectoryPerson(site.db, username);
  return person && passwordsOf(person, readerOf(site.core));
}

test('with the second factor on, the token alone signs no one in, and the code finishes the sign-in once', async () => {
  const { site, mia, app } = await start();
  const browser = site.visitor();
  const { body } = await browser.signIn('mia', mia.account.token);
  expect(body).toMatchObject({ code: 401, factors: ['app', 'recovery-code'] });
  expect((await browser.get('/sessions/current')).body.username).toBeUndefined();

  const finish = async (code: string) =>
    (await browser.post('/sessions/second-factor', { challenge: body.challenge, code })).body;
  expect((await finish(app.code(5))).fields.code).toContain('not the current code');
  expect(await finish(app.code().replace(/.../, '$& '))).toEqual({ code: 200, username: 'mia' });
  expect((await finish(app.recoveryCodes[0])).code).toBe(401);
});

test('a wrong token is not told that the account has a second factor', async () => {
  const { site } = await start();
  expect(Object.keys((await site.visitor().signIn('mia', 'wrong')).body)).toEqual([
    'code',
    'error',
    'request_id',
  ]);
});

test("an app's code works once", async () => {
  const { app, tryCode } = await start();
  expect((await tryCode(app.code())).code).toBe(200);
  expect((await tryCode(app.code())).error).toBe('This code has already been used. Wait for the next one.');
});

test('a recovery code works once, in any case and spacing, and its owner is told', async () => {
  const { site, mia, app, tryCode } = await start();
  expect(new Set(app.recoveryCodes).size).toBe(10);
  expect((await tryCode(` ${app.recoveryCodes[3].toUpperCase().replaceAll('-', ' ')}`)).code).toBe(200);
  expect((await tryCode(app.recoveryCodes[3])).code).toBe(400);
  expect((await securityOf(mia, 'mia')).recovery_codes_left).toBe(9);
  expect((await site.lastMailTo('mia@example.org')).text).toContain(
    'A recovery code was used, which leaves 9.',
  );
});

test('new recovery codes replace the old', async () => {
  const { mia, app, tryCode } = await start();
  const [fresh] = (await mia.post('/second-factor/recovery-codes')).body.recovery_codes;
  expect([(await tryCode(app.recoveryCodes[0])).code, (await tryCode(fresh)).code]).toEqual([400, 200]);
});

test('wrong codes back off and warn the owner, a token reset does not clear that, and a recovery code passes', async () => {
  const { site, mia, app, tryCode } = await start({ settings: { RATE_LIMIT: 'off' } });
  for (let tries = 0; tries < 5; tries += 1) await tryCode(app.code(9));
  expect(await subjectsMailedTo(site, 'mia@example.org')).toContain(
    'Wrong codes were entered for your account',
  );
  const bearer = await mailedCode(site, 'mia@example.org', 'reset');
  mia.account.token = (await site.visitor().post('/accounts/credentials/reset', {}, { bearer })).body.ok;
  expect((await tryCode(app.code())).code).toBe(429);
  expect((await tryCode(app.recoveryCodes[0])).code).toBe(200);
  site.clock.advance({ seconds: 30 });
  expect((await tryCode(app.code())).code).toBe(200);
});

test("a stranger's wrong tokens do not keep the owner from the second step", async () => {
  const { site, app, tryCode } = await start();
  for (let tries = 0; tries < 6; tries += 1) await site.visitor().signIn('mia', 'wrong');
  expect((await tryCode(app.code())).code).toBe(200);
});

test.for(['five minutes', 'a lock', 'a token reset'])('the second step ends with %s', async (cause) => {
  const { site, mia, desk, app } = await start();
  const browser = site.visitor();
  const { challenge } = (await browser.signIn('mia', mia.account.token)).body;
  if (cause === 'five minutes') site.clock.advance({ minutes: 5 });
  else if (cause === 'a lock') await desk.post('/accounts/mia/lock', { comment: 'Why' });
  else
    await browser.post(
      '/accounts/credentials/reset',
      {},
      { bearer: await mailedCode(site, 'mia@example.org', 'reset') },
    );
  expect((await browser.post('/sessions/second-factor', { challenge, code: app.code() })).status).toBe(401);
});

test("a passkey serves as the second factor, and someone else's does not", async () => {
  const { site, mia, desk } = await siteWithMember();
  const [own, other] = [await addPasskey(site, mia), await addPasskey(site, desk)];
  expect((await mia.post('/second-factor', { passkey: await touch(mia, other) })).status).toBe(400);
  expect(
    (await mia.post('/second-factor', { passkey: await touch(mia, own) })).body.recovery_codes,
  ).toHaveLength(10);
  const browser = site.visitor();
  expect(
    (await signInWithFactor(browser, mia.account, { passkey: await touch(browser, other) })).status,
  ).toBe(400);
  expect((await signInWithFactor(browser, mia.account, { passkey: await touch(browser, own) })).status).toBe(
    200,
  );
});

test('an app is in force only once a right code confirms it, from the browser that was shown the seed', async () => {
  const { site, mia } = await siteWithMember();
  const elsewhere = site.visitor();
  await elsewhere.signIn('mia', mia.account.token);
  const { seed, uri } = (await mia.post('/second-factor/app/offer')).body;
  expect(new URL(uri).searchParams.get('digits')).toBe('6');
  expect((await mia.post('/second-factor/app', { code: appCode(site, seed, 9) })).status).toBe(400);
  expect((await elsewhere.post('/second-factor/app', { code: appCode(site, seed) })).status).toBe(409);
  expect((await securityOf(mia, 'mia')).second_factor).toBe('off');
});

test('a new app replaces the old one, and keeps the recovery codes', async () => {
  const { site, mia, app, tryCode } = await start();
  const second = await addApp(site, mia);
  expect(second.recoveryCodes).toEqual([]);
  expect([(await tryCode(app.code())).code, (await tryCode(second.code())).code]).toEqual([400, 200]);
  expect(await subjectsMailedTo(site, 'mia@example.org')).toContain('Your authenticator app was changed');
});

test('after every factor is removed and one is enrolled again, the old recovery codes are dead and new ones are shown', async () => {
  const { site, mia, app, tryCode } = await start();
  await mia.call('DELETE', '/second-factor/app');
  expect((await site.visitor().signIn('mia', mia.account.token)).status).toBe(200);
  const { recoveryCodes } = await addPasskey(site, mia, { as_second_factor: true });
  expect([(await tryCode(app.recoveryCodes[0])).code, (await tryCode(recoveryCodes[0])).code]).toEqual([
    400, 200,
  ]);
  expect(await subjectsMailedTo(site, 'mia@example.org')).toEqual(
    expect.arrayContaining(['Your authenticator app was removed', 'Your second factor was turned off']),
  );
});

test('a mailed code resets the token, and sign-in still asks for the factor', async () => {
  const { site } = await start();
  const bearer = await mailedCode(site, 'mia@example.org', 'reset');
  const { ok: token } = (await site.visitor().post('/accounts/credentials/reset', {}, { bearer })).body;
  expect((await site.visitor().signIn('mia', token)).body.factors).toEqual(['app', 'recovery-code']);
});

test('a mailed code and a card do not replace the second factor without staff, where cards are approved automatically', async () => {
  const { site, app, tryCode } = await start({ settings: cardSettings({ CERT_AUTO_APPROVE: 'on' }) });
  const bearer = await mailedCode(site, 'mia@example.org', 'certificate');
  const { body } = await site
    .visitor()
    .post('/cert/requests/authchange/token', {}, { bearer, ...showing(await makeCard(ISSUER)) });
  expect(body.approved).toBe(false);
  expect((await tryCode(app.code())).code).toBe(200);
});

test('turning it on ends the sign-ins and service sessions that the token had opened', async () => {
  const { site, mia, signOn, usesOf, logouts } = await startWithService();
  const elsewhere = site.visitor();
  await elsewhere.signIn('mia', mia.account.token);
  const tokens = await signOn();
  await addApp(site, mia);
  expect((await elsewhere.get('/sessions/current')).body.signed_out_notice).toContain(
    'a second factor was turned on',
  );
  expect([await proxyCheck(elsewhere, 'gitea'), await proxyCheck(mia, 'gitea')]).toEqual([401, 200]);
  expect(await usesOf(tokens)).toEqual(NONE_WORKS);
  expect(await logouts()).toHaveLength(1);
});

test('single sign-on tells a service which factors were shown', async () => {
  const { site, mia, signOn, usesOf } = await startWithService();
  const key = await addPasskey(site, mia);
  await addApp(site, mia);
  const tokens = await signOn();
  expect(tokens.claims()?.amr).toEqual(['pwd', 'otp', 'mfa']);
  expect(await usesOf(tokens)).toEqual(ALL_WORK);
  await signInWithPasskey(mia, key);
  expect((await signOn()).claims()?.amr).toEqual(['swk', 'user', 'mfa']);
});

test('a token given as fresh proof does not pass for two fresh factors', async () => {
  const { site, mia, signOn } = await startWithService();
  await signInWithPasskey(mia, await addPasskey(site, mia));
  await mia.post('/sessions/proof', { token: mia.account.token });
  expect((await signOn()).claims()?.amr).toEqual(['pwd']);
});

test('removing a passkey ends the other sign-ins and service sessions that a passkey opened', async () => {
  const { site, mia, signOn, usesOf } = await startWithService();
  const key = await addPasskey(site, mia);
  const [stranger, byToken] = [site.visitor(), site.visitor()];
  await byToken.signIn('mia', mia.account.token);
  for (const browser of [mia, stranger]) await signInWithPasskey(browser, key);
  const [own, strangers] = [await signOn(), await signOn(stranger)];

  await mia.call('DELETE', `/passkeys/${(await securityOf(mia, 'mia')).passkeys[0].id}`);
  expect((await stranger.get('/sessions/current')).body.signed_out_notice).toContain('a passkey was removed');
  expect([await usesOf(strangers), await usesOf(own)]).toEqual([NONE_WORKS, ALL_WORK]);
  expect([await proxyCheck(mia, 'gitea'), await proxyCheck(byToken, 'gitea')]).toEqual([200, 200]);
});

test.for([
  [{ SECOND_FACTOR: 'staff' }, [true, false]],
  [{ HARDENED: 'on' }, [true, false]],
  [{ SECOND_FACTOR: 'everyone' }, [true, true]],
  [{}, [false, false]],
] as const)('with %o, whether staff and members must enrol is %o', async ([settings, expected]) => {
  const site = await startSite({ settings });
  for (const [index, persona] of [AUDITOR, MEMBER].entries()) {
    const { permissions } = (await (await signedInByToken(site, persona)).get('/sessions/current')).body;
    expect(permissions.includes('second-factor-due')).toBe(expected[index]);
  }
});

test('someone who must enrol can do nothing else until they have, not even renew', async () => {
  const site = await startSite({ settings: { SECOND_FACTOR: 'staff' } });
  const [ada, hal] = [await signedIn(site, SITE_ADMIN), await signedInByToken(site, HELP_DESK)];
  await ada.call('PUT', '/subscriptions/hal', { service: 'jira', subscribed: true });
  expect((await hal.get('/sessions/current')).body.permissions).toEqual(['second-factor-due']);
  expect((await hal.get('/requests')).body.error).toBe(SECOND_FACTOR_DUE);
  expect((await hal.get('/accounts/ada/security')).status).toBe(403);
  expect(await proxyCheck(hal)).toBe(401);
  expect(await directoryPasswords(site, 'hal')).toEqual([]);
  await setRenewalDue(site, 'hal', -1);
  expect((await hal.post('/requests/renewal')).body.error).toBe(SECOND_FACTOR_DUE);

  expect((await addPasskey(site, hal)).recoveryCodes).toHaveLength(10);
  expect((await hal.post('/requests/renewal')).status).toBe(200);
  expect([(await hal.get('/requests')).status, await proxyCheck(hal)]).toEqual([200, 200]);
});

test('a sign-in from before the site required the factor opens nothing', async () => {
  const DATABASE_URL = await lastingDatabase();
  const { cookie } = await signedIn(await startSite({ settings: { DATABASE_URL } }), MEMBER);
  const after = await startSite({ settings: { DATABASE_URL, SECOND_FACTOR: 'everyone' } });
  expect((await Object.assign(after.visitor(), { cookie }).get('/accounts/mia')).body.error).toBe(
    SECOND_FACTOR_DUE,
  );
});

test('a role that requires the factor ends the service sessions that its holder had opened without one', async () => {
  const { site, ada, mia, service, signOn, usesOf, logouts } = await startWithService({
    settings: { SECOND_FACTOR: 'staff' },
  });
  const tokens = await signOn();
  await ada.call('PUT', '/accounts/mia/roles', { role: 'auditor', granted: true });
  expect(await usesOf(tokens)).toEqual(NONE_WORKS);
  expect((await browserOf(site, mia).open((await authorization(service)).url)).url.pathname).toBe('/login');
  site.clock.advance({ minutes: 10 });
  expect(await logouts()).toHaveLength(1);
});

test('a passkey from before the requirement must be shown, and the token cannot enrol another factor past it', async () => {
  const site = await startSite({ settings: { SECOND_FACTOR: 'staff' } });
  const [ada, mia] = [await signedIn(site, SITE_ADMIN), await signedIn(site, MEMBER)];
  const key = await addPasskey(site, mia);
  await ada.call('PUT', '/accounts/mia/roles', { role: 'auditor', granted: true });
  expect((await site.visitor().signIn('mia', mia.account.token)).body.factors).toEqual(['passkey']);
  expect((await mia.post('/sessions/proof', { token: mia.account.token })).status).toBe(400);
  expect((await mia.post('/second-factor/app/offer')).status).toBe(403);
  await mia.post('/second-factor', { passkey: await touch(mia, key) });
  expect((await mia.get('/requests')).status).toBe(200);
});

test('where it is required, a lost passkey is removed with proof from the other, and the last one stays', async () => {
  const site = await startSite({ settings: { SECOND_FACTOR: 'everyone' } });
  const mia = await signedInByToken(site, MEMBER);
  await addPasskey(site, mia, { name: 'Lost' });
  const other = await addPasskey(site, mia);
  const [lost, kept] = (await securityOf(mia, 'mia')).passkeys.map(({ id }) => `/passkeys/${id}`);
  site.clock.advance({ minutes: 5 });
  expect((await mia.call('DELETE', lost)).status).toBe(403);
  await mia.post('/sessions/proof', { passkey: await touch(mia, other) });
  expect((await mia.call('DELETE', lost)).status).toBe(200);
  expect([
    (await mia.call('DELETE', kept)).status,
    (await mia.call('DELETE', '/second-factor')).status,
  ]).toEqual([409, 409]);
  expect((await securityOf(mia, 'mia')).passkeys).toMatchObject([{ name: 'Laptop' }]);
});
