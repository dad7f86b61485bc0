import type { CallBase } from '#server/auth/call.ts';
import type { Change } from '#server/core/change.ts';

/**
 * For taking something from a crowd before it is itself removed. Each step checks the call afresh and is complete in
 * itself, so after an interruption the same call finishes the work.
 */
export async function inSteps<Granted>(
  call: CallBase<unknown, Granted>,
  step: (change: Change, granted: Granted) => Promise<'more' | void>,
): Promise<void> {
  for (let outcome = await call.change(step); outcome === 'more';) outcome = await call.batch(step);
}
