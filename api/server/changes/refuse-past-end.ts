import { type Day, dayOf } from '#model/days.ts';
import { invalidInput } from '#server/base/refusal.ts';

/** An end date is the first day without the access, so today is too late. */
export function refusePastEnd(ends_on: Day, now: Date): void {
  if (ends_on <= dayOf(now)) throw invalidInput({ ends_on: 'The end date must be after today (UTC).' });
}
