import type { Selectable } from 'kysely';
import { ERASED } from '#model/accounts/erasure.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import type { FollowUpDetails, FollowUpKind } from './tables.ts';

type Row = Selectable<Tables['group_follow_ups']>;

export interface FollowUp<Kind extends FollowUpKind = FollowUpKind> extends Omit<Row, 'kind' | 'details'> {
  kind: Kind;
  details: FollowUpDetails[Kind];
}

const parsed = (row: Row): FollowUp => ({ ...row, details: JSON.parse(row.details) as FollowUp['details'] });

export async function insertFollowUp(
  db: Db,
  { details, ...facts }: Omit<FollowUp, 'id' | 'stage' | 'after_id'>,
): Promise<void> {
  await db
    .insertInto('group_follow_ups')
    .values({ ...facts, details: JSON.stringify(details) })
    .execute();
}

/** Oldest first, which is the order in which they are done. */
export async function followUpsOf(db: Db, groupId: string): Promise<FollowUp[]> {
  const followUps = db.selectFrom('group_follow_ups').selectAll().where('group_id', '=', groupId);
  return (await followUps.orderBy('id').execute()).map(parsed);
}

export async function groupsWithFollowUps(db: Db): Promise<string[]> {
  const rows = await db.selectFrom('group_follow_ups').select('group_id').distinct().execute();
  return rows.map(({ group_id }) => group_id);
}

export async function saveFollowUpPlace(
  db: Db,
  id: number,
  place: Pick<Row, 'stage' | 'after_id'>,
): Promise<void> {
  await db.updateTable('group_follow_ups').set(place).where('id', '=', id).execute();
}

export async function deleteFollowUps(
  db: Db,
  having: Pick<Row, 'id'> | Pick<Row, 'group_id' | 'kind'>,
): Promise<void> {
  await db
    .deleteFrom('group_follow_ups')
    .where((eb) => eb.and(having))
    .execute();
}

/** So that the audit records which they have yet to write do not bring the person's address back. */
export async function eraseSourceOfFollowUps(db: Db, actor: string): Promise<void> {
  await db.updateTable('group_follow_ups').set({ source: ERASED }).where('actor', '=', actor).execute();
}

export async function nextMemberIds(
  db: Db,
  groupId: string,
  afterId: number,
  limit: number,
): Promise<number[]> {
  const members = db.selectFrom('memberships').select('account_id').where('group_id', '=', groupId);
  const rows = await members.where('account_id', '>', afterId).orderBy('account_id').limit(limit).execute();
  return rows.map(({ account_id }) => account_id);
}

/** Some of those who hold any of these names directly. */
export async function someHoldersOf(db: Db, names: string[], limit: number): Promise<number[]> {
  if (names.length === 0) return [];
  const holders = db.selectFrom('membership_names').select('account_id').where('name', 'in', names);
  return (await holders.limit(limit).execute()).map(({ account_id }) => account_id);
}

export async function deleteNames(db: Db, names: string[], accountIds: number[]): Promise<void> {
  await db
    .deleteFrom('membership_names')
    .where('name', 'in', names)
    .where('account_id', 'in', accountIds)
    .execute();
}
