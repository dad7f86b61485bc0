import { isHidden, visibilityOf } from '#model/group-rules.ts';
import type { GroupDetails } from '#model/groups.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import { SERVICES } from '#model/services.ts';
import { fetchPage, fold, matchesTerm } from './search.ts';
import type { Db, Tables } from './tables.ts';

export type StoredGroup = GroupDetails & { id: string };

export async function withOffers(db: Db, rows: Tables['user_groups'][]): Promise<StoredGroup[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const services = await db.selectFrom('group_services').selectAll().where('group_id', 'in', ids).execute();
  const names = await db
    .selectFrom('permission_groups')
    .selectAll()
    .where('group_id', 'in', ids)
    .orderBy('name_key')
    .execute();
  return rows.map(
    ({ id, name, description, domain, open_access, hidden, member_constraint, max_membership_days }) => ({
      id,
      name,
      description,
      domain,
      open_access: open_access === 1,
      visibility: visibilityOf(id, hidden === 1),
      memberConstraint: member_constraint,
      ...(max_membership_days !== null && { max_membership_days }),
      services: SERVICES.filter((service) =>
        services.some((row) => row.group_id === id && row.service === service),
      ),
      groups: names.filter((row) => row.group_id === id).map((row) => row.name),
    }),
  );
}

/** Whatever the id's case. */
export async function findGroup(db: Db, id: string): Promise<StoredGroup | undefined> {
  const rows = await db
    .selectFrom('user_groups')
    .selectAll()
    .where('id_key', '=', id.toLowerCase())
    .execute();
  return (await withOffers(db, rows))[0];
}

interface GroupFilter {
  accountId: number;
  /** Otherwise hidden groups are listed only to their members. */
  seesHidden: boolean;
  onlyJoinable: boolean;
}

export async function listGroups(db: Db, filter: GroupFilter, page: PageQuery): Promise<Page<StoredGroup>> {
  const own = db.selectFrom('memberships').select('group_id').where('account_id', '=', filter.accountId);
  let query = db
    .selectFrom('user_groups')
    .selectAll()
    .where(matchesTerm('search_text', page.term))
    .orderBy('id_key');
  if (!filter.seesHidden) query = query.where((eb) => eb('hidden', '=', 0).or('id', 'in', own));
  if (filter.onlyJoinable) query = query.where('id', 'not in', own);
  const found = await fetchPage(query, page);
  return { ...found, rows: await withOffers(db, found.rows) };
}

export function groupColumns(
  group: StoredGroup,
  now: Date,
): Omit<Tables['user_groups'], 'id' | 'id_key' | 'created_at'> {
  const { id, name, description, domain } = group;
  return {
    name,
    description,
    domain,
    search_text: fold(id, name, description),
    open_access: group.open_access ? 1 : 0,
    hidden: isHidden(id, group.visibility) ? 1 : 0,
    member_constraint: group.memberConstraint,
    max_membership_days: group.max_membership_days ?? null,
    updated_at: now.toISOString(),
  };
}

/** Creates or updates the group. Services and permission groups that it has already are kept. */
export async function saveGroup(db: Db, group: StoredGroup, now: Date): Promise<void> {
  const { id } = group;
  const columns = groupColumns(group, now);
  await db
    .insertInto('user_groups')
    .values({ ...columns, id, id_key: id.toLowerCase(), created_at: now.toISOString() })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(columns))
    .execute();
  if (group.services.length > 0) {
    await db
      .insertInto('group_services')
      .values(group.services.map((service) => ({ group_id: id, service })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  await insertPermissionGroups(db, id, group.groups);
}

export async function insertPermissionGroups(
  db: Db,
  groupId: string,
  names: readonly string[],
): Promise<void> {
  if (names.length === 0) return;
  await db
    .insertInto('permission_groups')
    .values(names.map((name) => ({ group_id: groupId, name, name_key: name.toLowerCase() })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Its holders lose it too. */
export async function deletePermissionGroupRows(db: Db, name: string): Promise<void> {
  await db.deleteFrom('membership_names').where('name', '=', name).execute();
  await db.deleteFrom('permission_groups').where('name_key', '=', name.toLowerCase()).execute();
}
