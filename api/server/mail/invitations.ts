import { dayOf } from '#model/days.ts';
import type { GroupRole } from '#model/groups/group-names.ts';
import { secretLink } from '#model/sign-in/codes.ts';
import type { Message } from './message.ts';

interface Offer {
  brand: string;
  inviterName: string;
  groupName: string;
  role: GroupRole;
  expires: Date;
}

export function invitationMail(
  { brand, inviterName, groupName, role, expires }: Offer,
  secret: string,
): Message {
  return {
    kind: 'security',
    subject: `${inviterName} has invited you to ${groupName}`,
    paragraphs: [
      `${inviterName} has invited you to the group ${groupName} on ${brand}, with the role ${role}.`,
      'If you have no account there, the link opens a request for one. Once staff approve it, you join the group.',
      `The link is for you alone, works once, and expires on ${dayOf(expires)} (UTC). If you do not want to join, do nothing.`,
    ],
    link: { lead: 'Open the invitation here:', path: secretLink('/request-account', secret) },
  };
}

export function inviteeJoinedMail(email: string, groupId: string): Message {
  return {
    kind: 'memberships',
    subject: `${email} has joined ${groupId}`,
    paragraphs: [`${email}, whom you invited, is now a member of ${groupId}.`],
    link: { lead: 'See the group here:', path: `/group-administration/${groupId}` },
  };
}

/** For the invited person and their inviter alike. */
export function inviteeNotJoinedMail(email: string, groupId: string, why: string): Message {
  return {
    kind: 'memberships',
    subject: `The invitation to ${groupId} brought no membership`,
    paragraphs: [`${email} has an account now, and was invited to ${groupId}, but has not joined it.`, why],
  };
}

/** For an applicant, who has no account yet. */
export function invitationWithdrawnMail(groupId: string): Message {
  return {
    kind: 'own-requests',
    subject: `Your invitation to ${groupId} was withdrawn`,
    paragraphs: [
      `Your invitation to ${groupId} was withdrawn. Staff still decide your account request, but an approval will not make you a member.`,
    ],
  };
}
