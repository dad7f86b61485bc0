import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import type BetterSqlite from 'better-sqlite3';
import type { SqliteDatabase, SqliteStatement } from 'kysely';
import { StartupError } from '#server/base/startup-error.ts';

const require = createRequire(import.meta.url);

/** Version 13 crashes on Node 20, and version 12 on late Node 24. Both are optional dependencies. */
const DRIVER = Number.parseInt(process.versions.node, 10) < 22 ? 'better-sqlite3-node20' : 'better-sqlite3';

/** The path of the driver's module, once it is known to work. */
export function locateDriver(): string {
  try {
    const Database = require(DRIVER) as typeof BetterSqlite;
    // The native part loads only with the first database.
    new Database(':memory:').close();
    return require.resolve(DRIVER);
  } catch (cause) {
    throw new StartupError(
      `The SQLite driver (${DRIVER}) is missing or was not built. Run ` +
        `"npm pkg set allowScripts.better-sqlite3=true --json" and then "npm rebuild ${DRIVER}", with network access ` +
        'or with python3, make and a C++ compiler installed; or set GATEHOUSE_DATABASE_URL to use PostgreSQL.',
      { cause },
    );
  }
}

/** Its text also runs in the writer's thread, so it may use nothing from outside itself. */
export function connect(
  Database: typeof BetterSqlite,
  path: string,
  adapt?: (statement: BetterSqlite.Statement) => SqliteStatement,
): SqliteDatabase {
  const cachedStatements = 500;
  const database = new Database(path, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // With anything less than FULL, a commit in WAL mode is not synced.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  // Or the log would stay as large as the largest change.
  database.pragma('journal_size_limit = 16777216');

  const statements = new Map<string, SqliteStatement>();
  return {
    close() {
      database.close();
    },
    prepare(text) {
      if (statements.size >= cachedStatements) statements.clear();
      const statement =
        statements.get(text) ?? (adapt ? adapt(database.prepare(text)) : database.prepare(text));
      statements.set(text, statement);
      return statement;
    },
  };
}

type RowMaker = (values: unknown[]) => Record<string, unknown>;

/** An object that is filled key by key takes longer to make than SQLite takes to find it, so a literal is compiled. */
function rowMaker(statement: BetterSqlite.Statement): RowMaker {
  const fields = statement.columns().map(({ name }, index) => `${JSON.stringify(name)}: values[${index}]`);
  return compileFunction(`return { ${fields.join(', ')} };`, ['values']) as RowMaker;
}

/** The driver makes arrays much faster than objects, which shows in every page of rows. */
function readingArrays(statement: BetterSqlite.Statement): SqliteStatement {
  if (!statement.reader) return statement;
  statement.raw();
  let known: { columns: number; makeRow: RowMaker } | undefined;
  function toRow(values: unknown[]): Record<string, unknown> {
    // A migration can add to what `select *` gives.
    if (known?.columns !== values.length) known = { columns: values.length, makeRow: rowMaker(statement) };
    return known.makeRow(values);
  }
  const all = (parameters: readonly unknown[]): unknown[] =>
    (statement.all(parameters) as unknown[][]).map(toRow);
  return {
    reader: true,
    all,
    iterate: (parameters) => all(parameters).values(),
    run: (parameters) => statement.run(parameters),
  };
}

export function connectHere(path: string): SqliteDatabase {
  return connect(require(locateDriver()) as typeof BetterSqlite, path, readingArrays);
}
