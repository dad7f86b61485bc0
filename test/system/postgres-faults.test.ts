import { sql } from 'kysely';
import { afterAll, expect, test } from 'vitest';
import { ping } from '#server/store/db/database.ts';
import { exclusively, tryWrite } from '#server/store/db/exclusively.ts';
import { migrate } from '#server/store/migrations/migrate.ts';
import { withDatabase } from '#test/support/databases/database.ts';
import { createDatabase } from '#test/support/databases/test-databases.ts';
import { silencingRelay } from '#test/support/doubles/silencing-relay.ts';
import { pgBouncerForTest } from '#test/support/programs/pgbouncer.ts';
import { startPostgres } from '#test/support/programs/postgres-cluster.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';

const postgres = await startPostgres();
afterAll(postgres.remove);
const newDatabase = async () => (await createDatabase(postgres.url)).href;
const times = <Result>(count: number, work: () => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, work));

test('a silent connection is dropped with its lock and its idle fellows, while a slow statement is left alone', async () => {
  const url = await newDatabase();
  const [relay, pooled] = [await silencingRelay(url), await pgBouncerForTest(url)];
  const slow = withDatabase(pooled, (db) => sql`select 'done' as result from pg_sleep(5)`.execute(db));
  await withDatabase(relay.url, async (db) => {
    await migrate(db);
    await times(5, () => ping(db));
    const cutOff = exclusively(db, (tx) => (relay.silence(), ping(tx)));
    const next = tryWrite(db);
    await expect(cutOff).rejects.toThrow('went silent');
    await next;
    await times(5, () => ping(db));
  });
  expect((await slow).rows).toEqual([{ result: 'done' }]);
  // Shorter than the 30 seconds after which PostgreSQL would free the lock by itself.
}, 25_000);

test('a slow statement is left alone where the server cannot be asked about it, or its answer is still arriving', async () => {
  const url = await newDatabase();
  await withDatabase(url, (db) =>
    sql`create role crowded login connection limit 1;
      create role untracked login; alter role untracked set track_activities = off`.execute(db),
  );
  const as = (role: string) => url.replace('gatehouse@', `${role}@`);
  const slowLink = await silencingRelay(url, { bytesPerSecond: 100_000 });
  const outcome = (through: string, statement: string) =>
    withDatabase(through, (db) => sql.raw(statement).execute(db)).then(() => 'answered', String);
  expect(
    await Promise.all([
      outcome(as('crowded'), 'select pg_sleep(6)'),
      outcome(as('untracked'), 'select pg_sleep(6)'),
      outcome(slowLink.url, "select repeat('x', 600000)"),
    ]),
  ).toEqual(['answered', 'answered', 'answered']);
});

test('a site works through PgBouncer in transaction mode', async () => {
  const DATABASE_URL = await pgBouncerForTest(await newDatabase());
  const { site, mia } = await startWithGroup({}, { settings: { DATABASE_URL } });
  const answers = await times(20, async () => {
    const token = (await createPersonalToken(mia)).body.reference_token;
    return [(await presentToken(site, token)).status, (await mia.get('/usergroups/radar')).status];
  });
  expect(new Set(answers.flat())).toEqual(new Set([200]));
});

test('on a database that has turned read-only, reads go on and readiness names the cause', async () => {
  const DATABASE_URL = await newDatabase();
  const { site, mia } = await startWithGroup({}, { settings: { DATABASE_URL } });
  // Each of the pool's connections, as all are in use at once.
  await times(10, () => sql`set default_transaction_read_only = on; select pg_sleep(0.3)`.execute(site.db));
  site.clock.advance({ minutes: 2 });
  expect((await mia.get('/usergroups/radar')).status).toBe(200);
  const refusal = { code: 503, error: expect.stringContaining('read-only') };
  expect((await createPersonalToken(mia)).body).toMatchObject(refusal);
  expect((await site.app.inject('/readyz')).json()).toMatchObject(refusal);
});

test('a URL with several hosts is refused, but a comma in a password is not taken for one', async () => {
  for (const hosts of [
    'u:p@127.0.0.1:1,127.0.0.1:2/db',
    '127.0.0.1,127.0.0.1',
    '/db?host=127.0.0.1,127.0.0.1',
  ])
    await expect(withDatabase(`postgres://${hosts}`, ping), hosts).rejects.toThrow('names several hosts');
  await withDatabase((await newDatabase()).replace('@', ':a,b@'), migrate);
});
