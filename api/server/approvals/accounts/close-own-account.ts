import { conflict } from '#server/base/refusal.ts';
import { whyAdminMustStay } from '#server/changes/accounts/site-roles.ts';
import { groupsAdministeredBy } from '#server/changes/groups/administered-groups.ts';
import type { Change } from '#server/core/change.ts';
import { withoutAdminAmong } from '#server/store/access/admins.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { Moment } from '#server/store/tables.ts';
import { closeAccount } from './close-account.ts';

/** Staff may close a group's last admin. The admin may not, just as they may not leave. */
export async function obstaclesToClosing(moment: Moment, account: AccountRow): Promise<string[]> {
  const onSite = await whyAdminMustStay(moment, account);
  const groupIds = await groupsAdministeredBy(moment, account.id);
  const inGroups = (await withoutAdminAmong(moment, groupIds, account.id)).map(
    (groupId) =>
      `${account.username} is the last admin of ${groupId}. Make another member an admin first, or archive the group.`,
  );
  return onSite ? [onSite, ...inGroups] : inGroups;
}

export async function closeOwnAccount(change: Change, account: AccountRow, reason: string): Promise<void> {
  const [obstacle] = await obstaclesToClosing(change, account);
  if (obstacle) throw conflict(obstacle);
  await closeAccount(change, account, `Its owner closed it. ${reason}`.trim());
}
