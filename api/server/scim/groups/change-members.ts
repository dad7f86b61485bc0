import { groupName, roleAmong } from '#model/groups/group-names.ts';
import { type End, latestEnd } from '#model/groups/membership-end.ts';
import { cancelOutdatedRequest } from '#server/approvals/groups/cancel-outdated-request.ts';
import { tidyIfEnded } from '#server/approvals/groups/expire-memberships.ts';
import { membershipSubject } from '#server/approvals/kinds/membership.ts';
import { addMemberships } from '#server/changes/groups/add-memberships.ts';
import { refuseIneligible, refuseLastAdmin } from '#server/changes/groups/change-membership.ts';
import { endMemberships, type MembershipStep } from '#server/changes/groups/membership-cascades.ts';
import type { Change } from '#server/core/change.ts';
import { membershipChangedMail } from '#server/mail/groups.ts';
import type { Actor } from '#server/policy/actor.ts';
import { BY_FEED } from '#server/scim/call.ts';
import { invalidValue } from '#server/scim/errors.ts';
import { membershipsInForce } from '#server/store/access/groups.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import { subjectsWithOpenRequest } from '#server/store/requests/requests.ts';
import { membersOf } from '#server/store/scim/groups.ts';
import { peopleByPublicId } from '#server/store/scim/users.ts';
import type { Moment } from '#server/store/tables.ts';
import type { MemberEdits } from './member-edits.ts';

interface Parties {
  actor: Actor;
  group: StoredGroup;
}

const idsOf = (accounts: { id: number }[]): number[] => accounts.map(({ id }) => id);

/** What follows when a group's admin adds or removes someone on the form. */
async function followUp(
  change: Change,
  { actor, group }: Parties,
  steps: MembershipStep[],
  end: End,
): Promise<void> {
  const subjectOf = ({ account }: MembershipStep): string => membershipSubject(group.id, account.id);
  const waiting = await subjectsWithOpenRequest(change.db, 'membership', steps.map(subjectOf));
  for (const step of steps) {
    const { account, before, after } = step;
    if (waiting.has(subjectOf(step))) await cancelOutdatedRequest(change, group.id, account.id, after);
    const states = [
      { names: before, end: null },
      { names: after, end },
    ] as const;
    change.notify(account.email, membershipChangedMail(group.id, actor.name, ...states, change.site));
  }
}

/** Someone who is a member already keeps their role, levels and end date. */
async function admit(change: Change, parties: Parties, accounts: AccountRow[]): Promise<void> {
  const { group } = parties;
  const end = latestEnd(group, change.now);
  if (accounts.length === 0) return;
  const members = await membershipsInForce(change, SELECT.peopleIn(idsOf(accounts), group.id));
  const memberIds = new Set(members.map(({ account }) => account.id));
  const joining = accounts.filter(({ id }) => !memberIds.has(id));
  if (joining.length === 0) return;
  for (const account of joining) refuseIneligible(group, account);
  await tidyIfEnded(change, SELECT.peopleIn(idsOf(joining), group.id));
  const after = [groupName(group.id, 'user')];
  const grants = joining.map((account) => ({ groupId: group.id, account, before: [], after, end }));
  await addMemberships(change, grants, BY_FEED);
  await followUp(change, parties, grants, end);
}

/** Someone who is no member is passed over. */
async function remove(change: Change, parties: Parties, accountIds: number[]): Promise<void> {
  const { group } = parties;
  if (accountIds.length === 0) return;
  const leaving = await membershipsInForce(change, SELECT.peopleIn(accountIds, group.id));
  if (leaving.length === 0) return;
  const admins = leaving.filter(({ direct }) => roleAmong(direct) === 'admin').map(({ account }) => account);
  await refuseLastAdmin(change, group, admins);
  const selection = SELECT.peopleIn(idsOf(leaving.map(({ account }) => account)), group.id);
  await followUp(change, parties, await endMemberships(change, selection, BY_FEED.reason), null);
}

export async function usersWithIds({ db }: Moment, ids: string[]): Promise<AccountRow[]> {
  const people = await peopleByPublicId(db, ids);
  return ids.map((id) => {
    const account = people.get(id);
    if (!account) throw invalidValue('members', `No user has the id ${id}`);
    return account;
  });
}

async function replaceMembers(change: Change, parties: Parties, wanted: Set<string>): Promise<void> {
  const members = await membersOf(change, parties.group.id);
  const present = new Set(members.map(({ public_id }) => public_id));
  const missing = await usersWithIds(
    change,
    [...wanted].filter((id) => !present.has(id)),
  );
  // A feed goes on listing someone whom staff have closed, and that must not stop the rest of its list.
  await admit(
    change,
    parties,
    missing.filter(({ status }) => status !== 'closed'),
  );
  await remove(change, parties, idsOf(members.filter(({ public_id }) => !wanted.has(public_id))));
}

/** For one of the parts of `member-parts.ts`. Unless the edits replace the whole list, it reads only the people whom they name. */
export async function changeMembers(change: Change, parties: Parties, edits: MemberEdits): Promise<void> {
  if (edits.replacesAll) return replaceMembers(change, parties, edits.added);
  await admit(change, parties, await usersWithIds(change, [...edits.added]));
  const removed = await peopleByPublicId(change.db, [...edits.removed]);
  await remove(change, parties, idsOf([...removed.values()]));
}
