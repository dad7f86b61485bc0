import { type Expression, type RawBuilder, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import type { AccountStatus } from '#model/accounts/account.ts';
import { type Day, dayOf } from '#model/days.ts';
import { GROUP_ROLES, groupName, NO_SERVICES, withNested } from '#model/groups/group-names.ts';
import type { ListDetails } from '#model/lists/mailing-lists.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import { longCount, longRead } from '#server/store/db/long-read.ts';
import { fetchSlowPage, matchesTerm } from '#server/store/db/search.ts';
import type { Flag } from '#server/store/groups/tables.ts';
import type { Moment, Tables } from '#server/store/tables.ts';
import { isInForce } from './in-force.ts';

/** Such as `-team` for the roles `team` and `admin`. The nesting itself is the model's. */
const ROLE_ENDINGS = GROUP_ROLES.map((suffix) => {
  const ending = groupName('', suffix);
  const roles = GROUP_ROLES.filter((role) => withNested([groupName('', role)], NO_SERVICES).includes(ending));
  return { ending: sql.lit(ending), roles: sql.join(roles.map((role) => sql.lit(role))) };
});

/** Whether a row of `memberships` holds a name that a list can have as its permission group, nested or not. */
function holds(name: Expression<string>): RawBuilder<SqlBool> {
  const byRole = ROLE_ENDINGS.map(
    ({ ending, roles }) =>
      sql`(${name} = memberships.group_id || ${ending} and memberships.role in (${roles}))`,
  );
  return sql`(${sql.join(byRole, sql` or `)} or exists (
    select 1 from membership_names names
    where names.account_id = memberships.account_id and names.group_id = memberships.group_id
      and names.name = ${name}))`;
}

/** For a row of `memberships` and a row of `mailing_lists`. */
export const holdsListName = holds(sql`mailing_lists.permission_group`);

/** An eligible person, with their choice or else the list's default. */
export interface ListMember {
  list_id: string;
  account_id: number;
  email: string;
  email_key: string;
  first_name: string;
  last_name: string;
  status: AccountStatus;
  ends_on: Day | null;
  is_subscribed: Flag;
  is_digest: Flag;
}

/** Each list with the people of its group, eligible or not. */
function candidates({
  db,
  now,
}: Moment): SelectQueryBuilder<Tables, 'mailing_lists' | 'accounts', ListMember> {
  return (
    db
      .selectFrom('mailing_lists')
      .innerJoin('memberships', 'memberships.group_id', 'mailing_lists.group_id')
      .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
      .leftJoin('list_choices', (join) =>
        join
          .onRef('list_choices.list_id', '=', 'mailing_lists.id')
          .onRef('list_choices.account_id', '=', 'accounts.id'),
      )
      // A service account has no mailbox.
      .where('accounts.kind', '=', 'person')
      .where(isInForce(dayOf(now)))
      .select(['mailing_lists.id as list_id', 'accounts.id as account_id'])
      .select(['email', 'email_key', 'first_name', 'last_name', 'status', 'accounts.ends_on'])
      .select([
        sql<Flag>`coalesce(is_subscribed, automatic_subscription)`.as('is_subscribed'),
        sql<Flag>`coalesce(is_digest, 0)`.as('is_digest'),
      ])
  );
}

/** Subscriptions are derived when read, so no change of membership can leave one stale. */
function eligible(moment: Moment): ReturnType<typeof candidates> {
  return candidates(moment).where(holdsListName);
}

/** The person's row in each of these lists that they are eligible for. */
export async function standingIn(
  moment: Moment,
  accountId: number,
  listIds: string[],
): Promise<ListMember[]> {
  if (listIds.length === 0) return [];
  return eligible(moment)
    .where('accounts.id', '=', accountId)
    .where('mailing_lists.id', 'in', listIds)
    .execute();
}

/** The lists that the person is on. */
export function listsReceivedBy(
  moment: Moment,
  accountId: number,
): Promise<(ListMember & { group_id: string; permission_group: string })[]> {
  return eligible(moment)
    .select(['mailing_lists.group_id', 'permission_group'])
    .where('accounts.id', '=', accountId)
    .where(sql<SqlBool>`coalesce(is_subscribed, automatic_subscription) = 1`)
    .execute();
}

/** Everyone who is eligible, or those of them who have these addresses. */
export function eligibleFor(moment: Moment, listId: string, addresses?: string[]): Promise<ListMember[]> {
  const query = eligible(moment).where('mailing_lists.id', '=', listId);
  return (addresses ? query.where('email_key', 'in', addresses) : query).execute();
}

export function pageOfEligible(moment: Moment, listId: string, page: PageQuery): Promise<Page<ListMember>> {
  const query = eligible(moment)
    .where('mailing_lists.id', '=', listId)
    .where(matchesTerm('accounts.search_text', page.term))
    .orderBy('email_key');
  return fetchSlowPage(moment.db, query, page);
}

export type RosterRule = Pick<ListDetails, 'permission_group' | 'automatic_subscription'>;

function isOnListUnder({ permission_group, automatic_subscription }: RosterRule): RawBuilder<SqlBool> {
  return sql`(${holds(sql`${permission_group}`)} and coalesce(is_subscribed, ${sql.lit(Number(automatic_subscription))}) = 1)`;
}

/** The first `limit` of those who are on the list under one rule, and not under the other if there is one. */
export async function onListOnlyUnder(
  moment: Moment,
  listId: string,
  [rule, other]: [RosterRule, RosterRule?],
  limit: number,
): Promise<{ total: number; rows: ListMember[] }> {
  const onList = candidates(moment).where('mailing_lists.id', '=', listId).where(isOnListUnder(rule));
  const people = other ? onList.where(sql<SqlBool>`not ${isOnListUnder(other)}`) : onList;
  return {
    total: await longCount(moment.db, people),
    rows: await longRead(moment.db, people.orderBy('email_key').limit(limit)),
  };
}
