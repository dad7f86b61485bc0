import { type Expression, sql, type SqlBool } from 'kysely';
import { escapeLike } from '#server/store/db/search.ts';
import type { Tie, Ties } from './table-rules.ts';

/** What an erasure looks for. It is gathered first, as each step destroys some of what it came from. */
export interface ErasedPerson {
  /** An applicant who never had an account does not own it: someone else may have it by now. */
  username: string;
  account: { id: number; publicId: string } | null;
  applications: { id: number; username: string }[];
  /** In lower case: each that their account had, and each that they only asked for. */
  addresses: string[];
  accountAddresses: string[];
  /** The full names that their account had, except any that someone else has too. */
  names: string[];
  /** Other people's, which must stay whole although they hold one of these: "Mary Ann Lee" for Ann Lee. */
  longerNames: string[];
  /** Such as "Mia Reyes (mreyes)", which is how mail names the person behind a request. */
  labels: string[];
}

export type Condition = Expression<SqlBool>;

export function anyOf(conditions: Condition[]): Condition {
  return conditions.length === 0 ? sql`1 = 0` : sql`(${sql.join(conditions, sql` or `)})`;
}

export function isAmong(column: string, values: (string | number)[]): Condition {
  return values.length === 0 ? sql`1 = 0` : sql`${sql.ref(column)} in (${sql.join(values)})`;
}

/** On a row of `requests`. One that they filed for themselves can have another account: the one that it made. */
export function isTheirRequest({ account, username, applications }: ErasedPerson): Condition {
  const ids = applications.map(({ id }) => id);
  if (!account) return isAmong('requests.id', ids);
  return anyOf([
    isAmong('requests.id', ids),
    sql`requests.account_id = ${account.id}`,
    sql`(requests.submitter = ${username} and requests.username = ${username})`,
  ]);
}

export function isTiedTo(person: ErasedPerson, ties: Ties = {}): Condition {
  const conditions: Record<Tie, (column: string) => Condition> = {
    account: (column) => isAmong(column, person.account ? [person.account.id] : []),
    username: (column) => isAmong(column, person.account ? [person.username] : []),
    request: (column) => sql`${sql.ref(column)} in (select id from requests where ${isTheirRequest(person)})`,
    'any-address': (column) => isAmong(column, person.addresses),
    'account-address': (column) => isAmong(column, person.accountAddresses),
  };
  return anyOf(Object.entries(ties).flatMap(([column, tie]) => (tie ? [conditions[tie](column)] : [])));
}

/** A first sieve, in plain text or JSON. It can find too much, so the caller looks again. */
export function mayMention(column: string, texts: string[]): Condition {
  return anyOf(
    texts.map((text) => {
      // The databases fold the case of ASCII alone, and JSON escapes quotation marks and backslashes.
      const pattern = escapeLike(text).replaceAll(/[^ -~]+|["\\]/g, '%');
      return sql`lower(${sql.ref(column)}) like ${`%${pattern.toLowerCase()}%`} escape '!'`;
    }),
  );
}

export const EVERY_ROW: Condition = sql`1 = 1`;
