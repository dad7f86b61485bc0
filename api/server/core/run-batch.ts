import { type OneAtATime, oneAtATime } from '#server/base/one-at-a-time.ts';
import { giveWay } from '#server/store/db/give-way.ts';
import type { Db } from '#server/store/tables.ts';
import { type Change, type Core, type Origin, runChange } from './change.ts';

const queues = new WeakMap<Db, OneAtATime>();

/**
 * A change that is one of many, in work on a crowd. A node has one of these in hand at a time, however much such
 * work there is, so no other change waits for more than one. Its jobs give way to those of other changes.
 */
export function runBatch<Result>(
  core: Core,
  origin: Origin,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  const inOrder = queues.get(core.db) ?? oneAtATime();
  queues.set(core.db, inOrder);
  const result = inOrder(() => runChange(core, { ...origin, isBulk: true }, work));
  void inOrder(() => giveWay(core.db));
  return result;
}
