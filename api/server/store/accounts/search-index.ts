import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import { isPostgres } from '#server/store/db/database.ts';
import { fitsPatterns, patternsOf, wordsOf } from '#server/store/db/search.ts';
import type { Db } from '#server/store/tables.ts';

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

/** A term, as the values that its SQL takes, or as a prepared query's blanks for them. */
export interface Term<Value = string | Expression<string>> {
  patterns: Value[][];
  /** Of runs of three characters or, where no word is that long, of two. Single characters have none. */
  index: 'account_trigrams' | 'account_pairs' | undefined;
  /** What SQLite's index is asked. */
  indexQuery: Value;
  /** What PostgreSQL's index of pairs is asked. */
  pairs: Value[];
}

export function termOf(text: string, atWordStart = false): Term<string> {
  const patterns = patternsOf(text, atWordStart);
  const words = wordsOf(text).map((word) => (atWordStart ? ` ${word}` : word));
  const trigrams = trigramQuery(words);
  if (trigrams) return { patterns, index: 'account_trigrams', indexQuery: trigrams, pairs: [] };
  const pairs = words.filter((word) => /^.{2}$/su.test(word));
  const indexQuery = pairs.map((pair) => Buffer.from(pair).toString('hex')).join(' ');
  return { patterns, index: pairs.length > 0 ? 'account_pairs' : undefined, indexQuery, pairs };
}

/** Each value has a name of its own. */
export function mapValues<Mapped>(
  term: Term<string>,
  map: (name: string, value: string) => Mapped,
): Term<Mapped> {
  return {
    patterns: term.patterns.map((choices, word) =>
      choices.map((each, choice) => map(`pattern ${word} ${choice}`, each)),
    ),
    index: term.index,
    indexQuery: map('index query', term.indexQuery),
    pairs: term.pairs.map((pair, place) => map(`pair ${place}`, pair)),
  };
}

export function hasTerm({ patterns }: Term): Expression<SqlBool> {
  return fitsPatterns('search_text', patterns);
}

/** For SQLite: a query for the places of those who may match. */
function placesOf({ index, indexQuery }: Term): RawBuilder<unknown> {
  const table = sql.raw(index ?? '');
  return sql`select rowid as place from ${table} where ${table} match ${indexQuery}`;
}

/** For PostgreSQL: the condition in the form that leads to the right index. */
function throughIndex({ pairs }: Term, isMatch: Expression<SqlBool>): Expression<SqlBool> {
  if (pairs.length === 0) return isMatch;
  const arrays = pairs.map((pair) => sql`pairs_in(${pair})`);
  // The `coalesce` keeps the planner off the index of trigrams, all of which it would read.
  return sql`pairs_in(' ' || search_text) @> (${sql.join(arrays, sql` || `)}) and coalesce(${isMatch}, false)`;
}

/**
 * A set that holds the first `depth` matches. The index's key is the first two characters of the sort name and
 * then the id, so its first hits are right but for the names that start like the last one read. From there,
 * the accounts are read by name. So are all the rest, if hit after hit turns out not to match.
 */
function firstMatchesInSqlite(term: Term, isMatch: Expression<SqlBool>, depth: number): Ids {
  const [enough, mostHits] = [sql.lit(depth), sql.lit(depth * HITS_FOR_EACH_MATCH)];
  return sql`(
    with hits as materialized (${placesOf(term)} order by rowid limit ${mostHits}),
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
function firstMatchesInPostgres(term: Term, isMatch: Expression<SqlBool>, depth: number): Ids {
  const enough = sql.lit(depth);
  return sql`(
    with early as materialized (
      select id from (
        select id, sort_name, status, search_text from accounts
        order by sort_name, id limit ${sql.lit(depth * COMMON_ONE_IN)}) first_names
      where ${isMatch} order by sort_name, id limit ${enough}),
    hits as materialized (select id, sort_name from accounts where ${throughIndex(term, isMatch)})
    select id from early
    union all
    (select id from hits where (select count(*) from early) < ${enough} order by sort_name, id limit ${enough}))`;
}

/** A set that holds the first `depth` matches by name. Undefined where the index would not help. */
export function firstMatches(db: Db, term: Term, depth: number, isMatch = hasTerm(term)): Ids | undefined {
  if (!term.index || depth > DEEPEST_INDEXED) return undefined;
  return (isPostgres(db) ? firstMatchesInPostgres : firstMatchesInSqlite)(term, isMatch, depth);
}

/** A query for the ids of all who match the text, and perhaps of others. */
export function possibleMatches(db: Db, text: string): RawBuilder<unknown> {
  const term = termOf(text);
  return term.index && !isPostgres(db)
    ? sql`select place & 2147483647 from (${placesOf(term)})`
    : sql`select id from accounts where ${throughIndex(term, hasTerm(term))}`;
}
