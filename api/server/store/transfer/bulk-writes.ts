import type { Insertable, InsertObject } from 'kysely';
import { isRoleName, roleAmong } from '#model/groups/group-names.ts';
import type { DirectNames } from '#model/groups/membership-difference.ts';
import { inBatches } from '#server/base/batches.ts';
import { type AccountRow, sortNameOf } from '#server/store/accounts/accounts.ts';
import { groupColumns, type StoredGroup } from '#server/store/groups/groups.ts';
import type { MembershipKey } from '#server/store/groups/memberships.ts';
import type { Db, Tables } from '#server/store/tables.ts';

export async function insertAll<Table extends keyof Tables>(
  db: Db,
  table: Table,
  rows: InsertObject<Tables, Table>[],
): Promise<void> {
  for (const batch of inBatches(rows)) await db.insertInto(table).values(batch).execute();
}

const RETURNED = ['id', 'username', 'email', 'status', 'authentication_type', 'ends_on'] as const;

/** For one batch, which is not empty. */
export function insertAccounts(
  db: Db,
  accounts: Insertable<Tables['accounts']>[],
): Promise<Pick<AccountRow, (typeof RETURNED)[number]>[]> {
  return db.insertInto('accounts').values(accounts).returning(RETURNED).execute();
}

export async function insertGroups(db: Db, groups: StoredGroup[], now: Date): Promise<void> {
  const created_at = now.toISOString();
  await insertAll(
    db,
    'user_groups',
    groups.map((group) => ({
      ...groupColumns(group, now),
      id: group.id,
      id_key: group.id.toLowerCase(),
      created_at,
    })),
  );
  await insertAll(
    db,
    'group_services',
    groups.flatMap(({ id, services }) => services.map((service) => ({ group_id: id, service }))),
  );
  await insertAll(
    db,
    'permission_groups',
    groups.flatMap(({ id, groups: names }) =>
      names.map((name) => ({ group_id: id, name, name_key: name.toLowerCase() })),
    ),
  );
}

/** `gained` holds a role only where the membership is new. */
export async function insertGains(
  db: Db,
  gains: (MembershipKey & { gained: DirectNames })[],
  now: Date,
): Promise<void> {
  const times = { created_at: now.toISOString(), updated_at: now.toISOString() };
  await insertAll(
    db,
    'memberships',
    gains.flatMap(({ groupId, accountId, gained }) => {
      const role = roleAmong(gained);
      return role
        ? [
            {
              group_id: groupId,
              account_id: accountId,
              role,
              member_sort_name: sortNameOf(accountId),
              ...times,
            },
          ]
        : [];
    }),
  );
  await insertAll(
    db,
    'membership_names',
    gains.flatMap(({ groupId, accountId, gained }) =>
      gained
        .filter((name) => !isRoleName(name))
        .map((name) => ({ group_id: groupId, account_id: accountId, name })),
    ),
  );
}
