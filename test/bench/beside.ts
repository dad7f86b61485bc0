import { setTimeout as sleep } from 'node:timers/promises';
import { groupsWithFollowUps } from '#server/store/groups/follow-ups.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { withStored } from './databases.ts';
import { longestWaitDuring } from './measure.ts';
import { HOT_READS, pagesOf, type Read, SEARCHES, STAFF_READS } from './reads.ts';
import { figure, megabytesUnderLoad, waitBesideLongWork } from './report.ts';
import type { RunningSite } from './running-site.ts';
import { longestChangeDuring, tokenSignIns } from './small-writes.ts';

const LONGEST_FOLLOW_UP_MS = 5 * 60_000;

export const everyRead = ({ sizes }: RunningSite) => [
  ...HOT_READS,
  ...SEARCHES,
  ...pagesOf(sizes),
  ...STAFF_READS,
];

/** Makes the reads in turn while `work` runs. */
export async function readsDuring(
  site: RunningSite,
  work: () => Promise<unknown>,
  reads: Read[] = everyRead(site),
) {
  const { longestMs, seconds } = await longestWaitDuring(site.target(...reads), work);
  return {
    'took, s': figure(seconds, 1),
    'slowest read, ms': waitBesideLongWork(longestMs),
    'peak MB': megabytesUnderLoad(site.memory().peak),
  };
}

/** Sends sign-ins and small changes while `work` runs. The server needs `MANY_SIGN_INS`. */
export async function writesDuring(site: RunningSite, work: () => Promise<unknown>) {
  const signIns = { origin: site.origin, requests: await tokenSignIns(site, site.as.member) };
  // The pause gives even the quickest work something to hold up.
  const signingIn = longestWaitDuring(signIns, () => sleep(20).then(work));
  const [{ seconds, longestMs }, changeMs] = await Promise.all([
    signingIn,
    longestChangeDuring(site, signingIn),
  ]);
  return {
    'took, s': figure(seconds, 1),
    'slowest sign-in, ms': waitBesideLongWork(longestMs),
    'slowest change, ms': waitBesideLongWork(changeMs),
  };
}

/** Gives `measure` a wait for the last batch of every follow-up. The mail that is left then goes unsent. */
export function withFollowUps<Result>(
  site: RunningSite,
  measure: (done: () => Promise<unknown>) => Promise<Result>,
) {
  return withStored(site, async ({ db }) => {
    const isDone = async () => (await groupsWithFollowUps(db)).length === 0 || sleep(100);
    const result = await measure(() => waitFor('the last batch', isDone, LONGEST_FOLLOW_UP_MS));
    // Or it would be sent beside the next measurement.
    await db.deleteFrom('jobs').execute();
    return result;
  });
}
