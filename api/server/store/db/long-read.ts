import { once } from 'node:events';
import { type MessagePort, Worker } from 'node:worker_threads';
import type BetterSqlite from 'better-sqlite3';
import { type Compilable, type SelectQueryBuilder, sql } from 'kysely';
import { oneAtATime } from '#server/base/one-at-a-time.ts';
import type { Db } from '#server/store/tables.ts';
import { isPostgres } from './database.ts';
import { locateDriver } from './sqlite-connection.ts';

const IDLE_MS = 30_000;

type Order = { path: string; text: string; parameters: readonly unknown[] };
type Outcome = { rows: unknown[] } | { failure: string };

/**
 * Its text is the thread's program, so it may use nothing from outside itself. Each read has a connection of its own,
 * so that none is left to close with the database.
 */
function answerReads(port: MessagePort, Database: typeof BetterSqlite): void {
  port.on('message', ({ path, text, parameters }: Order) => {
    let database: BetterSqlite.Database | undefined;
    let outcome: Outcome;
    try {
      database = new Database(path, { readonly: true });
      outcome = { rows: database.prepare(text).all(parameters) };
    } catch (error) {
      outcome = { failure: String(error) };
    }
    database?.close();
    port.postMessage(outcome);
  });
}

const PROGRAM = `
  const { parentPort, workerData: driver } = require('node:worker_threads');
  (${answerReads.toString()})(parentPort, require(driver));`;

let thread: Worker | undefined;
let idleTimer: NodeJS.Timeout | undefined;
const inOrder = oneAtATime();

function endThread(): void {
  void thread?.terminate();
  thread = undefined;
}

/** The thread starts with the first read, and gives its memory back when none has come for a while. */
async function readInThread(order: Order): Promise<Outcome> {
  clearTimeout(idleTimer);
  thread ??= new Worker(PROGRAM, { eval: true, execArgv: [], workerData: locateDriver() });
  thread.ref();
  thread.postMessage(order, []);
  try {
    const [outcome] = (await once(thread, 'message')) as [Outcome];
    thread.unref();
    idleTimer = setTimeout(endThread, IDLE_MS).unref();
    return outcome;
  } catch (error) {
    endThread();
    throw error;
  }
}

/** Empty for a database in memory. */
async function fileOf(db: Db): Promise<string> {
  const file = sql<string>`(select file from pragma_database_list where name = 'main')`.as('file');
  return (await db.selectNoFrom(file).executeTakeFirstOrThrow()).file;
}

/**
 * For a query that may go through a crowd. SQLite would keep every other call waiting, so there such reads take turns
 * in a thread. One inside a change must see what the change has written, and stays in it.
 */
export async function longRead<Row>(db: Db, query: Compilable<Row>): Promise<Row[]> {
  const compiled = query.compile();
  const path = isPostgres(db) || db.isTransaction ? '' : await fileOf(db);
  if (!path) return (await db.executeQuery(compiled)).rows;
  const outcome = await inOrder(() =>
    readInThread({ path, text: compiled.sql, parameters: compiled.parameters }),
  );
  if ('failure' in outcome) throw new Error(outcome.failure);
  return outcome.rows as Row[];
}

/** Counts the rows of a query, whatever it selects, as a long read. */
export async function longCount<Database, Table extends keyof Database, Row>(
  db: Db,
  query: SelectQueryBuilder<Database, Table, Row>,
): Promise<number> {
  const counting = query.clearSelect().select(sql`count(*)`.as('total'));
  const [counted] = await longRead(db, counting.$castTo<{ total: number }>());
  return counted?.total ?? 0;
}
