import { type Expression, sql, type SqlBool } from 'kysely';
import type { MemberConstraint } from '#model/groups/groups.ts';
import { AUTHENTICATION_TYPES, type AuthenticationType } from '#model/sign-in/authentication.ts';
import { METHODS } from '#model/sign-in/methods.ts';
import { rarelyExists } from '#server/store/db/rarely-exists.ts';

// A DoD group admits only accounts whose method meets DoD's rule.

export function meetsConstraint(
  group: { memberConstraint: MemberConstraint },
  method: AuthenticationType,
): boolean {
  return group.memberConstraint !== 'DoD' || METHODS[method].meetsDod;
}

const DOD_METHODS = AUTHENTICATION_TYPES.filter((method) => METHODS[method].meetsDod).map((method) =>
  sql.lit(method),
);

/** Whether the account that this column names could not be in a DoD group. */
export function failsDodRule(accountColumn: string): Expression<SqlBool> {
  return sql`(select authentication_type from accounts person where person.id = ${sql.ref(accountColumn)})
    not in (${sql.join(DOD_METHODS)})`;
}

/** A query for the ids of the accounts that could. It is the quicker way to ask that of a crowd. */
export const MEETING_DOD_RULE = sql`select id from accounts where authentication_type in (${sql.join(DOD_METHODS)})`;

/** A query for the ids of the groups that still have rows of people whom the rule has shut out. */
export const GROUPS_TURNING_DOD = sql`select group_id from group_follow_ups where kind = 'members-need-dod'`;

/** For a row of `memberships`. The `|| ''` leads SQLite to the small index of DoD groups, away from the table. */
export const breaksDodRule = sql<SqlBool>`(
  ${rarelyExists(sql`select 1 from user_groups joined
    where (joined.id || '') = (memberships.group_id || '') and member_constraint = 'DoD'`)}
  and ${failsDodRule('memberships.account_id')})`;
