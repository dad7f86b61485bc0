import { assert, describe, expect, test } from 'vitest';
import { recoverSiteAdmin } from '#server/approvals/accounts/recover-admin.ts';
import { decidersOf } from '#server/approvals/engine/deciders.ts';
import { readerOf, runChange } from '#server/core/change.ts';
import { wantedFamily, wantedGroupsOf, wantedPerson } from '#server/jobs/directory/wanted.ts';
import { findDirectoryPerson } from '#server/store/access/directory-people.ts';
import { requestById } from '#server/store/requests/requests.ts';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, HELP_DESK, mailedCode, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { makeKey, scriptOf, startWithServiceAccount } from '#test/support/scenes/api-keys.ts';
import { siteWithApplication } from '#test/support/scenes/arrange.ts';
import { addMember, groupRequest, startWithGroup } from '#test/support/scenes/groups.ts';
import { LIST_PATH, startWithList } from '#test/support/scenes/lists.ts';
import { accountOf, scimUser, startWithFeed } from '#test/support/scenes/scim.ts';
import { fileUnlock } from '#test/support/scenes/self-service.ts';
import { ALL_WORK, NONE_WORKS, startWithService } from '#test/support/scenes/single-sign-on.ts';
import { ACCOUNTS_HEADER, exportFile, importFile } from '#test/support/scenes/transfer.ts';
import { type Site, startSite } from '#test/support/site.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

const setEnd = (caller: Caller, username: string, ends_on: string, more = {}) =>
  caller.call('PUT', `/accounts/${username}/end-date`, { ends_on, ...more });

/** As if the day had just begun, and no sweep had run. */
const endToday = (site: Site, username: string) =>
  site.db
    .updateTable('accounts')
    .set({ ends_on: inDays(site, 0) })
    .where('username', '=', username)
    .execute();

const accountSeenBy = async (caller: Caller, username = 'mia') =>
  (await caller.get(`/accounts/${username}`)).body;

/** Two seconds before midnight, with no bot challenge, which could not be solved at such a time. */
const EVE = { time: new Date('2040-03-30T23:59:58Z'), settings: { BOT_CHALLENGE: 'off' } };
const TOMORROW = '2040-03-31';

async function siteWithStaff(options = {}) {
  const site = await startSite(options);
  const [ada, hal, mia] = [
    await signedIn(site, SITE_ADMIN),
    await signedIn(site, HELP_DESK),
    await signedIn(site, MEMBER),
  ];
  return { site, ada, hal, mia };
}

