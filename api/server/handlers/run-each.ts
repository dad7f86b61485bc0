import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { BulkResult } from '#model/bulk.ts';
import type { CallBase } from '#server/auth/call.ts';
import type { Change } from '#server/core/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import { OK } from './handler.ts';

interface Step<Outcome> {
  item: string;
  work: (change: Change, granted: { actor: Actor }) => Promise<Outcome>;
}

/** A change for each step, so that one that is refused holds back no other. */
export async function runEach<Outcome>(
  call: CallBase<unknown, { actor: Actor }>,
  steps: Step<Outcome>[],
): Promise<typeof OK & { results: (BulkResult & { outcome: Outcome | null })[] }> {
  const results = [];
  for (const { item, work } of steps) {
    try {
      results.push({ item, outcome: await call.change(work), error: null });
    } catch (failure) {
      results.push({ item, outcome: null, error: (await call.explain(failure)).message });
    }
    // SQLite answers without yielding, so other callers would wait for the whole list.
    await letOthersRun();
  }
  return { ...OK, results };
}
