import { addDays } from 'date-fns';
import { describe, expect, test } from 'vitest';
import { accountListPath } from '#model/accounts/account-list.ts';
import { dayAfter } from '#model/days.ts';
import { ACCOUNTS_TO_WATCH } from '#model/overview.ts';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, AUDITOR, HELP_DESK, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addServiceAccount, makeKey, siteScript } from '#test/support/scenes/api-keys.ts';
import { applyAs, setAccountStatus } from '#test/support/scenes/arrange.ts';
import { addApp } from '#test/support/scenes/factors.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  groupRequest,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { nameStandIn } from '#test/support/scenes/stand-ins.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { type Site, startSite } from '#test/support/site.ts';

const overview = async (caller: Caller, part: string) => (await caller.get(`/overview/${part}`)).body;

async function waitingFor(caller: Caller, query = '') {
  const { rows, queues } = await overview(caller, `waiting${query}`);
  return {
    rows: rows.map(({ kind, username }) => `${kind} ${username}`),
    queues: Object.fromEntries(queues.map(({ kind, total }) => [kind, total])),
  };
}

describe('what waits for me', () => {
  test('is what I can decide in every queue, the oldest first', async () => {
    const { site, mia } = await startWithGroup();
    const [ada, hal, aud] = [
      await signedIn(site, SITE_ADMIN),
      await signedIn(site, HELP_DESK),
      await signedIn(site, AUDITOR),
    ];
    await addGroup(site, 'sonar', 'hal');
    for (const file of [
      () => changeMembership(mia, { join: ['radar-user'] }),
      () => applyAs(site, 'zoe'),
      () => hal.post('/requests/usergroup', groupRequest({ user_group: 'lidar' })),
      () => changeMembership(mia, { user_group: 'sonar', join: ['sonar-user'] }),
      async () => ada.post(`/requests/new/${await applyAs(site, 'ask')}/incomplete`, { comment: 'Why?' }),
      () => applyAs(site, 'yan'),
    ]) {
      await file();
      site.clock.advance({ minutes: 1 });
    }

    expect(await waitingFor(ada)).toEqual({
      rows: ['membership mia', 'new zoe', 'usergroup hal', 'membership mia', 'new yan'],
      queues: { new: 2, usergroup: 1, membership: 2 },
    });
    expect(await waitingFor(hal)).toEqual({
      rows: ['new zoe', 'membership mia', 'new yan'],
      queues: { new: 2, membership: 1 },
    });
    expect((await waitingFor(hal, '?start_index=1&max_results=1')).rows).toEqual(['membership mia']);
    expect(await waitingFor(aud)).toEqual({ rows: [], queues: {} });
  });

  test('has for a stand-in the requests of that group which are not left to its admins', async () => {
    const { site, gus, mia } = await startWithGroup();
    const hal = await signedIn(site, HELP_DESK);
    await nameStandIn(site, gus, { person: 'hal' });
    await changeMembership(mia, { join: ['radar-user'] });
    await changeMembership(await signedIn(site, { username: 'bid' }), { join: ['radar-admin'] });
    expect(await waitingFor(hal)).toEqual({ rows: ['membership mia'], queues: { membership: 1 } });
  });

  test('includes my own request only while no one else could decide it', async () => {
    const site = await startSite();
    const ada = await signedIn(site, SITE_ADMIN);
    await ada.post('/requests/usergroup', groupRequest());
    expect((await waitingFor(ada)).rows).toEqual(['usergroup ada']);
    await addAccount(site, HELP_DESK);
    expect(await waitingFor(ada)).toEqual({ rows: [], queues: {} });
  });

  test("leaves out for a key the requests of its account's owners", async () => {
    const { site, mia } = await startWithGroup();
    const ada = await signedIn(site, SITE_ADMIN);
    await ada.post('/requests/usergroup', groupRequest({ user_group: 'lidar' }));
    await mia.post('/requests/usergroup', groupRequest({ user_group: 'sonar' }));
    expect((await waitingFor(await siteScript(site, { role: 'help-desk' }))).rows).toEqual(['usergroup mia']);
  });
});

