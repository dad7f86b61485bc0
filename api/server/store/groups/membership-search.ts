import { type RawBuilder, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import { dayOf } from '#model/days.ts';
import type { GroupRole } from '#model/groups/group-names.ts';
import type { MembershipSearch } from '#model/groups/memberships.ts';
import type { Place } from '#model/list-export.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import { asOf } from '#server/store/access/account-end.ts';
import { failsDodRule, GROUPS_TURNING_DOD, MEETING_DOD_RULE } from '#server/store/access/dod-rule.ts';
import { hasEnded, isInForce, isPastEndDate } from '#server/store/access/in-force.ts';
import { type AccountSummaryRow, SUMMARY_COLUMNS } from '#server/store/accounts/accounts.ts';
import { longCount, longRead } from '#server/store/db/long-read.ts';
import { asPage, fetchSlowPage, mapPage, matchesTerm, pageOf } from '#server/store/db/search.ts';
import type { Db, Moment, Tables } from '#server/store/tables.ts';
import { directNames, otherNames, SELECT, type MembershipFilter } from './memberships.ts';

export interface FoundMembership {
  group: { id: string; name: string; description: string };
  account: AccountSummaryRow;
  /** Among the group's members. */
  place: Place;
  role: GroupRole;
  direct: string[];
  updated: string;
  ends_on: string | null;
}

interface Whose {
  accountId?: number;
  groupId?: string;
  requiresDod?: boolean;
  after?: Place;
}

async function isTurningDod(db: Db, { groupId, requiresDod }: Whose): Promise<boolean> {
  if (!requiresDod) return false;
  const turning = db
    .selectNoFrom(sql`1`.as('one'))
    .where(sql<SqlBool>`${groupId} in (${GROUPS_TURNING_DOD})`);
  return (await turning.executeTakeFirst()) !== undefined;
}

const TERM_COLUMNS: Record<MembershipSearch['term_in'], string> = {
  any: 'accounts.search_text',
  last_name: 'accounts.last_name_key',
  first_name: 'accounts.first_name_key',
  username: 'accounts.username',
};

function pageWhere(
  db: Db,
  selection: MembershipFilter,
  search: MembershipSearch,
): SelectQueryBuilder<Tables, 'memberships', object> {
  const page = pageOf(db.selectFrom('memberships').where(selection), search);
  return search.role === 'all' ? page : page.where('role', '=', search.role);
}

/** The few rows that have ended are found by their date, not their group, so a large group costs no more to page. */
function membersOf({ now }: Moment, groupId: string): MembershipFilter {
  const those = (condition: MembershipFilter): RawBuilder<number> =>
    sql`(select account_id from memberships where (group_id || '') = ${groupId} and ${condition})`;
  // There are usually none, and asking that first saves SQLite a look-up for each row before the page.
  return sql`memberships.group_id = ${groupId} and (not exists ${those(isPastEndDate(dayOf(now)))}
    or memberships.account_id not in ${those(hasEnded(dayOf(now)))})`;
}

async function pageOfMembers(
  moment: Moment,
  whose: Whose,
  search: MembershipSearch,
): Promise<MembershipFilter> {
  const { groupId = '', after } = whose;
  const inGroup = sql<SqlBool>`memberships.group_id = ${groupId}`;
  const all = pageWhere(moment.db, membersOf(moment, groupId), search)
    .select('account_id')
    .$if(await isTurningDod(moment.db, whose), (members) =>
      members.where(sql<SqlBool>`account_id in (${MEETING_DOD_RULE})`),
    )
    .where(
      after
        ? sql<SqlBool>`(member_sort_name, account_id) > (${after.sortName}, ${after.id})`
        : sql<SqlBool>`1 = 1`,
    )
    .orderBy('member_sort_name')
    .orderBy('account_id');
  const page = search.term
    ? all
        .innerJoin('accounts', 'accounts.id', 'account_id')
        .where(matchesTerm(TERM_COLUMNS[search.term_in], search.term))
    : all;
  return sql`${inGroup} and memberships.account_id in ${page}`;
}

function pageOfGroups(
  { db, now }: Moment,
  person: MembershipFilter,
  search: MembershipSearch,
): MembershipFilter {
  const all = pageWhere(db, person, search)
    .where(isInForce(dayOf(now)))
    .select('group_id')
    .orderBy(sql`lower(group_id)`);
  const page = search.term
    ? all
        .innerJoin('user_groups', 'user_groups.id', 'group_id')
        .where(matchesTerm('search_text', search.term))
    : all;
  return sql`${person} and memberships.group_id in ${page}`;
}

export async function searchMemberships(
  moment: Moment,
  whose: Whose,
  search: MembershipSearch,
): Promise<Page<FoundMembership>> {
  const { accountId, groupId = '' } = whose;
  const page =
    accountId === undefined
      ? await pageOfMembers(moment, whose, search)
      : pageOfGroups(
          moment,
          groupId ? SELECT.personIn(accountId, groupId) : SELECT.person(accountId),
          search,
        );
  const query = moment.db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .innerJoin('user_groups', 'user_groups.id', 'memberships.group_id')
    .select(SUMMARY_COLUMNS)
    .select(['group_id', 'name', 'description', 'role', 'memberships.ends_on as membershipEnd'])
    .select(['memberships.updated_at as updated', 'member_sort_name as sortName', otherNames.as('others')])
    .where(page)
    .orderBy('id_key')
    .orderBy('sort_name')
    .orderBy('accounts.id');
  const searchesGroup = accountId === undefined && search.term !== '';
  const found = asPage(await (searchesGroup ? longRead(moment.db, query) : query.execute()), search);
  return mapPage(
    found,
    ({ group_id: id, name, description, role, updated, membershipEnd, others, sortName, ...account }) => ({
      group: { id, name, description },
      account: asOf(account, moment.now),
      place: { id: account.id, sortName },
      role,
      updated,
      ends_on: membershipEnd,
      direct: directNames(id, role, others?.split(',') ?? []),
    }),
  );
}

export async function membersWithoutCertificate(
  moment: Moment,
  groupId: string,
  page: PageQuery,
): Promise<Page<AccountSummaryRow> & { total: number }> {
  const members = moment.db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .where(membersOf(moment, groupId))
    .where(failsDodRule('memberships.account_id'))
    .where(matchesTerm('search_text', page.term));
  const inOrder = members.select(SUMMARY_COLUMNS).orderBy('member_sort_name').orderBy('account_id');
  return { total: await longCount(moment.db, members), ...(await fetchSlowPage(moment.db, inOrder, page)) };
}
