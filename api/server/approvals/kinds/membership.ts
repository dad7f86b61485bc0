import { namesOfferedBy, nestedNames } from '#model/group-names.ts';
import { applyDifference, type Holding } from '#model/membership-difference.ts';
import { fullName } from '#model/person-fields.ts';
import type { Draft, KindRules } from '#server/approvals/kind.ts';
import { subjectAccount } from '#server/approvals/subject.ts';
import { conflict, notFound } from '#server/base/refusal.ts';
import { changeMembership, refuseIneligible } from '#server/changes/change-membership.ts';
import type { AccountRow } from '#server/store/accounts.ts';
import { findGroup, type StoredGroup } from '#server/store/groups.ts';
import { holdingOf } from '#server/store/memberships.ts';
import type { Db } from '#server/store/tables.ts';

export function membershipSubject(groupId: string, accountId: number): string {
  return `${groupId}:${accountId}`;
}

/** Works from the membership as it is now, and only ever adds: a stale request cannot take anything away. */
async function plan(
  db: Db,
  request: Draft<'membership'>,
): Promise<{ group: StoredGroup; account: AccountRow; after: Holding }> {
  const account = await subjectAccount(db, request);
  const group = await findGroup(db, request.payload.user_group);
  if (!group) throw notFound();
  refuseIneligible(group, account);

  const gone = request.payload.join.find((name) => !namesOfferedBy(group).includes(name));
  if (gone) throw conflict(`The permission group ${gone} no longer exists.`);

  const current = await holdingOf(db, account.id, group.id);
  const join = request.payload.join.filter((name) => !nestedNames(current).includes(name));
  const after = applyDifference(current, { join, leave: [] });
  if (after.length === 0) throw conflict(`${account.username} is no longer a member of ${group.id}.`);
  return { group, account, after };
}

export const membership: KindRules<'membership'> = {
  describe: (request) => `${fullName(request)}'s membership of ${request.payload.user_group}`,

  searchWords: ({ payload }) => payload.user_group,

  duplicate: {
    subject: 'A request for this group is already pending. It has to be decided or cancelled first.',
  },

  async check({ db }, request) {
    await plan(db, request);
  },

  async apply(change, request) {
    const { group, account, after } = await plan(change.db, request);
    await changeMembership(change, group, account, after, { request: request.id });
    return undefined;
  },
};
