import { type OneAtATime, oneAtATime } from '#server/base/one-at-a-time.ts';
import { waitAtMost } from '#server/base/wait-at-most.ts';
import type { Db } from '#server/store/tables.ts';

const LONGEST_WAIT_MS = 20;

interface Queue {
  inOrder: OneAtATime;
  subjects: Set<string>;
}

const queues = new WeakMap<Db, Queue>();

/**
 * For the note that `subject` was just used, which a read makes in passing. The read neither waits for a long
 * change nor fails with a full disk: the next use stamps again. Stamps take turns, one for each subject, so
 * however many wait for a change, they hold one connection.
 */
export async function stamp(
  db: Db,
  subject: string,
  update: { execute: () => Promise<unknown> },
): Promise<void> {
  if (db.isTransaction) {
    await update.execute();
    return;
  }
  const queue = queues.get(db) ?? { inOrder: oneAtATime(), subjects: new Set() };
  queues.set(db, queue);
  if (queue.subjects.has(subject)) return;
  queue.subjects.add(subject);
  const written = queue
    .inOrder(() => update.execute())
    .catch(() => undefined)
    .finally(() => queue.subjects.delete(subject));
  await waitAtMost(LONGEST_WAIT_MS, written);
}
