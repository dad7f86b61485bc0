import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { findService } from '#model/services/services.ts';
import { checkedRetirement } from '#server/changes/services/edit-service.ts';
import { type Change, runChange } from '#server/core/change.ts';
import { runBatch } from '#server/core/run-batch.ts';
import { checkChain } from '#server/store/audit/audit-chain.ts';
import { isPostgres } from '#server/store/db/database.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { insertRows } from '#server/store/db/insert-rows.ts';
import { saveFact } from '#server/store/site/site-facts.ts';
import type { Db } from '#server/store/tables.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { type Site, startSite } from '#test/support/site.ts';

writeThroughThread();

type Work = (change: Change) => Promise<unknown>;

/** Queues them behind another change, so that they wait together. Time stands still, so none is left for later. */
async function together(site: Site, ...works: Work[]) {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(1);
  const all = [() => Promise.resolve(), ...works].map((work) =>
    runChange(site.core, { actor: null, source: 'test' }, work),
  );
  return (await Promise.allSettled(all).finally(() => clock.mockRestore())).slice(1);
}

/** Leaves a row, an audit record and a job. */
const noting =
  (name: string, then: Work = () => Promise.resolve()): Work =>
  async (change) => {
    await saveFact(change.db, `note ${name}`, '');
    change.audit({ action: 'sign-in.ended', subject: name });
    change.enqueue('ldap-account', { username: name });
    await then(change);
    return change.db;
  };

async function whatIsLeft({ db }: Site) {
  const facts = await db.selectFrom('site_facts').select('name').where('name', 'like', 'note %').execute();
  const records = await db.selectFrom('audit_log').select('subject').where('source', '=', 'test').execute();
  const jobs = await db.selectFrom('jobs').select('payload').where('type', '=', 'ldap-account').execute();
  return [
    facts.map(({ name }) => name.slice(5)),
    records.map(({ subject }) => String(subject)),
    jobs.map(({ payload }): string => JSON.parse(payload).username),
  ].map((names) => names.toSorted().join());
}

const refusing = () => Promise.reject(new Error('refused'));
const breakingARule: Work = ({ db }) =>
  sql`insert into site_facts (name, value) values (null, null)`.execute(db);

test('changes that wait together share one transaction, and their records form one chain', async () => {
  const site = await startSite();
  const outcomes = await together(site, noting('a'), noting('b'), noting('c'));
  expect(new Set(outcomes.map((outcome) => 'value' in outcome && outcome.value)).size).toBe(1);
  expect(await whatIsLeft(site)).toEqual(['a,b,c', 'a,b,c', 'a,b,c']);
  expect(await checkChain(site.db, site.core.keys)).toEqual({ head: expect.any(Object) });
});

test('a change that fails, first, last or between, takes no other with it and leaves nothing', async () => {
  const site = await startSite();
  const outcomes = await together(
    site,
    noting('a', refusing),
    noting('b'),
    noting('c', breakingARule),
    noting('d'),
    noting('e', refusing),
    noting('f', breakingARule),
  );
  expect(outcomes.map(({ status }) => status === 'fulfilled')).toEqual([
    false,
    true,
    false,
    true,
    false,
    false,
  ]);
  expect(await whatIsLeft(site)).toEqual(['b,d', 'b,d', 'b,d']);
  expect(await checkChain(site.db, site.core.keys)).toEqual({ head: expect.any(Object) });
});

/** On SQLite, no one waits for the answer to this. */
const failingUnheard: Work = ({ db }) =>
  insertRows(db, 'subscriptions', [{ account_id: -1, service: 'jira' }]);
const brokenReference = { status: 'rejected', reason: { message: expect.stringMatching(/foreign key/i) } };
const made = { status: 'fulfilled' };

test('a write that is not waited for still fails its own change with its cause, and no other', async () => {
  const site = await startSite();
  const outcomes = await together(
    site,
    noting('a', failingUnheard),
    noting('b'),
    noting('c', failingUnheard),
    noting('d'),
    noting('e', failingUnheard),
  );
  expect(outcomes).toMatchObject([brokenReference, made, brokenReference, made, brokenReference]);
  expect(await whatIsLeft(site)).toEqual(['b,d', 'b,d', 'b,d']);
  expect(await checkChain(site.db, site.core.keys)).toEqual({ head: expect.any(Object) });
});

test.each(
  [['fails'], ['a', 'fails'], ['fails', 'a'], ['a', 'fails', 'b'], ['a', 'fails', 'fails']].map((names) => [
    names,
  ]),
)('work whose very last write fails is refused and undone, among %j', async (names) => {
  const site = await startSite();
  const work = (name: string) => async (db: Db) => {
    await insertRows(db, 'site_facts', [{ name: `note ${name}`, value: '' }]);
    if (name === 'fails') await failingUnheard({ db });
  };
  const [, ...outcomes] = await Promise.allSettled(
    [() => Promise.resolve(), ...names.map(work)].map((each) => exclusively(site.db, each)),
  );
  expect(outcomes).toMatchObject(names.map((name) => (name === 'fails' ? brokenReference : made)));
  expect((await whatIsLeft(site))[0]).toBe(names.filter((name) => name !== 'fails').join());
});

test('no change is acknowledged if the commit that it shares fails, and the next is not held up', async () => {
  const site = await startSite();
  const failingAtCommit: Work = async ({ db }) => {
    const table = sql.raw(isPostgres(db) ? 'temporary table' : 'table');
    await sql`create ${table} late (id integer primary key, other integer references late deferrable initially deferred)`.execute(
      db,
    );
    await sql`insert into late values (1, 2)`.execute(db);
  };
  const outcomes = await together(site, noting('a'), noting('b', refusing), noting('c', failingAtCommit));
  expect(outcomes).toMatchObject([brokenReference, brokenReference, brokenReference]);
  await together(site, noting('d'));
  expect(await whatIsLeft(site)).toEqual(['d', 'd', 'd']);
});

test('a change sees the edit to the catalogue that waited just before it', async () => {
  const site = await startSite();
  const isOffered: Work = (change) => Promise.resolve(findService(change.site, 'jira')?.is_offered === true);
  const [before, , after] = await together(
    site,
    isOffered,
    async (change) => checkedRetirement(change, 'jira')?.save(),
    isOffered,
  );
  expect([before, after]).toMatchObject([{ value: true }, { value: false }]);
});

test('a quick change does not wait for the commit of work that comes after long work', async () => {
  const site = await startSite();
  const long: Work = () => Promise.resolve(vi.mocked(performance).now.mockReturnValue(1000));
  const [quick, , later] = await together(site, noting('a'), long, noting('b'));
  expect('value' in quick && 'value' in later && quick.value !== later.value).toBe(true);
});

test('a call that makes two changes in a row waits for one batch of long work, not for two', async () => {
  const { core } = await startSite();
  const origin = { actor: null, source: 'test' };
  const order: string[] = [];
  // Each outlasts the pause between batches.
  const step = (name: string) => () => sleep(30).then(() => order.push(name));
  const batches = ['batch 1', 'batch 2'].map((name) => runBatch(core, origin, step(name)));
  await sleep(0);
  await runChange(core, origin, step('count'));
  await runChange(core, origin, step('sign in'));
  await Promise.all(batches);
  expect(order).toEqual(['batch 1', 'count', 'sign in', 'batch 2']);
});
