import type { Logger } from 'pino';
import { continueFollowUps } from '#server/approvals/groups/follow-ups/follow-ups.ts';
import type { Core } from '#server/core/change.ts';
import { continueErasure } from '#server/erasure/finish.ts';
import { advanceReview, idsOfBusyReviews } from '#server/reviews/advance.ts';
import { idsOfErasures } from '#server/store/erasure/erasures.ts';
import { groupsWithFollowUps } from '#server/store/groups/follow-ups.ts';

// Work on a crowd keeps its place in a row, which each batch moves. So any node can go on with it, after a crash too.

interface NextBatch {
  /** For the log. */
  about: object;
  run: () => Promise<unknown>;
}

async function nextBatches(core: Core): Promise<NextBatch[]> {
  const groups = await groupsWithFollowUps(core.db);
  const reviews = await idsOfBusyReviews(core);
  const erasures = await idsOfErasures(core.db);
  return [
    ...groups.map((group) => ({ about: { group }, run: () => continueFollowUps(core, group) })),
    ...reviews.map((review) => ({ about: { review }, run: () => advanceReview(core, review) })),
    ...erasures.map((erasure) => ({ about: { erasure }, run: () => continueErasure(core, erasure) })),
  ];
}

/** Does one batch of each piece of work, and tells whether any went forward. One that fails holds up no other. */
export async function advanceUnfinishedWork(core: Core, log: Logger): Promise<boolean> {
  let hasAdvanced = false;
  for (const { about, run } of await nextBatches(core)) {
    try {
      await run();
      hasAdvanced = true;
    } catch (error) {
      log.error({ err: error, ...about }, 'a batch failed');
    }
  }
  return hasAdvanced;
}
