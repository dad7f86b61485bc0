import { type Expression, sql, type SqlBool } from 'kysely';
import type { GroupRole } from '#model/group-names.ts';
import type { MembershipSearch } from '#model/memberships.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import { type AccountSummaryRow, SUMMARY_COLUMNS } from './accounts.ts';
import { directNames, otherNames, SELECT, type Selection } from './memberships.ts';
import { fetchPage, mapPage, matchesTerm } from './search.ts';
import type { Db } from './tables.ts';

export interface FoundMembership {
  group: { id: string; name: string; description: string };
  account: AccountSummaryRow;
  role: GroupRole;
  direct: string[];
  updated: string;
  ends_on: string | null;
}

const TERM_COLUMNS: Record<MembershipSearch['term_in'], string> = {
  any: 'accounts.search_text',
  last_name: 'accounts.last_name_key',
  first_name: 'accounts.first_name_key',
  username: 'accounts.username',
};

function hasRole({ role }: MembershipSearch): Expression<SqlBool> {
  return role === 'all' ? sql`1 = 1` : sql`role = ${role}`;
}

/** One page and the row after it. The rows before are skipped in the index alone, with nothing joined to them. */
function pageOfMembers(db: Db, groupId: string, search: MembershipSearch): Selection {
  const everyone = db
    .selectFrom('memberships')
    .select('account_id')
    .where('group_id', '=', groupId)
    .where(hasRole(search))
    .orderBy('member_sort_name')
    .orderBy('account_id')
    .offset(search.start_index)
    .limit(search.max_results + 1);
  const members = search.term
    ? everyone
        .innerJoin('accounts', 'accounts.id', 'account_id')
        .where(matchesTerm(TERM_COLUMNS[search.term_in], search.term))
    : everyone;
  return sql`memberships.group_id = ${groupId} and memberships.account_id in ${members}`;
}

export async function searchMemberships(
  db: Db,
  { accountId, groupId }: { accountId?: number; groupId?: string },
  search: MembershipSearch,
): Promise<Page<FoundMembership>> {
  const memberships = db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .innerJoin('user_groups', 'user_groups.id', 'memberships.group_id')
    .select(SUMMARY_COLUMNS)
    .select(['group_id', 'name', 'description', 'role', 'ends_on'])
    .select(['memberships.updated_at as updated', otherNames.as('others')]);

  const found = await (accountId === undefined
    ? fetchPage(
        memberships
          .where(pageOfMembers(db, groupId ?? '', search))
          .orderBy('sort_name')
          .orderBy('accounts.id'),
        { ...search, start_index: 0 },
      )
    : fetchPage(
        memberships
          .where(groupId === undefined ? SELECT.person(accountId) : SELECT.personIn(accountId, groupId))
          .where(hasRole(search))
          .where(matchesTerm('user_groups.search_text', search.term))
          .orderBy('id_key'),
        search,
      ));
  return mapPage(
    found,
    ({ group_id: id, name, description, role, updated, ends_on, others, ...account }) => ({
      group: { id, name, description },
      account,
      role,
      updated,
      ends_on,
      direct: directNames(id, role, others?.split(',') ?? []),
    }),
  );
}

export async function membersWithoutCertificate(
  db: Db,
  groupId: string,
  page: PageQuery,
): Promise<Page<AccountSummaryRow> & { total: number }> {
  const members = db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .where('group_id', '=', groupId)
    .where('authentication_type', '<>', 'certificate')
    .where(matchesTerm('search_text', page.term));
  const { total } = await members
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  const inOrder = members.select(SUMMARY_COLUMNS).orderBy('member_sort_name').orderBy('account_id');
  return { total, ...(await fetchPage(inOrder, page)) };
}
