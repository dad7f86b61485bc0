import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { beforeAll, inject, onTestFinished } from 'vitest';
import { migrate } from '#server/store/migrations/migrate.ts';
import { withDatabase } from './database.ts';
import { keepConnectionsTo } from './kept-connections.ts';
import { keepDatabasesInMemory } from './kept-sqlite.ts';

const uniqueName = () => `test_${randomBytes(6).toString('hex')}`;

async function connect(url: string) {
  const { default: pg } = await import('pg');
  // It stays open between tests, until the cluster goes.
  return new pg.Pool({ connectionString: url, max: 1, allowExitOnIdle: true }).on('error', () => undefined);
}

/** A whole PostgreSQL database, which lasts as long as the cluster. */
export async function createDatabase(clusterUrl: string) {
  const url = new URL(uniqueName(), clusterUrl);
  const cluster = await connect(clusterUrl);
  await cluster.query(`create database ${url.pathname.slice(1)}`).finally(() => cluster.end());
  return url;
}

/** The write lock spans a database, so workers that shared one would wait for each other. */
async function createWorkerDatabase(clusterUrl: string) {
  const url = await createDatabase(clusterUrl);
  const pool = await connect(url.href);
  // Or the first test's schema would get the extension, and take it along from under the others.
  await pool.query('create extension pg_trgm');
  return { url, pool };
}

let workerDatabase: ReturnType<typeof createWorkerDatabase> | undefined;

async function createSchema(clusterUrl: string) {
  const { url, pool } = await (workerDatabase ??= createWorkerDatabase(clusterUrl));
  const name = uniqueName();
  await pool.query(`create schema ${name}`);
  return {
    name,
    pool,
    url: `${url.href}?options=${encodeURIComponent(`-c search_path=${name}`)}`,
    async tables() {
      const { rows } = await pool.query('select tablename from pg_tables where schemaname = $1 order by 1', [
        name,
      ]);
      return rows.map(({ tablename }): string => tablename);
    },
    async drop() {
      await pool.query(`drop schema ${name} cascade`);
    },
  };
}

/** The URL of a database with no tables, for one test: SQLite or, where the project runs PostgreSQL, a schema there. */
export async function bareDatabase(sqlitePath: string) {
  const clusterUrl = inject('postgresUrl');
  if (!clusterUrl) return `sqlite:${sqlitePath}`;
  const schema = await createSchema(clusterUrl);
  onTestFinished(() => schema.drop());
  return schema.url;
}

async function createMigratedSchema(clusterUrl: string) {
  const schema = await createSchema(clusterUrl);
  await withDatabase(schema.url, migrate);
  return { ...schema, migrated: await schema.tables(), uses: 0 };
}

const USES_BETWEEN_VACUUMS = 25;

const spareSchemas: Awaited<ReturnType<typeof createMigratedSchema>>[] = [];

let isOnDisk = false;

/**
 * For a test file whose subject is writes. On SQLite its sites are then files, which are written in a thread of their
 * own as in production. A database in memory is quicker, but has one connection and no thread.
 */
export function writeThroughThread() {
  beforeAll(() => {
    isOnDisk = true;
    return () => (isOnDisk = false);
  });
}

async function migratedBytes(path: string) {
  await withDatabase('sqlite::memory:', async (db) => {
    await migrate(db);
    await sql`vacuum into ${path}`.execute(db);
  });
  return readFileSync(path);
}

let template: Promise<Buffer> | undefined;

/** Migrating is a quarter of a short test's time, so a SQLite database starts as a copy of a migrated one. */
async function migratedCopy(sqlitePath: string, inFile: boolean) {
  const bytes = await (template ??= migratedBytes(`${sqlitePath}.migrated`));
  if (inFile) {
    writeFileSync(sqlitePath, bytes);
    return `sqlite:${sqlitePath}`;
  }
  keepDatabasesInMemory(bytes);
  return 'sqlite::memory:';
}

/** The URL of a database with no rows. On PostgreSQL, emptying an earlier test's is far quicker than migrating. */
export async function emptyDatabase(sqlitePath: string, { inFile = isOnDisk } = {}) {
  const clusterUrl = inject('postgresUrl');
  if (!clusterUrl) return migratedCopy(sqlitePath, inFile);
  const schema = spareSchemas.pop() ?? (await createMigratedSchema(clusterUrl));
  keepConnectionsTo(schema.url);
  onTestFinished(async () => {
    const { name, pool, migrated } = schema;
    // Some tests take a table away, to make the server fail.
    if (!isDeepStrictEqual(await schema.tables(), migrated)) return schema.drop();
    const deletes = migrated
      .filter((table) => table !== 'migrations' && table !== 'access_version')
      .map((table) => `delete from ${name}.${table};`);
    await pool.query(`
      set local session_replication_role = replica;
      ${deletes.join(' ')}
      select setval(oid, 1, false) from pg_class where relnamespace = '${name}'::regnamespace and relkind = 'S'`);
    // Or each query would wade through the rows of all earlier tests.
    if (++schema.uses % USES_BETWEEN_VACUUMS === 0)
      await pool.query(`vacuum ${migrated.map((table) => `${name}.${table}`).join()}`);
    spareSchemas.push(schema);
  });
  return schema.url;
}
