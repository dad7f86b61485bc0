import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import type { AccountSearch } from '#model/accounts/account-search.ts';
import type { Day } from '#model/days.ts';
import { type Page, PAGE_SIZE } from '#model/paging.ts';
import { awaitsLock } from '#server/store/access/account-end.ts';
import { isInForce } from '#server/store/access/in-force.ts';
import { isPostgres } from '#server/store/db/database.ts';
import { keepPlanOf } from '#server/store/db/postgres-dialect.ts';
import { asPage, fetchSlowPage, matchesTerm, pageOf, wordsOf } from '#server/store/db/search.ts';
import type { Db } from '#server/store/tables.ts';
import { type AccountSummaryRow, SUMMARY_COLUMNS } from './accounts.ts';

/** More would narrow the search too little to pay for themselves. */
const MOST_TRIGRAMS = 12;

/** A term counts as common if one account in this many has it. */
const COMMON_ONE_IN = 50;

const HITS_FOR_EACH_MATCH = 4;

/** For a page further down than this, reading every account by name is quicker than the index. */
const DEEPEST_INDEXED = 2000;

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

/** What an index can do for a term. */
interface Lookup {
  /** On SQLite, a query for the places of those who may match. */
  places: RawBuilder<unknown>;
  /** On PostgreSQL, a condition in the form that leads to the index. */
  indexed: (isMatch: Expression<SqlBool>) => Expression<SqlBool>;
}

/** By runs of three characters or, where no word is that long, of two. Single characters have no index. */
function lookupOf(words: string[]): Lookup | undefined {
  const trigrams = trigramQuery(words);
  if (trigrams) {
    return {
      places: sql`select rowid as place from account_trigrams where account_trigrams match ${trigrams}`,
      indexed: (isMatch) => isMatch,
    };
  }
  const pairs = words.filter((word) => /^.{2}$/su.test(word));
  if (pairs.length === 0) return undefined;
  const inHex = pairs.map((pair) => Buffer.from(pair).toString('hex')).join(' ');
  const arrays = pairs.map((pair) => sql`pairs_in(${pair})`);
  const hasPairs = sql`pairs_in(' ' || search_text) @> (${sql.join(arrays, sql` || `)})`;
  return {
    places: sql`select rowid as place from account_pairs where account_pairs match ${inHex}`,
    // The `coalesce` keeps the planner off the index of trigrams, all of which it would read.
    indexed: (isMatch) => sql`${hasPairs} and coalesce(${isMatch}, false)`,
  };
}

/**
 * A set that holds the first `depth` matches. The index's key is the first two characters of the sort name and
 * then the id, so its first hits are right but for the names that start like the last one read. From there,
 * the accounts are read by name. So are all the rest, if hit after hit turns out not to match.
 */
function firstMatchesInSqlite({ places }: Lookup, isMatch: Expression<SqlBool>, depth: number): Ids {
  const [enough, mostHits] = [sql.lit(depth), sql.lit(depth * HITS_FOR_EACH_MATCH)];
  return sql`(
    with hits as materialized (${places} order by rowid limit ${mostHits}),
    early as materialized (
      select id, sort_name, place from hits cross join accounts on id = place & 2147483647
      where ${isMatch} order by place limit ${enough}),
    unread as materialized (
      select max(place) as place, max(sort_name) as last_needed from early having count(*) = ${enough}
      union all
      select max(place), char(1114111) from hits having count(*) = ${mostHits}
      order by place, last_needed limit 1)
    select id from early
    union all
    select id from (
      select id from accounts
      where sort_name between
          (select char(place >> 42, (place >> 31) & 2047) from unread) and (select last_needed from unread)
        and ${isMatch}
      order by sort_name, id limit ${enough}))`;
}

/**
 * A common term fills the page from the first names; any other has few enough hits to sort them all. Left
 * to choose, the planner walks every name for a surname that many share and that sorts last.
 */
function firstMatchesInPostgres({ indexed }: Lookup, isMatch: Expression<SqlBool>, depth: number): Ids {
  const enough = sql.lit(depth);
  return sql`(
    with early as materialized (
      select id from (
        select id, sort_name, status, search_text from accounts
        order by sort_name, id limit ${sql.lit(depth * COMMON_ONE_IN)}) first_names
      where ${isMatch} order by sort_name, id limit ${enough}),
    hits as materialized (select id, sort_name from accounts where ${indexed(isMatch)})
    select id from early
    union all
    (select id from hits where (select count(*) from early) < ${enough} order by sort_name, id limit ${enough}))`;
}

/** A set that holds the first `depth` matches by name. Undefined where the index would not help. */
export function firstMatches(
  db: Db,
  { term, starts_with = false }: { term: string; starts_with?: boolean },
  depth: number,
  isMatch = matchesTerm('search_text', term, starts_with),
): Ids | undefined {
  const lookup = lookupOf(wordsOf(term).map((word) => (starts_with ? ` ${word}` : word)));
  if (!lookup || depth > DEEPEST_INDEXED) return undefined;
  return isPostgres(db)
    ? firstMatchesInPostgres(lookup, isMatch, depth)
    : firstMatchesInSqlite(lookup, isMatch, depth);
}

/** A query for the ids of all who match the term, and perhaps of others. */
export function possibleMatches(db: Db, term: string): RawBuilder<unknown> {
  const lookup = lookupOf(wordsOf(term));
  const hasTerm = matchesTerm('search_text', term);
  return lookup && !isPostgres(db)
    ? sql`select place & 2147483647 from (${lookup.places})`
    : sql`select id from accounts where ${lookup?.indexed(hasTerm) ?? hasTerm}`;
}

/** `membership` is 1 for a member of the group that the search names, and otherwise null. */
type FoundAccountRow = AccountSummaryRow & { membership: number | null };

export async function searchAccounts(
  db: Db,
  search: AccountSearch,
  onlyActive: boolean,
  today: Day,
): Promise<Page<FoundAccountRow>> {
  const hasTerm = matchesTerm('search_text', search.term, search.starts_with);
  // The few that have ended are found by their date, so the search reads no more columns than its index has.
  const isActive = sql`status = 'active' and id not in (select id from accounts where ${awaitsLock(today)})`;
  const isMatch = onlyActive ? sql<SqlBool>`${hasTerm} and ${isActive}` : hasTerm;
  const membership = search.group_id
    ? sql<number | null>`(
        select 1 from memberships
        where memberships.account_id = accounts.id and memberships.group_id = ${search.group_id} and ${isInForce(today)})`
    : sql<null>`null`;
  const accounts = db
    .selectFrom('accounts')
    .select([...SUMMARY_COLUMNS, membership.as('membership')])
    .orderBy('sort_name')
    .orderBy('id');
  const depth = search.start_index + search.max_results + 1;
  const ids = firstMatches(db, search, depth, isMatch);
  if (!ids) return fetchSlowPage(db, accounts.where(isMatch), search);

  const page = pageOf(accounts.where('id', 'in', ids), search).compile();
  // Planning costs as much as searching. Only the usual searches keep their plans, as the others have no end of shapes.
  const isUsual = depth === PAGE_SIZE + 1 && search.start_index === 0 && wordsOf(search.term).length <= 2;
  if (isUsual && isPostgres(db)) keepPlanOf(page.sql);
  return asPage((await db.executeQuery(page)).rows, search);
}
