import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';
import { type Site, startSite } from '#test/support/site.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

const STIG = { settings: { STIG: 'on' } };

const statusOf = async (site: Site, username: string) =>
  (await site.db.selectFrom('accounts').select('status').where('username', '=', username).executeTakeFirst())
    ?.status;
const isSignedIn = async (caller: Caller) => (await caller.get('/sessions/time-left')).status === 200;

async function failAfter(site: Site, username: string, ...waits: number[]) {
  for (const minutes of waits) {
    site.clock.advance({ minutes });
    expect((await site.visitor().signIn(username, 'wrong')).status).toBe(401);
  }
}

test('by default neither inactivity nor failures lock an account', async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  await failAfter(site, 'mia', 0, 0, 0, 0);
  await daysLater(site, 300);
  expect(await statusOf(site, 'mia')).toBe('active');
});

test('an inactive account is warned once, then locked, and a sign-in or an unlock starts the count again', async () => {
  const site = await startSite({ settings: { INACTIVITY_LOCK_DAYS: '30' } });
  const ada = await signedIn(site, SITE_ADMIN);
  const hal = await signedIn(site, HELP_DESK);
  await addAccount(site, MEMBER);
  await daysLater(site, 22);
  expect(await mailsAbout(site, 'mia', 'keep your account')).toEqual([]);
  await daysLater(site, 1);
  await daysLater(site, 6, hal);
  expect(await mailsAbout(site, 'mia', 'keep your account')).toMatchObject([
    { text: expect.stringContaining(inDays(site, 1)) },
  ]);
  expect(await statusOf(site, 'mia')).toBe('active');
  await daysLater(site, 1, ada);
  expect([await statusOf(site, 'mia'), await statusOf(site, 'hal')]).toEqual(['locked', 'active']);

  await ada.post('/accounts/mia/unlock');
  await daysLater(site, 25);
  expect(await statusOf(site, 'mia')).toBe('active');
  expect(await mailsAbout(site, 'mia', 'keep your account')).toHaveLength(2);
});

test('after downtime the STIG locks those inactive for 35 days, once, and leaves one site admin', async () => {
  const site = await startSite(STIG);
  for (const persona of [MEMBER, SITE_ADMIN, { ...SITE_ADMIN, username: 'abe' }])
    await addAccount(site, persona);
  await daysLater(site, 1);
  await addAccount(site, { username: 'new' });
  await daysLater(site, 34);
  const statuses = await Promise.all(['mia', 'ada', 'abe', 'new'].map((name) => statusOf(site, name)));
  expect(statuses).toEqual(['locked', 'locked', 'active', 'active']);
  await daysLater(site, 1);
  expect((await site.mailTo('mia@example.org')).map(({ subject }) => subject)).toEqual([
    '[Gatehouse] Your account is locked',
  ]);
});

test('the STIG locks at the third failure within any 15 minutes', async () => {
  const site = await startSite({ settings: { STIG: 'on', RATE_LIMIT: 'off' } });
  const { token } = await addAccount(site, MEMBER);
  await failAfter(site, 'mia', 0, 14, 2);
  expect(await statusOf(site, 'mia')).toBe('active');
  await failAfter(site, 'mia', 1);
  expect((await site.visitor().signIn('mia', token)).status).toBe(423);
});

test('a sign-in forgives failures, and they lock neither a card account nor the last site admin', async () => {
  const site = await startSite(STIG);
  const { token } = await addAccount(site, MEMBER);
  await addAccount(site, SITE_ADMIN);
  await addAccount(site, { username: 'cac', authenticationType: 'certificate' });
  await failAfter(site, 'mia', 0, 0);
  await site.visitor().signIn('mia', token);
  await failAfter(site, 'mia', 0, 0);
  await failAfter(site, 'ada', 0, 0, 0);
  await failAfter(site, 'cac', 0, 0, 0);
  for (const name of ['mia', 'ada', 'cac']) expect(await statusOf(site, name)).toBe('active');
});

test('the STIG ends an idle sign-in after 15 minutes, and that of staff or a group admin after 10', async () => {
  const { site, gus, mia } = await startWithGroup({}, STIG);
  const people = [await signedIn(site, HELP_DESK), gus, mia];
  const after = (minutes: number) => {
    site.clock.advance({ minutes });
    return Promise.all(people.map(isSignedIn));
  };
  expect(await after(9)).toEqual([true, true, true]);
  expect(await after(1)).toEqual([false, false, true]);
  expect(await after(4)).toEqual([false, false, true]);
  expect(await after(1)).toEqual([false, false, false]);
});

test('asking for the time left is not activity, staying is, and neither passes the absolute limit', async () => {
  const site = await startSite({ settings: { SIGN_IN_HOURS: '1' } });
  const mia = await signedIn(site, MEMBER);
  const after = async (minutes: number) => {
    site.clock.advance({ minutes });
    return (await mia.get('/sessions/time-left')).body;
  };
  expect(await after(27)).toEqual({ seconds_left: 180, is_ending: false, can_extend: true });
  expect(await after(2)).toEqual({ seconds_left: 60, is_ending: true, can_extend: true });
  expect((await mia.post('/sessions/stay')).body.seconds_left).toBe(1800);
  await after(29);
  expect((await mia.post('/sessions/stay')).body).toEqual({
    seconds_left: 120,
    is_ending: true,
    can_extend: false,
  });
  expect((await after(2)).code).toBe(401);
});

test("people see their sign-ins and the previous one, and end their own but no one else's", async () => {
  const site = await startSite();
  const hal = await signedIn(site, HELP_DESK);
  const { token } = await addAccount(site, MEMBER);
  const [home, cafe, work] = ['192.0.2.1', '192.0.2.2', '192.0.2.3'].map((source) => site.visitor(source));
  for (const browser of [home, cafe, work]) {
    await failAfter(site, 'mia', 1);
    site.clock.advance({ minutes: 1 });
    await browser.signIn('mia', token);
  }
  const { body } = await work.get('/sessions/own');
  expect(body).toMatchObject({
    rows: [
      { source: '192.0.2.3', is_current: true },
      { source: '192.0.2.2', is_current: false },
      { source: '192.0.2.1' },
    ],
    previous: { source: '192.0.2.2' },
    refused_since: 1,
  });
  expect((await hal.call('DELETE', `/sessions/own/${body.rows[1].id}`)).status).toBe(404);
  await work.call('DELETE', `/sessions/own/${body.rows[1].id}`);
  expect(await Promise.all([home, cafe].map(isSignedIn))).toEqual([true, false]);
  await work.call('DELETE', '/sessions/own/others');
  expect(await Promise.all([home, work, hal].map(isSignedIn))).toEqual([false, true, true]);
});

test('what a screen refreshes by itself is not activity', async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  site.clock.advance({ minutes: 20 });
  for (const path of ['/sync/integrations', '/sync/jobs', '/sync/accounts/ada'])
    expect((await ada.get(path)).status).toBe(200);
  site.clock.advance({ minutes: 10 });
  expect(await isSignedIn(ada)).toBe(false);
});
