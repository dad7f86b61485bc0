import type { AccountStatus } from '#model/accounts/account.ts';
import type { End } from '#model/groups/membership-end.ts';
import type { ItemDecision } from '#model/reviews/items.ts';
import { cancelOutdatedRequest } from '#server/approvals/groups/cancel-outdated-request.ts';
import { wantedEnd } from '#server/approvals/groups/wanted-end.ts';
import { conflict, forbidden, invalidInput, Refusal } from '#server/base/refusal.ts';
import { hashSecret } from '#server/base/secrets.ts';
import { changeMembership } from '#server/changes/groups/change-membership.ts';
import type { Change } from '#server/core/change.ts';
import { endMovedMail } from '#server/mail/groups.ts';
import type { Actor } from '#server/policy/actor.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { directNamesOf } from '#server/store/access/groups.ts';
import { accountById, type AccountRow } from '#server/store/accounts/accounts.ts';
import { groupById } from '#server/store/groups/groups.ts';
import { type Holding, presentHoldings, snapshotOf } from '#server/store/reviews/holdings.ts';
import { findItem, type ItemRow, updateItem } from '#server/store/reviews/items.ts';
import { type ReviewRow, updateReview } from '#server/store/reviews/reviews.ts';
import { removeAccess } from './remove-access.ts';
import { maySee, refuseKeyTakingRoles, whyNotReviewer } from './reviewers.ts';
import { commentColumns } from './seal.ts';
import { stateOf } from './stages.ts';

/** Names what a reviewer saw. The account's status is part of it, because a lock is a reason to remove. */
export function versionOf(holding: Holding, status: AccountStatus): string {
  return hashSecret(snapshotOf(holding) + status).slice(0, 16);
}

export function refuseUnlessOpen(review: ReviewRow, now: Date): void {
  const state = stateOf(review, now);
  if (state === 'starting')
    throw conflict('This review is still gathering its items. Please try again shortly.');
  if (state !== 'open') throw conflict(`This review is ${state}, and can no longer be changed.`);
}

/** What is held now, provided that it is what the reviewer saw. With no `version`, that is the item's snapshot. */
async function holdingSeen(
  change: Change,
  item: ItemRow,
  account: AccountRow,
  version: string,
): Promise<Holding> {
  const holding = (await presentHoldings(change, [item]))(item);
  if (!holding)
    throw conflict(`${account.username} no longer has this access, so there is nothing to decide.`);
  if (
    version
      ? version === versionOf(holding, statusAt(account, change.now))
      : snapshotOf(holding) === item.snapshot
  )
    return holding;
  throw conflict(
    version
      ? `The access of ${account.username} has changed since you saw it. Please look at it again.`
      : `The access of ${account.username} has changed during the review. Read the item again, and send its version with the decision.`,
  );
}

async function setEnd(
  change: Change,
  actor: Actor,
  item: ItemRow,
  account: AccountRow,
  day: string,
): Promise<End> {
  const group = await groupById(change.db, item.group_id);
  const end = wantedEnd(group, day, change.now);
  const direct = await directNamesOf(change, account.id, group.id);
  await changeMembership(
    change,
    group,
    account,
    direct,
    { reason: `It was set in access review ${item.review_id}.` },
    end,
  );
  await cancelOutdatedRequest(change, group.id, account.id, direct);
  change.notify(account.email, endMovedMail(group.id, end, `${actor.name} set it in an access review.`));
  return end;
}

/** A decision to keep can be replaced while the review is open. A removal is made at once, and stands. */
export async function decideItem(
  change: Change,
  actor: Actor,
  review: ReviewRow,
  asked: ItemDecision,
): Promise<void> {
  const { db, now } = change;
  const { decision, ends_on } = asked;
  refuseUnlessOpen(review, now);
  const item = await findItem(db, review.id, asked.id);
  if (!item || !maySee(actor, item)) throw new Refusal(404, 'This review has no such item.');
  const refusal = await whyNotReviewer(change, actor, item);
  if (refusal) throw forbidden(refusal);
  if (item.kind === 'role' && decision === 'remove') refuseKeyTakingRoles(actor);
  if (ends_on && (decision !== 'keep' || item.kind !== 'membership'))
    throw invalidInput({ ends_on: 'Only a membership that is kept can be given an end date.' });
  const account = await accountById(db, item.account_id);
  if (item.decision === 'remove')
    throw conflict(`This access of ${account.username} has already been removed.`);
  const holding = await holdingSeen(change, item, account, asked.version);

  change.audit({
    action: 'review.decided',
    subject: account.username,
    group: item.group_id || null,
    details: { review: review.id, item: item.id, decision, held: holding.names },
  });
  if (decision === 'remove') await removeAccess(change, item, actor.name);
  const movesEnd = ends_on !== '' && ends_on !== holding.ends_on;
  const end = movesEnd ? await setEnd(change, actor, item, account, ends_on) : holding.ends_on;
  await updateItem(db, item.id, {
    decision,
    decided_by: actor.id,
    decided_at: now.toISOString(),
    snapshot: snapshotOf({ ...holding, ends_on: end }),
    end_set: ends_on || (decision === 'keep' && item.end_set === end ? end : null),
    removed_at: decision === 'remove' ? now.toISOString() : null,
    ...commentColumns(asked.comment),
  });
  if (item.decision === null) await updateReview(db, review.id, { decided_count: review.decided_count + 1 });
}
