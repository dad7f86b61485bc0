import { fullName } from '#model/accounts/person-fields.ts';
import { serviceAccountAt } from '#model/accounts/service-accounts.ts';
import { dayOf } from '#model/days.ts';
import { namesOfferedBy, nestedNames } from '#model/groups/group-names.ts';
import { applyDifference, type DirectNames } from '#model/groups/membership-difference.ts';
import { describeGrantedEnd, type End, isLater, withinLimit } from '#model/groups/membership-end.ts';
import { WARNING_MARK } from '#model/requests/requests.ts';
import type { Draft, KindRules } from '#server/approvals/engine/kind.ts';
import { subjectAccount } from '#server/approvals/engine/subject.ts';
import { conflict } from '#server/base/refusal.ts';
import { changeMembership, refuseIneligible } from '#server/changes/groups/change-membership.ts';
import type { Change } from '#server/core/change.ts';
import { directNamesOf } from '#server/store/access/groups.ts';
import { owns } from '#server/store/access/owners.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { groupById, type StoredGroup } from '#server/store/groups/groups.ts';
import { endOfMembership } from '#server/store/groups/membership-ends.ts';
import { readMemberships, SELECT } from '#server/store/groups/memberships.ts';

export function membershipSubject(groupId: string, accountId: number): string {
  return `${groupId}:${accountId}`;
}

/** The end that was asked for, within the group's limit. An approval never brings a member's end nearer. */
export function endOnApproval(
  { payload: { ends_on } }: Draft<'membership'>,
  group: StoredGroup,
  present: { ends_on: End } | null,
  now: Date,
): End {
  const asked = ends_on || null;
  const keepsPresent = present !== null && (ends_on === undefined || !isLater(asked, present.ends_on));
  return withinLimit(keepsPresent ? present.ends_on : asked, group, now);
}

/** Works from the membership as it is now, and only ever adds: a stale request cannot take anything away. */
async function plan(
  { db, now, site }: Change,
  request: Draft<'membership'>,
): Promise<{ group: StoredGroup; account: AccountRow; after: DirectNames; end: End }> {
  const account = await subjectAccount(db, request);
  const group = await groupById(db, request.payload.user_group);
  refuseIneligible(group, account, request.payload.join);

  const gone = request.payload.join.find((name) => !namesOfferedBy(group, site).includes(name));
  if (gone) throw conflict(`The permission group ${gone} no longer exists.`);

  // The sweep is about to cancel the request. Approved first, it would bring the membership back.
  if (
    (await readMemberships(db, SELECT.endedAmong(SELECT.personIn(account.id, group.id), dayOf(now)))).length >
    0
  )
    throw conflict(`The membership of ${account.username} in ${group.id} has reached its end date.`);

  const current = await directNamesOf({ db, now, site }, account.id, group.id);
  const join = request.payload.join.filter((name) => !nestedNames(current, site).includes(name));
  const after = applyDifference(current, { join, leave: [] }, site);
  if (after.length === 0) throw conflict(`${account.username} is no longer a member of ${group.id}.`);

  const { ends_on } = request.payload;
  if (ends_on && ends_on <= dayOf(now))
    throw conflict(`The end date that was asked for, ${ends_on}, has passed.`);
  const present = current.length > 0 ? { ends_on: await endOfMembership(db, account.id, group.id) } : null;
  return { group, account, after, end: endOnApproval(request, group, present, now) };
}

export const membership: KindRules<'membership'> = {
  describe: (request) => `${fullName(request)}'s membership of ${request.payload.user_group}`,

  searchWords: ({ payload }) => payload.user_group,

  duplicate: {
    subject: 'A request for this group is already pending. It has to be decided or cancelled first.',
  },

  mayFileForAnother: (moment, filerId, { username }) => owns(moment, filerId, username),

  warnings: (_change, { email, username }) =>
    serviceAccountAt(email)
      ? [
          `${WARNING_MARK} ${username} is a service account. Its owners, present and future, can use whatever it is given.`,
        ]
      : [],

  async check(change, request) {
    await plan(change, request);
  },

  async apply(change, request) {
    const { group, account, after, end } = await plan(change, request);
    await changeMembership(change, group, account, after, { request: request.id }, end);
    return undefined;
  },

  async describeOutcome({ db }, request) {
    const { id } = await subjectAccount(db, request);
    const { user_group, ends_on } = request.payload;
    const end = await endOfMembership(db, id, user_group);
    return end === null ? [] : [`The membership ends on ${describeGrantedEnd(end, ends_on)}.`];
  },
};
