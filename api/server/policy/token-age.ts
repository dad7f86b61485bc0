import { daysAfter } from './renewal.ts';

export function isTokenTooOld(
  created: string,
  { TOKEN_MAX_AGE_DAYS: days }: { TOKEN_MAX_AGE_DAYS?: number },
  now: Date,
): boolean {
  return days !== undefined && daysAfter(created, days) < now;
}
