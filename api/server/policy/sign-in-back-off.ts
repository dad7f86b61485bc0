import { addSeconds } from 'date-fns';

const FREE_FAILURES = 5;
const FIRST_WAIT_SECONDS = 30;
const LONGEST_WAIT_SECONDS = 15 * 60;
const NOISY_SOURCE_FAILURES = 30;

export interface Failures {
  hits: number;
  last_hit_at: string;
}

export function isNoisy(source: Failures | undefined): boolean {
  return source !== undefined && source.hits >= NOISY_SOURCE_FAILURES;
}

/**
 * When this account may be tried again from this source. A noisy source gets one try at each account
 * in place of five, so guessing slows down while colleagues behind the same address still sign in.
 */
export function nextAttemptAt(account: Failures | undefined, source: Failures | undefined): Date | undefined {
  const excess = (account?.hits ?? 0) - (isNoisy(source) ? 1 : FREE_FAILURES);
  if (!account || excess < 0) return undefined;
  return addSeconds(account.last_hit_at, Math.min(FIRST_WAIT_SECONDS * 2 ** excess, LONGEST_WAIT_SECONDS));
}
