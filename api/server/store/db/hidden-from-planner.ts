import { type Expression, type RawBuilder, sql } from 'kysely';

/** For a prepared query's blank. PostgreSQL keeps no plan if it thinks that knowing the value would give a better one. */
export function hiddenFromPlanner(text: Expression<string>): RawBuilder<string> {
  return sql`(select cast(${text} as text))`;
}
