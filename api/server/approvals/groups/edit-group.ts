import { latestEnd } from '#model/groups/membership-end.ts';
import { notFound } from '#server/base/refusal.ts';
import { updateGroup } from '#server/changes/groups/change-group.ts';
import { refuseIfUsedByList } from '#server/changes/lists/mailing-lists.ts';
import type { Change } from '#server/core/change.ts';
import { deletePermissionGroupRow, type StoredGroup } from '#server/store/groups/groups.ts';
import { startFollowUp } from './follow-ups/follow-ups.ts';

/** A new or shorter limit counts from today for those who are members already. Lifting one lengthens nothing. */
export async function editGroup(change: Change, before: StoredGroup, after: StoredGroup): Promise<void> {
  await updateGroup(change, before, after);
  const [days, latest] = [after.max_membership_days, latestEnd(after, change.now)];
  if (days && latest && days !== before.max_membership_days)
    await startFollowUp(change, after.id, 'ends-limited', { days, latest });
  if (after.memberConstraint !== 'DoD') return;
  if (before.memberConstraint !== 'DoD') await startFollowUp(change, after.id, 'members-need-dod', {});
  await startFollowUp(change, after.id, 'requests-need-dod', {});
}

export async function deletePermissionGroup(
  change: Change,
  group: StoredGroup,
  typed: string,
): Promise<void> {
  const name = group.groups.find((each) => each.toLowerCase() === typed.toLowerCase());
  if (!name) throw notFound();
  await refuseIfUsedByList(change, name);
  await deletePermissionGroupRow(change.db, name);
  change.audit({ action: 'permission-group.deleted', group: group.id, details: { name } });
  await startFollowUp(change, group.id, 'name-deleted', { name });
}
