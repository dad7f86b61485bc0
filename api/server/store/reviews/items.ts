import { type Selectable, sql, type Updateable } from 'kysely';
import type { Outcome } from '#model/reviews/items.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { isPostgres } from '#server/store/db/database.ts';
import type { Db, Moment, Tables } from '#server/store/tables.ts';

export type ItemRow = Selectable<Tables['review_items']>;
export type NewItem = Pick<ItemRow, 'kind' | 'group_id' | 'account_id' | 'site_role'>;

export async function insertItems(
  db: Db,
  review_id: number,
  items: (NewItem & Pick<ItemRow, 'snapshot'>)[],
): Promise<void> {
  if (items.length === 0) return;
  await db
    .insertInto('review_items')
    .values(items.map((item) => ({ ...item, review_id })))
    .execute();
  const counts = new Map<string, number>();
  for (const { group_id } of items) counts.set(group_id, (counts.get(group_id) ?? 0) + 1);
  await db
    .insertInto('review_groups')
    .values([...counts].map(([group_id, item_count]) => ({ review_id, group_id, item_count })))
    .onConflict((conflict) =>
      conflict
        .columns(['review_id', 'group_id'])
        .doUpdateSet({ item_count: sql`review_groups.item_count + excluded.item_count` }),
    )
    .execute();
}

/**
 * PostgreSQL would do this within a minute or so. Until then it takes a new review for a small one, and reads all its
 * items for each page. Not inside a change.
 */
export async function refreshStatistics(db: Db): Promise<void> {
  if (isPostgres(db)) await sql`vacuum (analyze, skip_locked) review_items, review_groups`.execute(db);
}

export function findItem(db: Db, reviewId: number, id: number): Promise<ItemRow | undefined> {
  const item = db.selectFrom('review_items').selectAll().where('id', '=', id);
  return item.where('review_id', '=', reviewId).executeTakeFirst();
}

export function itemsAfter(db: Db, reviewId: number, afterId: number, limit: number): Promise<ItemRow[]> {
  const items = db.selectFrom('review_items').selectAll().where('review_id', '=', reviewId);
  return items.where('id', '>', afterId).orderBy('id').limit(limit).execute();
}

export async function updateItem(
  db: Db,
  id: number,
  columns: Updateable<Tables['review_items']>,
): Promise<void> {
  await db.updateTable('review_items').set(columns).where('id', '=', id).execute();
}

export async function setOutcome(db: Db, ids: number[], outcome: Outcome): Promise<void> {
  await db.updateTable('review_items').set({ outcome }).where('id', 'in', ids).execute();
}

/** Which of these accounts hold the same access as the item, and have yet to lose it by silence in its review. */
export async function holdersLeftToSilence(db: Db, item: ItemRow, accountIds: number[]): Promise<number[]> {
  const rows = await db
    .selectFrom('review_items')
    .select('account_id')
    .where('review_id', '=', item.review_id)
    .where('group_id', '=', item.group_id)
    .where('account_id', 'in', accountIds)
    .where('site_role', item.site_role ? '=' : 'is', item.site_role)
    .where('outcome', '=', 'removed-by-silence')
    .where('removed_at', 'is', null)
    .execute();
  return rows.map(({ account_id }) => account_id);
}

export interface NamedItem
  extends
    ItemRow,
    Pick<
      AccountRow,
      'username' | 'first_name' | 'last_name' | 'status' | 'created_at' | 'last_authenticated_at'
    > {
  account_kind: AccountRow['kind'];
  decider: string | null;
}

/** In the order of `ids`. */
export async function namedItems({ db, now }: Moment, ids: number[]): Promise<NamedItem[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('review_items')
    .innerJoin('accounts', 'accounts.id', 'review_items.account_id')
    .selectAll('review_items')
    .select(['username', 'first_name', 'last_name', 'status', 'created_at', 'last_authenticated_at'])
    .select([
      'accounts.kind as account_kind',
      'accounts.ends_on',
      sql<string | null>`(select username from accounts decider where decider.id = decided_by)`.as('decider'),
    ])
    .where('review_items.id', 'in', ids)
    .execute();
  const byId = new Map(rows.map((row) => [row.id, { ...row, status: statusAt(row, now) }]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export type KeptItem = Pick<ItemRow, 'review_id' | 'site_role' | 'snapshot'> & { time: string; by: string };

/** The memberships and roles of this account that a reviewer chose to keep, newest first. */
export function itemsKeptOf(db: Db, accountId: number): Promise<KeptItem[]> {
  return db
    .selectFrom('review_items')
    .innerJoin('accounts', 'accounts.id', 'decided_by')
    .select(['review_id', 'site_role', 'snapshot', 'decided_at as time', 'username as by'])
    .where('account_id', '=', accountId)
    .where('decision', '=', 'keep')
    .where('review_items.kind', '<>', 'service-account')
    .orderBy('decided_at', 'desc')
    .orderBy('review_items.id', 'desc')
    .$narrowType<{ time: string }>()
    .execute();
}
