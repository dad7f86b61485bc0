import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import { dayOf } from '#model/days.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import type { Service } from '#model/services/services.ts';
import { longCount } from '#server/store/db/long-read.ts';
import { fetchSlowPage, mapPage, matchesTerm } from '#server/store/db/search.ts';
import { directNames, type MembershipFilter, otherNames } from '#server/store/groups/memberships.ts';
import type { Moment, Tables } from '#server/store/tables.ts';
import { isActiveRow } from './account-end.ts';
import { isCurrent } from './in-force.ts';
import { hasServiceOutside } from './services.ts';

// What depends on one group, for the previews. The answers are the same whether or not it is archived.

/** The whole group or, with `levels`, only its one service with those names. */
export interface Stake {
  groupId: string;
  services: readonly Service[];
  levels?: string[];
}

export interface Stakeholder {
  id: number;
  username: string;
  first_name: string;
  last_name: string;
  names: string[];
  /** Those that they have through this group alone. */
  services: Service[];
}

function reliesOn({ now }: Moment, groupId: string, service: Expression<string>): Expression<SqlBool> {
  return sql`${hasServiceOutside(groupId, sql`accounts.id`, service, dayOf(now))} is null`;
}

function members(
  { db, now }: Moment,
  groupId: string,
): SelectQueryBuilder<Tables, 'memberships' | 'accounts', object> {
  return db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .where('memberships.group_id', '=', groupId)
    .where(isCurrent(dayOf(now)));
}

function holdsAnyOf(names: string[]): MembershipFilter {
  if (names.length === 0) return sql`1 = 0`;
  return sql`accounts.id in (select account_id from membership_names where name in (${sql.join(names)}))`;
}

function stakeholders(moment: Moment, { groupId, services, levels }: Stake): ReturnType<typeof members> {
  const all = members(moment, groupId);
  if (!levels) return all;
  return all.where((eb) =>
    eb.or([holdsAnyOf(levels), ...services.map((id) => reliesOn(moment, groupId, sql`${id}`))]),
  );
}

export function countStakeholders(moment: Moment, stake: Stake): Promise<number> {
  return longCount(moment.db, stakeholders(moment, stake));
}

export function countRelyingOn(moment: Moment, groupId: string, service: Service): Promise<number> {
  return longCount(moment.db, members(moment, groupId).where(reliesOn(moment, groupId, sql`${service}`)));
}

export async function hasActiveAdminAtStake(moment: Moment, groupId: string): Promise<boolean> {
  const admins = members(moment, groupId)
    .where('role', '=', 'admin')
    .where(isActiveRow(dayOf(moment.now)));
  return (await longCount(moment.db, admins.where('kind', '=', 'person'))) > 0;
}

/** Of these members, the ids of those who have the service through this group alone. */
export async function relyingAmong(
  moment: Moment,
  groupId: string,
  service: Service,
  ids: number[],
): Promise<number[]> {
  if (ids.length === 0) return [];
  const rows = await members(moment, groupId)
    .select('accounts.id')
    .where('accounts.id', 'in', ids)
    .where(reliesOn(moment, groupId, sql`${service}`))
    .execute();
  return rows.map(({ id }) => id);
}

export async function pageOfStakeholders(
  moment: Moment,
  stake: Stake,
  page: PageQuery,
): Promise<Page<Stakeholder>> {
  const { groupId, services, levels } = stake;
  const query = stakeholders(moment, stake)
    .select(['accounts.id', 'username', 'first_name', 'last_name', 'role', otherNames.as('others')])
    .where(matchesTerm('accounts.search_text', page.term))
    .orderBy('member_sort_name')
    .orderBy('memberships.account_id');
  const found = await fetchSlowPage(moment.db, query, page);
  const ids = found.rows.map(({ id }) => id);
  const relying = new Map<Service, number[]>();
  for (const service of services) relying.set(service, await relyingAmong(moment, groupId, service, ids));
  return mapPage(found, ({ role, others, ...person }) => ({
    ...person,
    names: directNames(groupId, role, others?.split(',') ?? []).filter(
      (name) => levels?.includes(name) ?? true,
    ),
    services: services.filter((service) => relying.get(service)?.includes(person.id)),
  }));
}
