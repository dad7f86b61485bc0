import { Kysely, PostgresAdapter } from 'kysely';
import type { Db, Tables } from '#server/store/tables.ts';
import { postgresDialect } from './postgres-dialect.ts';
import { sqliteDialect } from './sqlite-dialect.ts';

const SQLITE_SCHEME = /^sqlite:(\/\/)?/;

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

export async function ping(db: Db): Promise<void> {
  await db.selectFrom('site_facts').select('name').limit(1).execute();
}
