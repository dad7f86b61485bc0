import { expect, test } from 'vitest';
import { tryWrite } from '#server/store/db/exclusively.ts';
import type { Caller } from '#test/support/caller.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { addAccount, fileApplication, HELP_DESK, MEMBER, signedIn } from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { startSite } from '#test/support/site.ts';

writeThroughThread();

const GENERIC = {
  code: 401,
  error: 'The username/email and token you entered do not match an account. Please try again.',
  request_id: expect.any(String),
};

const whoIs = async (caller: Caller) => (await caller.get('/sessions/current')).body.username;

test('a visitor has a session with no username and no permissions', async () => {
  const { status, body } = await (await startSite()).visitor().get('/sessions/current');
  expect([status, body]).toEqual([200, { permissions: [] }]);
});

test('a person signs in by username or email, in any case and with stray spaces', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, { username: 'tomas', email: 'Tomas.Varga@Example.org' });
  for (const id of ['tomas', ' TOMAS ', 'Tomas.Varga@Example.org', 'tomas.varga@example.org']) {
    const visitor = site.visitor();
    expect((await visitor.signIn(id, `${token}\n`)).body).toEqual({ code: 200, username: 'tomas' });
    expect(await whoIs(visitor)).toBe('tomas');
  }
});

test('a wrong token gets the generic text, whatever the account is', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, HELP_DESK);
  await addAccount(site, MEMBER);
  await addAccount(site, { username: 'locked', status: 'locked' });
  await fileApplication(site);
  for (const id of ['mia', 'locked', 'zoe', 'nobody', 'nobody@example.org', "' or 1=1 --"]) {
    expect((await site.visitor().signIn(id, token)).body, id).toEqual(GENERIC);
  }
});

test('a closed account, or one with another method, is not signed in by its token', async () => {
  const site = await startSite();
  const closed = await addAccount(site, { username: 'gone', status: 'closed' });
  const carded = await addAccount(site, { username: 'card', authenticationType: 'certificate' });
  for (const { username, token } of [closed, carded]) {
    expect((await site.visitor().signIn(username, token)).body).toEqual(GENERIC);
  }
});

test('the right token of a locked account is told 423 and "locked"', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, { ...MEMBER, status: 'locked' });
  const { body, headers } = await site.visitor().signIn('mia', token);
  expect(body).toMatchObject({ code: 423, error: expect.stringContaining('locked') });
  expect(headers['set-cookie']).toBeUndefined();
});

test("a token past the site's maximum age is told 422, and only when it is the right one", async () => {
  const site = await startSite({ settings: { TOKEN_MAX_AGE_DAYS: '2' } });
  const { token } = await addAccount(site, MEMBER);
  site.clock.advance({ hours: 48 });
  expect((await site.visitor().signIn('mia', token)).status).toBe(200);
  site.clock.advance({ seconds: 1 });
  expect((await site.visitor().signIn('mia', token)).status).toBe(422);
  expect((await site.visitor().signIn('mia', 'wrong')).body).toEqual(GENERIC);
});

test('a token does not age where the site sets no maximum', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, MEMBER);
  site.clock.advance({ days: 300 });
  expect((await site.visitor().signIn('mia', token)).status).toBe(200);
});

test('the cookie that a browser came with is never the one that is signed in', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, MEMBER);
  const [visitor, copy] = [site.visitor(), site.visitor()];
  await visitor.antiForgeryToken();
  copy.cookie = visitor.cookie;
  await visitor.signIn('mia', token);
  expect([await whoIs(visitor), await whoIs(copy)]).toEqual(['mia', undefined]);
});

test('signing in as someone else ends the sign-in that the browser had', async () => {
  const site = await startSite();
  const browser = await signedIn(site, HELP_DESK);
  const copy = Object.assign(site.visitor(), { cookie: browser.cookie });
  await browser.signIn('mia', (await addAccount(site, MEMBER)).token);
  expect([await whoIs(browser), await whoIs(copy)]).toEqual(['mia', undefined]);
});

test('signing out ends that sign-in on the server, and no other', async () => {
  const site = await startSite();
  const member = await signedIn(site, MEMBER);
  const copy = Object.assign(site.visitor(), { cookie: member.cookie });
  const laptop = site.visitor();
  await laptop.signIn('mia', member.account.token);
  await member.get('/sessions/logout');
  expect([await whoIs(member), await whoIs(copy), await whoIs(laptop)]).toEqual([
    undefined,
    undefined,
    'mia',
  ]);
});

test('a sign-in ends after 30 idle minutes', async () => {
  const site = await startSite();
  const member = await signedIn(site, MEMBER);
  site.clock.advance({ minutes: 29, seconds: 59 });
  expect(await whoIs(member)).toBe('mia');
  site.clock.advance({ minutes: 30 });
  expect((await member.get('/accounts/mia')).body).toMatchObject({
    code: 401,
    error: 'You are not signed in.',
  });
});

test('a busy sign-in ends after 12 hours', async () => {
  const site = await startSite();
  const member = await signedIn(site, MEMBER);
  for (let minutes = 0; minutes < 12 * 60; minutes += 20) {
    expect(await whoIs(member)).toBe('mia');
    // The call does not wait long for its note of activity. This write comes after that note.
    await tryWrite(site.db);
    site.clock.advance({ minutes: 20 });
  }
  expect(await whoIs(member)).toBeUndefined();
});

test('a role that is withdrawn is gone at the next call', async () => {
  const site = await startSite();
  const desk = await signedIn(site, HELP_DESK);
  expect((await desk.get('/requests')).status).toBe(200);
  await site.db.deleteFrom('account_roles').execute();
  expect((await desk.get('/requests')).status).toBe(403);
});

test.for(['locked', 'closed'] as const)(
  'an account that is %s is signed out at the next call',
  async (status) => {
    const site = await startSite();
    const member = await signedIn(site, MEMBER);
    await setAccountStatus(site, 'mia', status);
    expect((await member.get('/accounts/mia')).status).toBe(401);
  },
);
