import { sql, type SqlBool } from 'kysely';
import { dayOf } from '#model/days.ts';
import { isActiveAdmin } from '#server/store/access/admins.ts';
import type { Moment } from '#server/store/tables.ts';

// Reviewers are never stored. They are whoever is an admin at the time.

export function adminsOfGroups(
  { db, now }: Moment,
  groupIds: string[],
): Promise<{ group_id: string; account_id: number }[]> {
  return db
    .selectFrom('memberships')
    .select(['group_id', 'account_id'])
    .where('group_id', 'in', [...new Set(groupIds)])
    .where(isActiveAdmin(dayOf(now)))
    .execute();
}

/** The next admins of the review's groups, by id. */
export function nextGroupAdmins(
  { db, now }: Moment,
  reviewId: number,
  afterId: number,
  limit: number,
): Promise<{ id: number; email: string }[]> {
  // Not `exists`, for which PostgreSQL reads all of the review's groups.
  const isCovered = sql`(select 1 from review_groups
    where review_id = ${reviewId} and review_groups.group_id = memberships.group_id) is not null`;
  const admins = db
    .selectFrom('memberships')
    .select('account_id')
    .distinct()
    .where('account_id', '>', afterId)
    .where('role', '=', 'admin')
    // PostgreSQL expects nearly all rows to pass `is not null`. Expecting few, it would sort every admin for each batch.
    .where(sql<SqlBool>`case when ${isCovered} and ${isActiveAdmin(dayOf(now))} then 1 end is not null`)
    .orderBy('account_id')
    .limit(limit);
  const email = sql<string>`(select email from accounts where accounts.id = admins.account_id)`;
  return db
    .selectFrom(admins.as('admins'))
    .select(['account_id as id', email.as('email')])
    .orderBy('account_id')
    .execute();
}
