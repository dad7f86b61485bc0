import { type Expression, sql, type SqlBool } from 'kysely';

/**
 * Whether a `select 1` finds its one row, in a form that PostgreSQL's planner expects to be rarely true. It expects the
 * opposite of `is not null`, and would then plan for someone in 500 groups as if they were in one.
 */
export function rarelyExists(selectOne: Expression<unknown>): Expression<SqlBool> {
  return sql`(coalesce((${selectOne}), 0) = 1)`;
}
