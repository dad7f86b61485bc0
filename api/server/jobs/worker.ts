import type { Logger } from 'pino';
import { destinationsWithJobs } from '#server/store/outbox/jobs.ts';
import { queueNewEvents } from '#server/webhooks/queue-events.ts';
import type { JobContext } from './job-context.ts';
import { Lanes } from './lanes.ts';
import { attemptJob, takeJob } from './outbox.ts';
import { runDueRules } from './scheduled-rules.ts';
import { advanceUnfinishedWork, type Setbacks } from './unfinished-work.ts';

const POLL_MS = 1000;
const RULES_POLL_MS = 30_000;

type Chore = 'events' | 'batches';

/** Runs the outbox, unfinished work and the scheduled rules on this node. Timers only say when to look; deadlines are rows. */
export class Worker {
  private readonly running = new Set<Promise<void>>();
  private timers: NodeJS.Timeout[] = [];
  private readonly lanes = new Map<string, Lanes>();
  private stopped = false;
  private readonly chores = new Set<Chore>();

  constructor(
    private readonly context: JobContext,
    private readonly log: Logger,
  ) {}

  start(): void {
    const runRules = (): void => this.track(this.runRules());
    const setbacks: Setbacks = new Map();
    const poll = (): void => {
      this.wake();
      this.alone('batches', () => this.finishWork(setbacks));
    };
    this.timers = [setInterval(poll, POLL_MS), setInterval(runRules, RULES_POLL_MS)];
    runRules();
    poll();
  }

  wake(): void {
    if (this.timers.length === 0) return;
    this.track(this.fillLanes());
    this.alone('events', async () => {
      while (!this.stopped && (await queueNewEvents(this.context))) await this.fillLanes();
    });
  }

  /** Runs all that is due now, in order, with no timers. */
  async catchUp(): Promise<void> {
    await this.runRules();
    await this.finishWork(new Map());
    // A job can leave work in a queue that has had its turn.
    for (let ran = true; ran;) {
      ran = await queueNewEvents(this.context);
      for (const destination of await destinationsWithJobs(this.context.db))
        ran = (await this.runDueJobs(destination)) || ran;
    }
  }

  /** Lets the jobs in hand finish, and takes no more. */
  async stop(): Promise<void> {
    this.stopped = true;
    for (const timer of this.timers.splice(0)) clearInterval(timer);
    while (this.running.size > 0) await Promise.all(this.running);
  }

  private runRules(): Promise<void> {
    return runDueRules(this.context, this.log, () => !this.stopped);
  }

  private async finishWork(setbacks: Setbacks): Promise<void> {
    while (!this.stopped && (await advanceUnfinishedWork(this.context, this.log, setbacks)));
  }

  private async fillLanes(): Promise<void> {
    for (const destination of await destinationsWithJobs(this.context.db)) {
      const lanes =
        this.lanes.get(destination) ??
        new Lanes(this.context, destination, {
          log: this.log,
          isRunning: () => !this.stopped,
          track: (work) => this.track(work),
        });
      this.lanes.set(destination, lanes);
      lanes.fill();
    }
  }

  /** One after the other. Tells whether there were any. */
  private async runDueJobs(destination: string): Promise<boolean> {
    let ran = false;
    while (!this.stopped) {
      const job = await takeJob(this.context, destination);
      if (!job) break;
      ran = true;
      await attemptJob(this.context, job, this.log);
    }
    return ran;
  }

  /** Does nothing while the same chore is under way: what that misses, the next look finds. */
  private alone(chore: Chore, work: () => Promise<void>): void {
    if (this.chores.has(chore)) return;
    this.chores.add(chore);
    this.track(work().finally(() => this.chores.delete(chore)));
  }

  private track(work: Promise<unknown>): void {
    const tracked: Promise<void> = work
      .catch((error: unknown) => this.log.error({ err: error }, 'background work failed'))
      .then(() => void this.running.delete(tracked));
    this.running.add(tracked);
  }
}
