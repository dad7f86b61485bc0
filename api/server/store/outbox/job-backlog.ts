import { sql } from 'kysely';
import type { Page, PageQuery } from '#model/paging.ts';
import { deleteSome } from '#server/store/db/delete-some.ts';
import { fetchPage } from '#server/store/db/search.ts';
import type { Db } from '#server/store/tables.ts';
import type { JobRow } from './jobs.ts';

interface Backlog {
  waiting: number;
  failed: number;
  last_error: string | null;
}

/** By integration. One with no jobs is left out. */
export async function backlogs(db: Db): Promise<Map<string, Backlog>> {
  const rows = await db
    .selectFrom('jobs')
    .select(({ fn }) => [
      'integration',
      fn.countAll<number>().as('total'),
      fn.count<number>('failed_at').as('failed'),
    ])
    .select(
      sql<string | null>`(
        select last_error from jobs tried where tried.integration = jobs.integration and last_error is not null
        order by tried_at desc, id desc limit 1)`.as('last_error'),
    )
    .groupBy('integration')
    .execute();
  return new Map(
    rows.map(({ integration, total, failed, last_error }) => [
      integration,
      { waiting: total - failed, failed, last_error },
    ]),
  );
}

export function listJobs(db: Db, page: PageQuery): Promise<Page<JobRow>> {
  return fetchPage(
    db
      .selectFrom('jobs')
      .selectAll()
      .orderBy(sql`failed_at is null`)
      .orderBy('id'),
    page,
  );
}

/** The integrations that have a job for this person, for one of these groups, or of these types. */
export function jobsConcerning(
  db: Db,
  about: { username: string; groups: string[]; types: string[] },
): Promise<{ integration: string; failed: number }[]> {
  const { username, groups, types } = about;
  const subjects = [`account:${username}`, ...groups.map((group) => `group:${group}`)];
  return db
    .selectFrom('jobs')
    .select(({ fn }) => ['integration', fn.count<number>('failed_at').as('failed')])
    .where((eb) => eb.or([eb('subject', 'in', subjects), ...types.map((type) => eb('type', '=', type))]))
    .groupBy('integration')
    .execute();
}

/** Makes due what has failed or waits for its next try. A job in hand is left, or it would run twice at once. */
export async function retryJobs(db: Db, integration: string, now: Date): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable('jobs')
    .set({
      failed_at: null,
      run_at: now.toISOString(),
      // One that was given up gets its whole time again.
      failing_since: sql`case when failed_at is null then failing_since end`,
    })
    .where('integration', '=', integration)
    .where('tried_at', 'is not', null)
    .where('is_leased', '=', 0)
    .executeTakeFirst();
  return Number(numUpdatedRows);
}

export function deleteMailFailedBy(db: Db, time: Date): Promise<'more' | undefined> {
  return deleteSome(db, 'jobs', sql`integration = 'mail' and failed_at < ${time.toISOString()}`);
}
