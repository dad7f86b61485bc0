import { sql } from 'kysely';
import { pino } from 'pino';
import { describe, expect, test, vi } from 'vitest';
import { moveEndDates } from '#server/approvals/groups/move-end-dates.ts';
import { ROWS_PER_CHANGE } from '#server/base/batches.ts';
import { changeMethod } from '#server/changes/sign-in/change-method.ts';
import { runChange } from '#server/core/change.ts';
import { inTurn } from '#server/core/in-turn.ts';
import { reconcileList } from '#server/jobs/lists/reconcile-list.ts';
import { advanceUnfinishedWork } from '#server/jobs/unfinished-work.ts';
import { findAccountByUsername } from '#server/store/accounts/accounts.ts';
import { checkChain } from '#server/store/audit/audit-chain.ts';
import { groupById } from '#server/store/groups/groups.ts';
import { turnRefused } from '#test/support/databases/turns.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import {
  addMember,
  changeMembership,
  giveCertificate,
  heldBy,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { LIST, startWithList } from '#test/support/scenes/lists.ts';
import { feedAs, memberList } from '#test/support/scenes/scim.ts';
import { put } from '#test/support/scenes/single-sign-on.ts';
import { administer, directoryAt } from '#test/support/scenes/sync.ts';
import { crowd, importFile } from '#test/support/scenes/transfer.ts';
import { type Site, startSite } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';
import { waitFor } from '#test/support/wait-for.ts';

const CROWD = ROWS_PER_CHANGE + 5;
const ORIGIN = { actor: null, source: 'test' };
const RADAR = { name: 'Radar', description: 'Radar.' };

async function addCrowd(site: Site, size: number, role: string, names = '') {
  const ada = await signedIn(site, SITE_ADMIN);
  await importFile(ada, 'accounts', crowd(size));
  const rows = Array.from({ length: size }, (_, n) => `radar,user${n},${role},${names}`);
  await importFile(ada, 'memberships', ['group,username,role,permission_groups', ...rows].join('\n'));
  return ada;
}

/** Zoe joins last, so the first batch does not reach her. */
async function start() {
  const scene = await startWithGroup();
  const ada = await addCrowd(scene.site, CROWD, 'user', 'radar-ops radar-artifactsWrite');
  const zoe = await signedIn(scene.site, { username: 'zoe' });
  await addMember(scene.site, 'radar', 'zoe', 'user', 'ops', 'artifactsWrite');
  const check = async () => (await zoe.raw({ method: 'GET', url: '/auth/check?service=jira' })).status;
  return { ...scene, ada, zoe, check };
}

const recordsOf = (site: Site, action: string) =>
  site.db.selectFrom('audit_log').selectAll().where('action', '=', action).execute();

async function expectOneRecordEach(site: Site, action: string, people: number, actor: string) {
  const records = await recordsOf(site, action);
  expect([records.length, new Set(records.map(({ subject }) => subject)).size]).toEqual([people, people]);
  expect(new Set(records.map((record) => `${record.actor} ${record.source}`))).toEqual(
    new Set([`${actor} 127.0.0.1`]),
  );
}

