import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { inject, onTestFinished } from 'vitest';
import { tableNames } from '#server/store/catalog.ts';
import type { Db } from '#server/store/tables.ts';

const uniqueName = () => `test_${randomBytes(6).toString('hex')}`;

async function connect(url: string) {
  const { default: pg } = await import('pg');
  // It stays open between tests, until the cluster goes.
  return new pg.Pool({ connectionString: url, max: 1, allowExitOnIdle: true }).on('error', () => undefined);
}

/** The write lock spans a database, so workers that shared one would wait for each other. */
async function createWorkerDatabase(clusterUrl: string) {
  const url = new URL(uniqueName(), clusterUrl);
  const cluster = await connect(clusterUrl);
  await cluster.query(`create database ${url.pathname.slice(1)}`).finally(() => cluster.end());
  return { url, pool: await connect(url.href) };
}

let workerDatabase: ReturnType<typeof createWorkerDatabase> | undefined;

/** The URL of an empty database for one test: SQLite or, where the project runs PostgreSQL, a schema there. */
export async function freshDatabase(sqlitePath = ':memory:') {
  const clusterUrl = inject('postgresUrl');
  if (!clusterUrl) return `sqlite:${sqlitePath}`;
  const { url, pool } = await (workerDatabase ??= createWorkerDatabase(clusterUrl));
  const schema = uniqueName();
  await pool.query(`create schema ${schema}`);
  onTestFinished(async () => {
    await pool.query(`drop schema ${schema} cascade`);
  });
  return `${url.href}?options=${encodeURIComponent(`-c search_path=${schema}`)}`;
}

/** Every row of every table, by table name. */
export async function everyRow(db: Db) {
  const tables: Record<string, unknown[]> = {};
  for (const name of await tableNames(db)) {
    tables[name] = (await sql`select * from ${sql.table(name)} order by 1`.execute(db)).rows;
  }
  return tables;
}
