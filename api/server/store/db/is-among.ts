import { type Expression, sql, type SqlBool } from 'kysely';
import type { Db } from '#server/store/tables.ts';
import { isPostgres } from './database.ts';

/** For a list of any length. It is one parameter, as both databases limit how many a statement has. */
export function isAmong(db: Db, column: string, values: string[]): Expression<SqlBool> {
  return isPostgres(db)
    ? sql`${sql.ref(column)} = any(${values})`
    : sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`;
}