describe('a large group that turns DoD', () => {
  async function turnDod() {
    const scene = await start();
    await giveCertificate(scene.site, 'gus');
    await changeMembership(scene.mia, { join: ['radar-user'] });
    expect(await scene.check()).toBe(200);
    await scene.gus.post('/usergroups/radar', { ...RADAR, memberConstraint: 'DoD' });
    expect(await heldBy(scene.site, 'zoe')).not.toEqual([]);
    return scene;
  }

  test('shuts out everyone at once, and records and tells each once though a batch fails', async () => {
    const { site, gus, check } = await turnDod();
    expect(await check()).toBe(403);
    expect((await gus.post('/memberships/search', { user_group: 'radar' })).body.rows).toHaveLength(1);

    await sql`create unique index stumble on audit_log (action) where subject in ('user104', 'zoe') and action = 'membership.ended'`.execute(
      site.db,
    );
    expect(await advanceUnfinishedWork(site.core, pino({ enabled: false }))).toBe(false);
    await sql`drop index stumble`.execute(site.db);
    await site.worker.catchUp();

    await expectOneRecordEach(site, 'membership.ended', CROWD + 1, 'gus');
    const told = site.mailbox.sent
      .filter(({ subject }) => subject.includes('You were removed'))
      .map(({ to }) => to);
    expect([told.length, new Set(told).size]).toEqual([CROWD + 1, CROWD + 1]);
    expect(await recordsOf(site, 'request.denied')).toMatchObject([{ subject: 'mia', actor: 'gus' }]);
    expect(await checkChain(site.db, site.core.keys)).toEqual({ head: expect.any(Object) });
  });

  test("lists under the group's service only those who stay, while the others' rows are still there", async () => {
    const { ada } = await turnDod();
    expect((await ada.get('/accounts?service=jira')).body.rows).toMatchObject([{ username: 'gus' }]);
  });

  test('brings no one back if the rule is lifted half-way', async () => {
    const { site, gus, check } = await turnDod();
    expect((await gus.post('/usergroups/radar', { ...RADAR, memberConstraint: 'None' })).status).toBe(200);
    expect([await check(), await heldBy(site, 'zoe')]).toEqual([403, []]);
    await expectOneRecordEach(site, 'membership.ended', CROWD + 1, 'gus');
  });

  test('does not take back someone who gets a card half-way', async () => {
    const { site } = await turnDod();
    const zoe = await findAccountByUsername(site.db, 'zoe');
    await runChange(site.core, ORIGIN, (change) => changeMethod(change, zoe, { method: 'certificate' }));
    await site.worker.catchUp();
    expect(await heldBy(site, 'zoe')).toEqual([]);
  });
});

test("a large group's dates and names have all changed by the time that each call answers", async () => {
  const { site, gus } = await start();
  const ends = async () => (await gus.get('/usergroups/radar/end-dates')).body.rows;
  await gus.post('/usergroups/radar', { ...RADAR, max_membership_days: 30 });
  expect(await ends()).toEqual([{ ends_on: inDays(site, 30), members: CROWD + 2 }]);
  await expectOneRecordEach(site, 'membership.rescheduled', CROWD + 2, 'gus');

  const move = { from: inDays(site, 30), ends_on: inDays(site, 20) };
  expect((await gus.post('/usergroups/radar/end-dates', move)).body.moved).toBe(CROWD + 2);
  expect(await ends()).toEqual([{ ends_on: inDays(site, 20), members: CROWD + 2 }]);

  await gus.call('DELETE', '/usergroups/radar/permission-group/radar-ops');
  expect(await heldBy(site, 'zoe')).toEqual(['radar-user', 'radar-artifactsWrite']);
  await expectOneRecordEach(site, 'membership.changed', CROWD + 1, 'gus');
});

test("someone who joins while a large group's end dates are being moved keeps their own", async () => {
  const { site, gus } = await start();
  const ends_on = inDays(site, 20);
  await runChange(site.core, ORIGIN, async (change) =>
    moveEndDates(change, await groupById(change.db, 'radar'), { from: 'none', ends_on }),
  );
  site.clock.advance({ seconds: 1 });
  await changeMembership(gus, { username: 'zoe', leave: ['radar-user'] });
  await changeMembership(gus, { username: 'zoe', join: ['radar-user'] });
  await advanceUnfinishedWork(site.core, pino({ enabled: false }));
  expect((await gus.get('/usergroups/radar/end-dates')).body.rows).toEqual([
    { ends_on, members: CROWD + 1 },
    { ends_on: null, members: 1 },
  ]);
});

test('a level and then its service are taken from a crowd, each person once', async () => {
  const { site, ada } = await start();
  await sql`insert into subscriptions (account_id, service) select id, 'artifactory' from accounts`.execute(
    site.db,
  );
  const { label, levels } = (await ada.get('/services/artifactory')).body;
  const kept = levels.filter(({ suffix }) => suffix !== 'artifactsWrite');
  expect((await put(ada, '/services/artifactory', { label, levels: kept })).status).toBe(200);
  expect(await heldBy(site, 'zoe')).toEqual(['radar-user', 'radar-artifactsRead', 'radar-ops']);
  await expectOneRecordEach(site, 'membership.changed', CROWD + 1, 'ada');

  expect((await ada.call('DELETE', '/services/artifactory')).status).toBe(200);
  expect(await heldBy(site, 'zoe')).toEqual(['radar-user', 'radar-ops']);
  await expectOneRecordEach(site, 'subscription.ended', CROWD + 4, 'ada');
  expect(await recordsOf(site, 'service.retired')).toHaveLength(1);
});