describe('the charts', () => {
  test('count requests by week in the queues that the caller may list, and time those that waited', async () => {
    const settings = { IDLE_MINUTES: '1440', SIGN_IN_HOURS: '720' };
    // A Sunday evening.
    const site = await startSite({ settings, time: new Date('2041-03-03T20:00Z') });
    const [ada, hal, mia] = [
      await signedIn(site, SITE_ADMIN),
      await signedIn(site, HELP_DESK),
      await signedIn(site, { username: 'mia' }),
    ];
    await addGroup(site, 'radar', 'ada');
    const ids = [await applyAs(site, 'one'), await applyAs(site, 'two'), await applyAs(site, 'three')];
    await changeMembership(mia, { join: ['radar-user'] });
    const decide = async (hours: number, path: string) => {
      site.clock.advance({ hours });
      expect((await ada.post(`/requests/${path}`, { comment: 'So be it.' })).status).toBe(200);
    };
    await decide(1, `new/${ids[0]}/approved`);
    await decide(4, `new/${ids[1]}/denied`);
    await decide(2, `new/${ids[2]}/approved`);
    await decide(13, `membership/${await pendingRequestId(ada)}/approved`);
    await decide(0, `new/${await applyAs(site, 'now')}/approved`);

    const { rows } = await overview(ada, 'requests');
    expect(rows).toHaveLength(12);
    expect(rows.slice(-3)).toEqual([
      { week: '2041-02-18', filed: 0, approved: 0, denied: 0 },
      { week: '2041-02-25', filed: 4, approved: 1, denied: 0 },
      { week: '2041-03-04', filed: 1, approved: 3, denied: 1 },
    ]);
    expect((await overview(ada, 'decision-times')).rows.slice(-3)).toEqual([
      { week: '2041-02-18', decisions: 0, median_seconds: null },
      { week: '2041-02-25', decisions: 1, median_seconds: 3600 },
      { week: '2041-03-04', decisions: 3, median_seconds: 7 * 3600 },
    ]);
    expect((await overview(hal, 'requests')).rows.slice(-2)).toMatchObject([{ filed: 3 }, { approved: 2 }]);
    expect((await overview(hal, 'decision-times')).rows.at(-1)).toMatchObject({
      decisions: 2,
      median_seconds: 5 * 3600,
    });
  });

  test('count people by method and status, without service accounts and erased accounts', async () => {
    const { site } = await startWithGroup();
    await addServiceAccount(site, 'bot', 'radar');
    await addAccount(site, { username: 'card', authenticationType: 'certificate', status: 'locked' });
    for (const username of ['left', 'gone']) await addAccount(site, { username, status: 'closed' });
    await site.db
      .updateTable('accounts')
      .set({ erased_at: '2030-01-01T00:00:00.000Z' })
      .where('username', '=', 'gone')
      .execute();
    // It has ended, and the sweep has not locked it yet.
    await site.db
      .updateTable('accounts')
      .set({ ends_on: dayAfter(site.clock.now(), 0) })
      .where('username', '=', 'mia')
      .execute();
    const { rows } = await overview(await signedIn(site, AUDITOR), 'accounts');
    expect(rows.filter(({ total }) => total > 0)).toEqual([
      { method: 'token', status: 'active', total: 2 },
      { method: 'token', status: 'locked', total: 1 },
      { method: 'token', status: 'closed', total: 1 },
      { method: 'certificate', status: 'locked', total: 1 },
    ]);
  });
});

