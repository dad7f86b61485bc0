import { cancelOutdatedRequest } from '#server/approvals/groups/cancel-outdated-request.ts';
import { lockAccount } from '#server/changes/accounts/lock-account.ts';
import { setSiteRole } from '#server/changes/accounts/site-roles.ts';
import { changeMembership } from '#server/changes/groups/change-membership.ts';
import type { Change } from '#server/core/change.ts';
import { removedInReviewMail } from '#server/mail/reviews.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { groupById } from '#server/store/groups/groups.ts';
import type { ItemRow } from '#server/store/reviews/items.ts';

/**
 * Takes the access away by the ordinary operation, which refuses a last admin before it writes anything.
 * Without a reviewer's name, it goes by silence.
 */
export async function removeAccess(change: Change, item: ItemRow, reviewer?: string): Promise<void> {
  const account = await accountById(change.db, item.account_id);
  const reason = `${reviewer ? 'It was removed' : 'No one confirmed it'} in access review ${item.review_id}.`;
  if (item.site_role) return setSiteRole(change, account, item.site_role, false);
  // A lock stops all its keys and tokens and, unlike a close, can be undone.
  if (item.kind === 'service-account') return lockAccount(change, account, reason, reason);

  await changeMembership(change, await groupById(change.db, item.group_id), account, [], { reason });
  await cancelOutdatedRequest(change, item.group_id, account.id, []);
  change.notify(account.email, removedInReviewMail(item.group_id, reviewer));
}
