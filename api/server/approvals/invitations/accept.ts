import { fullName } from '#model/accounts/person-fields.ts';
import type { InvitationOffer } from '#model/groups/invitations.ts';
import { OPEN_STATUSES } from '#model/requests/requests.ts';
import { confirmAddress } from '#server/approvals/accounts/applicant-steps.ts';
import { conflict, forbidden } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { accountById, findAccountByEmail } from '#server/store/accounts/accounts.ts';
import { groupById } from '#server/store/groups/groups.ts';
import {
  advanceInvitation,
  findInvitationBySecret,
  invitationsTo,
  type StoredInvitation,
} from '#server/store/groups/invitations.ts';
import { findCurrentRequest, type StoredRequest } from '#server/store/requests/requests.ts';
import type { Db, Moment } from '#server/store/tables.ts';
import { auditAcceptance } from './audit-invitation.ts';
import { joinByInvitation } from './join.ts';

export async function usableInvitation(moment: Moment, secret: string): Promise<StoredInvitation> {
  const invitation = await findInvitationBySecret(moment, secret);
  if (!invitation) {
    throw forbidden('This invitation has been used or withdrawn, or its link is incomplete.', {
      guard: 'code',
      reason: 'unknown invitation',
    });
  }
  if (invitation.state === 'expired')
    throw forbidden('This invitation has expired. Ask whoever sent it for a new one.');
  if (invitation.state !== 'invited')
    throw forbidden(
      "Whoever sent this invitation can no longer add people. Ask one of the group's admins for a new one.",
    );
  return invitation;
}

async function openApplicationOf(
  db: Db,
  { email_key }: StoredInvitation,
): Promise<StoredRequest | undefined> {
  const request = await findCurrentRequest(db, 'new', email_key);
  return request && OPEN_STATUSES.includes(request.status) ? request : undefined;
}

/** The link proves the address, so its holder may be told what the address has. */
export async function offerOf({ db }: Moment, invitation: StoredInvitation): Promise<InvitationOffer> {
  const group = await groupById(db, invitation.group_id);
  const account = await findAccountByEmail(db, invitation.email);
  const existing = account ?? (await openApplicationOf(db, invitation));
  return {
    email: invitation.email,
    inviter_name: fullName(await accountById(db, invitation.inviter_id)),
    group_name: group.name,
    role: invitation.role,
    needs_certificate: group.memberConstraint === 'DoD',
    existing: existing ? { kind: account ? 'account' : 'application', username: existing.username } : null,
  };
}

/** Takes every invitation that stands for the address, so that none expires while staff decide. */
export async function attachInvitations(change: Change, request: StoredRequest): Promise<void> {
  await confirmAddress(change, request);
  for (const invitation of await invitationsTo(change, request.email)) {
    if (invitation.state !== 'invited') continue;
    await advanceInvitation(change.db, invitation.id, { status: 'applied', request_id: request.id });
    auditAcceptance(change, invitation, request.username);
  }
}

/** For an address that has an account or an open application. */
export async function acceptInvitation(change: Change, invitation: StoredInvitation): Promise<void> {
  const account = await findAccountByEmail(change.db, invitation.email);
  if (!account) {
    const request = await openApplicationOf(change.db, invitation);
    if (!request)
      throw conflict(
        'This address has no account and no open account request. Open the link again to apply.',
      );
    return attachInvitations(change, request);
  }
  if (statusAt(account, change.now) !== 'active')
    throw conflict(`The account ${account.username} is locked. Open the link again once it is unlocked.`);
  auditAcceptance(change, invitation, account.username);
  await joinByInvitation(change, invitation, account);
}
