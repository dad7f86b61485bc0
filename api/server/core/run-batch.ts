import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '#server/store/tables.ts';
import { type Change, type Core, type Origin, runChange } from './change.ts';

/** On SQLite, a command gets the write lock only if it finds it free. */
const PAUSE_MS = 5;

const lastBatch = new WeakMap<Db, Promise<unknown>>();

/**
 * A change that is one of many, in work on a crowd. A node has one of these in hand at a time, however much such
 * work there is, so no other change waits for more than one. Its jobs give way to those of other changes.
 */
export function runBatch<Result>(
  core: Core,
  origin: Origin,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  const earlier = lastBatch.get(core.db) ?? Promise.resolve();
  const result = earlier.then(() => runChange(core, { ...origin, isBulk: true }, work));
  const pause = (): Promise<void> => sleep(PAUSE_MS);
  lastBatch.set(core.db, result.then(pause, pause));
  return result;
}
