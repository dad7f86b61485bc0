import { Kysely, PostgresAdapter, sql } from 'kysely';
import type { Db, Tables } from '#server/store/tables.ts';
import { postgresDialect } from './postgres-dialect.ts';
import { sqliteDialect } from './sqlite-dialect.ts';

const SQLITE_SCHEME = /^sqlite:(\/\/)?/;
const WRITE_LOCK_ID = 0x67617465;

/** With a time limit, so that a node that freezes in its transaction does not hold the lock for good. `jit` is for poolers. */
const TAKE_WRITE_LOCK = sql`
  select set_config('idle_in_transaction_session_timeout', '30s', true), set_config('jit', 'off', true),
    pg_advisory_xact_lock(${WRITE_LOCK_ID})`;

export function isSqliteUrl(url: string): boolean {
  return SQLITE_SCHEME.test(url);
}

/** Undefined for PostgreSQL. */
export function sqlitePath(url: string): string | undefined {
  return isSqliteUrl(url) ? url.replace(SQLITE_SCHEME, '') : undefined;
}

export function isPostgres(db: Db): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** A server wants `writerThread`, so that on SQLite its reads do not wait for its writes. */
export async function openDatabase(
  url: string,
  onIdleError: (error: Error) => void,
  { writerThread = false } = {},
): Promise<Db> {
  const path = sqlitePath(url);
  const dialect =
    path === undefined ? await postgresDialect(url, onIdleError) : sqliteDialect(path, writerThread);
  return new Kysely<Tables>({ dialect });
}

const lastWriter = new WeakMap<Db, Promise<unknown>>();

/**
 * Runs `work` in a transaction while no other such transaction runs, on any node. What it reads
 * therefore still holds when it writes. Inside it, use only the `tx` it is given: `db` would hang.
 */
export function exclusively<Result>(db: Db, work: (tx: Db) => Promise<Result>): Promise<Result> {
  const run = (): Promise<Result> =>
    db.transaction().execute(async (tx) => {
      // SQLite took its lock with BEGIN IMMEDIATE.
      if (isPostgres(db)) await TAKE_WRITE_LOCK.execute(tx);
      return work(tx);
    });
  // Writers queue here, so that they do not fill the pool while they wait and starve the readers.
  const result = (lastWriter.get(db) ?? Promise.resolve()).then(run);
  lastWriter.set(
    db,
    result.catch(() => undefined),
  );
  return result;
}

export async function ping(db: Db): Promise<void> {
  await db.selectFrom('site_facts').select('name').limit(1).execute();
}

/** Takes its turn and reaches the disk as any change does, and leaves nothing behind. */
export function tryWrite(db: Db): Promise<void> {
  const name = 'trial-write';
  return exclusively(db, async (tx) => {
    await tx.insertInto('site_facts').values({ name, value: '' }).execute();
    await tx.deleteFrom('site_facts').where('name', '=', name).execute();
  });
}
