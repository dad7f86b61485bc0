import { sql } from 'kysely';
import { StartupError } from '#server/base/startup-error.ts';
import { applyMigrations } from '#server/store/migrations/migrate.ts';
import type { Db } from '#server/store/tables.ts';
import { tableNames } from './catalog.ts';
import { exclusively } from './exclusively.ts';

const ROWS_AT_ONCE = 500;

/** Each table after those that it refers to. */
async function inOrderOfReference(source: Db): Promise<string[]> {
  const ordered: string[] = [];
  const visited = new Set<string>();
  async function visit(table: string): Promise<void> {
    if (visited.has(table)) return;
    visited.add(table);
    const parents = sql<{ table: string }>`select "table" from pragma_foreign_key_list(${table})`;
    for (const parent of (await parents.execute(source)).rows) await visit(parent.table);
    ordered.push(table);
  }
  for (const table of await tableNames(source)) await visit(table);
  return ordered;
}

async function copyRows(source: Db, target: Db, name: string): Promise<number> {
  const table = sql.table(name);
  const described = await sql<{ name: string }>`select name from pragma_table_info(${name})`.execute(source);
  const columns = described.rows.map((column) => column.name);
  const list = sql.join(columns.map((column) => sql.ref(column)));
  let copied = 0;
  for (let after: unknown = Number.MIN_SAFE_INTEGER; ;) {
    const { rows } = await sql<Record<string, unknown>>`
      select rowid as copy_position, ${list} from ${table} where rowid > ${after} order by rowid limit ${ROWS_AT_ONCE}
    `.execute(source);
    if (rows.length === 0) return copied;
    const values = rows.map((row) => sql`(${sql.join(columns.map((column) => row[column]))})`);
    await sql`insert into ${table} (${list}) values ${sql.join(values)}`.execute(target);
    copied += rows.length;
    after = rows.at(-1)?.copy_position;
  }
}

/** From SQLite's counters and not the highest ids, so that a deleted row's id is not given out again. */
async function continueIdentities(source: Db, target: Db): Promise<void> {
  const counters = await sql<{
    name: string;
    seq: number;
  }>`select name, seq from sqlite_sequence where seq > 0`.execute(source);
  for (const { name, seq } of counters.rows) {
    await sql`
      select setval(pg_get_serial_sequence(table_name, column_name), ${seq}) from information_schema.columns
      where table_schema = current_schema() and table_name = ${name} and is_identity = 'YES'
    `.execute(target);
  }
}

/** Builds and fills the tables in one transaction, so a failure leaves the target empty. Returns the count of rows. */
export function copyToPostgres(source: Db, target: Db): Promise<number> {
  return exclusively(target, async (tx) => {
    const [present] = await tableNames(tx);
    if (present) throw new StartupError(`The PostgreSQL database is not empty: it has the table ${present}.`);
    await applyMigrations(tx);
    const tables = await inOrderOfReference(source);
    // The source has its own copy of whatever the migrations inserted.
    for (const table of tables.toReversed()) await sql`delete from ${sql.table(table)}`.execute(tx);
    let copied = 0;
    for (const table of tables) copied += await copyRows(source, tx, table);
    await continueIdentities(source, tx);
    for (const table of tables) await sql`analyze ${sql.table(table)}`.execute(tx);
    return copied;
  });
}
