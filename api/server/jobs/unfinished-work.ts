import type { Logger } from 'pino';
import { continueFollowUps } from '#server/approvals/groups/follow-ups/follow-ups.ts';
import type { Core } from '#server/core/change.ts';
import { afterBackOff } from '#server/core/job-types.ts';
import { continueErasure } from '#server/erasure/finish.ts';
import { advanceReview, idsOfBusyReviews } from '#server/reviews/advance.ts';
import { idsOfErasures } from '#server/store/erasure/erasures.ts';
import { groupsWithFollowUps } from '#server/store/groups/follow-ups.ts';

// Work on a crowd keeps its place in a row, which each batch moves. So any node can go on with it, after a crash too.

const LONGEST_WAIT_SECONDS = 60;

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

/** Each piece of work whose last batch failed on this node, and when it is tried again. */
export type Setbacks = Map<string, { failures: number; nextTry: Date }>;

/** Does one batch of each piece of work, and tells whether any went forward. One that fails holds up no other. */
export async function advanceUnfinishedWork(
  core: Core,
  log: Logger,
  setbacks: Setbacks = new Map(),
): Promise<boolean> {
  let hasAdvanced = false;
  for (const { about, run } of await nextBatches(core)) {
    const name = JSON.stringify(about);
    const setback = setbacks.get(name);
    if (setback && core.clock() < setback.nextTry) continue;
    try {
      await run();
      hasAdvanced = true;
      setbacks.delete(name);
    } catch (error) {
      const failures = (setback?.failures ?? 0) + 1;
      setbacks.set(name, { failures, nextTry: afterBackOff(core.clock(), failures, LONGEST_WAIT_SECONDS) });
      log.error({ err: error, ...about, failures }, 'a batch failed');
    }
  }
  return hasAdvanced;
}
