import { subDays, subMinutes } from 'date-fns';
import { PUBLIC_EVENTS } from '#model/webhooks/payloads.ts';
import { KEPT_DAYS } from '#model/webhooks/webhooks.ts';
import { type Change, type Core, runChange } from '#server/core/change.ts';
import { headOfLog } from '#server/store/audit/audit-log.ts';
import { deleteDeliveriesBefore, insertDelivery } from '#server/store/webhooks/deliveries.ts';
import { insertDeliveryJobs } from '#server/store/webhooks/delivery-jobs.ts';
import {
  countNewEvents,
  insertDeliveriesOf,
  lastDeliveryId,
  wasToldOfCrowdSince,
} from '#server/store/webhooks/new-events.ts';
import {
  findWebhook,
  updateWebhook,
  type WebhookRow,
  webhooksBehind,
} from '#server/store/webhooks/webhooks.ts';
import { settingsOf } from './describe.ts';
import { hasOwner } from './owner.ts';
import { pauseWebhook } from './pausing.ts';

export const WEBHOOK_ORIGIN = { actor: null, source: 'job:webhook' };

/** A chat room that would get more messages than this at once, of one event, gets one that counts them. */
const MOST_CHAT_MESSAGES = 20;
/** For a webhook that is far behind, as after a pause. A chat room's are only counted, so it takes any number. */
const RECORDS_PER_CHANGE = 2000;

/** Makes deliveries of the audit records that the webhook has not seen. Tells whether it made any, or left records. */
export async function queueEventsFor(
  { db, now }: Change,
  webhook: WebhookRow,
  most = Infinity,
): Promise<boolean> {
  const head = (await headOfLog(db)).sequence;
  const through = Math.min(head, webhook.queued_through + most);
  const names = settingsOf(webhook).events;
  const actions = PUBLIC_EVENTS.filter(({ name }) => names.includes(name)).map(({ action }) => action);
  const events = { webhook, actions, notBefore: subDays(now, KEPT_DAYS), through };
  const counts = await countNewEvents(db, events);
  await updateWebhook(db, webhook.id, { queued_through: through });
  if (counts.length === 0) return through < head;

  const after = await lastDeliveryId(db);
  const crowds = counts.filter(({ total }) => webhook.format !== 'json' && total > MOST_CHAT_MESSAGES);
  const oneByOne = counts.filter((count) => !crowds.includes(count)).map(({ action }) => action);
  await insertDeliveriesOf(db, { ...events, actions: oneByOne }, now);
  for (const { action, total } of crowds)
    await insertDelivery(db, {
      webhook_id: webhook.id,
      action,
      event_count: total,
      created_at: now.toISOString(),
    });
  await insertDeliveryJobs(db, webhook.id, { after }, now);
  return true;
}

/** A crowd comes in many batches. A chat room that has just been told of one gets the next count a minute later. */
async function webhooksToQueueFor({ db, clock }: Core): Promise<WebhookRow[]> {
  const due: WebhookRow[] = [];
  for (const webhook of await webhooksBehind(db)) {
    const waits =
      webhook.format !== 'json' &&
      (await headOfLog(db)).sequence - webhook.queued_through > MOST_CHAT_MESSAGES &&
      (await wasToldOfCrowdSince(db, webhook.id, subMinutes(clock(), 1)));
    if (!waits) due.push(webhook);
  }
  return due;
}

async function queueNextEvents(change: Change, id: string): Promise<boolean> {
  const webhook = await findWebhook(change.db, id);
  if (!webhook || webhook.paused_for) return false;
  if (await hasOwner(change, webhook))
    return queueEventsFor(change, webhook, webhook.format === 'json' ? RECORDS_PER_CHANGE : Infinity);
  await pauseWebhook(change, webhook, 'owner');
  return false;
}

/**
 * Webhooks follow the audit log, each from where it last stood. So a change does nothing for them, and it does not
 * matter which node or command made it. Tells whether anything was queued, after which there may be more.
 */
export async function queueNewEvents(core: Core): Promise<boolean> {
  // Look first, so that an idle worker never takes the write lock.
  const due = core.settings.WEBHOOK_HOSTS.length === 0 ? [] : await webhooksToQueueFor(core);
  const outcomes: boolean[] = [];
  for (const { id } of due)
    outcomes.push(await runChange(core, WEBHOOK_ORIGIN, (change) => queueNextEvents(change, id)));
  return outcomes.includes(true);
}

export async function deleteOldDeliveries({ db, now }: Change): Promise<'more' | undefined> {
  return (await deleteDeliveriesBefore(db, subDays(now, KEPT_DAYS))) ? 'more' : undefined;
}
