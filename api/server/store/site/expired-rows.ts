import { sql } from 'kysely';
import { deleteSome } from '#server/store/db/delete-some.ts';
import { endSignInsExpiredBy } from '#server/store/sign-in/sign-in-endings.ts';
import type { Db } from '#server/store/tables.ts';

const EXPIRING_TABLES = [
  'sign_in_endings',
  'codes',
  'links',
  'import_progress',
  'throttles',
  'used_challenges',
  'securid_challenges',
  'second_steps',
  'app_offers',
  'oidc_records',
  'service_sessions',
] as const;

/** Housekeeping only: every reader checks the deadline itself. */
export async function deleteExpiredRows(db: Db, before: Date): Promise<'more' | undefined> {
  if (await endSignInsExpiredBy(db, before)) return 'more';
  for (const table of EXPIRING_TABLES)
    if (await deleteSome(db, table, sql`expires_at < ${before.toISOString()}`)) return 'more';
  return undefined;
}
