import { type SelectQueryBuilder, sql } from 'kysely';
import { isHidden, visibilityOf } from '#model/groups/group-rules.ts';
import type { GroupDetails } from '#model/groups/groups.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import { inCatalogueOrder } from '#model/services/built-in.ts';
import { groupsOf } from '#server/store/access/in-force.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { asPage, fold, mapPage, matchesTerm, pageOf } from '#server/store/db/search.ts';
import type { Db, Moment, Tables } from '#server/store/tables.ts';

export type StoredGroup = GroupDetails & { id: string; archived_at?: string };

/** `services` and `groups` are separated by commas, which no name contains. */
type GroupRow = Omit<
  Tables['user_groups'],
  'id_key' | 'search_text' | 'has_admin' | 'created_at' | 'updated_at'
> &
  Record<'services' | 'groups', string | null>;

export function groupRows(db: Db): SelectQueryBuilder<Tables, 'user_groups', GroupRow> {
  return db
    .selectFrom('user_groups')
    .select([
      'id',
      'name',
      'description',
      'domain',
      'open_access',
      'hidden',
      'member_constraint',
      'max_membership_days',
      'archived_at',
    ])
    .select([
      sql<string | null>`(
        select string_agg(service, ',') from group_services where group_id = user_groups.id)`.as('services'),
      sql<string | null>`(
        select string_agg(name, ',' order by name_key) from permission_groups where group_id = user_groups.id)`.as(
        'groups',
      ),
    ]);
}

export function storedGroup(row: GroupRow): StoredGroup {
  const { id, name, description, domain, max_membership_days, archived_at } = row;

  return {
    id,
    name,
    description,
    domain,
    open_access: row.open_access === 1,
    visibility: visibilityOf(id, row.hidden === 1),
    memberConstraint: row.member_constraint,
    ...(max_membership_days !== null && { max_membership_days }),
    ...(archived_at !== null && { archived_at }),
    services: inCatalogueOrder(row.services?.split(',') ?? []),
    groups: row.groups?.split(',') ?? [],
  };
}

const byKey = prepared<{ key: string }, GroupRow>((db, blank) =>
  groupRows(db).where('id_key', '=', blank('key')),
);

/** Whatever the id's case, and archived or not. */
export async function findGroup(db: Db, id: string): Promise<StoredGroup | undefined> {
  const [row] = await byKey(db, { key: id.toLowerCase() });
  return row && storedGroup(row);
}

/** For an id that another row refers to. A group is never deleted, so it is there. */
export async function groupById(db: Db, id: string): Promise<StoredGroup> {
  return storedGroup(await byKey.one(db, { key: id.toLowerCase() }));
}

interface GroupFilter {
  accountId: number;
  /** Otherwise hidden groups are listed only to their members. */
  seesHidden: boolean;
  onlyJoinable: boolean;
  /** The archived groups, in place of the living ones. */
  archived: boolean;
  /** A service's id. */
  offering?: string;
}

export async function listGroups(
  { db, now }: Moment,
  filter: GroupFilter,
  page: PageQuery,
): Promise<Page<StoredGroup>> {
  const own = groupsOf(filter.accountId, now);
  let query = db
    .selectFrom('user_groups')
    .select('id')
    .where('archived_at', filter.archived ? 'is not' : 'is', null)
    .where(matchesTerm('search_text', page.term))
    .orderBy('id_key');
  if (!filter.seesHidden) query = query.where((eb) => eb('hidden', '=', 0).or('id', 'in', own));
  if (filter.onlyJoinable) query = query.where('id', 'not in', own);
  if (filter.offering) {
    const offering = db
      .selectFrom('group_services')
      .select('group_id')
      .where('service', '=', filter.offering);
    query = query.where('id', 'in', offering);
  }
  const rows = groupRows(db).where('id', 'in', pageOf(query, page)).orderBy('id_key');
  return mapPage(asPage(await rows.execute(), page), storedGroup);
}

export function groupColumns(
  group: StoredGroup,
  now: Date,
): Omit<Tables['user_groups'], 'id' | 'id_key' | 'has_admin' | 'archived_at' | 'created_at'> {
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

export async function deletePermissionGroupRow(db: Db, name: string): Promise<void> {
  await db.deleteFrom('permission_groups').where('name_key', '=', name.toLowerCase()).execute();
}

export async function isGroupArchived(db: Db, id: string): Promise<boolean> {
  return (await findGroup(db, id))?.archived_at !== undefined;
}

export async function allGroupIds(db: Db): Promise<string[]> {
  return (await db.selectFrom('user_groups').select('id').execute()).map(({ id }) => id);
}
