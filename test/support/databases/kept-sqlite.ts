import { vi } from 'vitest';
import * as connection from '#server/store/db/sqlite-connection.ts';

const { connectHere } = connection;

type Connection = connection.Connection;

const column = (database: Connection, query: string) =>
  (database.run(query, []) as { rows: string[][] }).rows.flat();

const schemaVersion = (database: Connection) => column(database, 'pragma schema_version')[0];

/** In an order that breaks no reference, as turning the check off would make SQLite prepare each statement again. */
function statementsThatEmpty(database: Connection) {
  const listed = `select name from pragma_table_list where schema = 'main' and name not like 'sqlite%'`;
  const seen = new Set(['migrations', 'access_version']);
  function afterItsChildren(table: string): string[] {
    if (seen.has(table)) return [];
    seen.add(table);
    const isChild = `'${table}' in (select "table" from pragma_foreign_key_list(name))`;
    return [...column(database, `${listed} and ${isChild}`).flatMap(afterItsChildren), table];
  }
  return [
    ...[...column(database, `${listed} and type = 'table'`).flatMap(afterItsChildren), 'sqlite_sequence'].map(
      (table) => `delete from ${table}`,
    ),
    ...column(database, `${listed} and type = 'virtual'`).map(
      (index) => `insert into ${index} (${index}) values ('delete-all')`,
    ),
  ];
}

const spare: Connection[] = [];
let emptying: string[] | undefined;

function lend(migrated: Buffer): Connection {
  // The driver takes a database's bytes in place of its path.
  const database = spare.pop() ?? connectHere(migrated);
  const statements = (emptying ??= statementsThatEmpty(database));
  const version = schemaVersion(database);
  let isOpen = true;
  return {
    run(text, parameters) {
      if (!isOpen) throw new TypeError('The database connection is not open');
      return database.run(text, parameters);
    },
    close() {
      if (!isOpen) return;
      isOpen = false;
      // Some tests take a table away, to make the server fail.
      if (schemaVersion(database) !== version) return database.close();
      for (const text of ['begin', ...statements, 'commit']) database.run(text, []);
      spare.push(database);
    },
  };
}

/**
 * A new SQLite connection must read the schema and prepare each statement afresh. So in this test a database in memory
 * is an earlier test's, emptied, or else a copy of `migrated`.
 */
export function keepDatabasesInMemory(migrated: Buffer) {
  vi.spyOn(connection, 'connectHere')
    .mockClear()
    .mockImplementation((path) => (path === ':memory:' ? lend(migrated) : connectHere(path)));
}
