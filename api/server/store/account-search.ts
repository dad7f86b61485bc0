import type { AccountSearch } from '#model/account-search.ts';
import type { Page } from '#model/paging.ts';
import type { AccountRow } from './accounts.ts';
import { fetchPage, matchesTerm } from './search.ts';
import type { Db } from './tables.ts';

export function searchAccounts(
  db: Db,
  search: AccountSearch,
  onlyActive: boolean,
): Promise<Page<AccountRow>> {
  const query = db
    .selectFrom('accounts')
    .selectAll()
    .where(matchesTerm('search_text', search.term, search.starts_with))
    .orderBy('sort_name')
    .orderBy('id');
  return fetchPage(onlyActive ? query.where('status', '=', 'active') : query, search);
}
