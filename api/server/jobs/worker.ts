import type { Logger } from 'pino';
import type { JobContext } from './job-context.ts';
import { attemptJob, takeJob } from './outbox.ts';
import { runDueRules } from './scheduled-rules.ts';

const JOBS_AT_ONCE = 4;
const OUTBOX_POLL_MS = 1000;
const RULES_POLL_MS = 30_000;

/** Runs the outbox and the scheduled rules on this node. Timers only say when to look; deadlines are rows. */
export class Worker {
  private readonly running = new Set<Promise<void>>();
  private timers: NodeJS.Timeout[] = [];
  private lanes = 0;
  private stopped = false;

  constructor(
    private readonly context: JobContext,
    private readonly log: Logger,
  ) {}

  start(): void {
    const runRules = (): void => this.track(runDueRules(this.context, this.log));
    this.timers = [setInterval(() => this.wake(), OUTBOX_POLL_MS), setInterval(runRules, RULES_POLL_MS)];
    runRules();
    this.wake();
  }

  wake(): void {
    if (this.timers.length === 0 || this.lanes >= JOBS_AT_ONCE) return;
    this.lanes += 1;
    this.track(this.runDueJobs().finally(() => (this.lanes -= 1)));
  }

  /** Runs all that is due now, in order, with no timers. */
  async catchUp(): Promise<void> {
    await runDueRules(this.context, this.log);
    await this.runDueJobs();
  }

  /** Lets the jobs in hand finish, and takes no more. */
  async stop(): Promise<void> {
    this.stopped = true;
    for (const timer of this.timers.splice(0)) clearInterval(timer);
    await Promise.all(this.running);
  }

  private async runDueJobs(): Promise<void> {
    while (!this.stopped) {
      const job = await takeJob(this.context);
      if (!job) return;
      // Where there was one there may be more, and this one may be slow.
      this.wake();
      await attemptJob(this.context, job, this.log);
      // SQLite answers without yielding, so a long run of jobs would keep every caller waiting.
      await new Promise(setImmediate);
    }
  }

  private track(work: Promise<unknown>): void {
    const tracked: Promise<void> = work
      .catch((error: unknown) => this.log.error({ err: error }, 'background work failed'))
      .then(() => void this.running.delete(tracked));
    this.running.add(tracked);
  }
}
