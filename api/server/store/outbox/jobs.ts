import { type Expression, type Insertable, type RawBuilder, type Selectable, sql } from 'kysely';
import { inBatches, inPacedBatches } from '#server/base/batches.ts';
import { isPostgres } from '#server/store/db/database.ts';
import { insertRows } from '#server/store/db/insert-rows.ts';
import type { Db, Tables } from '#server/store/tables.ts';

export type JobRow = Selectable<Tables['jobs']>;

export type NewJob = Pick<JobRow, 'type' | 'integration' | 'subject' | 'payload'>;

/** Past this many of one integration's jobs at once, the rest give way, so that no code waits behind a crowd's mail. */
export const URGENT_AT_ONCE = 50;

export async function insertJobs(db: Db, jobs: NewJob[], now: Date, isBulk = false): Promise<void> {
  const time = now.toISOString();
  const queued = new Map<string, number>();
  for await (const batch of inPacedBatches(jobs)) {
    const rows = batch.map((job): Insertable<Tables['jobs']> => {
      const before = queued.get(job.integration) ?? 0;
      queued.set(job.integration, before + 1);
      return { ...job, is_bulk: isBulk || before >= URGENT_AT_ONCE ? 1 : 0, created_at: time, run_at: time };
    });
    await insertRows(db, 'jobs', rows);
  }
}

export async function insertJobUnlessHeld(db: Db, job: NewJob, now: Date): Promise<void> {
  const same = db
    .selectFrom('jobs')
    .select('id')
    .where('subject', '=', job.subject)
    .where('type', '=', job.type)
    .where('payload', '=', job.payload);
  if (!(await same.executeTakeFirst())) await insertJobs(db, [job], now);
}

/** The destinations that have a job waiting. It steps from one to the next in the index, so a long queue costs nothing. */
export async function destinationsWithJobs(db: Db): Promise<string[]> {
  const nextAfter = (name: Expression<string>): RawBuilder<string> =>
    sql`(select min(integration) from jobs where failed_at is null and integration > ${name})`;
  const rows = await db
    .selectFrom(
      sql<{ name: string }>`(
        with recursive found (name) as (
          select ${nextAfter(sql`''`)}
          union all
          select ${nextAfter(sql.ref('found.name'))} from found where found.name is not null)
        select name from found where name is not null)`.as('destinations'),
    )
    .select('name')
    .execute();
  return rows.map(({ name }) => name);
}

/** A lease is only a later `run_at`: if its node dies, the job falls due again. */
export async function leaseJob(
  db: Db,
  integration: string,
  knownTypes: string[],
  now: Date,
  until: Date,
): Promise<JobRow | undefined> {
  const due = db
    .selectFrom('jobs')
    .select('id')
    .where('integration', '=', integration)
    // During an upgrade, a newer node's jobs are left to it.
    .where(sql`(type || '')`, 'in', knownTypes)
    // Both values are named, so that SQLite seeks past the jobs that are not due.
    .where('is_bulk', 'in', [0, 1])
    .where('failed_at', 'is', null)
    .where('run_at', '<=', now.toISOString())
    .orderBy('is_bulk')
    .orderBy('run_at')
    .orderBy('id')
    .limit(1);
  // Look first, so that an idle worker never takes SQLite's write lock.
  if (!(await due.executeTakeFirst())) return undefined;
  return db
    .updateTable('jobs')
    .set((eb) => ({ run_at: until.toISOString(), is_leased: 1, attempts: eb('attempts', '+', 1) }))
    .where('id', '=', isPostgres(db) ? due.forUpdate().skipLocked() : due)
    .returningAll()
    .executeTakeFirst();
}

/** Changes nothing if the job has since been leased again. */
export async function updateLeasedJob(
  db: Db,
  job: JobRow,
  columns: Partial<
    Pick<
      JobRow,
      'run_at' | 'last_error' | 'failed_at' | 'failing_since' | 'tried_at' | 'is_leased' | 'secret_seed'
    >
  >,
): Promise<void> {
  await db
    .updateTable('jobs')
    .set(columns)
    .where('id', '=', job.id)
    .where('attempts', '=', job.attempts)
    .execute();
}

/** False once it has been deleted, or leased again. */
export async function isStillLeased(db: Db, job: JobRow): Promise<boolean> {
  const same = db
    .selectFrom('jobs')
    .select('id')
    .where('id', '=', job.id)
    .where('attempts', '=', job.attempts);
  return (await same.executeTakeFirst()) !== undefined;
}

export async function deleteJob(db: Db, job: JobRow): Promise<void> {
  await db.deleteFrom('jobs').where('id', '=', job.id).execute();
}

/** The other jobs that ask for just the same, and that no node has in hand. */
export async function twinsOf(db: Db, { id, integration, type, payload }: JobRow): Promise<number[]> {
  const twins = await db
    .selectFrom('jobs')
    .select('id')
    .where((eb) => eb.and({ integration, type, payload, is_leased: 0 }))
    .where('failed_at', 'is', null)
    .where('id', '<>', id)
    .execute();
  return twins.map((twin) => twin.id);
}

export async function deleteWaitingJobs(db: Db, ids: number[]): Promise<void> {
  for (const batch of inBatches(ids))
    await db.deleteFrom('jobs').where('id', 'in', batch).where('is_leased', '=', 0).execute();
}

export async function isJobWaiting(db: Db, type: string): Promise<boolean> {
  const waiting = db.selectFrom('jobs').select('id').where('type', '=', type).where('failed_at', 'is', null);
  return (await waiting.limit(1).executeTakeFirst()) !== undefined;
}