describe('as the day begins, before any sweep', () => {
  test('sign-ins, tokens, keys, codes and the directory all stop', async () => {
    const { site, mia } = await startWithGroup({}, EVE);
    await addMember(site, 'radar', 'mia', 'team');
    await setEnd(await signedIn(site, HELP_DESK), 'mia', TOMORROW);
    const token = (await createPersonalToken(mia)).body.reference_token;
    const script = await scriptOf(site, mia.account);
    const bearer = await mailedCode(site, 'mia@example.org', 'reset');
    async function whatWorks() {
      const person = await findDirectoryPerson(site.db, 'mia');
      assert(person);
      return {
        signedIn: (await mia.get('/accounts/mia')).status === 200,
        signIn: (await site.visitor().signIn('mia', mia.account.token)).status === 200,
        token: (await presentToken(site, token)).status === 200,
        key: (await script.get('/accounts/mia')).status === 200,
        bind: wantedPerson(site.core, person).userPassword !== '',
        groups: (await wantedGroupsOf(site.core, person)).length > 0,
        member: (await wantedFamily(site.core, 'radar')).get('radar-team')?.members.includes('mia'),
        subscriber: (await wantedFamily(site.core, 'jira')).get('jira')?.members.includes('mia'),
      };
    }
    const failing = async () => Object.entries(await whatWorks()).filter(([, works]) => !works);
    site.clock.advance({ seconds: 1 });
    expect(await failing()).toEqual([]);
    site.clock.advance({ seconds: 1 });
    expect(await failing()).toHaveLength(8);
    expect((await site.visitor().signIn('mia', mia.account.token)).status).toBe(423);
    expect(
      (await site.visitor().post('/accounts/credentials/reset', { email: 'mia@example.org' }, { bearer }))
        .status,
    ).toBe(423);
    expect((await findDirectoryPerson(site.db, 'mia'))?.status).toBe('active');
  });

  test('it is shown as locked wherever it is listed, and staff are offered what a locked account has', async () => {
    const { site, gus } = await startWithList();
    const hal = await signedIn(site, HELP_DESK);
    await endToday(site, 'mia');
    const found = async (path: string, more: object) =>
      (await gus.post(path, { term: 'mia', ...more })).body.rows;

    const account = await accountSeenBy(hal);
    expect(account).toMatchObject({ status: 'locked', active: false });
    expect(account.actions).not.toContain('lock');
    expect((await hal.post('/accounts/mia/unlock')).body.error).toContain(`ended on ${inDays(site, 0)}`);
    const [member] = await found('/memberships/search', { user_group: 'radar' });
    expect(member.account.status).toBe('locked');
    expect(member.ends_on).toBeUndefined();
    expect((await gus.get(`${LIST_PATH}/members?term=mia`)).body.rows).toMatchObject([{ is_paused: true }]);
    expect(await found('/accounts/search', { group_id: 'radar' })).toEqual([]);
  });

  test('a feed finds it inactive, can still edit it, and cannot activate it', async () => {
    const { site, feed } = await startWithFeed();
    const user = await feed.addUser();
    await endToday(site, (await accountOf(site, user)).username);
    const found = await feed.send('GET', `/Users?filter=${encodeURIComponent('active eq false')}`);
    expect(found.body.Resources).toMatchObject([{ id: user.id, active: false }]);
    expect((await feed.send('PUT', `/Users/${user.id}`, scimUser({ active: false }))).status).toBe(200);
    expect((await feed.send('PUT', `/Users/${user.id}`, scimUser({ active: true }))).status).toBe(409);
  });

  test('staff who have ended are not asked to decide, and a group is not made for someone who has', async () => {
    const { site, ada, mia } = await siteWithStaff();
    await mia.post('/requests/usergroup', groupRequest());
    for (const username of ['hal', 'mia']) await endToday(site, username);
    const [{ id }] = (await ada.get('/requests/usergroup')).body.rows;
    expect((await ada.post(`/requests/usergroup/${id}/approved`)).body.error).toContain('is locked');
    const deciders = await decidersOf(readerOf(site.core), await requestById(site.db, id));
    expect(deciders.map(({ username }) => username)).toEqual(['ada']);
  });

  test("a service's tokens stop", async () => {
    const { site, ada, mia, signOn, usesOf } = await startWithService();
    const tokens = await signOn(mia);
    expect(await usesOf(tokens)).toEqual(ALL_WORK);
    const again = await signOn(mia);
    await setEnd(ada, 'mia', inDays(site, 1));
    await endToday(site, 'mia');
    expect(await usesOf(again)).toEqual(NONE_WORKS);
  });

  test('the key that the person made for a service account stops', async () => {
    const { site, gus, ada } = await startWithServiceAccount({}, EVE);
    const script = await makeKey(site, gus, 'radar-ci');
    await setEnd(ada, 'gus', TOMORROW);
    expect((await script.get('/accounts/radar-ci')).status).toBe(200);
    site.clock.advance({ seconds: 2 });
    expect((await script.get('/accounts/radar-ci')).status).toBe(401);
  });

  test('moving the date brings no sign-in back, and leaves the account locked', async () => {
    const { site, hal, mia } = await siteWithStaff(EVE);
    await setEnd(hal, 'mia', TOMORROW);
    site.clock.advance({ seconds: 2 });
    expect((await setEnd(hal, 'mia', '')).status).toBe(200);
    expect(await accountSeenBy(hal)).toMatchObject({ status: 'locked', ends_on: null });
    expect((await mia.get('/accounts/mia')).status).toBe(401);
  });
});

