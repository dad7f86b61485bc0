import { createRequire } from 'node:module';
import type BetterSqlite from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
} from 'kysely';
import { StartupError } from '#server/base/startup-error.ts';

const CACHED_STATEMENTS = 500;

/** Version 13 crashes on Node 20, and version 12 on late Node 24. Both are optional dependencies. */
function loadDriver(): typeof BetterSqlite {
  const name = Number.parseInt(process.versions.node, 10) < 22 ? 'better-sqlite3-node20' : 'better-sqlite3';
  try {
    const Database = createRequire(import.meta.url)(name) as typeof BetterSqlite;
    // The native part loads only with the first database.
    new Database(':memory:').close();
    return Database;
  } catch (cause) {
    throw new StartupError(
      `The SQLite driver (${name}) is missing or was not built. Run ` +
        `"npm pkg set allowScripts.better-sqlite3=true --json" and then "npm rebuild ${name}", with network access ` +
        'or with python3, make and a C++ compiler installed; or set GATEHOUSE_DATABASE_URL to use PostgreSQL.',
      { cause },
    );
  }
}

function openFile(path: string): SqliteDatabase {
  const Database = loadDriver();
  const database = new Database(path, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // With anything less than FULL, a commit in WAL mode is not synced.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');

  const statements = new Map<string, BetterSqlite.Statement>();
  return {
    get inTransaction() {
      return database.inTransaction;
    },
    close: () => database.close(),
    prepare(text) {
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      const statement = statements.get(text) ?? database.prepare(text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/** A deferred transaction that reads and then writes fails at once if another process wrote between. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

export function sqliteDialect(path: string): Dialect {
  const config = { database: openFile(path) };
  return new (class extends SqliteDialect {
    override createDriver(): Driver {
      return new ImmediateDriver(config);
    }
  })(config);
}
