import { type SelectQueryBuilder, sql } from 'kysely';
import type { Day } from '#model/days.ts';
import type { Db, Tables, Time } from '#server/store/tables.ts';
import { isOpen, type RequestColumns, stored, type StoredRequest } from './requests.ts';

/** A question or its answer starts the wait again. A note between staff does not. */
const waitStart = sql<Time>`coalesce(
  (select max(step.created_at) from request_updates step
    where step.request_id = requests.id and step.event in ('ask', 'answer')),
  requests.created_at)`;

export async function waitingSince(db: Db, requestId: number): Promise<Date> {
  const { since } = await db
    .selectFrom('requests')
    .select(waitStart.as('since'))
    .where('id', '=', requestId)
    .executeTakeFirstOrThrow();
  return new Date(since);
}

function openSince(
  db: Db,
  time: Date,
  limit: number,
): SelectQueryBuilder<Tables, 'requests', RequestColumns> {
  return (
    db
      .selectFrom('requests')
      .selectAll()
      .where(isOpen)
      // Implied by the next, and spares the newer requests its look-up.
      .where('created_at', '<=', time.toISOString())
      .where(waitStart, '<=', time.toISOString())
      .orderBy('created_at')
      .orderBy('id')
      .limit(limit)
  );
}

/** Whether they wait for a decider or for the applicant. */
export async function requestsOpenSince(db: Db, time: Date, limit: number): Promise<StoredRequest[]> {
  return (await openSince(db, time, limit).execute()).map(stored);
}

/** The column that notes when deciders, or site admins, were last reminded of a request. */
export type ReminderColumn = 'reminded_on' | 'escalated_on';

export async function requestsDueForReminder(
  db: Db,
  column: ReminderColumn,
  due: { pendingSince: Date; lastRemindedBy: Day },
  limit: number,
): Promise<StoredRequest[]> {
  const rows = await openSince(db, due.pendingSince, limit)
    .where('status', '=', 'pending')
    .where((eb) => eb(column, 'is', null).or(column, '<=', due.lastRemindedBy))
    .execute();
  return rows.map(stored);
}
