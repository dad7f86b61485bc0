import { serviceAccountPath } from '#model/accounts/service-accounts.ts';
import type { Day } from '#model/days.ts';
import { bulleted } from './bullets.ts';
import type { Message } from './message.ts';

/** Any mail to a service account, as its owners get it. A link to a person's own page would be of no use to them. */
export function forOwners(username: string, { kind, subject, paragraphs }: Message): Message {
  return {
    kind: kind === 'security' ? kind : 'administration',
    subject: `${username}: ${subject}`,
    paragraphs: [
      `This mail is addressed to the service account ${username}, of which you are an owner.`,
      ...paragraphs,
    ],
    link: { lead: 'Manage it here:', path: serviceAccountPath(username) },
  };
}

export function serviceAccountCreatedMail(author: string | null): Message {
  return {
    kind: 'security',
    subject: 'The service account is ready',
    paragraphs: [
      `It was created ${author ? `by ${author}` : 'on the command line'}. Its owners make its API keys, choose its groups, and renew it when that is due.`,
    ],
  };
}

export function serviceAccountLockedMail(username: string, explanation?: string): Message {
  return {
    kind: 'security',
    subject: 'The service account is locked',
    paragraphs: [
      `${username} is locked, so its API keys, tokens and passwords do not work.`,
      ...(explanation ? [explanation] : []),
      'To have it unlocked, write to us.',
    ],
  };
}

/** `renewal` is what the site calls it. `dueOn` is undefined once the renewal is due. */
export function serviceAccountRenewalMail(
  renewal: string,
  username: string,
  dueOn: Day | undefined,
  lockedOn: Day,
): Message {
  return {
    kind: 'security',
    subject: `The ${renewal} is due ${dueOn ? `on ${dueOn} (UTC)` : 'now'}`,
    paragraphs: [
      `If ${username} is still needed, one of its owners has to renew it. If it is not, please close it.`,
      `Once the renewal is due, its API keys and tokens stop working. Without a renewal, it is locked on ${lockedOn} (UTC).`,
    ],
  };
}

/** `why` says what became of the owner who made them. */
export function madeCredentialsRevokedMail(credentials: string[], why: string): Message {
  return {
    kind: 'security',
    subject: 'Credentials were revoked',
    paragraphs: [
      `These were revoked, because ${why}:\n${bulleted(credentials)}`,
      'Whatever used them has stopped working. Make new ones, and replace any others that this person may have seen.',
    ],
  };
}

export function madeCredentialsStillLiveMail(credentials: string[]): Message {
  return {
    kind: 'security',
    subject: 'What you made for service accounts still works',
    paragraphs: [
      `Your sign-in has a new credential. These were made in your name, and still work:\n${bulleted(credentials)}`,
      "If you did not make one of them, tell us at once, and revoke it on the service account's page.",
    ],
  };
}

export function removedFromHiddenGroupMail(groupId: string): Message {
  return {
    kind: 'memberships',
    subject: `The membership of ${groupId} has ended`,
    paragraphs: [`${groupId} no longer admits the service accounts of other groups.`],
  };
}
