import type { Outcome } from '#model/reviews/items.ts';
import { BATCH_SIZE, LOSSES_PER_CHANGE } from '#server/base/batches.ts';
import { Refusal } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import { reviewClosedMail } from '#server/mail/reviews.ts';
import { activeHoldersOf } from '#server/store/accounts/roles.ts';
import { presentHoldings, snapshotOf } from '#server/store/reviews/holdings.ts';
import { type ItemRow, itemsAfter, setOutcome, updateItem } from '#server/store/reviews/items.ts';
import { enterStage, type ReviewRow, updateReview } from '#server/store/reviews/reviews.ts';
import { isWithinItem, outcomeOf } from './outcome.ts';
import { removeAccess } from './remove-access.ts';
import { findReviewable } from './reviewers.ts';
import { digestOfReview, digestWith } from './seal.ts';
import { isSparedAdmin } from './spared-admin.ts';

// Closing goes through the items twice. All are judged before any is removed, because a removal can take away
// the admin who could have reviewed a later item. Each batch commits together with the place that it has reached.

export type OutcomeCounts = Partial<Record<Outcome, number>>;

export function outcomesOf(review: ReviewRow): OutcomeCounts {
  return JSON.parse(review.outcomes) as OutcomeCounts;
}

export async function beginClosing(
  change: Change,
  { id, name }: Pick<ReviewRow, 'id' | 'name'>,
  early?: { closerId: number; skipsSilence: boolean },
): Promise<void> {
  const skips_silence = early?.skipsSilence ?? false;
  await enterStage(change.db, id, 'judging', {
    closed_by: early?.closerId ?? null,
    skips_silence: skips_silence ? 1 : 0,
  });
  change.audit({ action: 'review.closing', details: { review: id, name, skips_silence } });
}

export async function judgeItems(change: Change, review: ReviewRow): Promise<void> {
  const { db } = change;
  const items = await itemsAfter(db, review.id, review.after_id, BATCH_SIZE);
  const last = items.at(-1);
  if (!last) return enterStage(db, review.id, 'settling');
  const holdingOf = await presentHoldings(change, items);
  const isReviewable = await findReviewable(change, items);
  const outcomes = items.map((item) =>
    outcomeOf(review, item, { present: holdingOf(item), isReviewable: isReviewable(item) }, change.site),
  );
  for (const outcome of new Set(outcomes)) {
    const ids = items.filter((_, index) => outcomes[index] === outcome).map(({ id }) => id);
    await setOutcome(db, ids, outcome);
  }
  await updateReview(db, review.id, { after_id: last.id });
}

/** It looks again, as the access may have changed since the item was judged. */
async function removeBySilence(change: Change, item: ItemRow): Promise<Partial<ItemRow>> {
  const present = (await presentHoldings(change, [item]))(item);
  if (!present) return { outcome: 'ended' };
  if (!isWithinItem(item, present, change.site)) return { outcome: 'changed' };
  if (await isSparedAdmin(change, item)) return { outcome: 'last-admin' };
  try {
    await removeAccess(change, item);
    return {
      outcome: 'removed-by-silence',
      removed_at: change.now.toISOString(),
      snapshot: snapshotOf(present),
    };
  } catch (error) {
    if (error instanceof Refusal && error.code === 409) return { outcome: 'last-admin' };
    throw error;
  }
}

async function seal(change: Change, review: ReviewRow): Promise<void> {
  const { id, name, item_count: items } = review;
  const closed_at = change.now.toISOString();
  await enterStage(change.db, id, 'closed', { closed_at });
  const digest = digestOfReview({ ...review, closed_at }, review.digest);
  change.audit({ action: 'review.closed', details: { review: id, name, items, digest } });
  const { removed = 0, 'removed-by-silence': bySilence = 0 } = outcomesOf(review);
  for (const { email } of await activeHoldersOf(change, ['site-admin']))
    change.notify(email, reviewClosedMail(review, items, removed + bySilence));
}

export async function settleItems(change: Change, review: ReviewRow): Promise<void> {
  const { db } = change;
  const items = await itemsAfter(db, review.id, review.after_id, BATCH_SIZE);
  if (items.length === 0) return seal(change, review);
  const outcomes = outcomesOf(review);
  let { digest, after_id } = review;
  let removals = 0;
  for (let item of items) {
    if (item.outcome === 'removed-by-silence') {
      if (removals === LOSSES_PER_CHANGE) break;
      removals += 1;
      const result = await removeBySilence(change, item);
      await updateItem(db, item.id, result);
      item = { ...item, ...result };
    }
    if (item.outcome) outcomes[item.outcome] = (outcomes[item.outcome] ?? 0) + 1;
    digest = digestWith(digest, item);
    after_id = item.id;
  }
  await updateReview(db, review.id, { digest, after_id, outcomes: JSON.stringify(outcomes) });
}
