import { type Selectable, sql } from 'kysely';
import { ROWS_PER_CHANGE } from '#server/base/batches.ts';
import { escapeLike } from '#server/store/db/search.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { anyOf, type Condition, type ErasedPerson, isAmong, isTiedTo } from './erased-person.ts';
import { PERSONAL_DATA } from './personal-data.ts';

/** The most rows that one change looks through, for those that it rewrites. */
const ROWS_LOOKED_THROUGH = 10_000;

export interface Batch<Row> {
  rows: Row[];
  /** Where the next batch starts. Undefined after the last. */
  next: string | undefined;
}

/** The next rows that meet a condition which no index need serve. `after` is empty at the start. */
export async function nextBatch<Table extends keyof Tables>(
  db: Db,
  name: Table,
  after: string,
  condition: Condition,
): Promise<Batch<Selectable<Tables[Table]>>> {
  const keyName = name === 'audit_log' ? 'sequence' : 'id';
  const [table, key] = [sql.table(name), sql.ref(keyName)];
  const later = sql`from ${table} where ${key} > ${Number(after)}`;
  const ends = sql<{
    last: number;
  }>`select ${key} as last ${later} order by 1 limit 1 offset ${ROWS_LOOKED_THROUGH}`;
  const last = (await ends.execute(db)).rows[0]?.last;
  const { rows } = await sql<Selectable<Tables[Table]> & Record<typeof keyName, number>>`
    select * ${later} ${last === undefined ? sql`` : sql`and ${key} <= ${last}`} and ${condition}
    order by ${key} limit ${ROWS_PER_CHANGE}`.execute(db);
  return { rows, next: (rows[ROWS_PER_CHANGE - 1]?.[keyName] ?? last)?.toString() };
}

/** Those of the rows that meet the condition. */
export async function idsAmong(
  db: Db,
  table: keyof Tables,
  ids: number[],
  condition: Condition,
): Promise<Set<number>> {
  const query = sql<{
    id: number;
  }>`select id from ${sql.table(table)} where ${isAmong('id', ids)} and ${condition}`;
  return new Set((await query.execute(db)).rows.map(({ id }) => id));
}

export async function rewriteRow(
  db: Db,
  table: keyof Tables,
  id: number,
  columns: Record<string, string | null>,
): Promise<void> {
  const settings = Object.entries(columns).map(([column, value]) => sql`${sql.ref(column)} = ${value}`);
  await sql`update ${sql.table(table)} set ${sql.join(settings)} where id = ${id}`.execute(db);
}

export async function deleteRow(db: Db, table: keyof Tables, id: number): Promise<void> {
  await sql`delete from ${sql.table(table)} where id = ${id}`.execute(db);
}

export async function deleteRowsOf(db: Db, person: ErasedPerson): Promise<void> {
  for (const [table, { deleteBy }] of Object.entries(PERSONAL_DATA)) {
    if (deleteBy) await sql`delete from ${sql.table(table)} where ${isTiedTo(person, deleteBy)}`.execute(db);
  }
}

export async function deleteHistoryOf(db: Db, accountId: number): Promise<void> {
  await db.deleteFrom('account_updates').where('account_id', '=', accountId).execute();
}

/** A throttle's name ends in whose count it is. */
export async function deleteThrottlesOf(db: Db, whose: string[]): Promise<void> {
  const endings = [...new Set(whose)].flatMap((each) => [`:${each}`, ` ${each}`]);
  const endsIn = (ending: string): Condition => sql`name like ${`%${escapeLike(ending)}`} escape '!'`;
  await db
    .deleteFrom('throttles')
    .where(anyOf(endings.map(endsIn)))
    .execute();
}

/** What the person wrote on any request, and what was written on theirs, at one of these times. */
export async function commentsWrittenAt(db: Db, person: ErasedPerson, times: string[]): Promise<string[]> {
  const rows = await db
    .selectFrom('request_updates')
    .select('comment')
    .distinct()
    .where(isAmong('created_at', [...new Set(times)]))
    .where(isTiedTo(person, PERSONAL_DATA.request_updates.proseBy))
    .where('comment', '<>', '')
    .execute();
  return rows.map(({ comment }) => comment);
}

export function oidcRecordsAfter(db: Db, after: string, limit: number): Promise<Tables['oidc_records'][]> {
  return db
    .selectFrom('oidc_records')
    .selectAll()
    .where('id_hash', '>', after)
    .orderBy('id_hash')
    .limit(limit)
    .execute();
}
