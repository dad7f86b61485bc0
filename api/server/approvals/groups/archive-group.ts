import { namesInSlot } from '#model/groups/group-names.ts';
import type { Service } from '#model/services/services.ts';
import { unlockAccount } from '#server/approvals/accounts/unlock-account.ts';
import { deactivateAccount } from '#server/changes/accounts/lock-account.ts';
import { flagIfWithoutAdmin } from '#server/changes/groups/membership-cascades.ts';
import type { Change } from '#server/core/change.ts';
import { hasAccountEnded, statusAt } from '#server/store/access/account-end.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { serviceAccountsOfGroups } from '#server/store/accounts/service-accounts.ts';
import {
  deleteArchiveLock,
  deleteGroupService,
  insertArchiveLock,
  lockedByArchive,
  setArchived,
} from '#server/store/groups/archiving.ts';
import { deleteFollowUps } from '#server/store/groups/follow-ups.ts';
import { voidInvitationsTo } from '#server/store/groups/invitations.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import type { Moment } from '#server/store/tables.ts';
import { tidyIfEnded } from './expire-memberships.ts';
import { startFollowUp } from './follow-ups/follow-ups.ts';

export async function activeServiceAccountsOf({ db, now }: Moment, groupId: string): Promise<AccountRow[]> {
  return (await serviceAccountsOfGroups(db, [groupId])).filter(
    (account) => statusAt(account, now) === 'active',
  );
}

/** The memberships stay as they are stored, and `store/access/` counts none of them. */
export async function archiveGroup(change: Change, groupId: string, reason: string): Promise<void> {
  const { db } = change;
  await setArchived(change, groupId, true);
  change.audit({ action: 'group.archived', group: groupId, details: { reason } });
  // They can hold access in other groups, and no one is left to answer for them.
  for (const account of await activeServiceAccountsOf(change, groupId)) {
    await deactivateAccount(change, account, 'locked', `Its group ${groupId} was archived.`);
    await insertArchiveLock(db, account.id);
  }
  await voidInvitationsTo(db, groupId);
  await deleteFollowUps(db, { group_id: groupId, kind: 'restored' });
  await startFollowUp(change, groupId, 'archived', {});
}

/** The group's follow-ups must have ended, or it would bring back tokens that they had yet to revoke. */
export async function restoreGroup(change: Change, groupId: string, reason: string): Promise<void> {
  const { db } = change;
  // While it is still archived, so that an admin who is past their date does not come back as its last one.
  await tidyIfEnded(change, SELECT.adminsIn(groupId));
  await setArchived(change, groupId, false);
  change.audit({ action: 'group.restored', group: groupId, details: { reason } });
  for (const account of await lockedByArchive(db, groupId)) {
    await deleteArchiveLock(db, account.id);
    if (hasAccountEnded(account, change.now)) continue;
    await unlockAccount(change, account, `Its group ${groupId} was restored.`);
  }
  await flagIfWithoutAdmin(change, [groupId]);
  await startFollowUp(change, groupId, 'restored', {});
}

export async function removeGroupService(change: Change, groupId: string, service: Service): Promise<void> {
  await deleteGroupService(change.db, groupId, service);
  change.audit({ action: 'group.service-removed', group: groupId, details: { service } });
  // The group's own job repairs the subscribers of only those services that it still offers.
  if (change.settings.LDAP_URL) change.enqueue('ldap-group', { group: service });
  const levels = namesInSlot(groupId, service, change.site);
  if (levels.length > 0) await startFollowUp(change, groupId, 'levels-withdrawn', { service, levels });
  await startFollowUp(change, groupId, 'service-removed', { service });
}
