import { describe, expect, test } from 'vitest';
import { needsSignIn } from '#map/endpoint.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { addAccount, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { setRenewalDue, siteWithMember, subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';

const email = 'mia@example.org';
const DUE = 'Your yearly renewal is due. Please renew your account to continue.';

/** Moves the clock, and lets the rules run. */
async function pass(site: Site, days: number, minutes = 0) {
  site.clock.advance({ hours: days * 24, minutes });
  await site.worker.catchUp();
}

async function statusOf(site: Site, username: string) {
  const query = site.db.selectFrom('accounts').select('status').where('username', '=', username);
  return (await query.executeTakeFirstOrThrow()).status;
}

describe('once it is due', () => {
  test('every signed-in call is refused but the session, the renewal and signing out', async () => {
    const site = await startSite();
    const admin = await signedIn(site, SITE_ADMIN);
    await setRenewalDue(site, 'ada', 0);
    const letThrough = [];
    for (const call of MAP_CALLS.filter(({ access }) => needsSignIn(access))) {
      const { body } = await sendMapCall(admin, call, { username: 'someone' });
      if (body.code !== 403 || body.error !== DUE) letThrough.push(call.route);
    }
    expect(letThrough).toEqual(['GET /sessions/time-left', 'POST /sessions/stay', 'POST /requests/renewal']);
    expect((await admin.get('/sessions/current')).body.permissions).toContain('allow-renewal');
    expect((await admin.get('/sessions/logout')).status).toBe(200);
  });

  test('access tokens rest until the renewal, which opens everything at once', async () => {
    const { site, mia, desk } = await siteWithMember();
    const token = (await createPersonalToken(mia)).body.reference_token;
    await setRenewalDue(site, 'mia', -3);
    expect((await presentToken(site, token)).status).toBe(401);
    await mia.post('/requests/renewal', { username: 'mia', reason: 'Certifying' });
    expect((await presentToken(site, token)).status).toBe(200);
    expect((await mia.get('/sessions/current')).body.permissions).not.toContain('allow-renewal');
    const { renewal_due, updates } = (await desk.get('/accounts/mia')).body;
    expect(Date.parse(renewal_due) - site.clock.now().getTime()).toBe(365 * 86_400_000);
    expect(updates.at(-1)).toMatchObject({ username: 'mia', comment: 'The account was renewed: Certifying' });
  });
});

test('it falls due 365 days after approval, to the minute, within a sign-in', async () => {
  const site = await startSite({ settings: { BOT_CHALLENGE: 'off' } });
  const { token } = await addAccount(site, MEMBER);
  await pass(site, 365, -1);
  const mia = site.visitor();
  await mia.signIn('mia', token);
  expect((await mia.get('/accounts/mia')).status).toBe(200);
  await pass(site, 0, 1);
  expect((await mia.get('/accounts/mia')).body).toMatchObject({ code: 403, error: DUE });
});

test('reminders come 30, 7 and 1 days before, once each, and the lock 30 days after', async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const mailedOn = [];
  await pass(site, 330);
  for (let day = 331; day <= 400; day++) {
    const before = site.mailbox.sent.length;
    await pass(site, 1);
    for (const mail of site.mailbox.sent.slice(before)) mailedOn.push([day, linkIn(mail).pathname]);
  }
  expect(mailedOn).toEqual([
    [335, '/renew-account'],
    [358, '/renew-account'],
    [364, '/renew-account'],
    [395, '/request-unlock'],
  ]);
  expect(await statusOf(site, 'mia')).toBe('locked');
});

test("an early renewal stops this year's reminders, and next year has its own", async () => {
  const { site, mia } = await siteWithMember();
  await setRenewalDue(site, 'mia', 5);
  expect(await site.mailTo(email)).toHaveLength(1);
  expect((await mia.get('/sessions/current')).body.permissions).toContain('renewal-near');
  await mia.post('/requests/renewal');
  await pass(site, 334);
  expect(await site.mailTo(email)).toHaveLength(1);
  await pass(site, 1);
  expect(await site.mailTo(email)).toHaveLength(2);
});

test('restarts neither repeat a reminder nor miss a lapse, and downtime costs one mail', async () => {
  const settings = { DATABASE_URL: await lastingDatabase() };
  await addAccount(await startSite({ settings }), MEMBER);
  const mailsAfterRestartOn = async (day: number) => {
    const site = await startSite({ settings });
    await pass(site, day);
    return subjectsMailedTo(site, email);
  };
  expect(await mailsAfterRestartOn(360)).toEqual([expect.stringMatching(/renewal is due on \d{4}-/)]);
  expect(await mailsAfterRestartOn(361)).toEqual([]);
  expect(await mailsAfterRestartOn(370)).toEqual(['Your yearly renewal is due now']);
  expect(await mailsAfterRestartOn(500)).toEqual(['Your account is locked']);
});

test('a lapse never locks the last site admin', async () => {
  const site = await startSite();
  await addAccount(site, SITE_ADMIN);
  await addAccount(site, { username: 'bo', role: 'site-admin' });
  await addAccount(site, MEMBER);
  await pass(site, 400);
  await pass(site, 400);
  expect(await Promise.all(['ada', 'bo', 'mia'].map((name) => statusOf(site, name)))).toEqual([
    'locked',
    'active',
    'locked',
  ]);
});

test('an unlock gives a lapsed account 30 more days to renew, and does not renew it', async () => {
  const { site, desk, mia } = await siteWithMember();
  await setRenewalDue(site, 'mia', -45);
  await pass(site, 0);
  expect((await desk.post('/accounts/mia/unlock')).status).toBe(200);
  await mia.signIn('mia', mia.account.token);
  expect((await mia.get('/accounts/mia')).body.error).toBe(DUE);
  await pass(site, 30, -1);
  expect(await statusOf(site, 'mia')).toBe('active');
  await pass(site, 0, 1);
  expect(await statusOf(site, 'mia')).toBe('locked');
});

test('a crowd that is due together is reminded over several changes, once each', async () => {
  const site = await startSite();
  const { id } = await addAccount(site, MEMBER);
  await setRenewalDue(site, 'mia', 3);
  const { id: _id, ...model } = await site.db
    .selectFrom('accounts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const crowd = Array.from({ length: 204 }, (_, number) => {
    const address = `user${number}@example.org`;
    return {
      ...model,
      username: `user${number}`,
      email: address,
      public_id: address,
      email_key: address,
    };
  });
  await site.db.insertInto('accounts').values(crowd).execute();
  const totals = [];
  for (let run = 0; run < 3; run++) {
    await pass(site, 0, 1);
    totals.push(site.mailbox.sent.length);
  }
  expect(totals).toEqual([205, 205, 205]);
});
