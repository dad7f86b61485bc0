import { conflict } from '#server/base/refusal.ts';
import { whyAdminMustStay } from '#server/changes/accounts/site-roles.ts';
import { groupsAdministeredBy } from '#server/changes/groups/administered-groups.ts';
import type { Change } from '#server/core/change.ts';
import { activeAdminsOf } from '#server/store/access/groups.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { Moment } from '#server/store/tables.ts';
import { closeAccount } from './close-account.ts';

/** Staff may close a group's last admin. The admin may not, just as they may not leave. */
export async function obstaclesToClosing(moment: Moment, account: AccountRow): Promise<string[]> {
  const onSite = await whyAdminMustStay(moment, account);
  const obstacles = onSite ? [onSite] : [];
  for (const groupId of await groupsAdministeredBy(moment, account.id)) {
    if ((await activeAdminsOf(moment, groupId)).every(({ id }) => id === account.id))
      obstacles.push(
        `${account.username} is the last admin of ${groupId}. Make another member an admin first, or archive the group.`,
      );
  }
  return obstacles;
}

export async function closeOwnAccount(change: Change, account: AccountRow, reason: string): Promise<void> {
  const [obstacle] = await obstaclesToClosing(change, account);
  if (obstacle) throw conflict(obstacle);
  await closeAccount(change, account, `Its owner closed it. ${reason}`.trim());
}
