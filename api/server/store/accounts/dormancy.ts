import { type RawBuilder, sql, type SqlBool } from 'kysely';
import { daysAfter } from '#model/days.ts';
import type { Settings } from '#server/base/settings.ts';
import { lastActive } from './inactivity.ts';

/**
 * For a row of `accounts`: an active person who has not signed in for the site's number of days. A new account and
 * an unlock start the count again. A service account never signs in, and so is never dormant.
 */
export function isDormant({ now, settings }: { now: Date; settings: Settings }): RawBuilder<SqlBool> {
  const since = daysAfter(now, -settings.DORMANT_DAYS).toISOString();
  return sql`(accounts.status = 'active' and accounts.kind = 'person' and ${lastActive} <= ${since})`;
}
