import { isDeepStrictEqual } from 'node:util';
import {
  type DirectorySession,
  EntryRefused,
  type GroupEdit,
  type PersonEntry,
} from '#server/adapters/ldap/directory.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';

const MOST_PASSES = 5;

/** One write. Without an entry or an edit, it deletes. */
export type Step = { person: string; entry?: PersonEntry } | { group: string; edit?: GroupEdit };

export function isAboutOneEntry(error: unknown): error is Error {
  return error instanceof EntryRefused || error instanceof PermanentFailure;
}

function take(session: DirectorySession, step: Step): Promise<void> {
  if ('person' in step) return session.writePerson(step.person, step.entry);
  return step.edit ? session.editGroup(step.group, step.edit) : session.deleteGroup(step.group);
}

/** An entry that is refused stops no other step. */
async function takeAll(session: DirectorySession, steps: Step[]): Promise<Error[]> {
  const refusals: Error[] = [];
  for (const step of steps) {
    await take(session, step).catch((error: unknown) => {
      if (!isAboutOneEntry(error)) throw error;
      refusals.push(error);
    });
  }
  return refusals;
}

/**
 * `plan` must read the directory first and the database second. Then what a lock's job removes in
 * between was seen as present, and is not put back. Jobs run side by side and on several nodes, so one that read
 * before a lock can still write after it. Each therefore plans again when it has written, until nothing moves.
 */
export async function repair(session: DirectorySession, plan: () => Promise<Step[]>): Promise<void> {
  let steps = await plan();
  for (let pass = 0; steps.length > 0; pass += 1) {
    if (pass === MOST_PASSES) throw new Error('It kept changing while it was being written.');
    const refusals = await takeAll(session, steps);
    const taken = steps;
    steps = await plan();
    if (!isDeepStrictEqual(steps, taken)) continue;
    const refusal = refusals.find((error) => !(error instanceof PermanentFailure)) ?? refusals[0];
    if (refusal) throw refusal;
    return;
  }
}

/** The names in `names` that `others` lacks, whatever their case. */
export function lacking(names: string[], others: string[]): string[] {
  const known = new Set(others.map((name) => name.toLowerCase()));
  return names.filter((name) => !known.has(name.toLowerCase()));
}
