import { randomBytes, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { NewWebhook, WebhookEdit } from '#model/webhooks/webhooks.ts';
import { conflict, invalidInput } from '#server/base/refusal.ts';
import { seal } from '#server/base/secrets/sealing.ts';
import type { Change } from '#server/core/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import { headOfLog } from '#server/store/audit/audit-log.ts';
import {
  deleteDeliveryJobs,
  type DeliveryChoice,
  insertDeliveryJobs,
  markWaiting,
} from '#server/store/webhooks/delivery-jobs.ts';
import {
  allWebhooks,
  deleteWebhookWithLog,
  insertWebhook,
  updateWebhook,
  type WebhookRow,
} from '#server/store/webhooks/webhooks.ts';
import { whyForbidden } from './allowed-hosts.ts';
import { named, settingsOf } from './describe.ts';
import { takeOver } from './owner.ts';
import { NOT_FAILING } from './pausing.ts';
import { queueEventsFor } from './queue-events.ts';

const MOST_WEBHOOKS = 50;

/** In the form that Standard Webhooks gives. */
function newSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

function addressColumns(
  { settings, keys }: Change,
  id: string,
  url: string,
): Pick<WebhookRow, 'origin' | 'sealed_url'> {
  const forbidden = whyForbidden(settings, url);
  if (forbidden) throw invalidInput({ url: forbidden });
  return { origin: new URL(url).origin, sealed_url: seal(keys.webhooks, id, url) };
}

/** It hears of what happens from now on. */
export async function addWebhook(
  change: Change,
  { name, url, format, events, hidden_groups }: NewWebhook,
  actor: Actor,
): Promise<{ id: string; secret: string }> {
  const { db, keys, now } = change;
  if ((await allWebhooks(db)).length >= MOST_WEBHOOKS)
    throw conflict(`A site can have ${MOST_WEBHOOKS} webhooks. Please delete one first.`);
  const [id, secret] = [randomUUID(), newSecret()];
  const webhook = await insertWebhook(db, {
    id,
    name: name || new URL(url).host,
    ...addressColumns(change, id, url),
    format,
    events: JSON.stringify(events),
    hidden_groups: hidden_groups ? 1 : 0,
    owner_id: actor.id,
    sealed_secret: seal(keys.webhooks, id, secret),
    secret_created_at: now.toISOString(),
    queued_through: (await headOfLog(db)).sequence,
    created_at: now.toISOString(),
  });
  change.audit({
    action: 'webhook.added',
    subject: actor.username,
    details: { ...named(webhook), after: settingsOf(webhook) },
  });
  return { id, secret };
}

export async function editWebhook(
  change: Change,
  webhook: WebhookRow,
  edit: WebhookEdit,
  actor: Actor,
): Promise<void> {
  const { db, now } = change;
  const { id, version } = webhook;
  const before = settingsOf(webhook);
  const { url, name = before.name, events = before.events, hidden_groups = before.hidden_groups } = edit;
  if ((edit.expected_version ?? version) !== version)
    throw conflict(
      'Someone else has changed this webhook since you opened it. Please reload the page and look again.',
    );
  const address = url ? { ...addressColumns(change, id, url), ...NOT_FAILING } : undefined;
  // What has already happened goes by the choice of events that held then.
  if (!webhook.paused_for) await queueEventsFor(change, webhook);

  const columns = {
    ...address,
    name: name || new URL(address?.origin ?? webhook.origin).host,
    events: JSON.stringify(events),
    hidden_groups: hidden_groups ? 1 : 0,
    version: version + 1,
  } as const;
  await updateWebhook(db, id, columns);
  const edited = { ...webhook, ...columns };
  const after = settingsOf(edited);
  if (!address || !isDeepStrictEqual(before, after))
    change.audit({ action: 'webhook.updated', details: { ...named(edited), before, after } });
  await takeOver(change, edited, actor);
  if (!address) return;
  change.audit({ action: 'webhook.readdressed', details: { ...named(edited), origin: address.origin } });
  // What waits need not sit out the wait that the old address earned.
  if (!webhook.paused_for) await insertDeliveryJobs(db, id, { state: 'waiting' }, now);
}

export async function replaceSecret(change: Change, webhook: WebhookRow, actor: Actor): Promise<string> {
  const { db, keys, now } = change;
  const secret = newSecret();
  await updateWebhook(db, webhook.id, {
    sealed_secret: seal(keys.webhooks, webhook.id, secret),
    sealed_old_secret: webhook.sealed_secret,
    secret_created_at: now.toISOString(),
  });
  change.audit({ action: 'webhook.secret-replaced', details: named(webhook) });
  await takeOver(change, webhook, actor);
  return secret;
}

export async function removeWebhook(change: Change, webhook: WebhookRow): Promise<void> {
  await deleteDeliveryJobs(change.db, webhook.id);
  await deleteWebhookWithLog(change.db, webhook.id);
  change.audit({ action: 'webhook.deleted', details: named(webhook) });
}

/** Returns how many were chosen. Those of a paused webhook wait until it is resumed. */
export async function redeliver(
  change: Change,
  webhook: WebhookRow,
  choice: DeliveryChoice,
): Promise<number> {
  const { db, now } = change;
  if (!webhook.paused_for) await insertDeliveryJobs(db, webhook.id, choice, now);
  const deliveries = await markWaiting(db, webhook.id, choice);
  if (deliveries > 0)
    change.audit({ action: 'webhook.redelivered', details: { ...named(webhook), deliveries } });
  return deliveries;
}
