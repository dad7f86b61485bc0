import { type Expression, sql, type SqlBool } from 'kysely';
import { BATCH_SIZE } from '#server/base/batches.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { isPostgres } from './database.ts';

/** Deletes one batch of the rows that meet the condition. */
export async function deleteSome(
  db: Db,
  name: keyof Tables,
  condition: Expression<SqlBool>,
): Promise<'more' | undefined> {
  const some = sql`from ${sql.table(name)} where ${condition} limit ${BATCH_SIZE}`;
  const isChosen = isPostgres(db)
    ? sql`ctid = any (array(select ctid ${some}))`
    : sql`rowid in (select rowid ${some})`;
  const { numAffectedRows } = await sql`delete from ${sql.table(name)} where ${isChosen}`.execute(db);
  return Number(numAffectedRows) === BATCH_SIZE ? 'more' : undefined;
}
