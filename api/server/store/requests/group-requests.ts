import type { Db } from '#server/store/tables.ts';
import { isOpen, stored, type StoredRequest } from './requests.ts';

/** For lists and service accounts in the group's name. Staff decide these, so it is named only in the payload. */
export async function openStaffRequestsAbout(db: Db, groupId: string): Promise<StoredRequest[]> {
  const rows = await db
    .selectFrom('requests')
    .selectAll()
    .where('kind', 'in', ['mailinglist', 'serviceaccount'])
    .where(isOpen)
    .execute();
  return rows
    .map(stored<'mailinglist' | 'serviceaccount'>)
    .filter(({ payload }) => payload.user_group === groupId);
}
