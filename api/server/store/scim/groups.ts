import { type Expression, sql, type SqlBool } from 'kysely';
import { dayOf } from '#model/days.ts';
import { BATCH_SIZE, readInBatches } from '#server/base/batches.ts';
import { isInForce } from '#server/store/access/in-force.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { longCount } from '#server/store/db/long-read.ts';
import type { Db, Moment, Tables } from '#server/store/tables.ts';
import { asKey, type Condition, type Field, field, meets, type Range, readMeeting } from './conditions.ts';
import { isPerson } from './users.ts';

export type GroupRow = Pick<Tables['user_groups'], 'id' | 'name' | 'created_at' | 'updated_at'> &
  Pick<Tables['scim_groups'], 'external_id'>;
export type MemberRow = Pick<AccountRow, 'id' | 'public_id' | 'first_name' | 'last_name'>;

/** As `lower()` does it in both databases, which leave other alphabets as they are. */
const lowerAscii = (text: string): string => text.replaceAll(/[A-Z]/g, (letter) => letter.toLowerCase());

export const GROUP_FIELDS = {
  id: asKey(field('string', sql`user_groups.id`)),
  externalId: asKey(field('string', sql`external_id`)),
  displayName: asKey(field('string', sql`lower(name)`, lowerAscii)),
  'meta.created': field('dateTime', sql`user_groups.created_at`),
} satisfies Record<string, Field>;

export function memberFields(now: Date): Record<'members' | 'members.value', Field> {
  const hasMember = (condition: Expression<SqlBool>): Expression<SqlBool> => sql`user_groups.id in (
    select group_id from memberships join accounts on accounts.id = memberships.account_id
    where ${condition} and ${isPerson} and ${isInForce(dayOf(now))})`;
  const members: Field = {
    type: 'reference',
    isKey: true,
    isPresent: hasMember(sql`1 = 1`),
    compare: (_, publicId) => hasMember(sql`public_id = ${publicId}`),
  };
  return { members, 'members.value': members };
}

const isGroupThat = (condition: Condition | undefined): Expression<SqlBool> =>
  sql`coalesce(is_deleted, 0) = 0 and archived_at is null and ${meets(condition)}`;

export function listGroups(
  db: Db,
  condition: Condition | undefined,
  { offset, limit }: Range,
): Promise<GroupRow[]> {
  const page = db
    .selectFrom('user_groups')
    .leftJoin('scim_groups', 'scim_groups.group_id', 'user_groups.id')
    .where(isGroupThat(condition))
    .select(['id', 'name', 'created_at', 'updated_at', 'external_id'])
    .orderBy('id_key')
    .offset(offset)
    .limit(limit);
  return readMeeting(db, condition, page);
}

export function countGroups(db: Db, condition: Condition | undefined): Promise<number> {
  const all = db
    .selectFrom('user_groups')
    .leftJoin('scim_groups', 'scim_groups.group_id', 'user_groups.id')
    .where(isGroupThat(condition));
  return longCount(db, all);
}

export async function findGroupRow(
  db: Db,
  by: 'id' | 'displayName' | 'externalId',
  value: string,
): Promise<GroupRow | undefined> {
  return (await listGroups(db, { op: 'eq', field: GROUP_FIELDS[by], value }, { offset: 0, limit: 1 }))[0];
}

/** A group that was archived on the portal. No feed sees it, but it keeps its `externalId` until one deletes it. */
export function findArchivedGroup(
  db: Db,
  by: 'id' | 'externalId',
  value: string,
): Promise<{ id: string } | undefined> {
  return db
    .selectFrom('user_groups')
    .leftJoin('scim_groups', 'scim_groups.group_id', 'user_groups.id')
    .where(sql<SqlBool>`coalesce(is_deleted, 0) = 0 and archived_at is not null`)
    .where(meets({ op: 'eq', field: GROUP_FIELDS[by], value }))
    .select('id')
    .executeTakeFirst();
}

/** The people who are members now, locked or not. */
export async function membersOf({ db, now }: Moment, groupId: string): Promise<MemberRow[]> {
  const rows = readInBatches((last?: MemberRow) =>
    db
      .selectFrom('memberships')
      .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
      .select(['accounts.id', 'public_id', 'first_name', 'last_name'])
      .where('group_id', '=', groupId)
      .where('account_id', '>', last?.id ?? 0)
      .where(isPerson)
      .where(isInForce(dayOf(now)))
      .orderBy('account_id')
      .limit(BATCH_SIZE)
      .execute(),
  );
  const members: MemberRow[] = [];
  for await (const row of rows) members.push(row);
  return members;
}

export async function saveFeedGroup(db: Db, row: Tables['scim_groups']): Promise<void> {
  await db
    .insertInto('scim_groups')
    .values(row)
    .onConflict((conflict) => conflict.column('group_id').doUpdateSet(row))
    .execute();
}
