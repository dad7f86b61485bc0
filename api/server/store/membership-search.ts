import type { GroupRole } from '#model/group-names.ts';
import type { MembershipSearch } from '#model/memberships.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import type { AccountRow } from './accounts.ts';
import { directNames, otherNames, SELECT } from './memberships.ts';
import { fetchPage, mapPage, matchesTerm } from './search.ts';
import type { Db } from './tables.ts';

export interface FoundMembership {
  group: { id: string; name: string; description: string };
  account: AccountRow;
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

export async function searchMemberships(
  db: Db,
  { accountId, groupId }: { accountId?: number; groupId?: string },
  search: MembershipSearch,
): Promise<Page<FoundMembership>> {
  let query = db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .innerJoin('user_groups', 'user_groups.id', 'memberships.group_id')
    .selectAll('accounts')
    .select([
      'group_id',
      'name',
      'description',
      'role',
      'memberships.updated_at as updated',
      'ends_on',
      otherNames.as('others'),
    ]);
  if (groupId !== undefined) query = query.where('group_id', '=', groupId);
  if (search.role !== 'all') query = query.where('role', '=', search.role);
  query =
    accountId === undefined
      ? query
          .where(matchesTerm(TERM_COLUMNS[search.term_in], search.term))
          .orderBy('sort_name')
          .orderBy('accounts.id')
      : query
          .where('account_id', '=', accountId)
          .where(matchesTerm('user_groups.search_text', search.term))
          .orderBy('id_key');

  return mapPage(
    await fetchPage(query, search),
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
): Promise<Page<AccountRow> & { total: number }> {
  const members = db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .where(SELECT.withoutCertificateIn(groupId))
    .where(matchesTerm('search_text', page.term));
  const { total } = await members
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  return {
    total,
    ...(await fetchPage(members.selectAll('accounts').orderBy('sort_name').orderBy('accounts.id'), page)),
  };
}
