import type { Insertable } from 'kysely';
import type { Db, Tables } from '#server/store/tables.ts';
import { type Parameters, type Prepared, prepared } from './prepared.ts';

const statements = new Map<string, Prepared<Parameters, unknown>>();

/** For the tables that most changes add to. One row is the usual case, and its SQL is written only once. */
export async function insertRows<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: Insertable<Tables[Table]>[],
): Promise<void> {
  const [row] = rows;
  if (!row || rows.length > 1) {
    await db.insertInto(table).values(rows).execute();
    return;
  }
  const columns = Object.keys(row);
  const shape = `${table} ${columns.join()}`;
  const insert =
    statements.get(shape) ??
    prepared<Parameters, unknown>((on, blank) =>
      on.insertInto(table).values(Object.fromEntries(columns.map((name) => [name, blank(name)])) as never),
    );
  statements.set(shape, insert);
  await insert(db, row);
}
