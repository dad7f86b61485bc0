import { sql } from 'kysely';
import { deleteSome } from '#server/store/db/delete-some.ts';
import type { Db, Tables } from '#server/store/tables.ts';

export type Placement = Tables['list_placements'];
type PlacementKey = Pick<Placement, 'list_id' | 'email' | 'role'>;

export function placementsIn(db: Db, listId: string, addresses?: string[]): Promise<Placement[]> {
  const query = db.selectFrom('list_placements').selectAll().where('list_id', '=', listId);
  return (addresses ? query.where('email', 'in', addresses) : query).execute();
}

/** For each list that a change to the account can affect, the addresses under which it is or should be there. */
export async function addressesByList(db: Db, accountId: number): Promise<Map<string, string[]>> {
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('mailing_lists', 'mailing_lists.group_id', 'memberships.group_id')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .select(['mailing_lists.id as list_id', 'email_key as email'])
    .where('account_id', '=', accountId)
    .union(db.selectFrom('list_placements').select(['list_id', 'email']).where('account_id', '=', accountId))
    .execute();
  const byList = new Map<string, string[]>();
  for (const { list_id, email } of rows) byList.set(list_id, [...(byList.get(list_id) ?? []), email]);
  return byList;
}

export async function savePlacement(db: Db, placement: Placement): Promise<void> {
  const { account_id, is_confirmed } = placement;
  await db
    .insertInto('list_placements')
    .values(placement)
    .onConflict((conflict) =>
      conflict.columns(['list_id', 'email', 'role']).doUpdateSet({ account_id, is_confirmed }),
    )
    .execute();
}

/** Returns the row as it was. */
export function deletePlacement(
  db: Db,
  { list_id, email, role }: PlacementKey,
): Promise<Placement | undefined> {
  return db
    .deleteFrom('list_placements')
    .where((eb) => eb.and({ list_id, email, role }))
    .returningAll()
    .executeTakeFirst();
}

export function deleteSomePlacements(db: Db, listId: string): Promise<'more' | undefined> {
  return deleteSome(db, 'list_placements', sql`list_id = ${listId}`);
}

/** After this, their absence from the list server is not taken for an opt-out. */
export async function unconfirmPlacements(
  db: Db,
  of: { list_id: string; account_id?: number },
): Promise<void> {
  await db
    .updateTable('list_placements')
    .set({ is_confirmed: 0 })
    .where((eb) => eb.and(of))
    .execute();
}

export async function saveServerStamp(db: Db, listId: string, stamp: string): Promise<void> {
  await db.updateTable('mailing_lists').set({ server_stamp: stamp }).where('id', '=', listId).execute();
}
