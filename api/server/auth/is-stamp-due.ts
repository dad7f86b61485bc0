import { differenceInSeconds } from 'date-fns';

const STAMP_SECONDS = 60;

/** Whether to note this use. Noting every one would turn reads into writes. */
export function isStampDue(lastStamp: string | null, now: Date): boolean {
  return lastStamp === null || differenceInSeconds(now, lastStamp) >= STAMP_SECONDS;
}
