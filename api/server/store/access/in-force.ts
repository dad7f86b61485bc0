import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import { dayOf } from '#model/days.ts';
import type { GroupRole } from '#model/groups/group-names.ts';
import { rarelyExists } from '#server/store/db/rarely-exists.ts';
import { isActive, type Today } from './account-end.ts';
import { breaksDodRule } from './dod-rule.ts';

// Conditions on a row of `memberships`. Every query that asks what someone holds uses `isInForce`, so
// access ends when the rule says so. The sweep that deletes the row afterwards only tidies up.
// A column that these rules come to read needs a trigger that renews `access_version`.

const isPerson = (accountColumn: string): Expression<SqlBool> =>
  sql`(select kind from accounts person where person.id = ${sql.ref(accountColumn)}) = 'person'`;

/** The `|| ''` leads SQLite to the small index of archived groups, away from the table. */
export const isArchived = (groupColumn: string): Expression<SqlBool> =>
  rarelyExists(sql`select 1 from user_groups archived
    where (archived.id || '') = (${sql.ref(groupColumn)} || '') and archived.archived_at is not null`);

/** Set by `settleEndedAdmins`, until the sweep deletes the row. */
const isSettled = (table: string): Expression<SqlBool> =>
  sql`coalesce(${sql.ref(`${table}.end_notice`)}, '') = 'ended'`;

/**
 * An end date never takes a group's last admin: of the people who are active admins, the one who stays longest is
 * kept. An archived group needs none.
 */
const isLastAdmin = (
  today: Today,
): Expression<SqlBool> => sql`(memberships.role = 'admin' and not ${isSettled('memberships')}
  and ${isPerson('memberships.account_id')} and not ${isArchived('memberships.group_id')} and (
  select 1 from memberships other
  where other.group_id = memberships.group_id and other.role = 'admin' and ${isActive(sql`other.account_id`, today)}
    and ${isPerson('other.account_id')} and not ${isSettled('other')}
    and (other.ends_on is null
      or (other.ends_on, other.account_id) > (memberships.ends_on, memberships.account_id)
      or not ${isActive(sql`memberships.account_id`, today)})
  limit 1) is null)`;

/** A membership ends as its end date begins, in UTC. */
export function isPastEndDate(today: Today): Expression<SqlBool> {
  return sql`(memberships.ends_on is not null and memberships.ends_on <= ${today})`;
}

export function hasEnded(today: Today): Expression<SqlBool> {
  return sql`(${isPastEndDate(today)} and not ${isLastAdmin(today)})`;
}

/** In force, or would be if its group were restored. */
export function isCurrent(today: Today): Expression<SqlBool> {
  return sql`(not ${hasEnded(today)} and not ${breaksDodRule})`;
}

export function isInForce(today: Today): Expression<SqlBool> {
  return sql`(${isCurrent(today)} and not ${isArchived('memberships.group_id')})`;
}

/** The ids of the groups of which the person is now a member, or an admin. For use after `in`. */
export function groupsOf(accountId: number, now: Date, role?: GroupRole): RawBuilder<string> {
  return sql`(select group_id from memberships where account_id = ${accountId}
    ${role ? sql`and role = ${role}` : sql``} and ${isInForce(dayOf(now))})`;
}
