import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import type { Page, PageQuery } from '#model/paging.ts';
import type { Db } from '#server/store/tables.ts';
import { longRead } from './long-read.ts';

// Letters that Unicode does not split into a base letter and an accent.
const PLAIN_SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ł: 'l',
  þ: 'th',
  ς: 'σ',
  '’': "'",
};

/** Drops case and accents. It is done here because the two databases would each do it differently. */
export function fold(...texts: string[]): string {
  return texts
    .join(' ')
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[\u0300-\u036F]/g, '')
    .replaceAll(/[^ -~]/g, (character) => PLAIN_SPELLINGS[character] ?? character);
}

export function personSearchText(
  person: Record<'username' | 'first_name' | 'last_name' | 'email', string>,
): string {
  return fold(person.username, person.first_name, person.last_name, person.email);
}

export function wordsOf(term: string): string[] {
  return [...new Set(fold(term).split(/\s+/))].filter(Boolean);
}

/** For a pattern that is followed by `escape '!'`. */
export function escapeLike(text: string): string {
  return text.replaceAll(/[!%_]/g, '!$&');
}

/** For each word of the term, the `like` patterns of which a text must fit one. No character is special. */
export function patternsOf(term: string, atWordStart = false): string[][] {
  return wordsOf(term)
    .map(escapeLike)
    .map((plain) => (atWordStart ? [`${plain}%`, `% ${plain}%`] : [`%${plain}%`]));
}

export function fitsPatterns(
  column: string,
  patterns: (string | Expression<string>)[][],
): Expression<SqlBool> {
  const conditions = patterns.map((choices) => {
    // The cast hides the pattern from SQLite, which would plan the whole statement again for each one.
    const fits = choices.map((pattern) => sql`${sql.ref(column)} like cast(${pattern} as text) escape '!'`);
    return sql`(${sql.join(fits, sql` or `)})`;
  });
  return conditions.length === 0 ? sql`1 = 1` : sql`(${sql.join(conditions, sql` and `)})`;
}

/** Every word of the term is somewhere in the folded column. */
export function matchesTerm(column: string, term: string): Expression<SqlBool> {
  return fitsPatterns(column, patternsOf(term));
}

/**
 * One row past the page, which tells whether there is more without counting. Where a row is costly to put
 * together, page the keys with this and fetch by them, so that the rows before the page cost nothing.
 */
export function pageOf<Database, Table extends keyof Database, Row>(
  query: SelectQueryBuilder<Database, Table, Row>,
  page: PageQuery,
): SelectQueryBuilder<Database, Table, Row> {
  // A literal, because SQLite plans again at each run of a statement whose limit is a parameter.
  return query.offset(page.start_index).limit(sql.lit(page.max_results + 1));
}

export function asPage<Row>(rows: Row[], page: PageQuery): Page<Row> {
  return { rows: rows.slice(0, page.max_results), has_more_results: rows.length > page.max_results };
}

export async function fetchPage<Database, Table extends keyof Database, Row>(
  query: SelectQueryBuilder<Database, Table, Row>,
  page: PageQuery,
): Promise<Page<Row>> {
  return asPage(await pageOf(query, page).execute(), page);
}

/** For a page that may take going through a crowd. */
export async function fetchSlowPage<Database, Table extends keyof Database, Row>(
  db: Db,
  query: SelectQueryBuilder<Database, Table, Row>,
  page: PageQuery,
): Promise<Page<Row>> {
  return asPage(await longRead(db, pageOf(query, page)), page);
}

export function mapPage<Row, Mapped>(page: Page<Row>, map: (row: Row) => Mapped): Page<Mapped> {
  return { ...page, rows: page.rows.map(map) };
}
