import { addHours, getUnixTime } from 'date-fns';
import { fetchFailure } from '#server/adapters/advice.ts';
import { unseal } from '#server/base/secrets/sealing.ts';
import type { Core } from '#server/core/change.ts';
import type { DeliveryRow } from '#server/store/webhooks/deliveries.ts';
import type { WebhookRow } from '#server/store/webhooks/webhooks.ts';
import { whyForbidden } from './allowed-hosts.ts';
import { bodyOf, messageIdOf } from './bodies.ts';

/** Time enough to give the receiver the new secret. */
const OLD_SECRET_HOURS = 24;

/** `error` is null if the delivery has arrived. It never quotes the address's path or the answer's body. */
export interface Outcome {
  status: number | null;
  error: string | null;
}

async function signedHeaders(
  { keys, clock }: Core,
  webhook: WebhookRow,
  messageId: string,
  body: string,
): Promise<Record<string, string>> {
  // A site without webhooks never loads it.
  const { Webhook: Signer } = await import('standardwebhooks');
  const now = clock();
  const isOldInUse = now < addHours(webhook.secret_created_at, OLD_SECRET_HOURS);
  const signatures = [webhook.sealed_secret, isOldInUse ? webhook.sealed_old_secret : null]
    .filter((sealed) => sealed !== null)
    .map((sealed) => new Signer(unseal(keys.webhooks, webhook.id, sealed)).sign(messageId, now, body));
  return {
    'webhook-id': messageId,
    'webhook-timestamp': String(getUnixTime(now)),
    'webhook-signature': signatures.join(' '),
  };
}

function errorOf(status: number): string | null {
  if (status >= 200 && status < 300) return null;
  const isRedirect = status >= 300 && status < 400;
  return `The endpoint answered ${status}${isRedirect ? ', and no redirect is followed' : ''}.`;
}

/** The one place that calls an endpoint. It asks the settings each time, as they may have changed since the last. */
export async function send(core: Core, webhook: WebhookRow, delivery: DeliveryRow): Promise<Outcome> {
  const { settings, keys } = core;
  const url = unseal(keys.webhooks, webhook.id, webhook.sealed_url);
  const forbidden = whyForbidden(settings, url);
  if (forbidden) return { status: null, error: forbidden };

  const body = await bodyOf(core, webhook, delivery);
  const signed = await signedHeaders(core, webhook, messageIdOf(delivery), body);
  const signal = AbortSignal.timeout(settings.WEBHOOK_TIMEOUT_MS);
  try {
    const headers = { 'content-type': 'application/json', 'user-agent': 'Gatehouse', ...signed };
    const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal });
    await response.body?.cancel();
    return { status: response.status, error: errorOf(response.status) };
  } catch (error) {
    const why = signal.aborted
      ? `did not answer within ${settings.WEBHOOK_TIMEOUT_MS / 1000} s.`
      : `could not be reached: ${fetchFailure(error)}`;
    return { status: null, error: `The endpoint ${why}` };
  }
}