test('the person is told, warned once at 30, 7 and 1 days, and locked on the day', async () => {
  const { site, hal } = await siteWithStaff();
  const day = inDays(site, 40);
  await setEnd(hal, 'mia', day);
  expect((await site.lastMailTo('mia@example.org')).text).toContain(`hal set its end date to ${day}`);
  const warnings: number[] = [];
  for (const days of [9, 1, 1, 22, 6]) {
    await daysLater(site, days);
    warnings.push((await mailsAbout(site, 'mia', `ends on ${day}`)).length);
  }
  expect(warnings).toEqual([0, 1, 1, 2, 3]);
  await daysLater(site, 1, hal);
  expect(await accountSeenBy(hal)).toMatchObject({ status: 'locked', has_ended: true });
  expect((await accountSeenBy(hal)).actions).not.toContain('unlock');
  expect((await site.lastMailTo('mia@example.org')).text).toContain(`It reached its end date, ${day}.`);
});

test("the site admins hear of a group whose last admin's account has ended", async () => {
  const { site } = await startWithGroup();
  await setEnd(await signedIn(site, SITE_ADMIN), 'gus', inDays(site, 1));
  await daysLater(site, 1);
  expect(await mailsAbout(site, 'ada', 'radar')).toHaveLength(1);
});

test('no renewal and no unlock undoes an end, until staff move the date', async () => {
  const { site, hal, mia } = await siteWithStaff();
  const day = inDays(site, 2);
  await setEnd(hal, 'mia', day);
  expect((await mia.post('/requests/renewal')).status).toBe(200);
  await daysLater(site, 2, hal);
  const approval = `/requests/unlock/${await fileUnlock(site, 'mia@example.org')}/approved`;
  for (const path of [approval, '/accounts/mia/unlock'])
    expect((await hal.post(path)).body).toMatchObject({
      code: 409,
      error: expect.stringContaining(`ended on ${day}`),
    });

  await setEnd(hal, 'mia', inDays(site, 30));
  expect((await hal.post(approval)).status).toBe(200);
  expect((await mia.signIn('mia', mia.account.token)).status).toBe(200);
});

test('a feed cannot undo an end by activating the user, or by making them again', async () => {
  const { site, feed } = await startWithFeed();
  const user = await feed.addUser();
  await setEnd(await signedIn(site, SITE_ADMIN), (await accountOf(site, user)).username, inDays(site, 1));
  await feed.send('PUT', `/Users/${user.id}`, scimUser({ active: false }));
  await daysLater(site, 1);
  expect((await feed.send('PUT', `/Users/${user.id}`, scimUser({ active: true }))).status).toBe(409);
  expect((await feed.send('DELETE', `/Users/${user.id}`)).status).toBe(204);
  expect((await feed.send('POST', '/Users', scimUser())).status).toBe(409);
});

test('restoring a group leaves locked a service account that has ended meanwhile', async () => {
  const { site, ada } = await startWithServiceAccount();
  await setEnd(ada, 'radar-ci', inDays(site, 1));
  await ada.post('/usergroups/radar/archive', { comment: 'Done.' });
  await daysLater(site, 1, ada);
  expect((await ada.get('/usergroups/radar/restore-preview')).body.service_accounts).toEqual([]);
  expect((await ada.post('/usergroups/radar/restore', { comment: 'Not yet.' })).status).toBe(200);
  expect((await accountSeenBy(ada, 'radar-ci')).status).toBe('locked');
});

