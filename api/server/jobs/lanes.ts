import type { Logger } from 'pino';
import type { JobType } from '#server/core/job-payloads.ts';
import { JOB_RULES } from '#server/core/job-types.ts';
import type { JobRow } from '#server/store/outbox/jobs.ts';
import type { JobContext } from './job-context.ts';
import { attemptJob, takeJob } from './outbox.ts';

const JOBS_AT_ONCE = 4;

/** The jobs that this node has in hand for one destination. Each has its own, so one that hangs holds up no other. */
export class Lanes {
  private readonly inHand = new Set<JobRow>();
  private isLooking = false;
  private mustLookAgain = false;

  constructor(
    private readonly context: JobContext,
    private readonly destination: string,
    private readonly worker: { log: Logger; isRunning: () => boolean; track: (work: Promise<void>) => void },
  ) {}

  /** Starts due jobs until every lane is busy. One look at a time, so that each knows what the last has taken. */
  fill(): void {
    this.mustLookAgain = true;
    if (this.isLooking) return;
    this.isLooking = true;
    this.worker.track(this.look());
  }

  private async look(): Promise<void> {
    try {
      while (this.mustLookAgain && this.inHand.size < JOBS_AT_ONCE && this.worker.isRunning()) {
        this.mustLookAgain = false;
        const job = await takeJob(this.context, this.destination, (type) => this.hasRoomFor(type));
        if (!job) continue;
        this.mustLookAgain = true;
        this.inHand.add(job);
        this.worker.track(this.run(job));
        // SQLite answers without yielding, so a long run of jobs would keep every caller waiting.
        await new Promise(setImmediate);
      }
    } finally {
      this.isLooking = false;
    }
  }

  private hasRoomFor(type: JobType): boolean {
    const running = [...this.inHand].filter((job) => job.type === type).length;
    return running < (JOB_RULES[type].wide?.atOnce ?? JOBS_AT_ONCE);
  }

  private async run(job: JobRow): Promise<void> {
    await attemptJob(this.context, job, this.worker.log).finally(() => this.inHand.delete(job));
    this.fill();
  }
}
