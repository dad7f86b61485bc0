import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { tableNames } from '#server/store/db/catalog.ts';
import { isPostgres, openDatabase } from '#server/store/db/database.ts';
import { keepPlanOf } from '#server/store/db/postgres-dialect.ts';
import type { Db } from '#server/store/tables.ts';

export async function withDatabase<Result>(url: string, work: (db: Db) => Promise<Result>) {
  const db = await openDatabase(url, () => undefined);
  return work(db).finally(() => db.destroy());
}

export type Rows = Record<string, Record<string, unknown>[]>;

/** For reading every row many times over. PostgreSQL is asked once, and not once for each table. */
export async function rowReader(db: Db): Promise<() => Promise<Rows>> {
  // The version of access is no data, and on PostgreSQL even a statement that finds no row renews it.
  const names = (await tableNames(db)).filter((name) => name !== 'access_version');
  const tables = names.map((name) => ({
    name,
    rows: sql<Record<string, unknown>>`select * from ${sql.table(name)} order by 1`,
  }));
  if (isPostgres(db)) {
    const columns = tables.map(
      ({ name, rows }) => sql`(select coalesce(json_agg(t), '[]') from (${rows}) t) as ${sql.id(name)}`,
    );
    const query = sql<Rows>`select ${sql.join(columns)}`.compile(db);
    keepPlanOf(query.sql);
    return async () => (await db.executeQuery(query)).rows[0];
  }
  const queries = tables.map(({ name, rows }) => [name, rows.compile(db)] as const);
  // Most tables are empty, which one query can tell of them all.
  const flags = tables.map(({ name }) => sql`exists (select 1 from ${sql.table(name)}) as ${sql.id(name)}`);
  const filled = sql<Record<string, number>>`select ${sql.join(flags)}`.compile(db);
  return async () => {
    const [hasRows] = (await db.executeQuery(filled)).rows;
    const read: Rows = {};
    for (const [name, query] of queries)
      read[name] = hasRows[name] ? (await db.executeQuery(query)).rows : [];
    return read;
  };
}

/** Every row of every table, by table name. */
export async function everyRow(db: Db) {
  return (await rowReader(db))();
}

/** Undoes whatever was written between two readings of `everyRow`. */
export async function putBack(db: Db, before: Rows, after: Rows) {
  const changed = Object.keys(before).filter((name) => !isDeepStrictEqual(before[name], after[name]));
  if (changed.length === 0) return;
  // With references unchecked, tables can be refilled in any order, and a delete cascades to no other.
  const [loosen, tighten] = isPostgres(db)
    ? [sql`set session_replication_role = replica`, sql`reset session_replication_role`]
    : [sql`pragma foreign_keys = off`, sql`pragma foreign_keys = on`];
  await db.connection().execute(async (connection) => {
    await loosen.execute(connection);
    for (const name of changed) {
      await sql`delete from ${sql.table(name)}`.execute(connection);
      if (before[name].length > 0) await connection.insertInto(name).values(before[name]).execute();
    }
    // On PostgreSQL the triggers are off as well.
    await connection.updateTable('access_version').set({ version: randomUUID() }).execute();
    await tighten.execute(connection);
  });
}
