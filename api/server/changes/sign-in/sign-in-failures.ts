import { addHours, addMinutes } from 'date-fns';
import { hashSecret } from '#server/base/secrets.ts';
import type { Change } from '#server/core/change.ts';
import { sourceNetwork } from '#server/core/rate-limit.ts';
import { STIG } from '#server/policy/hygiene.ts';
import { countHit, deleteThrottles, findThrottle, type ThrottleRow } from '#server/store/site/throttles.ts';
import type { Db } from '#server/store/tables.ts';

/** An unknown id backs off like an account, so that the wait gives nothing away. */
export type SignInTarget = { id: number } | { typed: string };

export interface SignInFailures {
  account: ThrottleRow | undefined;
  source: ThrottleRow | undefined;
}

function accountThrottle(target: SignInTarget): string {
  // Hashed, because people paste tokens into the wrong box.
  return `sign-in:account:${'id' in target ? target.id : hashSecret(target.typed.toLowerCase())}`;
}

function sourceThrottle(source: string): string {
  return `sign-in:source:${sourceNetwork(source)}`;
}

export async function readSignInFailures(change: Change, target: SignInTarget): Promise<SignInFailures> {
  if (!change.settings.RATE_LIMIT) return { account: undefined, source: undefined };
  return {
    account: await findThrottle(change.db, accountThrottle(target), change.now),
    source: await findThrottle(change.db, sourceThrottle(change.source), change.now),
  };
}

export async function countSignInFailure({ db, now, source }: Change, target: SignInTarget): Promise<void> {
  await countHit(db, accountThrottle(target), now, addHours(now, 1), 'sliding');
  await countHit(db, sourceThrottle(source), now, addMinutes(now, 15), 'fixed');
}

/** Longer than the slowest RADIUS exchange. It matters only if a node dies during one. */
const TURN_MINUTES = 1;

/**
 * For a credential that is checked outside the transaction. Guesses sent together would all pass the
 * back-off before any of them had failed, so a target has one check in hand at a time.
 */
export async function takeTurn({ db, now, settings }: Change, target: SignInTarget): Promise<boolean> {
  if (!settings.RATE_LIMIT) return true;
  const turn = await countHit(
    db,
    `${accountThrottle(target)}:turn`,
    now,
    addMinutes(now, TURN_MINUTES),
    'fixed',
  );
  return turn.hits === 1;
}

export async function endTurn(db: Db, target: SignInTarget): Promise<void> {
  await deleteThrottles(db, `${accountThrottle(target)}:turn`);
}

/** A row for each failure that is forgiven. Each lapses by itself, so the window slides. */
function strikesOf(account: { id: number }): string[] {
  return Array.from(
    { length: STIG.failures - 1 },
    (_, index) => `${accountThrottle(account)}:strike:${index}`,
  );
}

/** Counts a failure towards the STIG's lock, and says whether it is the one that locks. */
export async function isLastStrike({ db, now }: Change, account: { id: number }): Promise<boolean> {
  for (const strike of strikesOf(account)) {
    if (await findThrottle(db, strike, now)) continue;
    await countHit(db, strike, now, addMinutes(now, STIG.failureMinutes), 'fixed');
    return false;
  }
  return true;
}

export async function clearSignInFailures(db: Db, account: { id: number }): Promise<void> {
  await deleteThrottles(db, accountThrottle(account), ...strikesOf(account));
}
