import { type RawBuilder, sql, type SqlBool } from 'kysely';
import { fullName } from '#model/accounts/person-fields.ts';
import { dayOf } from '#model/days.ts';
import { groupName } from '#model/groups/group-names.ts';
import type { ServiceLosses } from '#model/services/service-rules.ts';
import type { Service } from '#model/services/services.ts';
import { isArchived, isInForce } from '#server/store/access/in-force.ts';
import { longCount, longRead } from '#server/store/db/long-read.ts';
import type { MembershipKey } from '#server/store/groups/memberships.ts';
import type { Db, Moment } from '#server/store/tables.ts';

/** What an edit of a service takes away. */
export interface Withdrawal {
  service: Service;
  suffixes: string[];
  /** Whether people's own subscriptions end. */
  ownSubscriptions: boolean;
  /** Whether groups stop offering it. */
  fromGroups: boolean;
}

const MOST_SHOWN = 50;

const nameWith = (suffix: string): RawBuilder<string> => sql`group_id || ${groupName('', suffix)}`;

/** Every name that the suffixes make in the groups that offer the service. For use after `in`. */
function withdrawnNames({ service, suffixes }: Withdrawal): RawBuilder<string> {
  const names = suffixes.map(
    (suffix) => sql`select ${nameWith(suffix)} from group_services where service = ${service}`,
  );
  return names.length === 0 ? sql`(null)` : sql`(${sql.join(names, sql` union all `)})`;
}

/** The next holders of a name with any of these suffixes. No other name can end in a level's suffix. */
export function nextHoldersOfLevels(
  db: Db,
  suffixes: string[],
  after: MembershipKey,
  limit: number,
): Promise<MembershipKey[]> {
  return db
    .selectFrom('membership_names')
    .select(['account_id as accountId', 'group_id as groupId'])
    .where(sql<SqlBool>`(account_id, group_id) > (${after.accountId}, ${after.groupId})`)
    .where(sql<SqlBool>`(name || '') in (${sql.join(suffixes.map(nameWith))})`)
    .orderBy('account_id')
    .orderBy('group_id')
    .limit(limit)
    .execute();
}

/** Those of these who hold it get the level `below`, if there is one. */
export async function withdrawLevel(
  db: Db,
  holders: MembershipKey[],
  suffix: string,
  below: string | undefined,
): Promise<void> {
  const keys = holders.map(({ accountId, groupId }) => sql`(cast(${accountId} as integer), ${groupId})`);
  const isWithdrawn = sql<SqlBool>`(name || '') = ${nameWith(suffix)}
    and (account_id, group_id) in (select column1, column2 from (values ${sql.join(keys)}) holders)`;
  await (below
    ? db
        .updateTable('membership_names')
        .set({ name: nameWith(below) })
        .where(isWithdrawn)
        .execute()
    : db.deleteFrom('membership_names').where(isWithdrawn).execute());
}

/** Deletes up to `limit`, and returns the usernames of those who had them. */
export async function deleteSubscriptionsTo(db: Db, service: Service, limit: number): Promise<string[]> {
  const some = db
    .selectFrom('subscriptions')
    .select('account_id')
    .where('service', '=', service)
    .limit(limit);
  const subscribers = await db
    .selectFrom('accounts')
    .select(['id', 'username'])
    .where('id', 'in', some)
    .execute();
  const ids = subscribers.map(({ id }) => id);
  if (ids.length > 0)
    await db
      .deleteFrom('subscriptions')
      .where('service', '=', service)
      .where('account_id', 'in', ids)
      .execute();
  return subscribers.map(({ username }) => username);
}

/** Returns the ids of the groups that offered it. */
export async function deleteServiceFromGroups(db: Db, service: Service): Promise<string[]> {
  const rows = await db
    .deleteFrom('group_services')
    .where('service', '=', service)
    .returning('group_id')
    .execute();
  return rows.map(({ group_id }) => group_id).toSorted();
}

export async function lossesBy({ db, now }: Moment, withdrawal: Withdrawal): Promise<ServiceLosses> {
  const { service, ownSubscriptions, fromGroups } = withdrawal;
  const offering = db.selectFrom('group_services').where('service', '=', service);
  const members = sql`select account_id from memberships where group_id in ${offering.select('group_id')} and ${isInForce(dayOf(now))}`;
  const subscribers = sql`select account_id from subscriptions where service = ${service}`;
  // While the groups keep it, a subscriber who is in one of them loses nothing.
  const losingService = fromGroups
    ? sql`${subscribers} union ${members}`
    : sql`${subscribers} except ${members}`;
  const losses = sql<{ account_id: number; lost: string }>`(
    select account_id, name as lost from membership_names
    where name in ${withdrawnNames(withdrawal)} and not ${isArchived('membership_names.group_id')}
    ${ownSubscriptions ? sql`union all select account_id, cast(${service} as text) from (${losingService}) losing` : sql``})`.as(
    'losses',
  );

  const people = db.selectFrom('accounts').where('id', 'in', db.selectFrom(losses).select('account_id'));
  const inOrder = people.select(['id', 'username', 'first_name', 'last_name']).orderBy('username');
  const first = await longRead(db, inOrder.limit(MOST_SHOWN));
  const ofFirst = db.selectFrom(losses).where('account_id', 'in', [0, ...first.map(({ id }) => id)]);
  const lost = await longRead(db, ofFirst.selectAll().orderBy('lost'));
  return {
    people: await longCount(db, people),
    groups: fromGroups ? await longCount(db, offering) : 0,
    rows: first.map((person) => ({
      id: person.id,
      username: person.username,
      name: fullName(person),
      loses: lost.filter(({ account_id }) => account_id === person.id).map((row) => row.lost),
    })),
  };
}
