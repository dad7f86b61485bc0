import { differenceInSeconds } from 'date-fns';
import { storageFault } from '#server/base/storage-fault.ts';
import { waitAtMost } from '#server/base/wait-at-most.ts';
import { tryWrite } from '#server/store/db/exclusively.ts';
import type { Core } from './change.ts';

const PATIENCE_MS = 250;
/** Several times the longest honest change, behind which a trial has to wait. */
const LONGEST_TURN_SECONDS = 30;

/** Resolves to why the database takes no writes, or to undefined if it does. */
export type WriteCheck = () => Promise<string | undefined>;

/** Anyone may ask, so there is one trial at a time, and a good result stands for a second. */
export function writeCheck({ db, clock }: Core): WriteCheck {
  let trial: { startedAt: Date; done: Promise<void>; isOver: boolean } | undefined;
  let problem: string | undefined;

  async function attempt(): Promise<void> {
    problem = await tryWrite(db).then(
      () => undefined,
      (error: unknown) => storageFault(error) ?? 'a trial write failed',
    );
    if (trial) trial.isOver = true;
  }

  return async () => {
    const now = clock();
    if (!trial || (trial.isOver && (problem || differenceInSeconds(now, trial.startedAt) !== 0)))
      trial = { startedAt: now, done: attempt(), isOver: false };
    await waitAtMost(PATIENCE_MS, trial.done);
    const isStuck = !trial.isOver && differenceInSeconds(now, trial.startedAt) >= LONGEST_TURN_SECONDS;
    return isStuck ? `a write has waited for over ${LONGEST_TURN_SECONDS} seconds` : problem;
  };
}
