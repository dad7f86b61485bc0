import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { addSeconds } from 'date-fns';
import { conflict } from '#server/base/refusal.ts';
import { claimLease, releaseLease } from '#server/store/site/leases.ts';
import type { Core } from './change.ts';

/** Longer than any one call to an outside service may take. */
const LEASE_SECONDS = 60;
const WAIT_MS = 50;
const MOST_WAITS = 200;

/**
 * Runs `work` while no other work of that name runs, on any node. It is for calls to outside services, which a
 * transaction must not wait for. `work` calls `keepTurn` before each; it throws if the turn has run out and passed on.
 */
export async function inTurn<Result>(
  { db, clock }: Pick<Core, 'db' | 'clock'>,
  name: string,
  work: (keepTurn: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const holder = randomUUID();
  const claim = (): Promise<boolean> =>
    claimLease(db, { name, holder, expires_at: addSeconds(clock(), LEASE_SECONDS).toISOString() }, clock());
  const busy = (): Error => conflict(`Other work on ${name} is under way. Please try again.`);

  for (let waits = 0; !(await claim()); waits += 1) {
    if (waits === MOST_WAITS) throw busy();
    await sleep(WAIT_MS);
  }
  try {
    return await work(async () => {
      if (!(await claim())) throw busy();
    });
  } finally {
    await releaseLease(db, name, holder);
  }
}

/** Between two turns of long work, which would otherwise take the next before anyone who waits has looked. */
export function letWaitersIn(): Promise<void> {
  return sleep(WAIT_MS * 1.5);
}
