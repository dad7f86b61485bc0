import { type Expression, sql, type SqlBool } from 'kysely';
import { dayOf } from '#model/days.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { Moment } from '#server/store/tables.ts';
import { isActive, type Today } from './account-end.ts';
import { failsDodRule } from './dod-rule.ts';
import { hasEnded, isInForce } from './in-force.ts';

// Conditions on a row of `stand_ins`. The right is lent by one admin, so it lasts only while that admin has it.

/** Whether it holds now, or will once its first day comes. */
export function isStanding(today: Today): Expression<SqlBool> {
  return sql`(stand_ins.ends_on > ${today}
    and ${isActive(sql`stand_ins.account_id`, today)} and ${isActive(sql`stand_ins.admin_id`, today)}
    and (select 1 from memberships
      where memberships.group_id = stand_ins.group_id and memberships.account_id = stand_ins.admin_id
        and memberships.role = 'admin' and ${isInForce(today)}) is not null
    and not ((select member_constraint from user_groups where user_groups.id = stand_ins.group_id) = 'DoD'
      and ${failsDodRule('stand_ins.account_id')}))`;
}

/** A stand-in need not be a member. If they are one, the right ends with the membership, before the sweep removes both. */
export function standsInNow(today: Today): Expression<SqlBool> {
  return sql`(stand_ins.starts_on <= ${today} and ${isStanding(today)}
    and (select 1 from memberships
      where memberships.group_id = stand_ins.group_id and memberships.account_id = stand_ins.account_id
        and ${hasEnded(today)}) is null)`;
}

export function activeStandInsOf({ db, now }: Moment, groupId: string): Promise<AccountRow[]> {
  const standIns = db
    .selectFrom('stand_ins')
    .select('account_id')
    .where('group_id', '=', groupId)
    .where(standsInNow(dayOf(now)));
  return db.selectFrom('accounts').selectAll().where('id', 'in', standIns).orderBy('id').execute();
}

/** The username of the admin for whom the person stands in now. Of several, the first who named them. */
export async function adminStoodInFor(
  { db, now }: Moment,
  accountId: number,
  groupId: string,
): Promise<string | undefined> {
  const admin = await db
    .selectFrom('stand_ins')
    .innerJoin('accounts', 'accounts.id', 'stand_ins.admin_id')
    .select('username')
    .where('account_id', '=', accountId)
    .where('group_id', '=', groupId)
    .where(standsInNow(dayOf(now)))
    .orderBy('stand_ins.id')
    .executeTakeFirst();
  return admin?.username;
}