test("a feed's long list is checked whole before any of it is written, and counts as one change of its key", async () => {
  const { site } = await startWithGroup({}, { settings: { API_KEY_CHANGES: '2' } });
  await addCrowd(site, CROWD, 'user');
  const feed = await feedAs(site, 'site-admin');
  const before = await feed.memberIds('/Groups/radar');
  const [gus, ...others] = before;
  const replace = (...ids: string[]) => feed.set('/Groups/radar', 'members', memberList(...ids));
  expect([(await replace()).status, (await replace(gus, 'no-such-user')).status]).toEqual([409, 400]);
  expect(await feed.memberIds('/Groups/radar')).toEqual(before);

  expect((await replace(gus)).status).toBe(204);
  expect(await feed.memberIds('/Groups/radar')).toEqual([gus]);
  const made = await feed.addGroup('Sonar', { members: memberList(...others) });
  expect(await feed.memberIds(made.path)).toEqual(others);
});

test("a feed's whole list waits while another is being written to the group, and a one-member patch does not", async () => {
  const { site } = await startWithGroup();
  const feed = await feedAs(site, 'site-admin');
  const [gus, mia] = [(await feed.user('gus')).id, (await feed.user('mia')).id];
  const waits = turnRefused(site);
  const { replacing } = await inTurn(site.core, 'the members of radar', async () => {
    const sent = feed.set('/Groups/radar', 'members', memberList(gus));
    await waits;
    await feed.patch('/Groups/radar', { op: 'add', path: 'members', value: memberList(mia) });
    expect(await feed.memberIds('/Groups/radar')).toEqual([gus, mia]);
    return { replacing: sent };
  });
  expect((await replacing).status).toBe(204);
  expect(await feed.memberIds('/Groups/radar')).toEqual([gus]);
});

test('reconciles of everything run one at a time, leave a lane for a lock, and do the work of those that wait', async () => {
  let finish: ((nothing?: unknown) => void) | undefined;
  const slow = new Promise((resolve) => (finish = resolve));
  const open = vi.fn<() => Promise<unknown>>().mockResolvedValue(undefined);
  const site = await startSite({
    settings: await directoryAt(),
    adapters: { directory: { open, check: () => Promise.resolve('') } },
  });
  const [ada] = [await signedIn(site, SITE_ADMIN), await signedIn(site, { username: 'zoe' })];
  // Otherwise the scheduled reconcile would be queued at some point of the test.
  await site.worker.catchUp();
  await site.db.deleteFrom('jobs').execute();
  open.mockClear().mockReturnValueOnce(slow);
  await runChange(site.core, ORIGIN, async ({ enqueue }) => {
    for (let n = 0; n < 6; n += 1) enqueue('ldap-everything', {});
  });
  const waiting = async () =>
    (await site.db.selectFrom('jobs').select('type').where('integration', '=', 'ldap').execute()).map(
      ({ type }) => type,
    );
  site.worker.start();
  await waitFor('the long job', () => open.mock.calls.length > 0);
  await administer(ada, 'lock', 'zoe');
  await waitFor("the lock's job", async () => !(await waiting()).includes('ldap-account'));
  expect(await waiting()).toHaveLength(6);
  finish?.();
  await waitFor('the rest', async () => (await waiting()).length === 0);
  expect(open).toHaveBeenCalledTimes(2);
});

test('someone who is locked leaves a list while it is still being filled', async () => {
  const { site, mailman } = await startWithList();
  await addCrowd(site, 30, 'team');
  const roster = () => mailman.lists.get(LIST).roster.map(({ email }) => email);
  let leaving: Promise<string[]> | undefined;
  mailman.staging.beforeCall = (name) => {
    if (name !== 'add') return;
    leaving ??= setAccountStatus(site, 'mia', 'locked')
      .then(() => reconcileList(site.core, mailman.server, LIST, ['mia@example.org']))
      .then(roster);
  };
  await reconcileList(site.core, mailman.server, LIST);
  const meanwhile = await leaving;
  expect(meanwhile).not.toContain('mia@example.org');
  expect([meanwhile.length < roster().length, roster().length]).toEqual([true, 32]);
});
