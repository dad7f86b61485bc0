import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { forbidden } from '#server/base/refusal.ts';
import { openDatabase } from '#server/store/db/database.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { insertRows } from '#server/store/db/insert-rows.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { SqliteWriter } from '#server/store/db/sqlite-writer.ts';
import { watcher } from '#server/store/db/watcher.ts';
import type { Db } from '#server/store/tables.ts';
import { temporaryFolder } from '#test/support/site.ts';

async function openWithThread() {
  const url = `sqlite:${join(temporaryFolder(), 'test.sqlite')}`;
  const db = await openDatabase(url, () => undefined, { writerThread: true });
  onTestFinished(() => db.destroy());
  await sql`create table site_facts (name text unique on conflict rollback, value text)`.execute(db);
  return db;
}

const LOST = { status: 'rejected', reason: { code: 'SQLITE_CONSTRAINT_UNIQUE' } };

const note = (db: Db, name: string) => insertRows(db, 'site_facts', [{ name, value: '' }]);
const allFacts = (db: Db) => db.selectFrom('site_facts').selectAll().execute();

test('once SQLite has dropped a transaction by itself, the writes that were sent after it are not made', async () => {
  const db = await openWithThread();
  const outcomes = await Promise.allSettled([
    exclusively(db, () => Promise.resolve()),
    exclusively(db, (tx) => note(tx, 'earlier')),
    // The repeat loses the whole transaction, as a full disk does.
    exclusively(db, (tx) => Promise.all(['twice', 'twice', 'after'].map((name) => note(tx, name)))),
    exclusively(db, (tx) => note(tx, 'next')),
  ]);
  expect(outcomes.slice(1)).toMatchObject([LOST, LOST, { status: 'fulfilled' }]);
  expect(await allFacts(db)).toEqual([{ name: 'next', value: '' }]);
});

test("those who shared a dropped transaction are told the cause, and not another's refusal", async () => {
  const db = await openWithThread();
  const [, ...outcomes] = await Promise.allSettled([
    exclusively(db, () => Promise.resolve()),
    exclusively(db, (tx) => note(tx, 'taken')),
    exclusively(db, async (tx) => {
      await note(tx, 'taken');
      throw forbidden();
    }),
  ]);
  expect(outcomes).toMatchObject([LOST, LOST]);
  expect(await allFacts(db)).toEqual([]);
});

test('outside a transaction, a write has been made or has failed by the time it returns', async () => {
  const db = await openWithThread();
  await note(db, 'once');
  expect(await allFacts(db)).toHaveLength(1);
  await expect(note(db, 'once')).rejects.toThrow('UNIQUE');
});

test('a transaction reads its own writes, under the names that the columns have by then', async () => {
  const db = await openWithThread();
  await exclusively(db, async (tx) => {
    await note(tx, 'own');
    expect(await allFacts(tx)).toEqual([{ name: 'own', value: '' }]);
    await sql`alter table site_facts add column "an ""odd"" name" default 1`.execute(tx);
    expect(await allFacts(tx)).toEqual([{ name: 'own', value: '', 'an "odd" name': 1 }]);
  });
});

test('a prepared read sees an open transaction only from inside, and everywhere once it has committed', async () => {
  const db = await openWithThread();
  const names = prepared((on) => on.selectFrom('site_facts').select('name'));
  const seen = await exclusively(db, async (tx) => {
    await note(tx, 'new');
    return { inside: await names(tx, {}), outside: await names(db, {}) };
  });
  expect(seen).toEqual({ inside: [{ name: 'new' }], outside: [] });
  expect(await names(db, {})).toEqual([{ name: 'new' }]);
});

test('the thread also starts from the sources as tsx runs them, as in development', () => {
  const program = `
    import { openDatabase } from '#server/store/db/database.ts';
    const db = await openDatabase('sqlite:' + process.argv[1], console.error, { writerThread: true });
    const { answer } = await db.transaction().execute((tx) => tx.selectNoFrom((eb) => eb.lit(42).as('answer')).executeTakeFirst());
    process.stdout.write(String(answer));`;
  const flags = ['--import=tsx', '--input-type=module', '--eval', program];
  const options = { encoding: 'utf8', timeout: 20_000 } as const;
  expect(execFileSync(process.execPath, [...flags, join(temporaryFolder(), 'test.sqlite')], options)).toBe(
    '42',
  );
});

test('answers that are already waiting do not keep the event loop from turning', async () => {
  const writer = new SqliteWriter(join(temporaryFolder(), 'test.sqlite'));
  onTestFinished(() => writer.close());
  async function commitAndBeBusy() {
    const answer = writer.run('commit', []);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    await expect(answer).rejects.toThrow('no transaction');
  }
  for (let round = 0; round < 10; round += 1) {
    const otherCall = vi.fn<() => void>();
    setImmediate(otherCall);
    await commitAndBeBusy();
    expect(otherCall).toHaveBeenCalled();
  }
});

test('a thread that watches in vain does so ever more rarely, and at every chance again once it has succeeded', () => {
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => time++);
  onTestFinished(() => clock.mockRestore());
  const receive = vi.fn<() => { message: string } | undefined>();
  const watch = watcher(receive, 2);
  /** An x for each call that watched. */
  const pattern = (calls: number) =>
    Array.from({ length: calls }, () => {
      receive.mockClear();
      watch();
      return receive.mock.calls.length > 0 ? 'x' : '.';
    }).join('');

  expect(pattern(15)).toBe('xx.x...x.......');
  receive.mockReturnValueOnce({ message: 'answer' });
  expect(watch()).toBe('answer');
  expect(pattern(4)).toBe('xx.x');
});
