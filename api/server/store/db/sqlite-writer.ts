import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { QueryResult, SqliteDatabase } from 'kysely';
import { connect, locateDriver } from './sqlite-connection.ts';

type Order = { sql: string; parameters: readonly unknown[] } | 'close';
type Failure = { message: string; code: unknown };
type Outcome = { result: QueryResult<unknown> } | { failure: Failure };

/**
 * Waking a thread takes several times as long as a small statement. So each side watches this long for the other's
 * message before it goes to sleep. On one core, that would only keep the other from running.
 */
const WATCH_MS = availableParallelism() > 1 ? 0.2 : 0;
/** Statements that are answered at once never return to the event loop, so after this long they let it turn. */
const LONGEST_RUN_MS = 2;

/**
 * Gives a function that watches for the next message. While other programs keep the cores busy, the two threads share
 * one, and watching only keeps the other from answering. So after failures in a row it skips 1, 3, 7… watches.
 * Its text also runs in the thread, so it may use nothing from outside itself.
 */
function watcher<Message>(
  receive: () => { message: Message } | undefined,
  ms: number,
): () => Message | undefined {
  const mostSkipped = 64;
  let pause = 0;
  let toSkip = 0;
  return () => {
    if (toSkip-- > 0) return undefined;
    for (const end = performance.now() + ms; performance.now() < end;) {
      const received = receive();
      if (!received) continue;
      pause = 0;
      return received.message;
    }
    toSkip = pause;
    pause = Math.min(2 * pause + 1, mostSkipped);
    return undefined;
  };
}

/** Its text is the thread's program, so it may use nothing from outside itself. */
function carryOutOrders(port: MessagePort, database: SqliteDatabase, watch: () => Order | undefined): void {
  port.on('message', (first: Order) => {
    for (let order: Order | undefined = first; order; order = watch()) {
      if (order === 'close') {
        database.close();
        return port.close();
      }
      try {
        const statement = database.prepare(order.sql);
        const result = statement.reader
          ? { rows: statement.all(order.parameters) }
          : { rows: [], numAffectedRows: BigInt(statement.run(order.parameters).changes) };
        port.postMessage({ result });
      } catch (error) {
        // The driver's own errors lose their text and code on the way between threads.
        const { message, code } = error as Failure;
        port.postMessage({ failure: { message, code } });
      }
    }
  });
}

/** As text, because a file would need building first wherever the sources are run as they are. */
const PROGRAM = `
  const { receiveMessageOnPort, workerData: { port, driver, path } } = require('node:worker_threads');
  const watch = (${watcher.toString()})(() => receiveMessageOnPort(port), ${WATCH_MS});
  (${carryOutOrders.toString()})(port, (${connect.toString()})(require(driver), path), watch);`;

/** A connection in a thread of its own. Should that fail, the unhandled error ends the process, as it ought to. */
export class SqliteWriter {
  private readonly thread: Worker;
  private readonly port: MessagePort;
  private readonly waiting: ((outcome: Outcome) => void)[] = [];
  private readonly watch = watcher<Outcome>(() => receiveMessageOnPort(this.port), WATCH_MS);
  private lastTurn = Promise.resolve();
  private runEndsAt = 0;
  private isClosed = false;

  constructor(path: string) {
    const { port1: here, port2: there } = new MessageChannel();
    this.thread = new Worker(PROGRAM, {
      eval: true,
      execArgv: [],
      workerData: { port: there, driver: locateDriver(), path },
      transferList: [there],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    this.port = here.on('message', (outcome: Outcome) => this.settle(outcome));
    // An idle thread must not keep alive a program whose start has failed.
    this.port.unref();
    this.thread.unref();
  }

  /** Waits for those who asked earlier. The caller has the connection until it calls what this returns. */
  takeTurn(): Promise<() => void> {
    const earlier = this.lastTurn;
    return new Promise((grant) => {
      this.lastTurn = new Promise((end) => void earlier.then(() => grant(end)));
    });
  }

  async run(sql: string, parameters: readonly unknown[]): Promise<QueryResult<unknown>> {
    if (this.isClosed) throw new Error('The database is closed.');
    const outcome = await new Promise<Outcome>((resolve) => {
      this.send({ sql, parameters });
      this.waiting.push(resolve);
      // A commit waits for the disk, which takes longer than a watch.
      if (sql === 'commit') return;
      const prompt = this.watch();
      if (prompt) this.settle(prompt);
    });
    if (performance.now() > this.runEndsAt) {
      await letOthersRun();
      this.runEndsAt = performance.now() + LONGEST_RUN_MS;
    }
    if ('result' in outcome) return outcome.result;
    throw Object.assign(new Error(), outcome.failure);
  }

  async close(): Promise<void> {
    const endTurn = await this.takeTurn();
    if (!this.isClosed) {
      this.isClosed = true;
      this.send('close');
      await once(this.thread, 'exit');
    }
    endTurn();
  }

  private send(order: Order): void {
    this.port.postMessage(order);
    this.thread.ref();
  }

  private settle(outcome: Outcome): void {
    this.waiting.shift()?.(outcome);
    if (this.waiting.length === 0) this.thread.unref();
  }
}
