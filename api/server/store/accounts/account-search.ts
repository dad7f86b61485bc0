import { type Compilable, type Expression, sql, type SqlBool } from 'kysely';
import type { AccountSearch } from '#model/accounts/account-search.ts';
import type { Day } from '#model/days.ts';
import { type Page, PAGE_SIZE, type PageQuery } from '#model/paging.ts';
import { awaitsLock, type Today } from '#server/store/access/account-end.ts';
import { isInForce } from '#server/store/access/in-force.ts';
import { hiddenFromPlanner } from '#server/store/db/hidden-from-planner.ts';
import { longRead } from '#server/store/db/long-read.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { asPage, pageOf } from '#server/store/db/search.ts';
import type { Db } from '#server/store/tables.ts';
import { type AccountSummaryRow, SUMMARY_COLUMNS } from './accounts.ts';
import { firstMatches, hasTerm, mapValues, type Term, termOf } from './search-index.ts';

/** `membership` is 1 for a member of the group that the search names, and otherwise null. */
type FoundAccountRow = AccountSummaryRow & { membership: number | null };

interface Question {
  term: Term;
  onlyActive: boolean;
  groupId: string | Expression<string> | undefined;
  today: Today;
}

function searchQuery(
  db: Db,
  { term, onlyActive, groupId, today }: Question,
  page: PageQuery,
): { query: Compilable<FoundAccountRow>; isIndexed: boolean } {
  // The few that have ended are found by their date, so the search reads no more columns than its index has.
  const isActive = sql`status = 'active' and id not in (select id from accounts where ${awaitsLock(today)})`;
  const isMatch = onlyActive ? sql<SqlBool>`${hasTerm(term)} and ${isActive}` : hasTerm(term);
  const membership = groupId
    ? sql<number | null>`(
        select 1 from memberships
        where memberships.account_id = accounts.id and memberships.group_id = ${groupId} and ${isInForce(today)})`
    : sql<null>`null`;
  const ids = firstMatches(db, term, page.start_index + page.max_results + 1, isMatch);
  const accounts = db
    .selectFrom('accounts')
    .select([...SUMMARY_COLUMNS, membership.as('membership')])
    .where(ids ? sql<SqlBool>`id in ${ids}` : isMatch)
    .orderBy('sort_name')
    .orderBy('id');
  return { query: pageOf(accounts, page), isIndexed: ids !== undefined };
}

const preparedByShape = new Map<
  string,
  (db: Db, values: Record<string, string>) => Promise<FoundAccountRow[]>
>();

/** Writing and planning the SQL costs as much as the search, so both are done once for each shape of term. */
function searchAsPrepared(
  db: Db,
  {
    term,
    onlyActive,
    groupId = '',
    today,
  }: { term: Term<string>; onlyActive: boolean; groupId?: string; today: Day },
  page: PageQuery,
): Promise<FoundAccountRow[]> {
  const values: Record<string, string> = { groupId, today };
  const names = mapValues(term, (name, value) => {
    values[name] = value;
    return name;
  });
  const shape = JSON.stringify([names, onlyActive, groupId !== '']);
  const search =
    preparedByShape.get(shape) ??
    prepared<Record<string, string>, FoundAccountRow>((each, blank) => {
      const question = {
        term: mapValues(term, blank),
        onlyActive,
        groupId: groupId && blank('groupId'),
        today: hiddenFromPlanner(blank('today')),
      };
      return searchQuery(each, question, page).query;
    });
  preparedByShape.set(shape, search);
  return search(db, values);
}

export async function searchAccounts(
  db: Db,
  search: AccountSearch,
  onlyActive: boolean,
  today: Day,
): Promise<Page<FoundAccountRow>> {
  const term = termOf(search.term, search.starts_with);
  const question = { term, onlyActive, groupId: search.group_id, today };
  // Other searches have no end of shapes.
  const isUsual = search.start_index === 0 && search.max_results === PAGE_SIZE && term.patterns.length <= 2;
  if (isUsual && term.index) return asPage(await searchAsPrepared(db, question, search), search);
  const { query, isIndexed } = searchQuery(db, question, search);
  return asPage(isIndexed ? (await db.executeQuery(query)).rows : await longRead(db, query), search);
}
