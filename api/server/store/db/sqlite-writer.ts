import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { connect, type Connection, locateDriver, type RawResult } from './sqlite-connection.ts';
import { watcher } from './watcher.ts';

type Statement = { sql: string; parameters: readonly unknown[]; isSentAhead?: true };
type Order = Statement | 'close';
type Failure = { message: string; code: unknown };
type Outcome = RawResult | { failure: Failure };

/**
 * Waking a thread takes several times as long as a small statement. So each side watches this long for the other's
 * message before it goes to sleep. On one core, that would only keep the other from running.
 */
const WATCH_MS = availableParallelism() > 1 ? 0.2 : 0;
/** Statements that are answered at once never return to the event loop, so after this long they let it turn. */
const LONGEST_RUN_MS = 2;

/** Its text is the thread's program, so it may use nothing from outside itself. */
function carryOutOrders(port: MessagePort, database: Connection, watch: () => Order | undefined): void {
  /** The failure of a statement that was sent ahead. Every later one gets it as its answer, until a rollback. */
  let standingFailure: Outcome | undefined;
  function carryOut({ sql, parameters, isSentAhead }: Statement): Outcome {
    if (standingFailure && !sql.startsWith('rollback')) return standingFailure;
    const earlierFailure = standingFailure;
    standingFailure = undefined;
    try {
      return database.run(sql, parameters);
    } catch (error) {
      // It took the transaction with it, so there was nothing to roll back.
      if (earlierFailure) return earlierFailure;
      // The driver's own errors lose their text and code on the way between threads.
      const { message, code } = error as Failure;
      const outcome = { failure: { message, code } };
      if (isSentAhead) standingFailure = outcome;
      return outcome;
    }
  }
  port.on('message', (first: Order) => {
    for (let order: Order | undefined = first; order; order = watch()) {
      if (order === 'close') {
        database.close();
        return port.close();
      }
      const outcome = carryOut(order);
      if (!order.isSentAhead) port.postMessage(outcome);
    }
  });
}

/**
 * As text, because a file would need building first wherever the sources are run as they are. There, tsx wraps each
 * inner function in a call to `__name`.
 */
const PROGRAM = `
  const __name = (named) => named;
  const { receiveMessageOnPort, workerData: { port, driver, path } } = require('node:worker_threads');
  const watch = (${watcher.toString()})(() => receiveMessageOnPort(port), ${WATCH_MS});
  (${carryOutOrders.toString()})(port, (${connect.toString()})(require(driver), path), watch);`;

/**
 * A connection in a thread of its own, for one caller at a time. Should the thread fail, the unhandled error ends the
 * process, as it ought to.
 */
export class SqliteWriter {
  private readonly thread: Worker;
  private readonly port: MessagePort;
  private readonly watch = watcher<Outcome>(() => receiveMessageOnPort(this.port), WATCH_MS);
  private onOutcome: ((outcome: Outcome) => void) | undefined;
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
    this.port = here.on('message', (outcome: Outcome) => this.onOutcome?.(outcome));
    // An idle thread must not keep alive a program whose start has failed.
    this.port.unref();
    this.thread.unref();
  }

  async run(sql: string, parameters: readonly unknown[]): Promise<RawResult> {
    this.send({ sql, parameters });
    // A commit waits for the disk, which takes longer than a watch.
    const outcome = (sql === 'commit' ? undefined : this.watch()) ?? (await this.nextOutcome());
    await this.letOthersRunIfDue();
    if (typeof outcome === 'object' && 'failure' in outcome)
      throw Object.assign(new Error(), outcome.failure);
    return outcome;
  }

  /** Only within a transaction. Should it fail, so does each later statement until a rollback, as on PostgreSQL. */
  async sendAhead(sql: string, parameters: readonly unknown[]): Promise<void> {
    this.send({ sql, parameters, isSentAhead: true });
    await this.letOthersRunIfDue();
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.send('close');
    this.isClosed = true;
    this.thread.ref();
    await once(this.thread, 'exit');
  }

  private send(order: Order): void {
    if (this.isClosed) throw new Error('The database is closed.');
    this.port.postMessage(order);
  }

  private async nextOutcome(): Promise<Outcome> {
    // A message that is already waiting comes without a turn of the event loop.
    let hasLoopTurned = false;
    setImmediate(() => (hasLoopTurned = true));
    this.thread.ref();
    const outcome = await new Promise<Outcome>((resolve) => (this.onOutcome = resolve));
    this.thread.unref();
    if (hasLoopTurned) this.beginRun();
    return outcome;
  }

  private async letOthersRunIfDue(): Promise<void> {
    if (performance.now() <= this.runEndsAt) return;
    await letOthersRun();
    this.beginRun();
  }

  /** For when the event loop has just turned. */
  private beginRun(): void {
    this.runEndsAt = performance.now() + LONGEST_RUN_MS;
  }
}
