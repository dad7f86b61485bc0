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
  // Not `exists`, which PostgreSQL turns into a join that starts from every group of a review that it thinks small.
  const isCovered = sql<SqlBool>`(select 1 from review_groups
    where review_id = ${reviewId} and review_groups.group_id = memberships.group_id) is not null`;
  const admins = db
    .selectFrom('memberships')
    .select('account_id')
    .distinct()
    .where('account_id', '>', afterId)
    .where(isActiveAdmin(dayOf(now)))
    .where(isCovered)
    .orderBy('account_id')
    .limit(limit);
  return db.selectFrom('accounts').select(['id', 'email']).where('id', 'in', admins).orderBy('id').execute();
}
