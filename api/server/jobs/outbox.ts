import { addSeconds } from 'date-fns';
import type { Logger } from 'pino';
import { messageOf } from '#server/adapters/advice.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import type { JobPayloads, JobType } from '#server/core/job-payloads.ts';
import { JOB_RULES, nextTryOf } from '#server/core/job-types.ts';
import {
  deleteJob,
  deleteWaitingJobs,
  type JobRow,
  leaseJob,
  twinsOf,
  updateLeasedJob,
} from '#server/store/outbox/jobs.ts';
import type { JobContext } from './job-context.ts';
import { JOB_RUNNERS } from './job-runners.ts';

/** Short, so that a dead node's jobs are soon taken over. A living node keeps extending it. */
const LEASE_SECONDS = 15;

function runStored<Type extends JobType>(context: JobContext, type: Type, job: JobRow): Promise<void> {
  return JOB_RUNNERS[type](context, JSON.parse(job.payload) as JobPayloads[Type], job);
}

async function runHoldingLease(context: JobContext, job: JobRow, log: Logger): Promise<void> {
  let extending = Promise.resolve();
  const timer = setInterval(
    () => {
      const run_at = addSeconds(context.clock(), LEASE_SECONDS).toISOString();
      extending = updateLeasedJob(context.db, job, { run_at }).catch((error: unknown) =>
        log.warn({ err: error, job: job.id }, 'could not extend a lease'),
      );
    },
    (LEASE_SECONDS * 1000) / 3,
  );
  try {
    // The job may be about a service that another node has only just added.
    await context.catalogue.refresh(context.db);
    const type = job.type as JobType;
    // It reads the database after they were queued, so it does their work too. Each batch of a crowd leaves one.
    const twins = JOB_RULES[type].wide ? await twinsOf(context.db, job) : [];
    await runStored(context, type, job);
    await deleteWaitingJobs(context.db, twins);
  } finally {
    clearInterval(timer);
    await extending;
  }
}

export function takeJob(
  { db, clock }: JobContext,
  integration: string,
  mayTake: (type: JobType) => boolean = () => true,
): Promise<JobRow | undefined> {
  const now = clock();
  const types = (Object.keys(JOB_RULES) as JobType[]).filter(mayTake);
  return leaseJob(db, integration, types, now, addSeconds(now, LEASE_SECONDS));
}

/** A job that fails is retried by its type's policy, unless the failure is permanent. */
export async function attemptJob(context: JobContext, job: JobRow, log: Logger): Promise<void> {
  const about = { job: job.id, type: job.type, attempt: job.attempts };
  try {
    await runHoldingLease(context, job, log);
  } catch (error) {
    const now = context.clock();
    const failingSince = job.failing_since ?? now.toISOString();
    const { retry } = JOB_RULES[job.type as JobType];
    const nextTry =
      error instanceof PermanentFailure ? undefined : nextTryOf(retry, { ...job, failingSince }, now);
    const last_error = messageOf(error).replaceAll('\0', '').slice(0, 1000);
    if (nextTry) log.warn({ ...about, error: last_error }, 'job will be retried');
    else log.error({ ...about, error: last_error }, 'job failed');
    return updateLeasedJob(context.db, job, {
      last_error,
      failing_since: failingSince,
      tried_at: now.toISOString(),
      is_leased: 0,
      run_at: (nextTry ?? now).toISOString(),
      failed_at: nextTry ? null : now.toISOString(),
    });
  }
  await deleteJob(context.db, job);
  log.info(about, 'job done');
}
