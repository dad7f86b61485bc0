import { gainsOver } from '#model/groups/membership-difference.ts';
import { isLater } from '#model/groups/membership-end.ts';
import type { Outcome } from '#model/reviews/items.ts';
import type { Catalogue } from '#model/services/services.ts';
import { type Holding, holdingIn, snapshotOf } from '#server/store/reviews/holdings.ts';
import type { ItemRow } from '#server/store/reviews/items.ts';
import type { ReviewRow } from '#server/store/reviews/reviews.ts';

/**
 * Whether all that is held now was under review. Anyone can give up a permission or bring their end date nearer, and
 * that must not save the rest from silence.
 */
export function isWithinItem(item: ItemRow, present: Holding, site: Catalogue): boolean {
  const reviewed = holdingIn(item.snapshot);
  return (
    present.since === reviewed.since &&
    !isLater(present.ends_on, reviewed.ends_on) &&
    gainsOver(reviewed.names, present.names, site).length === 0
  );
}

function outcomeOfSilence({ skips_silence, on_silence }: ReviewRow, isReviewable: boolean): Outcome {
  if (!isReviewable) return 'no-reviewer';
  if (skips_silence) return 'undecided';
  return on_silence === 'keep' ? 'kept-by-silence' : 'removed-by-silence';
}

/** `present` is undefined for access that has ended. */
export function outcomeOf(
  review: ReviewRow,
  item: ItemRow,
  { present, isReviewable }: { present: Holding | undefined; isReviewable: boolean },
  site: Catalogue,
): Outcome {
  const hasChanged = present !== undefined && snapshotOf(present) !== item.snapshot;
  if (item.decision === 'remove') return 'removed';
  if (item.decision === 'keep') return hasChanged ? 'kept-then-changed' : 'kept';
  if (!present) return 'ended';
  const bySilence = outcomeOfSilence(review, isReviewable);
  if (!hasChanged) return bySilence;
  return bySilence === 'removed-by-silence' && isWithinItem(item, present, site) ? bySilence : 'changed';
}
