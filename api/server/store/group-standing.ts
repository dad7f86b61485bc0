import type { Db } from './tables.ts';

/** For each question, the groups of which it is true. */
export interface GroupStanding {
  joined: Set<string>;
  requested: Set<string>;
  administered: Set<string>;
}

/** Where one person stands with a page of groups, and which have an active admin at all. */
export async function groupStanding(db: Db, accountId: number, ids: string[]): Promise<GroupStanding> {
  const among = async (query: {
    execute: () => Promise<{ group_id: string | null }[]>;
  }): Promise<Set<string>> =>
    new Set(ids.length === 0 ? [] : (await query.execute()).flatMap(({ group_id }) => group_id ?? []));
  const members = db.selectFrom('memberships').select('group_id').where('group_id', 'in', ids);
  return {
    joined: await among(members.where('account_id', '=', accountId)),
    requested: await among(
      db
        .selectFrom('requests')
        .select('group_id')
        .where('account_id', '=', accountId)
        .where('kind', '=', 'membership')
        .where('status', '=', 'pending'),
    ),
    administered: await among(
      members
        .innerJoin('accounts', 'accounts.id', 'account_id')
        .where('role', '=', 'admin')
        .where('status', '=', 'active'),
    ),
  };
}
