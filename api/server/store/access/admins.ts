import { type Expression, sql, type SqlBool } from 'kysely';
import { type Day, dayOf } from '#model/days.ts';
import { inBatches } from '#server/base/batches.ts';
import type { Moment } from '#server/store/tables.ts';
import { isActiveRow } from './account-end.ts';
import { isInForce } from './in-force.ts';

/** For a row of `memberships`. */
export function isActiveAdmin(today: Day): Expression<SqlBool> {
  return sql`(memberships.role = 'admin' and ${isInForce(today)} and (
    select kind = 'person' and ${isActiveRow(today, 'admin')} from accounts admin where admin.id = memberships.account_id))`;
}

/** Those of these groups that have no active admin, or none but `leaverId`, and are not archived. */
export async function withoutAdminAmong(
  { db, now }: Moment,
  groupIds: string[],
  leaverId?: number,
): Promise<string[]> {
  const stays = leaverId === undefined ? sql`` : sql`and memberships.account_id <> ${leaverId}`;
  const admin = sql`(select 1 from memberships
    where memberships.group_id = user_groups.id ${stays} and ${isActiveAdmin(dayOf(now))} limit 1)`;
  const living = db.selectFrom('user_groups').select('id').where('archived_at', 'is', null);
  const found: { id: string }[] = [];
  for (const batch of inBatches(groupIds))
    found.push(...(await living.where('id', 'in', batch).where(admin, 'is', null).orderBy('id').execute()));
  return found.map(({ id }) => id);
}
