import { sql, type SqlBool } from 'kysely';
import type { Moment } from '#server/store/tables.ts';
import type { NewItem } from './items.ts';
import type { ReviewRow } from './reviews.ts';
import { NO_GROUP } from './tables.ts';

// The next batch of what a starting review covers, after the place that it has come to.

export type NextCandidates = (moment: Moment, review: ReviewRow, limit: number) => Promise<NewItem[]>;

/** Also those that are not in force, which `presentHoldings` leaves out. To ask that here would cost the plan its index. */
export const nextMemberships: NextCandidates = async ({ db }, review, limit) => {
  const { scope, chosen_groups, after_group, after_id } = review;
  let query = db
    .selectFrom('memberships')
    .select(['group_id', 'account_id'])
    .where(sql<SqlBool>`(group_id, account_id) > (${after_group}, ${after_id})`);
  if (scope === 'groups') query = query.where('group_id', 'in', JSON.parse(chosen_groups) as string[]);
  if (scope === 'privileged') query = query.where('role', '=', 'admin');
  const rows = await query.orderBy('group_id').orderBy('account_id').limit(limit).execute();
  return rows.map((row) => ({ ...row, kind: 'membership', site_role: null }));
};

export const nextServiceAccounts: NextCandidates = async ({ db }, { after_id }, limit) => {
  const rows = await db
    .selectFrom('accounts')
    .select(['id', 'owner_group'])
    .where('kind', '=', sql.lit('service'))
    .where('status', '=', 'active')
    .where('id', '>', after_id)
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map(({ id, owner_group }) => ({
    kind: 'service-account',
    group_id: owner_group ?? NO_GROUP,
    account_id: id,
    site_role: null,
  }));
};

/** The limit counts holders, so that no one's roles are split between two batches. */
export const nextRoles: NextCandidates = async ({ db }, { after_id }, limit) => {
  const holders = db.selectFrom('account_roles').select('account_id').distinct();
  const rows = await db
    .selectFrom('account_roles')
    .select(['account_id', 'role as site_role'])
    .where('account_id', 'in', holders.where('account_id', '>', after_id).orderBy('account_id').limit(limit))
    .orderBy('account_id')
    .orderBy('role')
    .execute();
  return rows.map((row) => ({ ...row, kind: 'role', group_id: NO_GROUP }));
};