describe('what needs attention', () => {
  /** The list behind a figure, which must be as long as the figure says. */
  async function behind(caller: Caller, figure: string, path: string, field: string) {
    const { rows } = (await caller.get(path)).body;
    expect((await overview(caller, 'attention'))[figure]).toBe(rows.length);
    return rows.map((row) => row[field]);
  }
  const accountsBehind = (caller: Caller, figure: keyof typeof ACCOUNTS_TO_WATCH) =>
    behind(caller, figure, accountListPath(ACCOUNTS_TO_WATCH[figure]).replace('manage-', ''), 'username');

  test('has a group for as long as no active person is its admin, unless it is archived', async () => {
    const { site } = await startWithGroup({ visibility: 'radar-user' });
    const ada = await signedIn(site, SITE_ADMIN);
    const groups = () => behind(ada, 'groups_without_admin', '/overview/groups-without-admin', 'id');
    expect(await groups()).toEqual([]);
    await administer(ada, 'lock', 'gus');
    expect(await groups()).toEqual(['radar']);
    await administer(ada, 'unlock', 'gus');
    expect(await groups()).toEqual([]);
    await administer(ada, 'close', 'gus');
    await addServiceAccount(site, 'bot', 'radar');
    await addMember(site, 'radar', 'bot', 'admin');
    await addMember(site, 'radar', 'mia', 'team');
    expect(await groups()).toEqual(['radar']);
    await addMember(site, 'radar', 'mia', 'admin');
    expect(await groups()).toEqual([]);
    await addMember(site, 'radar', 'mia', 'user');
    expect(await groups()).toEqual(['radar']);
    await site.db.updateTable('user_groups').set({ archived_at: site.clock.now().toISOString() }).execute();
    expect(await groups()).toEqual([]);
  });

  async function age(site: Site, days: number) {
    const created_at = addDays(site.clock.now(), -days).toISOString();
    await site.db.updateTable('accounts').set({ created_at }).execute();
  }

  test("has the active people who have not signed in for the site's number of days", async () => {
    const { site } = await startWithGroup({}, { settings: { DORMANT_DAYS: '40' } });
    const aud = await signedIn(site, AUDITOR);
    await addAccount(site, { username: 'away' });
    await addAccount(site, { username: 'shut', status: 'locked' });
    await addServiceAccount(site, 'bot', 'radar');
    await age(site, 39);
    expect(await accountsBehind(aud, 'dormant_accounts')).toEqual([]);
    await age(site, 41);
    expect(await accountsBehind(aud, 'dormant_accounts')).toEqual(['away']);
    expect((await overview(aud, 'attention')).dormant_days).toBe(40);
  });

  test('has the active staff whose token is all that they show', async () => {
    const { site } = await startWithGroup();
    const aud = await signedIn(site, AUDITOR);
    await addApp(site, await signedIn(site, SITE_ADMIN));
    await addAccount(site, { username: 'card', role: 'help-desk', authenticationType: 'certificate' });
    await addAccount(site, { username: 'shut', role: 'help-desk', status: 'locked' });
    await siteScript(site, { role: 'site-admin' });
    expect(await accountsBehind(aud, 'staff_without_second_factor')).toEqual(['aud']);
  });

  test('has the working keys that expire within two weeks, the soonest first', async () => {
    const { site, gus, mia } = await startWithGroup();
    const aud = await signedIn(site, AUDITOR);
    await addServiceAccount(site, 'bot', 'radar');
    for (const expiry of [15, 14, 1]) await makeKey(site, mia, 'mia', { name: `${expiry} days`, expiry });
    await makeKey(site, gus, 'bot', { name: 'of the bot', expiry: 7 });
    const keys = () => behind(aud, 'expiring_keys', '/overview/expiring-keys', 'name');
    expect(await keys()).toEqual(['1 days', 'of the bot', '14 days']);

    await setAccountStatus(site, 'gus', 'locked');
    await site.db
      .updateTable('api_keys')
      .set({ expires_at: site.clock.now().toISOString() })
      .where('name', '=', '1 days')
      .execute();
    expect(await keys()).toEqual(['14 days']);
  });
});
