import {
  type Compilable,
  DeleteQueryNode,
  InsertQueryNode,
  type RawBuilder,
  type RootOperationNode,
  sql,
  UpdateQueryNode,
} from 'kysely';
import type { Db } from '#server/store/tables.ts';
import { isPostgres } from './database.ts';
import { keepPlanOf } from './postgres-dialect.ts';
import { type PreparedQuery, readAtOnce } from './sqlite-dialect.ts';

class Blank {
  constructor(readonly name: string) {}
}

type Build<Values, Row> = (
  db: Db,
  blank: <Name extends keyof Values & string>(name: Name) => RawBuilder<Values[Name]>,
) => Compilable<Row>;

export type Parameters = Record<string, string | number | null>;

export interface Prepared<Values, Row> {
  (db: Db, values: Values): Promise<Row[]>;
  first: (db: Db, values: Values) => Promise<Row | undefined>;
  /** Throws if there is no row. */
  one: (db: Db, values: Values) => Promise<Row>;
}

function givesNothing(node: RootOperationNode): boolean {
  const isWrite = InsertQueryNode.is(node) || UpdateQueryNode.is(node) || DeleteQueryNode.is(node);
  return isWrite && !node.returning;
}

/**
 * For a statement by key that very many calls make, where writing and planning the SQL would cost more
 * than running it. Both are done once, so it does not suit a query whose best plan depends on its values.
 * Name its columns: PostgreSQL refuses a kept `select *` once another node's migration has added one.
 */
export function prepared<Values extends Parameters, Row = unknown>(
  build: Build<Values, Row>,
): Prepared<Values, Row> {
  const byDialect = new Map<boolean, PreparedQuery<Row>>();

  function compile(db: Db): PreparedQuery<Row> {
    const compiled = build(db, (name) => sql`${new Blank(name)}`).compile();
    const query = { ...compiled, givesNothing: givesNothing(compiled.query) };
    if (isPostgres(db)) keepPlanOf(query.sql);
    byDialect.set(isPostgres(db), query);
    return query;
  }

  async function all(db: Db, values: Values): Promise<Row[]> {
    const query = byDialect.get(isPostgres(db)) ?? compile(db);
    const parameters = query.parameters.map((each) => (each instanceof Blank ? values[each.name] : each));
    return (
      readAtOnce<Row>(db, query, parameters) ?? (await db.executeQuery<Row>({ ...query, parameters })).rows
    );
  }

  const first = async (db: Db, values: Values): Promise<Row | undefined> => (await all(db, values))[0];

  async function one(db: Db, values: Values): Promise<Row> {
    const row = await first(db, values);
    if (row === undefined) throw new Error('The query found no row.');
    return row;
  }

  return Object.assign(all, { first, one });
}
