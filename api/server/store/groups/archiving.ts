import { sql } from 'kysely';
import type { Service } from '#model/services/services.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { Db, Moment } from '#server/store/tables.ts';

export async function setArchived({ db, now }: Moment, groupId: string, isArchived: boolean): Promise<void> {
  const updated_at = now.toISOString();
  await db
    .updateTable('user_groups')
    .set({ archived_at: isArchived ? updated_at : null, updated_at })
    .where('id', '=', groupId)
    .execute();
}

export async function archivedAmong(db: Db, groupIds: string[]): Promise<string[]> {
  const archived = db.selectFrom('user_groups').select('id').where('archived_at', 'is not', null);
  return (await archived.where('id', 'in', groupIds).execute()).map(({ id }) => id);
}

export async function insertArchiveLock(db: Db, accountId: number): Promise<void> {
  await db.insertInto('archive_locks').values({ account_id: accountId }).execute();
}

export async function hasArchiveLock(db: Db, accountId: number): Promise<boolean> {
  const locks = db.selectFrom('archive_locks').selectAll().where('account_id', '=', accountId);
  return (await locks.executeTakeFirst()) !== undefined;
}

/** The group's service accounts that archiving it locked, and that no one has locked or closed since. */
export function lockedByArchive(db: Db, groupId: string): Promise<AccountRow[]> {
  // The `|| ''` keeps SQLite from reading every account in the order of its index.
  return db
    .selectFrom('accounts')
    .selectAll()
    .where('id', 'in', db.selectFrom('archive_locks').select('account_id'))
    .where('owner_group', '=', groupId)
    .orderBy(sql`username || ''`)
    .execute();
}

export async function deleteArchiveLock(db: Db, accountId: number): Promise<void> {
  await db.deleteFrom('archive_locks').where('account_id', '=', accountId).execute();
}

export async function deleteGroupService(db: Db, groupId: string, service: Service): Promise<void> {
  await db
    .deleteFrom('group_services')
    .where('group_id', '=', groupId)
    .where('service', '=', service)
    .execute();
}
