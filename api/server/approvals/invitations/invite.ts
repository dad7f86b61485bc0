import { emailKey, isEmail } from '#model/accounts/person-fields.ts';
import { daysAfter } from '#model/days.ts';
import { type GroupRole, groupName } from '#model/groups/group-names.ts';
import { submitMembership } from '#server/approvals/groups/submit-membership.ts';
import { conflict, invalidInput, Refusal } from '#server/base/refusal.ts';
import { hashSecret } from '#server/base/secrets.ts';
import type { Change } from '#server/core/change.ts';
import { overLimitUntil } from '#server/core/rate-limit.ts';
import { invitationWithdrawnMail } from '#server/mail/invitations.ts';
import type { Actor } from '#server/policy/actor.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { directNamesOf } from '#server/store/access/groups.ts';
import { type AccountRow, findAccountByEmail } from '#server/store/accounts/accounts.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import {
  advanceInvitation,
  couldBringMembership,
  invitationsTo,
  replaceInvitation,
  type StoredInvitation,
} from '#server/store/groups/invitations.ts';
import { auditInvitation } from './audit-invitation.ts';

const MINUTES_IN_A_DAY = 24 * 60;
const DAILY_PER_INVITER = 200;
const DAILY_PER_ADDRESS = 3;

interface Inviting {
  actor: Actor;
  group: StoredGroup;
  role: GroupRole;
}

/** Each one mails an address of the caller's choosing. An address is counted in this group alone, which tells nothing of others. */
async function limitInvitations(change: Change, { actor, group }: Inviting, email: string): Promise<void> {
  const limits = [
    { name: `invitations:${actor.id}`, most: DAILY_PER_INVITER, what: 'One person can send' },
    {
      name: `invitations-to:${group.id}:${hashSecret(emailKey(email))}`,
      most: DAILY_PER_ADDRESS,
      what: 'A group can send one address',
    },
  ];
  for (const { name, most, what } of limits) {
    if (await overLimitUntil(change, name, most, MINUTES_IN_A_DAY))
      throw new Refusal(429, `${what} at most ${most} invitations in a day. Please try again tomorrow.`, {
        stoppedBy: { guard: 'throttle', reason: 'limit on invitations' },
      });
  }
}

async function addAtOnce(
  change: Change,
  { actor, group, role }: Inviting,
  account: AccountRow,
): Promise<void> {
  const join = [groupName(group.id, role)];
  await submitMembership(
    change,
    { actor, group, account },
    { user_group: group.id, join, leave: [], reason: `Invited by ${actor.username}.` },
  );
}

/**
 * The inviter learns of an active account, as their search would tell them too. A locked account, an open application
 * and any other claim on the address are all invited like a stranger, so nothing shows that they exist.
 */
export async function invite(
  change: Change,
  inviting: Inviting,
  email: string,
): Promise<'invited' | 'added'> {
  const { db, now, settings } = change;
  const { actor, group, role } = inviting;
  if (!isEmail(email)) throw invalidInput({ addresses: 'This is not an email address.' });
  const account = await findAccountByEmail(db, email);
  if (account && (await directNamesOf(change, account.id, group.id)).length > 0)
    throw conflict(`${account.username} is already a member, and was left as they are.`);
  const row = {
    group_id: group.id,
    email,
    email_key: emailKey(email),
    role,
    inviter_id: actor.id,
    created_at: now.toISOString(),
    expires_at: daysAfter(now, settings.INVITATION_DAYS).toISOString(),
  };
  if (account && statusAt(account, now) === 'active') {
    await addAtOnce(change, inviting, account);
    await replaceInvitation(db, { ...row, status: 'joined' });
    return 'added';
  }

  const earlier = (await invitationsTo(change, email)).find(({ group_id }) => group_id === group.id);
  if (earlier?.state === 'invited' || earlier?.state === 'applied')
    throw conflict(
      `${earlier.inviter} has already invited this address. To send it anew, withdraw that invitation first.`,
    );
  await limitInvitations(change, inviting, email);
  const invitation = await replaceInvitation(db, { ...row, status: 'invited' });
  auditInvitation(change, 'invitation.sent', invitation);
  change.enqueue('mail-invitation', { invitationId: invitation.id });
  return 'invited';
}

export async function withdrawInvitation(change: Change, invitation: StoredInvitation): Promise<void> {
  if (!couldBringMembership(invitation))
    throw conflict(
      invitation.status === 'joined'
        ? `${invitation.email} has already joined. Remove them from the group instead.`
        : 'This invitation has already ended.',
    );
  await advanceInvitation(change.db, invitation.id, { status: 'withdrawn' });
  auditInvitation(change, 'invitation.withdrawn', invitation);
  // Someone who never answered is not mailed again.
  if (invitation.state === 'applied')
    change.notify(invitation.email, invitationWithdrawnMail(invitation.group_id));
}
