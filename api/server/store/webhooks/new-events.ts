import { type SelectQueryBuilder, sql } from 'kysely';
import type { Db, Tables } from '#server/store/tables.ts';
import type { WebhookRow } from './webhooks.ts';

/** The audit records of some actions that a webhook has not seen yet. */
export interface NewEvents {
  webhook: WebhookRow;
  actions: string[];
  notBefore: Date;
  /** The number of the last record to take. */
  through: number;
}

function recordsOf(
  db: Db,
  { webhook, actions, notBefore, through }: NewEvents,
): SelectQueryBuilder<Tables, 'audit_log', object> {
  const records = db
    .selectFrom('audit_log')
    .where('sequence', '>', webhook.queued_through)
    .where('sequence', '<=', through)
    // Keeps the planner off the indexes on these two columns: the new records are far fewer.
    .where(sql`(action || '')`, 'in', actions)
    .where(sql`(recorded_at || '')`, '>=', notBefore.toISOString());
  if (webhook.hidden_groups) return records;
  return records.where((eb) =>
    eb.not(
      eb.exists(
        eb
          .selectFrom('user_groups')
          .select('id')
          .whereRef('id', '=', 'audit_log.group_id')
          .where('hidden', '=', 1),
      ),
    ),
  );
}

export function countNewEvents(db: Db, events: NewEvents): Promise<{ action: string; total: number }[]> {
  return recordsOf(db, events)
    .select(({ fn }) => [sql<string>`action || ''`.as('action'), fn.countAll<number>().as('total')])
    .groupBy(sql`action || ''`)
    .execute();
}

export async function lastDeliveryId(db: Db): Promise<number> {
  const last = db.selectFrom('webhook_deliveries').select('id').orderBy('id', 'desc').limit(1);
  return (await last.executeTakeFirst())?.id ?? 0;
}

/** Whether its newest delivery counts a crowd, and was made after that time. */
export async function wasToldOfCrowdSince(db: Db, webhookId: string, time: Date): Promise<boolean> {
  const deliveries = db.selectFrom('webhook_deliveries').selectAll().where('webhook_id', '=', webhookId);
  const last = await deliveries.orderBy('id', 'desc').limit(1).executeTakeFirst();
  return last !== undefined && last.event_count > 1 && last.created_at > time.toISOString();
}

/** One delivery for each, in one statement however many they are. */
export async function insertDeliveriesOf(db: Db, events: NewEvents, now: Date): Promise<void> {
  if (events.actions.length === 0) return;
  await db
    .insertInto('webhook_deliveries')
    .columns(['webhook_id', 'action', 'audit_sequence', 'created_at'])
    .expression(
      recordsOf(db, events)
        .select((eb) => [
          eb.val(events.webhook.id).as('webhook_id'),
          'action',
          'sequence',
          eb.val(now.toISOString()).as('created_at'),
        ])
        .orderBy('sequence'),
    )
    .execute();
}
