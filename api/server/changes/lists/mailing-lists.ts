import { isDeepStrictEqual } from 'node:util';
import { type ListDetails, type ListSettings, settingsOf } from '#model/lists/mailing-lists.ts';
import { conflict } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import { listRetiredMail } from '#server/mail/archiving.ts';
import { activeAdminsOf } from '#server/store/access/groups.ts';
import type { ListMember } from '#server/store/access/lists.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { saveChoice } from '#server/store/lists/list-choices.ts';
import {
  deletePlacement,
  deleteSomePlacements,
  type Placement,
  unconfirmPlacements,
} from '#server/store/lists/list-placements.ts';
import { insertList, listIds, saveListSettings, type StoredList } from '#server/store/lists/mailing-lists.ts';
import { moveToRetired } from '#server/store/lists/retired-lists.ts';
import { claimantsOfAddress } from '#server/store/site/claims.ts';

export async function createList(
  change: Change,
  id: string,
  details: ListDetails,
  request: number,
): Promise<void> {
  await insertList(change.db, id, details, change.now);
  change.audit({
    action: 'list.created',
    group: details.user_group,
    details: { list: id, after: details, request },
  });
}

export async function updateList(change: Change, list: StoredList, after: ListSettings): Promise<void> {
  const before = settingsOf(list);
  if (isDeepStrictEqual(before, after)) return;
  await saveListSettings(change.db, list.id, after);
  change.audit({ action: 'list.updated', group: list.user_group, details: { list: list.id, before, after } });
}

/** A large list's placements go first, a batch at a time. Should it then stay, reconciling brings them back. */
export async function retireList(
  change: Change,
  list: StoredList,
  reason: string,
): Promise<'more' | undefined> {
  if (await deleteSomePlacements(change.db, list.id)) return 'more';
  await moveToRetired(change, list);
  change.audit({ action: 'list.retired', group: list.user_group, details: { list: list.id, reason } });
  for (const { username, email } of await activeAdminsOf(change, list.user_group))
    if (username !== change.actor)
      change.notify(email, listRetiredMail(list.id, list.user_group, change.author));
  return undefined;
}

export const ADDRESS_OF_LIST =
  "This address is a mailing list's, whose subscribers would be sent the account's codes.";

export const ADDRESS_OF_RETIRED_LIST =
  "This address was a mailing list's, and is kept for that list's group.";

/** For an approval. To refuse the request itself would tell its sender of a hidden group's list. */
export async function refuseAddressOfList({ db }: Change, email: string): Promise<void> {
  const claimants = await claimantsOfAddress(db, email);
  if (claimants.includes('list')) throw conflict(ADDRESS_OF_LIST);
  if (claimants.includes('retired-list')) throw conflict(ADDRESS_OF_RETIRED_LIST);
}

export async function refuseIfUsedByList({ db }: Change, permissionGroup: string): Promise<void> {
  const users = await listIds(db, { permission_group: permissionGroup });
  if (users.length > 0) throw conflict(`${permissionGroup} decides who is on ${users.join(' and ')}.`);
}

export async function chooseSubscription(
  change: Change,
  list: StoredList,
  member: ListMember,
  after: { isSubscribed: boolean; isDigest: boolean },
): Promise<void> {
  const key = { list_id: list.id, account_id: member.account_id };
  await saveChoice(change.db, key, after);
  // This choice is newer than any unsubscription at the list server that has not been noticed yet.
  await unconfirmPlacements(change.db, key);
  change.audit({
    action: after.isSubscribed ? 'list.subscribed' : 'list.unsubscribed',
    subject: (await accountById(change.db, member.account_id)).username,
    group: list.user_group,
    details: {
      list: list.id,
      before: { isSubscribed: member.is_subscribed === 1, isDigest: member.is_digest === 1 },
      after,
    },
  });
}

/** For a member whom the list server no longer sends to, though Gatehouse did not take them off. */
export async function recordOptOut(
  change: Change,
  list: StoredList,
  seen: Placement,
  reason: string,
): Promise<void> {
  const placement = await deletePlacement(change.db, seen);
  // They may have chosen anew in the portal since it was read.
  if (placement?.is_confirmed !== 1) return;
  const account = await accountById(change.db, placement.account_id);
  if (account.status === 'closed') return;
  await saveChoice(change.db, { list_id: list.id, account_id: account.id }, { isSubscribed: false });
  change.audit({
    action: 'list.unsubscribed',
    subject: account.username,
    group: list.user_group,
    details: { list: list.id, reason },
  });
}
