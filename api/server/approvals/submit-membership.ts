import { differenceBetween, gainsOver, type Holding, isEmpty } from '#model/membership-difference.ts';
import { describeDifference } from '#model/membership-words.ts';
import { type MembershipChange, type MembershipOutcome, REASON_REQUIRED } from '#model/memberships.ts';
import { conflict, invalidInput } from '#server/base/refusal.ts';
import { changeMembership } from '#server/changes/change-membership.ts';
import type { Change } from '#server/changes/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import { grantedAtOnce } from '#server/policy/groups.ts';
import type { AccountRow } from '#server/store/accounts.ts';
import type { StoredGroup } from '#server/store/groups.ts';
import { holdingOf } from '#server/store/memberships.ts';
import { findOpenRequest, openRequestsWithoutCertificate } from '#server/store/requests.ts';
import { advanceRequest } from './advance-request.ts';
import { fileRequest } from './file-request.ts';
import { membershipSubject } from './kinds/membership.ts';
import { tellSubject } from './notices.ts';
import { about } from './subject.ts';
import { wantedHolding } from './wanted-holding.ts';

interface Parties {
  actor: Actor;
  group: StoredGroup;
  account: AccountRow;
}

/** Left open, an old request could let someone back in after they left or were removed. */
async function cancelOvertakenRequest(
  change: Change,
  { group, account }: Parties,
  holding: Holding,
): Promise<void> {
  const open = await findOpenRequest(
    change.db,
    'membership',
    'subject_key',
    membershipSubject(group.id, account.id),
  );
  if (!open || (holding.length > 0 && gainsOver(holding, open.payload.join).length > 0)) return;
  const comment =
    holding.length === 0 ? 'The membership has ended.' : 'What it asks for has been granted directly.';
  await advanceRequest(change, open, { action: 'cancel', comment, author: change.author });
}

function tellMember(
  change: Change,
  { actor, group, account }: Parties,
  before: Holding,
  after: Holding,
): void {
  const changes = describeDifference(differenceBetween(before, after)).map((text) => `- ${text}`);
  const news =
    after.length === 0
      ? `removed you from ${group.id}.`
      : `changed your membership of ${group.id}:\n${changes.join('\n')}`;
  change.enqueue('mail-notice', {
    to: account.email,
    subject: after.length === 0 ? `You were removed from ${group.id}` : `Your membership of ${group.id}`,
    paragraphs: [`${actor.name} ${news}`],
    link: { lead: 'See your groups here:', path: '/groups' },
  });
}

/** Applies what needs no approval, and files a request for the rest. Both happen, or neither. */
export async function submitMembership(
  change: Change,
  parties: Parties,
  asked: MembershipChange,
): Promise<MembershipOutcome> {
  const { actor, group, account } = parties;
  const { reason } = asked;
  const current = await holdingOf(change.db, account.id, group.id);
  const wanted = wantedHolding(group, current, asked);
  if (isEmpty(differenceBetween(current, wanted))) {
    const state = current.length === 0 ? 'is not a member of' : 'already has this membership of';
    throw conflict(`Nothing was changed: ${account.username} ${state} ${group.id}.`);
  }
  if (current.length === 0 && reason === '') throw invalidInput({ reason: REASON_REQUIRED });

  const granted = grantedAtOnce(actor, group, current, wanted);
  const applied = !isEmpty(differenceBetween(current, granted));
  if (applied) {
    await changeMembership(change, group, account, granted, { reason });
    await cancelOvertakenRequest(change, parties, granted);
    if (actor.id !== account.id) tellMember(change, parties, current, granted);
  }

  const waiting = differenceBetween(granted, wanted);
  const queued = !isEmpty(waiting);
  if (queued) {
    await fileRequest(change, {
      ...about(account),
      kind: 'membership',
      group_id: group.id,
      subject_key: membershipSubject(group.id, account.id),
      claim_key: null,
      reason,
      payload: { user_group: group.id, ...waiting },
    });
  }
  return { applied, queued };
}

/** For a DoD group: requests that could never be approved do not stay in its queue. */
export async function denyIneligibleRequests(change: Change, groupId: string): Promise<void> {
  for (const request of await openRequestsWithoutCertificate(change.db, groupId)) {
    const comment = 'The group now requires DoD PKI authentication.';
    tellSubject(
      change,
      await advanceRequest(change, request, { action: 'deny', comment, author: change.author }),
      comment,
    );
  }
}
