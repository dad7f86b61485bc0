import { parse } from 'csv-parse/sync';
import { addDays } from 'date-fns';
import { describe, expect, test } from 'vitest';
import { dayAfter } from '#model/days.ts';
import { newAccountColumns } from '#server/store/accounts/accounts.ts';
import { insertAll, insertGains } from '#server/store/transfer/bulk-writes.ts';
import type { Caller } from '#test/support/caller.ts';
import {
  addAccount,
  AUDITOR,
  CONTACT_DETAILS,
  HELP_DESK,
  signedIn,
  signedInByToken,
} from '#test/support/personas.ts';
import { addServiceAccount } from '#test/support/scenes/api-keys.ts';
import { addApp, addPasskey, securityOf } from '#test/support/scenes/factors.ts';
import { addGroup, addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import { type Site, startSite } from '#test/support/site.ts';

async function listed(caller: Caller, filter: string) {
  const { status, body, text } = await caller.get(`/accounts?${filter}`);
  expect(status, text).toBe(200);
  return body.rows.map(({ username }) => username);
}

async function exported(caller: Caller, path: string, filter: object = {}) {
  let [file, after] = ['', undefined];
  for (let parts = 0; parts === 0 || (after && parts < 5); parts++) {
    const { status, body, text } = await caller.post(path, { ...filter, after });
    expect(status, text).toBe(200);
    [file, after] = [file + body.csv, body.next ?? undefined];
  }
  expect(after).toBeUndefined();
  return parse<Record<string, string>>(file, { bom: true, columns: true });
}

function set(site: Site, username: string, columns: object) {
  return site.db.updateTable('accounts').set(columns).where('username', '=', username).execute();
}

async function recordsOf(auditor: Caller, action: string) {
  return (await auditor.get(`/audit?action=${action}`)).body.rows;
}

describe('the list of accounts', () => {
  test('needs no term, and each filter lists exactly those whom it describes', async () => {
    const site = await startSite();
    const aud = await signedIn(site, { ...AUDITOR, last_name: 'Aa' });
    const inDays = (days: number) => addDays(site.clock.now(), days).toISOString();
    const signedInAt = (days: number) => ({ last_authenticated_at: inDays(days), active_at: inDays(days) });
    const day = (days: number) => dayAfter(site.clock.now(), days);
    const people = {
      bea: { ...signedInAt(-89), renewal_due_at: inDays(20), ends_on: day(30) },
      cal: {
        ...signedInAt(-91),
        renewal_due_at: inDays(-1),
        ends_on: day(31),
        authentication_type: 'securid',
      },
      // The sweep has not locked it yet.
      dee: { ...signedInAt(-400), active_at: inDays(0), ends_on: day(0) },
      eli: { ...signedInAt(-400), status: 'closed', renewal_due_at: inDays(-5) },
      fay: { created_at: inDays(-100) },
      gil: { status: 'closed', erased_at: inDays(0) },
    };
    for (const [username, columns] of Object.entries(people)) {
      await addAccount(site, {
        username,
        last_name: username,
        role: username === 'bea' ? 'site-admin' : undefined,
      });
      await set(site, username, columns);
    }
    await addGroup(site, 'radar', 'bea');
    await addServiceAccount(site, 'bot', 'radar');
    await set(site, 'bot', { created_at: inDays(-100), sort_name: 'zz' });

    for (const [filter, usernames] of Object.entries({
      '': 'aud bea cal dee eli fay bot',
      'start_index=2&max_results=2': 'cal dee',
      'kind=service': 'bot',
      'status=active&kind=person': 'aud bea cal fay',
      'status=locked': 'dee',
      'status=closed': 'eli',
      'status=erased': 'gil',
      'role=site-admin': 'bea',
      'role=staff': 'aud bea',
      'role=none&status=active': 'cal fay bot',
      'method=securid': 'cal',
      'method=token&status=active': 'aud bea fay',
      'last_sign_in=dormant': 'cal fay',
      'last_sign_in=never': 'fay',
      'last_sign_in=within-90': 'aud bea',
      'last_sign_in=over-365': 'dee eli',
      'renewal=overdue': 'cal',
      'renewal=within-30': 'bea',
      'renewal=within-7': '',
      'end_date=set': 'bea cal dee',
      'end_date=none': 'aud eli fay bot',
      'end_date=passed': 'dee',
      'end_date=within-30': 'bea',
      'term=CAL': 'cal',
      'term=ca': 'cal',
      'term=example&last_sign_in=dormant&method=token': 'fay',
    }))
      expect.soft((await listed(aud, filter)).join(' '), filter).toBe(usernames);
  });

  test('has under a service those who subscribe or have it through a membership in force', async () => {
    const { site, mia } = await startWithGroup();
    const hal = await signedIn(site, HELP_DESK);
    await site.db
      .insertInto('subscriptions')
      .values({ account_id: hal.account.id, service: 'jira' })
      .execute();
    await addMember(site, 'radar', 'mia', 'user');
    expect(await listed(hal, 'service=jira')).toEqual(['gus', 'hal', 'mia']);
    expect(await listed(hal, 'service=confluence')).toEqual([]);

    const ends_on = dayAfter(site.clock.now(), 0);
    await site.db
      .updateTable('memberships')
      .set({ ends_on })
      .where('account_id', '=', mia.account.id)
      .execute();
    expect(await listed(hal, 'service=jira')).toEqual(['gus', 'hal']);
    await site.db.updateTable('user_groups').set({ archived_at: site.clock.now().toISOString() }).execute();
    expect(await listed(hal, 'service=jira')).toEqual(['hal']);
  });

  test.for(['optional', 'staff'])(
    "agrees with each account's page on its second factor, where that is %s",
    async (SECOND_FACTOR) => {
      const site = await startSite({ settings: { SECOND_FACTOR } });
      const aud = await signedIn(site, AUDITOR);
      await addApp(site, await signedIn(site, { username: 'app' }));
      // A passkey that only signs in becomes a second factor where the site requires one.
      for (const username of ['key', 'staffkey'])
        await addPasskey(site, await signedInByToken(site, { username }));
      const { id } = await site.db
        .selectFrom('accounts')
        .select('id')
        .where('username', '=', 'staffkey')
        .executeTakeFirstOrThrow();
      await site.db.insertInto('account_roles').values({ account_id: id, role: 'help-desk' }).execute();
      await addAccount(site, { username: 'owing', role: 'help-desk' });
      await addAccount(site, { username: 'card', authenticationType: 'certificate' });

      const onPage: Record<string, string[]> = { on: [], off: [], unavailable: [] };
      for (const username of await listed(aud, ''))
        onPage[(await securityOf(aud, username)).second_factor].push(username);
      expect(onPage.on).toEqual(SECOND_FACTOR === 'staff' ? ['aud', 'app', 'staffkey'] : ['app']);
      expect(await listed(aud, 'second_factor=on')).toEqual(onPage.on);
      expect(await listed(aud, 'second_factor=off')).toEqual(onPage.off);
    },
  );

  test('refuses a filter that it does not know, as an empty list would mislead', async () => {
    const aud = await signedIn(await startSite(), AUDITOR);
    expect((await aud.get('/accounts?service=jria')).body.fields).toEqual({
      service: 'This site offers no service with the ID jria.',
    });
    expect((await aud.get('/accounts?second_factor=yes')).body.fields).toEqual({
      second_factor: 'Must be one of on, off',
    });
    expect((await aud.post('/account-list/export', { after: 'x' })).body.fields).toHaveProperty('after');
  });
});

test('long lists and their exports hold everyone once and in order, whichever way they are read', async () => {
  const { site, gus } = await startWithGroup();
  const aud = await signedIn(site, AUDITOR);
  const now = site.clock.now();
  // Many share a name, so that parts and batches end among equals.
  const crowd = Array.from({ length: 620 }, (_, index) => ({
    username: `user${index}`,
    first_name: 'Pat',
    last_name: `Zed${'cab'[index % 3]}`,
    email: `user${index}@example.org`,
    status: index % 10 === 0 ? 'locked' : 'active',
  }));
  const details = { contactDetails: CONTACT_DETAILS, reason: '', authenticationType: 'token' };
  const rows = crowd.map((each) => ({
    ...newAccountColumns({ ...each, ...details }, now, addDays(now, 80)),
    status: each.status,
  }));
  await insertAll(site.db, 'accounts', rows);
  const ids = await site.db.selectFrom('accounts').select('id').where('first_name', '=', 'Pat').execute();
  await insertGains(
    site.db,
    ids.map(({ id }) => ({ groupId: 'radar', accountId: id, gained: ['radar-user'] })),
    now,
  );

  const byName = crowd.toSorted((left, right) => left.last_name.localeCompare(right.last_name));
  const usernames = (people: { username?: string }[]) => people.map(({ username }) => username);
  const active = usernames(byName.filter(({ status }) => status === 'active'));
  for (const [filter, expected] of [
    [{ renewal: 'within-90', status: 'active' }, active],
    [{ term: 'zed' }, usernames(byName)],
    [{ service: 'jira', status: 'active' }, ['gus', ...active]],
    [{ second_factor: 'off', term: 'ze' }, usernames(byName)],
  ] as const) {
    const query = new URLSearchParams(filter).toString();
    expect(usernames(await exported(aud, '/account-list/export', filter)), query).toEqual(expected);
    expect(await listed(aud, `${query}&start_index=540`), query).toEqual(expected.slice(540, 570));
  }
  expect(usernames(await exported(gus, '/usergroups/radar/members/export', { role: 'user' }))).toEqual(
    usernames(byName),
  );
  expect(await recordsOf(aud, 'accounts.export-continued')).toHaveLength(4);
  expect(await recordsOf(aud, 'members.export-continued')).toHaveLength(1);
});

describe('an export', () => {
  test('of accounts has no cell that runs as a formula, and is recorded with its filters', async () => {
    const site = await startSite();
    const aud = await signedIn(site, AUDITOR);
    await addAccount(site, {
      username: 'zoe',
      first_name: '=1+1',
      last_name: 'Núñez, "Z"',
      role: 'help-desk',
    });
    expect(await exported(aud, '/account-list/export', { role: 'help-desk', term: 'zoe' })).toEqual([
      {
        username: 'zoe',
        first_name: "'=1+1",
        last_name: 'Núñez, "Z"',
        email: 'zoe@example.org',
        kind: 'person',
        status: 'active',
        site_roles: 'help-desk',
        method: 'token',
        second_factor: 'off',
        last_sign_in: '',
        dormant: 'no',
        renewal_due: expect.stringMatching(/^20.*Z$/),
        ends_on: '',
        created: site.clock.now().toISOString(),
      },
    ]);
    expect(await recordsOf(aud, 'accounts.exported')).toMatchObject([
      { actor: 'aud', details: { filters: ['role=help-desk'], term: 'zoe', rows: 1 } },
    ]);
  });

  test("of a group's members gives its admin only what their list shows, and is recorded", async () => {
    const { site, gus, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'team', 'ops');
    expect(
      await exported(gus, '/usergroups/RADAR/members/export', { term: 'mem', term_in: 'last_name' }),
    ).toEqual([
      {
        group: 'radar',
        username: 'mia',
        first_name: 'Mia',
        last_name: 'Member',
        email: 'mia@example.org',
        kind: 'person',
        status: 'active',
        role: 'team',
        permission_groups: 'radar-ops',
        ends_on: '',
      },
    ]);
    expect((await mia.post('/usergroups/radar/members/export', {})).status).toBe(403);
    expect(await recordsOf(await signedIn(site, AUDITOR), 'members.exported')).toMatchObject([
      { group: 'radar', sentence: 'gus exported the members of radar.' },
    ]);
  });
});