describe('who may set one', () => {
  test('no one changes their own, even with a key, and the help desk changes none of staff', async () => {
    const { site, ada, hal } = await siteWithStaff();
    const bea = await signedIn(site, { username: 'bea', role: 'site-admin' });
    await setEnd(ada, 'bea', inDays(site, 9));
    for (const [caller, username] of [
      [bea, 'bea'],
      [await scriptOf(site, bea.account), 'bea'],
      [hal, 'bea'],
      [hal, 'hal'],
    ] as const)
      expect((await setEnd(caller, username, '')).status).toBe(403);
    expect((await accountSeenBy(bea, 'bea')).may_set_end).toBe(false);
    expect(await accountSeenBy(ada, 'bea')).toMatchObject({ may_set_end: true, ends_on: inDays(site, 9) });
  });

  test('the site keeps one admin who has no end date', async () => {
    const { site, ada } = await siteWithStaff();
    const bea = await signedIn(site, { username: 'bea', role: 'site-admin' });
    await setEnd(ada, 'bea', inDays(site, 9));
    for (const answer of [
      await setEnd(bea, 'ada', inDays(site, 99)),
      await bea.post('/accounts/ada/lock', { comment: 'Why' }),
      await bea.call('PUT', '/accounts/ada/roles', { role: 'site-admin', granted: false }),
    ])
      expect(answer.body).toMatchObject({
        code: 409,
        error: expect.stringContaining('last site admin without an end date'),
      });
  });

  test('recovering a site admin removes an end date that has passed', async () => {
    const { site, ada } = await siteWithStaff();
    await addAccount(site, { username: 'bea', role: 'site-admin' });
    await setEnd(ada, 'bea', inDays(site, 1));
    await daysLater(site, 1);
    const bea = await runChange(site.core, { actor: null, source: 'test' }, (change) =>
      recoverSiteAdmin(change, 'bea'),
    );
    expect(bea).toMatchObject({ status: 'active', ends_on: null });
  });

  test("a date must lie ahead, and does not replace another's unseen", async () => {
    const { site, ada, hal } = await siteWithStaff();
    expect((await setEnd(hal, 'mia', inDays(site, 0))).body.fields.ends_on).toContain('after today');
    expect((await setEnd(hal, 'mia', '2999-02-30')).status).toBe(400);
    await setEnd(ada, 'mia', inDays(site, 5));
    expect((await setEnd(hal, 'mia', inDays(site, 50), { expected: { ends_on: '' } })).status).toBe(409);
    expect((await accountSeenBy(hal)).ends_on).toBe(inDays(site, 5));
  });
});

test('an approval gives the date, and a bad date approves nothing', async () => {
  const { site, desk, path, detail } = await siteWithApplication();
  expect((await desk.post(`${path}/approved`, { ends_on: inDays(site, 0) })).status).toBe(400);
  expect(await detail()).toMatchObject({ status: 'pending', account: null });
  await desk.post(`${path}/approved`, { ends_on: inDays(site, 90) });
  expect((await detail()).account).toMatchObject({ status: 'active', ends_on: inDays(site, 90) });
});

test('an import reads the date as it is written, locks where it has passed, and agrees with the export', async () => {
  const { ada } = await siteWithStaff();
  const rows = [
    'al,Al,Ek,al@example.org,31/12/2999',
    'bo,Bo,Ek,bo@example.org,1 May 2001',
    'cy,Cy,Ek,cy@example.org,never',
  ];
  await importFile(ada, 'accounts', [`${ACCOUNTS_HEADER},Account End Date`, ...rows].join('\n'));
  const other = await signedIn(await startSite(), { username: 'root', role: 'site-admin' });
  await importFile(other, 'accounts', await exportFile(ada, 'accounts'));
  for (const admin of [ada, other]) {
    expect(await accountSeenBy(admin, 'al')).toMatchObject({ status: 'active', ends_on: '2999-12-31' });
    expect(await accountSeenBy(admin, 'bo')).toMatchObject({ status: 'locked', ends_on: '2001-05-01' });
    expect(await accountSeenBy(admin, 'cy')).toMatchObject({ status: 'active', ends_on: null });
  }
});
