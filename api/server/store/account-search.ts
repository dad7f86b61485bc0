import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import type { AccountSearch } from '#model/account-search.ts';
import type { Page } from '#model/paging.ts';
import { type AccountSummaryRow, SUMMARY_COLUMNS } from './accounts.ts';
import { isPostgres } from './database.ts';
import { fetchPage, matchesTerm, wordsOf } from './search.ts';
import type { Db } from './tables.ts';

/** More would narrow the search too little to pay for themselves. */
const MOST_TRIGRAMS = 12;

/** A term counts as common if one account in this many has it. */
const COMMON_ONE_IN = 50;

type Ids = RawBuilder<number>;

/** An FTS5 query for the texts that hold every run of three characters. Empty if no word is that long. */
function trigramQuery(words: string[]): string {
  const trigrams = words.flatMap((word) => Array.from(word.matchAll(/(?=(.{3}))/gsu), ([, run = '']) => run));
  const distinct = [...new Set(trigrams)];
  const stride = Math.ceil(distinct.length / MOST_TRIGRAMS);
  return distinct
    .filter((_, index) => index % stride === 0)
    .map((run) => `"${run.replaceAll('"', '""')}"`)
    .join(' ');
}

/** SQLite's index keeps the id in the low 31 bits of its key, under the first two characters of the sort name. */
const idOfHit = sql<number>`(account_trigrams.rowid & 2147483647)`;

/**
 * A set that holds the first `depth` matches. The first hits of the index are right but for the order
 * among names that start with the same two characters as the last of them, so those are read by name.
 */
function firstMatchesInSqlite(trigrams: string, isMatch: Expression<SqlBool>, depth: number): Ids {
  return sql`(
    with early as materialized (
      select id, sort_name, account_trigrams.rowid as place
      from account_trigrams cross join accounts on id = ${idOfHit}
      where account_trigrams match ${trigrams} and ${isMatch} order by account_trigrams.rowid limit ${depth})
    select id from early
    union all
    select id from (
      select id from accounts
      where sort_name between
          (select char(max(place) >> 42, (max(place) >> 31) & 2047) from early having count(*) = ${depth})
          and (select max(sort_name) from early)
        and ${isMatch}
      order by sort_name, id limit ${depth}))`;
}

/**
 * A common term fills the page from the first names; any other has few enough hits to sort them all. Left
 * to choose, the planner walks every name for a surname that many share and that sorts last.
 */
function firstMatchesInPostgres(isMatch: Expression<SqlBool>, depth: number): Ids {
  return sql`(
    with early as materialized (
      select id from (
        select id, sort_name, status, search_text from accounts
        order by sort_name, id limit ${depth * COMMON_ONE_IN}) first_names
      where ${isMatch} order by sort_name, id limit ${depth}),
    hits as materialized (select id, sort_name from accounts where ${isMatch})
    select id from early
    union all
    (select id from hits where (select count(*) from early) < ${depth} order by sort_name, id limit ${depth}))`;
}

export function searchAccounts(
  db: Db,
  search: AccountSearch,
  onlyActive: boolean,
): Promise<Page<AccountSummaryRow>> {
  const hasTerm = matchesTerm('search_text', search.term, search.starts_with);
  const isMatch = onlyActive ? sql<SqlBool>`${hasTerm} and status = 'active'` : hasTerm;
  const trigrams = trigramQuery(wordsOf(search.term).map((word) => (search.starts_with ? ` ${word}` : word)));
  const accounts = db.selectFrom('accounts').select(SUMMARY_COLUMNS).orderBy('sort_name').orderBy('id');
  if (!trigrams) return fetchPage(accounts.where(isMatch), search);

  const depth = search.start_index + search.max_results + 1;
  const ids = isPostgres(db)
    ? firstMatchesInPostgres(isMatch, depth)
    : firstMatchesInSqlite(trigrams, isMatch, depth);
  return fetchPage(accounts.where('id', 'in', ids), search);
}
