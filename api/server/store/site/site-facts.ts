import { prepared } from '#server/store/db/prepared.ts';
import type { Db } from '#server/store/tables.ts';

const factNamed = prepared<{ name: string }, { value: string }>((db, blank) =>
  db.selectFrom('site_facts').select('value').where('name', '=', blank('name')),
);

export async function findFact(db: Db, name: string): Promise<string | undefined> {
  return (await factNamed.first(db, { name }))?.value;
}

export async function saveFact(db: Db, name: string, value: string): Promise<void> {
  await db
    .insertInto('site_facts')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

export async function deleteFact(db: Db, name: string): Promise<void> {
  await db.deleteFrom('site_facts').where('name', '=', name).execute();
}
