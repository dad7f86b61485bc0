import { closeAccount } from '#server/approvals/accounts/close-account.ts';
import { refuseObstacle } from '#server/approvals/accounts/refuse-obstacle.ts';
import { unlockAccount } from '#server/approvals/accounts/unlock-account.ts';
import { conflict } from '#server/base/refusal.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import { correctName, profileOf, updateProfile } from '#server/changes/accounts/edit-account.ts';
import { lockAccount } from '#server/changes/accounts/lock-account.ts';
import type { Change } from '#server/core/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import { BY_FEED, requirePermission } from '#server/scim/call.ts';
import { hasAccountEnded, statusAt } from '#server/store/access/account-end.ts';
import { accountById, type AccountRow, updateAccount } from '#server/store/accounts/accounts.ts';
import { recordsAbout } from '#server/store/audit/audit-search.ts';
import { markDeactivatedByFeed, wasDeactivatedByFeed } from '#server/store/scim/deactivations.ts';
import type { UserRow } from '#server/store/scim/users.ts';
import { sendEnrolment } from './create-user.ts';
import { refuseTakenNames, setFeedNames } from './feed-names.ts';
import type { Person } from './person.ts';
import { readdress } from './readdress.ts';

/** These names decide whose groups the account is given, so a lesser role must not choose them. */
async function rename(
  change: Change,
  actor: Actor,
  user: UserRow,
  { userName, externalId }: Person,
): Promise<void> {
  const keepsUserName = userName === (user.user_name ?? user.username);
  if (keepsUserName && externalId === user.external_id) return;
  requirePermission(actor, 'IMPORT_RECORDS', 'change a userName or an externalId');
  const names = { user_name: keepsUserName ? user.user_name : userName, external_id: externalId };
  await refuseTakenNames(change.db, names, user);
  await setFeedNames(change, user, names);
}

async function lock(change: Change, actor: Actor, account: AccountRow): Promise<void> {
  await refuseObstacle(change, actor, account, 'lock');
  await lockAccount(change, account, BY_FEED.reason);
  await markDeactivatedByFeed(change.db, account.id);
}

/** Another's lock stays theirs. But whoever would undo it must learn of this, as the feed may not say it again. */
async function noteDisabled(change: Change, account: AccountRow): Promise<void> {
  const { db, now } = change;
  if (await wasDeactivatedByFeed(db, account.id)) return;
  const records = await recordsAbout(db, account.username, ['account.locked', 'account.disabled-in-feed']);
  if (records.at(-1)?.action === 'account.disabled-in-feed') return;
  await recordAccountEvent(change, await updateAccount(db, account, {}, now), {
    action: 'account.disabled-in-feed',
    comment:
      'A SCIM feed also says that this person is inactive. Before an unlock, check that they have not left.',
  });
}

async function unlock(change: Change, actor: Actor, account: AccountRow): Promise<void> {
  await refuseObstacle(change, actor, account, 'unlock');
  if (!(await wasDeactivatedByFeed(change.db, account.id)))
    throw conflict(
      `The account ${account.username} was locked by staff or a rule, so only staff can unlock it.`,
    );
  await unlockAccount(change, account, BY_FEED.reason);
}

/** Only what differs is done, so a call that is sent again changes nothing. */
export async function updateUser(change: Change, actor: Actor, user: UserRow, person: Person): Promise<void> {
  // Each step writes the identity that it was given, so each must start from what the last one left.
  const current = (): Promise<AccountRow> => accountById(change.db, user.id);
  const { first_name, last_name, email, isActive } = person;
  requirePermission(actor, 'EDIT_ACCOUNT', 'change a user');

  await rename(change, actor, user, person);
  await correctName(change, user, { first_name, last_name });
  await updateProfile(change, await current(), { ...profileOf(user), ...person.contact });
  if (email !== user.email) await readdress(change, actor, await current(), email);
  const status = statusAt(user, change.now);
  if (isActive === false && status === 'active') await lock(change, actor, await current());
  if (isActive === false && status === 'locked') await noteDisabled(change, await current());
  if (isActive === true && status === 'locked') await unlock(change, actor, await current());

  // A lock or a new address has voided the link in any earlier mail.
  const after = await current();
  const linkIsVoid = status === 'locked' || after.email_key !== user.email_key;
  if (linkIsVoid && after.status === 'active' && after.last_authenticated_at === null)
    sendEnrolment(change, after);
}

export async function deleteUser(change: Change, actor: Actor, user: UserRow): Promise<void> {
  requirePermission(actor, 'SUBMIT_SURROGATE_REQUEST', 'delete a user');
  await refuseObstacle(change, actor, user, 'close');
  // Otherwise deleting someone and making them again would undo a lock that staff placed, or an end.
  const mayReturn =
    !hasAccountEnded(user, change.now) &&
    (user.status === 'active' || (await wasDeactivatedByFeed(change.db, user.id)));
  await closeAccount(change, user, BY_FEED.reason);
  if (mayReturn) await markDeactivatedByFeed(change.db, user.id);
}
