import { type Expression, type InferResult, type RawBuilder, sql } from 'kysely';
import { supportedServices } from '#model/configuration.ts';
import { type Day, dayOf } from '#model/days.ts';
import type { Service } from '#model/services/services.ts';
import type { Subscriptions } from '#model/services/subscriptions.ts';
import { BATCH_SIZE, readInBatches } from '#server/base/batches.ts';
import { isPostgres } from '#server/store/db/database.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Moment } from '#server/store/tables.ts';
import { isActiveRow, type Today } from './account-end.ts';
import { GROUPS_TURNING_DOD, MEETING_DOD_RULE } from './dod-rule.ts';
import { isArchived, isInForce } from './in-force.ts';

interface Way {
  service: Service;
  group_id: string | null;
}

/**
 * A row for each way in which the account has a service: `group_id` is the group that gives it, or null for a
 * subscription of the person's own. A group's services are derived when read, so they cannot go stale.
 */
function waysToServices(accountId: Expression<number>, today: Today): RawBuilder<Way> {
  return sql`(
    select service, null as group_id from subscriptions where account_id = ${accountId}
    union all
    select service, memberships.group_id from memberships cross join group_services
    where account_id = ${accountId} and group_services.group_id = memberships.group_id and ${isInForce(today)}
  )`;
}

/** 1 if the account has the service in any way, and otherwise null. */
export function hasService(
  accountId: Expression<number>,
  service: Expression<string>,
  today: Today,
): RawBuilder<1 | null> {
  return sql`(select 1 from ${waysToServices(accountId, today)} ways where ways.service = ${service} limit 1)`;
}

/** The same, leaving one group out of account. */
export function hasServiceOutside(
  groupId: string,
  accountId: Expression<number>,
  service: Expression<string>,
  today: Today,
): RawBuilder<1 | null> {
  return sql`(select 1 from ${waysToServices(accountId, today)} ways
    where ways.service = ${service} and coalesce(ways.group_id, '') <> ${groupId} limit 1)`;
}

/** A query for the ids of all whom `hasService` could accept, which an index answers. An id may come twice. */
export function possibleHoldersOf(db: Db, service: Service): RawBuilder<unknown> {
  // Both mean "group by group", so that a caller who wants only the first few reads no more.
  const throughGroups = isPostgres(db)
    ? sql`lateral (select * from memberships where group_id = group_services.group_id offset 0) memberships`
    : sql`memberships`;
  // Archiving and turning DoD leave a crowd of rows that give nothing, and would make a rare service seem common.
  return sql`select account_id from subscriptions where service = ${service}
    union all
    select account_id from group_services cross join ${throughGroups}
    where service = ${service} and memberships.group_id = group_services.group_id
      and not ${isArchived('group_services.group_id')} and group_services.group_id not in (${GROUPS_TURNING_DOD})
    union all
    select id from (
      select 1 from group_services where service = ${service} and group_id in (${GROUPS_TURNING_DOD}) limit 1
    ) turning cross join (${MEETING_DOD_RULE}) staying`;
}

const waysOf = prepared<{ accountId: number; today: Day }, Way>((db, blank) =>
  db.selectFrom(waysToServices(blank('accountId'), blank('today')).as('ways')).selectAll(),
);

/** A service that the site has stopped offering is no one's subscription, whatever is stored. */
export async function subscriptionsOf({ db, now, site }: Moment, accountId: number): Promise<Subscriptions> {
  const ways = await waysOf(db, { accountId, today: dayOf(now) });
  const offered = supportedServices(site);
  const groupsGiving = (service: Service): string[] =>
    ways.flatMap((way) => (way.service === service && way.group_id) || []);
  const nested = offered.filter((service) => groupsGiving(service).length > 0);
  return {
    direct: offered.filter((service) => ways.some((way) => way.service === service && way.group_id === null)),
    nested,
    nested_through: Object.fromEntries(nested.map((service) => [service, groupsGiving(service).toSorted()])),
  };
}

/** The usernames of the active accounts that have the service. */
export async function activeSubscribersOf({ db, now }: Moment, service: Service): Promise<string[]> {
  const accounts = db
    .selectFrom('accounts')
    .select(['id', 'username', hasService(sql`accounts.id`, sql`${service}`, dayOf(now)).as('is_subscribed')])
    .where(isActiveRow(dayOf(now)))
    .orderBy('id')
    .limit(BATCH_SIZE);
  const usernames: string[] = [];
  // Those who lack it are read too, so that no one query has to pass over all of them.
  const all = readInBatches<InferResult<typeof accounts>[number]>((last) =>
    accounts.where('id', '>', last?.id ?? 0).execute(),
  );
  for await (const { username, is_subscribed } of all) if (is_subscribed) usernames.push(username);
  return usernames;
}
