import { max } from 'date-fns';
import { endedNotice } from '#model/accounts/account-end.ts';
import { advanceRequest } from '#server/approvals/engine/advance-request.ts';
import { conflict, forbidden } from '#server/base/refusal.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import { clearSignInFailures } from '#server/changes/sign-in/sign-in-failures.ts';
import type { Change } from '#server/core/change.ts';
import { accountUnlockedMail } from '#server/mail/accounts.ts';
import { hasAccountEnded, statusAt } from '#server/store/access/account-end.ts';
import { owns } from '#server/store/access/owners.ts';
import { type AccountRow, activeAt, updateAccount } from '#server/store/accounts/accounts.ts';
import { isGroupArchived } from '#server/store/groups/groups.ts';
import { findOpenRequest } from '#server/store/requests/requests.ts';
import type { Moment } from '#server/store/tables.ts';

/** Why no one can unlock a locked account for now. */
export async function unlockObstacle(
  { db, now }: Pick<Moment, 'db' | 'now'>,
  account: Pick<AccountRow, 'username' | 'status' | 'ends_on' | 'owner_group'>,
): Promise<string | undefined> {
  if (statusAt(account, now) !== 'locked') return undefined;
  if (account.owner_group !== null && (await isGroupArchived(db, account.owner_group)))
    return `${account.username} belongs to ${account.owner_group}, which is archived. Restore the group first.`;
  return hasAccountEnded(account, now) ? endedNotice(account) : undefined;
}

/** The whole cascade. It is here, and not among the changes, because it settles a request. */
export async function unlockAccount(change: Change, account: AccountRow, reason: string): Promise<void> {
  const { db, now, author } = change;
  // They may know a key that the command made, which no lock suspends.
  if (change.key && (await owns(change, account.id, author)))
    throw forbidden(`${account.username} is an owner of ${author}, so its key cannot unlock them.`);
  const obstacle = await unlockObstacle(change, account);
  if (obstacle) throw conflict(obstacle);
  // An overdue renewal stays due, but its grace period starts again, or the lock would come straight back.
  const renewal_due_at = max([account.renewal_due_at, now]).toISOString();
  const unlocked = await updateAccount(
    db,
    account,
    { status: 'active', renewal_due_at, ...activeAt(now) },
    now,
  );
  await clearSignInFailures(db, account);
  await recordAccountEvent(change, unlocked, {
    action: 'account.unlocked',
    comment: reason ? `The account was unlocked: ${reason}` : 'The account was unlocked.',
    details: { before: account.status, after: unlocked.status, reason },
  });

  const request = await findOpenRequest(db, 'unlock', 'subject_key', account.username);
  if (request) {
    const comment = 'The account was unlocked from its administration page.';
    await advanceRequest(change, request, { action: 'approve', comment, author });
  }
  change.notify(account.email, accountUnlockedMail(account.username));
}
