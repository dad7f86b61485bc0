import { fullName } from '#model/accounts/person-fields.ts';
import { groupName } from '#model/groups/group-names.ts';
import { cancelOutdatedRequest } from '#server/approvals/groups/cancel-outdated-request.ts';
import { tidyIfEnded } from '#server/approvals/groups/expire-memberships.ts';
import { changeMembership, whyIneligible } from '#server/changes/groups/change-membership.ts';
import type { Change } from '#server/core/change.ts';
import { membershipChangedMail } from '#server/mail/groups.ts';
import { inviteeJoinedMail, inviteeNotJoinedMail } from '#server/mail/invitations.ts';
import { directNamesOf } from '#server/store/access/groups.ts';
import { accountById, type AccountRow } from '#server/store/accounts/accounts.ts';
import { groupById } from '#server/store/groups/groups.ts';
import { advanceInvitation, invitationsTo, type StoredInvitation } from '#server/store/groups/invitations.ts';
import { endOfMembership } from '#server/store/groups/membership-ends.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import type { StoredRequest } from '#server/store/requests/requests.ts';
import type { Moment } from '#server/store/tables.ts';
import { detailsOf } from './audit-invitation.ts';

const INVITER_UNFIT = 'Whoever sent the invitation can no longer add people to the group.';

/** Someone who is a member already keeps what they hold. */
export async function joinByInvitation(
  change: Change,
  invitation: StoredInvitation,
  account: AccountRow,
): Promise<void> {
  const { db, site } = change;
  const group = await groupById(db, invitation.group_id);
  await advanceInvitation(db, invitation.id, { status: 'joined' });
  await tidyIfEnded(change, SELECT.personIn(account.id, group.id));
  if ((await directNamesOf(change, account.id, group.id)).length > 0) return;

  const names = [groupName(group.id, invitation.role)];
  await changeMembership(
    change,
    group,
    account,
    names,
    { reason: `Invited by ${invitation.inviter}.` },
    null,
  );
  await cancelOutdatedRequest(change, group.id, account.id, names);
  const inviter = await accountById(db, invitation.inviter_id);
  const after = { names, end: await endOfMembership(db, account.id, group.id) };
  change.notify(
    account.email,
    membershipChangedMail(group.id, fullName(inviter), { names: [], end: null }, after, site),
  );
  change.notify(inviter.email, inviteeJoinedMail(invitation.email, group.id));
}

/**
 * Those that were used for this application and, while it waits, any others that still stand. Anyone can apply with
 * another's address, so the others count only once the address is confirmed.
 */
export async function invitationsBehind(moment: Moment, request: StoredRequest): Promise<StoredInvitation[]> {
  return (await invitationsTo(moment, request.email)).filter(
    ({ request_id, state }) =>
      request_id === request.id || (state === 'invited' && request.email_confirmed_at !== null),
  );
}

/** An invitation that no longer holds costs the membership, and never the account. */
export async function followInvitations(
  change: Change,
  request: StoredRequest,
  account: AccountRow,
): Promise<void> {
  const { db } = change;
  for (const invitation of await invitationsBehind(change, request)) {
    if (invitation.status !== 'invited' && invitation.status !== 'applied') continue;
    const { id, email, group_id } = invitation;
    const isVoid = invitation.state === 'void';
    const why = isVoid ? INVITER_UNFIT : whyIneligible(await groupById(db, group_id), account);
    await advanceInvitation(db, id, { request_id: request.id });
    if (!why) {
      await joinByInvitation(change, invitation, account);
      continue;
    }
    await advanceInvitation(db, id, { status: isVoid ? 'void' : 'ineligible' });
    change.audit({
      action: 'invitation.failed',
      subject: account.username,
      group: group_id,
      details: { ...detailsOf(invitation), why },
    });
    const message = inviteeNotJoinedMail(email, group_id, why);
    change.notify(account.email, message);
    if (!isVoid) change.notify((await accountById(db, invitation.inviter_id)).email, message);
  }
}
