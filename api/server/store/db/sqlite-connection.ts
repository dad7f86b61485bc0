import { createRequire } from 'node:module';
import type BetterSqlite from 'better-sqlite3';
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

/** Rows as lists of values, for `rowMaker`, or the number of rows that were changed. */
export type RawResult = { rows: unknown[][]; columnsAsJson: string } | number;

export interface Connection {
  run: (text: string, parameters: readonly unknown[]) => RawResult;
  close: () => void;
}

/** Its text also runs in the writer's thread, so it may use nothing from outside itself. */
export function connect(Database: typeof BetterSqlite, path: string): Connection {
  const cachedStatements = 500;
  const database = new Database(path, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // With anything less than FULL, a commit in WAL mode is not synced.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  // Or the log would stay as large as the largest change.
  database.pragma('journal_size_limit = 16777216');

  type Statement = (parameters: readonly unknown[]) => RawResult;
  function prepare(text: string): Statement {
    const statement = database.prepare<[readonly unknown[]], unknown[]>(text);
    if (!statement.reader) return (parameters) => statement.run(parameters).changes;
    statement.raw();
    let width = 0;
    let columnsAsJson = '[]';
    return (parameters) => {
      const rows = statement.all(parameters);
      // A migration can add to what `select *` gives.
      if (rows[0] && rows[0].length !== width) {
        width = rows[0].length;
        columnsAsJson = JSON.stringify(statement.columns().map(({ name }) => name));
      }
      return { rows, columnsAsJson };
    };
  }

  const statements = new Map<string, Statement>();
  return {
    close: () => void database.close(),
    run(text, parameters) {
      if (statements.size >= cachedStatements) statements.clear();
      const statement = statements.get(text) ?? prepare(text);
      statements.set(text, statement);
      return statement(parameters);
    },
  };
}

export function connectHere(path: string): Connection {
  return connect(require(locateDriver()) as typeof BetterSqlite, path);
}
