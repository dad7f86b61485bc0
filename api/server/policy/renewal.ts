import { daysAfter } from '#model/days.ts';

interface RenewalClock {
  now: Date;
  site: { renewal_days: number };
}

/** Days before the due date, the most urgent first. */
export const REMINDER_DAYS = [1, 7, 30] as const;

/** Days from the due date to the lock. */
export const GRACE_DAYS = 30;

export function nextRenewal({ now, site }: RenewalClock): Date {
  return daysAfter(now, site.renewal_days);
}

/** A day in the second half of the period ahead, chosen by `seed`, so that people imported together do not fall due together. */
export function staggeredRenewal({ now, site }: RenewalClock, seed: number): Date {
  const daysEarly = seed % Math.ceil(site.renewal_days / 2);
  return daysAfter(now, site.renewal_days - daysEarly);
}

export function isRenewalDue(account: { renewal_due_at: string }, now: Date): boolean {
  return Date.parse(account.renewal_due_at) <= now.getTime();
}

/** From the first reminder on. */
export function isRenewalNear(account: { renewal_due_at: string }, now: Date): boolean {
  return isRenewalDue(account, daysAfter(now, Math.max(...REMINDER_DAYS)));
}
