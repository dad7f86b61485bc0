import { type AliasedRawBuilder, sql } from 'kysely';
import type { SiteRole } from '#model/accounts/permissions.ts';
import type { Day } from '#model/days.ts';
import type { Today } from '#server/store/access/account-end.ts';
import { isInForce } from '#server/store/access/in-force.ts';
import { standsInNow } from '#server/store/access/stand-ins.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db } from '#server/store/tables.ts';

/** What decides an account's permissions. */
export interface Rights {
  roles: SiteRole[];
  /** The ids of the groups in which it is an admin. */
  adminOf: string[];
  /** And of those in which it stands in for an admin. */
  standInOf: string[];
}

export type RightsColumns = Record<'roles' | 'adminOf', string | null> & {
  id: number;
  may_stand_in: 1 | null;
};

/** For a row of `accounts`, so that one query finds both the caller and their rights. */
export function rightsColumns(
  today: Today,
): (AliasedRawBuilder<string | null, 'roles' | 'adminOf'> | AliasedRawBuilder<1 | null, 'may_stand_in'>)[] {
  return [
    sql<string | null>`(
      select string_agg(role, ',') from account_roles where account_id = accounts.id)`.as('roles'),
    sql<string | null>`(
      select string_agg(group_id, ',') from memberships
      where account_id = accounts.id and role = 'admin' and ${isInForce(today)})`.as('adminOf'),
    sql<1 | null>`(select 1 from stand_ins where account_id = accounts.id limit 1)`.as('may_stand_in'),
  ];
}

/** A query of its own, as few people need it, and its long rule would slow everyone's call. */
const stoodIn = prepared<{ accountId: number; today: Day }, { group_id: string }>((db, blank) =>
  db
    .selectFrom('stand_ins')
    .select('group_id')
    .where('account_id', '=', blank('accountId'))
    .where(standsInNow(blank('today'))),
);

export async function rightsIn(db: Db, row: RightsColumns, today: Day): Promise<Rights> {
  const standIns = row.may_stand_in ? await stoodIn(db, { accountId: row.id, today }) : [];
  return {
    roles: (row.roles?.split(',').toSorted() ?? []) as SiteRole[],
    adminOf: row.adminOf?.split(',') ?? [],
    standInOf: standIns.map(({ group_id }) => group_id),
  };
}
