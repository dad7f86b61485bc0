import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SelectQueryNode,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import type { Db } from '#server/store/tables.ts';
import { rowMaker } from './row-maker.ts';
import { type Connection, connectHere, type RawResult } from './sqlite-connection.ts';
import { SqliteWriter } from './sqlite-writer.ts';

export interface PreparedQuery<Row = unknown> extends CompiledQuery<Row> {
  /** A write whose caller learns nothing from it but that it failed, and so need not wait for it. */
  givesNothing?: boolean;
}

type Writer = Pick<SqliteWriter, 'run' | 'sendAhead' | 'close'>;

function asResult<Row>(raw: RawResult): QueryResult<Row> {
  if (typeof raw === 'number') return { rows: [], numAffectedRows: BigInt(raw) };
  return { rows: raw.rows.map(rowMaker(raw.columnsAsJson)) as Row[] };
}

/** SQLite rolls back by itself when the disk is full, and that error is the one to keep. */
function unlessRolledBack(error: unknown): void {
  if (!String(error).includes('no transaction is active')) throw error;
}

/** Waits for those who asked earlier, and gives the function that releases the lock. */
type Lock = () => Promise<() => void>;

function newLock(): Lock {
  let lastRelease = Promise.resolve();
  return () => {
    const earlier = lastRelease;
    return new Promise((grant) => {
      lastRelease = new Promise((release) => void earlier.then(() => grant(release)));
    });
  };
}

/** Reads on the spot if there is a reader, and sends the writer whatever else there is, whole transactions included. */
class SplitConnection implements DatabaseConnection {
  /** Set from the first statement that needed the writer. */
  releaseWriter: (() => void) | undefined;
  isInTransaction = false;

  constructor(
    private readonly reader: Connection | undefined,
    private readonly writer: Writer,
    private readonly lockWriter: Lock,
  ) {}

  async executeQuery<Row>({
    query,
    sql,
    parameters,
    givesNothing,
  }: PreparedQuery): Promise<QueryResult<Row>> {
    if (this.reader && !this.releaseWriter && SelectQueryNode.is(query))
      return asResult(this.reader.run(sql, parameters));
    if (!givesNothing || !this.isInTransaction) return asResult(await this.write(sql, parameters));
    await this.writer.sendAhead(sql, parameters);
    return { rows: [] };
  }

  async write(sql: string, parameters: readonly unknown[] = []): Promise<RawResult> {
    this.releaseWriter ??= await this.lockWriter();
    return this.writer.run(sql, parameters);
  }

  streamQuery(): never {
    throw new Error('Read in pages: a stream would keep the log from being emptied.');
  }
}

function driverOf(reader: Connection | undefined, writer: Writer): Driver {
  const lockWriter = newLock();
  return {
    init: () => Promise.resolve(),
    acquireConnection: () => Promise.resolve(new SplitConnection(reader, writer, lockWriter)),
    async beginTransaction(connection: SplitConnection) {
      // A deferred transaction that reads and then writes fails at once if another process wrote between.
      await connection.write('begin immediate');
      connection.isInTransaction = true;
    },
    async commitTransaction(connection: SplitConnection) {
      connection.isInTransaction = false;
      await connection.write('commit');
    },
    async rollbackTransaction(connection: SplitConnection) {
      connection.isInTransaction = false;
      await connection.write('rollback').catch(unlessRolledBack);
    },
    releaseConnection: (connection: SplitConnection) => Promise.resolve(connection.releaseWriter?.()),
    async destroy() {
      const releaseWriter = await lockWriter();
      await writer.close();
      reader?.close();
      releaseWriter();
    },
  };
}

/** The adapter is the one part of a dialect that can be reached from the database. */
class AdapterWithReader extends SqliteAdapter {
  constructor(readonly reader: Connection) {
    super();
  }
}

/**
 * The rows of a read that needs no writer, without Kysely's chain of promises, which takes as long as a small query.
 * Undefined for any other statement or database.
 */
export function readAtOnce<Row>(
  db: Db,
  { query, sql }: CompiledQuery,
  parameters: unknown[],
): Row[] | undefined {
  const { adapter } = db.getExecutor();
  if (db.isTransaction || !(adapter instanceof AdapterWithReader) || !SelectQueryNode.is(query))
    return undefined;
  return asResult<Row>(adapter.reader.run(sql, parameters)).rows;
}

function writingHere({ run, close }: Connection): Writer {
  return {
    run: async (sql, parameters) => run(sql, parameters),
    sendAhead: async (sql, parameters) => void run(sql, parameters),
    close: async () => close(),
  };
}

/**
 * SQLite blocks its thread for every statement, sync and wait for a lock. With `writerThread`, only reads
 * outside a transaction run on this one, and they go on beside a change of any length.
 */
export function sqliteDialect(path: string, writerThread: boolean): Dialect {
  const here = connectHere(path);
  const isSplit = writerThread && path !== ':memory:';
  return {
    createDriver: () =>
      isSplit ? driverOf(here, new SqliteWriter(path)) : driverOf(undefined, writingHere(here)),
    createAdapter: () => (isSplit ? new AdapterWithReader(here) : new SqliteAdapter()),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
