import { setImmediate as letOthersRun, setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '#server/store/tables.ts';
import { commitInHand } from './exclusively.ts';

/** On SQLite, a command gets the write lock only if it finds it free. */
const PAUSE_MS = 5;

/**
 * Between two batches of long work. A change goes back and forth to the database many times, and a sign-in
 * may need two commits. Without this, they would wait for a batch at every step.
 */
export async function giveWay(db: Db): Promise<void> {
  await sleep(PAUSE_MS);
  await commitInHand(db);
  await letOthersRun();
}
