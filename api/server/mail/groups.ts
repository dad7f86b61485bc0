import { differenceBetween } from '#model/groups/membership-difference.ts';
import { describeEnd, type End } from '#model/groups/membership-end.ts';
import type { MembershipState } from '#model/groups/membership-split.ts';
import { describeDifference } from '#model/groups/membership-words.ts';
import type { Catalogue } from '#model/services/services.ts';
import { bulleted } from './bullets.ts';
import type { Message } from './message.ts';

export function groupWithoutAdminMail(groupId: string): Message {
  return {
    kind: 'administration',
    subject: `The group ${groupId} has no admin`,
    paragraphs: [
      `The group ${groupId} has lost its last active admin. Until it has one, its requests come to you.`,
    ],
    link: { lead: 'Name a successor here:', path: `/group-administration/${groupId}` },
  };
}

export function removedForDodMail(groupId: string): Message {
  return {
    kind: 'memberships',
    subject: `You were removed from ${groupId}`,
    paragraphs: [
      `The group ${groupId} requires DoD PKI authentication. Your account does not use it, so your membership has ended.`,
    ],
  };
}

export function membershipEndedMail(groupId: string): Message {
  return {
    kind: 'memberships',
    subject: `Your membership of ${groupId} has ended`,
    paragraphs: [
      `Your membership of ${groupId} has reached its end date, and the access that it gave has ended.`,
    ],
    link: { lead: 'If you still need it, ask again here:', path: `/request-membership/${groupId}` },
  };
}

export function lastAdminKeptMail(groupId: string, username: string, end: End): Message {
  return {
    kind: 'administration',
    subject: `The last admin of ${groupId} is past their end date`,
    paragraphs: [
      `The membership of ${username} in ${groupId} was to end on ${end}. They are its last admin, so they stay until it has another.`,
    ],
    link: {
      lead: 'Name a successor, or extend the membership, here:',
      path: `/group-administration/${groupId}`,
    },
  };
}

export function membershipEndingMail(groupId: string, end: End): Message {
  return {
    kind: 'expiry',
    subject: `Your membership of ${groupId} ends on ${end}`,
    paragraphs: [
      `Your membership of ${groupId} ends as ${end} begins (UTC). One of the group's admins has to approve an extension before then.`,
    ],
    link: { lead: 'Ask to extend it here:', path: `/change-membership/${groupId}` },
  };
}

/** For a member whose end date moved along with others'. */
export function endMovedMail(groupId: string, end: End, why: string): Message {
  return {
    kind: 'memberships',
    subject: `The end date of your membership of ${groupId} has changed`,
    paragraphs: [
      `Your membership of ${groupId} ${end ? `now ends on ${end}` : 'no longer has an end date'}. ${why}`,
    ],
    link: { lead: 'See it, or ask for more time, here:', path: `/change-membership/${groupId}` },
  };
}

/** For a member whose membership someone else has changed. */
export function membershipChangedMail(
  groupId: string,
  by: string,
  before: MembershipState,
  after: MembershipState,
  site: Catalogue,
): Message {
  const link = { lead: 'See your groups here:', path: '/groups' };
  if (after.names.length === 0) {
    return {
      kind: 'memberships',
      subject: `You were removed from ${groupId}`,
      paragraphs: [`${by} removed you from ${groupId}.`],
      link,
    };
  }
  const changes = [
    ...describeDifference(differenceBetween(before.names, after.names), site),
    ...(after.end === before.end ? [] : [describeEnd(after.end ?? '')]),
  ];
  return {
    kind: 'memberships',
    subject: `Your membership of ${groupId}`,
    paragraphs: [`${by} changed your membership of ${groupId}:\n${bulleted(changes)}`],
    link,
  };
}
