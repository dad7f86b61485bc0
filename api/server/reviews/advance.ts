import { BATCH_SIZE } from '#server/base/batches.ts';
import type { Change, Core } from '#server/core/change.ts';
import { runBatch } from '#server/core/run-batch.ts';
import { refreshStatistics } from '#server/store/reviews/items.ts';
import { findReview, type ReviewRow, reviewsAt } from '#server/store/reviews/reviews.ts';
import type { Stage } from '#server/store/reviews/tables.ts';
import { judgeItems, settleItems } from './close.ts';
import { gatherMemberships, gatherRoles, gatherServiceAccounts } from './gather.ts';
import { tellReviewers } from './tell-reviewers.ts';

/** Each does one batch and stores how far it came, so any node can go on from there, after a crash too. */
const BATCHES: Partial<Record<Stage, (change: Change, review: ReviewRow) => Promise<void>>> = {
  'gathering-service-accounts': gatherServiceAccounts,
  'gathering-memberships': gatherMemberships,
  'gathering-roles': gatherRoles,
  telling: tellReviewers,
  reminding: tellReviewers,
  judging: judgeItems,
  settling: settleItems,
};

const BATCHES_WITHIN_A_CALL = 12;

/** Whether it has just written every one of many items. */
function hasJustWrittenCrowd({ stage, after_id, item_count }: ReviewRow): boolean {
  return (stage === 'telling' || stage === 'settling') && after_id === 0 && item_count > BATCH_SIZE;
}

/** Does one batch, and tells whether there was one to do. */
export async function advanceReview(core: Core, id: number): Promise<boolean> {
  const seen = await findReview(core.db, id);
  if (seen && hasJustWrittenCrowd(seen)) await refreshStatistics(core.db);
  return runBatch(core, { actor: null, source: 'rule:reviews' }, async (change) => {
    const review = await findReview(change.db, id);
    const batch = review && BATCHES[review.stage];
    if (batch) await batch(change, review);
    return batch !== undefined;
  });
}

/** Enough to finish a small review before its call is answered. The worker does the rest. */
export async function advanceWithinCall(core: Core, id: number): Promise<void> {
  for (let done = 0; done < BATCHES_WITHIN_A_CALL && (await advanceReview(core, id)); done += 1);
}

export async function idsOfBusyReviews({ db }: Core): Promise<number[]> {
  return (await reviewsAt(db, Object.keys(BATCHES) as Stage[])).map(({ id }) => id);
}
