import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import { longRead } from '#server/store/db/long-read.ts';
import type { Db } from '#server/store/tables.ts';

export type Comparison = 'eq' | 'co' | 'sw' | 'ew' | 'gt' | 'ge' | 'lt' | 'le';

/** An attribute that a filter can name. */
export interface Field {
  /** A boolean is compared as the text `true` or `false`, and a time as ISO text. A reference takes only `eq`. */
  type: 'string' | 'boolean' | 'dateTime' | 'reference';
  /** Feeds look resources up by it, and `eq` does not go through a crowd. */
  isKey?: true;
  isPresent: Expression<SqlBool>;
  compare: (comparison: Comparison, value: string) => Expression<SqlBool>;
}

export type Condition =
  | { op: 'and' | 'or'; conditions: Condition[] }
  | { op: 'not'; condition: Condition }
  | { op: 'pr'; field: Field }
  | { op: Comparison; field: Field; value: string };

export interface Range {
  offset: number;
  limit: number;
}

const SIGNS = { eq: '=', gt: '>', ge: '>=', lt: '<', le: '<=' };

function compared(text: Expression<unknown>, comparison: Comparison, value: string): Expression<SqlBool> {
  // Not `like`, which ignores case in SQLite alone.
  if (comparison === 'co') return sql`replace(${text}, ${value}, '') <> ${text}`;
  if (comparison === 'sw') return sql`substr(${text}, 1, length(${value})) = ${value}`;
  if (comparison === 'ew') return sql`substr(${text}, length(${text}) - length(${value}) + 1) = ${value}`;
  return sql`${text} ${sql.raw(SIGNS[comparison])} ${value}`;
}

/** `keyOf` gives a value the form in which the column holds it. */
export function field(
  type: Field['type'],
  text: Expression<unknown>,
  keyOf: (value: string) => string = (value) => value,
): Field {
  return {
    type,
    isPresent: sql`${text} is not null`,
    compare: (comparison, value) => compared(text, comparison, keyOf(value)),
  };
}

export const asKey = (attribute: Field): Field => ({ ...attribute, isKey: true });

export function meets(condition: Condition | undefined): Expression<SqlBool> {
  if (!condition) return sql`1 = 1`;
  if ('conditions' in condition)
    return sql`(${sql.join(condition.conditions.map(meets), sql.raw(` ${condition.op} `))})`;
  // A comparison with a missing value is null, and so would its plain negation be.
  if (condition.op === 'not') return sql`((${meets(condition.condition)}) is not true)`;
  return condition.op === 'pr'
    ? condition.field.isPresent
    : condition.field.compare(condition.op, condition.value);
}

function isLookUp(condition: Condition | undefined): boolean {
  if (condition?.op === 'and') return condition.conditions.some(isLookUp);
  return condition?.op === 'eq' && condition.field.isKey === true;
}

/** Runs a query whose rows meet `condition`. Any but a look-up may go through a crowd. */
export function readMeeting<Database, Table extends keyof Database, Row>(
  db: Db,
  condition: Condition | undefined,
  query: SelectQueryBuilder<Database, Table, Row>,
): Promise<Row[]> {
  return isLookUp(condition) ? query.execute() : longRead(db, query);
}
