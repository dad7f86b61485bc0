import { type Expression, sql, type SqlBool } from 'kysely';
import type { Day } from '#model/days.ts';
import { groupName, type GroupRole, isRoleName, roleAmong } from '#model/groups/group-names.ts';
import type { DirectNames } from '#model/groups/membership-difference.ts';
import { breaksDodRule } from '#server/store/access/dod-rule.ts';
import { hasEnded } from '#server/store/access/in-force.ts';
import { type AccountRow, sortNameOf } from '#server/store/accounts/accounts.ts';
import type { Db, Time } from '#server/store/tables.ts';

export interface HeldMembership {
  groupId: string;
  account: Pick<AccountRow, 'id' | 'username' | 'email' | 'status'>;
  direct: DirectNames;
}

/** A condition on a row of `memberships`, so that one selection can be read and then deleted as a set. */
export type MembershipFilter = Expression<SqlBool>;

export interface MembershipKey {
  groupId: string;
  accountId: number;
}

export const SELECT = {
  person: (accountId: number): MembershipFilter => sql`memberships.account_id = ${accountId}`,
  group: (groupId: string): MembershipFilter => sql`memberships.group_id = ${groupId}`,
  personIn: (accountId: number, groupId: string): MembershipFilter =>
    sql`memberships.account_id = ${accountId} and memberships.group_id = ${groupId}`,
  peopleIn: (accountIds: number[], groupId: string): MembershipFilter =>
    sql`memberships.account_id in (${sql.join(accountIds)}) and memberships.group_id = ${groupId}`,
  /** For one batch of keys, which is not empty. */
  withKeys(keys: MembershipKey[]): MembershipFilter {
    const pairs = keys.map(({ groupId, accountId }) => sql`(${groupId}, cast(${accountId} as integer))`);
    // Selected from, because SQLite scans the whole table for a bare list of pairs.
    const wanted = sql`select column1, column2 from (values ${sql.join(pairs)}) wanted`;
    return sql`(memberships.group_id, memberships.account_id) in (${wanted})`;
  },
  adminsIn: (groupId: string): MembershipFilter =>
    sql`memberships.group_id = ${groupId} and memberships.role = 'admin'`,
  endedAmong: (selection: MembershipFilter, today: Day): MembershipFilter =>
    sql`${selection} and ${hasEnded(today)}`,
  joinedByAmong: (selection: MembershipFilter, time: Time): MembershipFilter =>
    sql`${selection} and memberships.created_at <= ${time}`,
  againstDodRuleAmong: (selection: MembershipFilter): MembershipFilter =>
    sql`${selection} and ${breaksDodRule}`,
  serviceAccountsOfOtherGroupsIn: (groupId: string): MembershipFilter =>
    sql`memberships.group_id = ${groupId} and memberships.account_id in (
      select id from accounts where kind = 'service' and owner_group <> ${groupId})`,
};

/** The role first, then the other names in order. */
export function directNames(groupId: string, role: GroupRole, others: readonly string[]): string[] {
  return [groupName(groupId, role), ...others.toSorted()];
}

/** The names beside the role, separated by commas, which no name contains. */
export const otherNames = sql<string | null>`(
  select string_agg(name, ',') from membership_names names
  where names.account_id = memberships.account_id and names.group_id = memberships.group_id)`;

/** Reads the rows as they are stored. What they grant now is asked of `store/access/`. */
export async function readMemberships(db: Db, selection: MembershipFilter): Promise<HeldMembership[]> {
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .select(['accounts.id', 'username', 'email', 'status', 'group_id', 'role', otherNames.as('others')])
    .where(selection)
    .orderBy('group_id')
    .orderBy('accounts.id')
    .execute();
  return rows.map(({ group_id: groupId, role, others, ...account }) => ({
    groupId,
    account,
    direct: directNames(groupId, role, others?.split(',') ?? []),
  }));
}

export async function countMemberships(db: Db, selection: MembershipFilter): Promise<number> {
  const counted = db.selectFrom('memberships').select((eb) => eb.fn.countAll<number>().as('total'));
  return (await counted.where(selection).executeTakeFirstOrThrow()).total;
}

export async function deleteMemberships(db: Db, selection: MembershipFilter): Promise<void> {
  await db.deleteFrom('memberships').where(selection).execute();
}

/** A list with no role ends the membership. */
export async function writeDirectNames(
  db: Db,
  accountId: number,
  groupId: string,
  direct: DirectNames,
  now: Date,
): Promise<void> {
  const role = roleAmong(direct);
  if (!role) return deleteMemberships(db, SELECT.personIn(accountId, groupId));
  const key = { group_id: groupId, account_id: accountId };
  const updated_at = now.toISOString();
  await db
    .insertInto('memberships')
    .values({ ...key, role, updated_at, created_at: updated_at, member_sort_name: sortNameOf(accountId) })
    .onConflict((conflict) => conflict.columns(['group_id', 'account_id']).doUpdateSet({ role, updated_at }))
    .execute();
  await db
    .deleteFrom('membership_names')
    .where((eb) => eb.and(key))
    .execute();
  const others = direct.filter((name) => !isRoleName(name));
  if (others.length > 0)
    await db
      .insertInto('membership_names')
      .values(others.map((name) => ({ ...key, name })))
      .execute();
}
