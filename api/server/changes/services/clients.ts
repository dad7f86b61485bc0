import { isDeepStrictEqual } from 'node:util';
import type { Service, ServiceDetails } from '#model/services/services.ts';
import type { ClientSettings } from '#model/services/single-sign-on.ts';
import { ROWS_PER_CHANGE } from '#server/base/batches.ts';
import { conflict, invalidInput, notFound } from '#server/base/refusal.ts';
import { hashSecret, randomSecret } from '#server/base/secrets.ts';
import { whyNotCalled } from '#server/base/transport.ts';
import type { Change } from '#server/core/change.ts';
import { endMarkedServiceSessions } from '#server/core/end-service-sessions.ts';
import { isServiceStored } from '#server/store/services/catalogue.ts';
import { deleteClient, findClient, saveClient } from '#server/store/services/clients.ts';
import { markSomeSessionsOf } from '#server/store/services/service-sessions.ts';
import { storeService } from './store-service.ts';

function refusePlainBackChannel(
  { settings }: Change,
  { backchannel_logout_uri: address }: ClientSettings,
): void {
  const obstacle = address && whyNotCalled(settings, address);
  if (obstacle) throw invalidInput({ backchannel_logout_uri: obstacle });
}

/** Returns the new secret, of which only the hash is kept. An earlier one stops working at once. */
export async function issueClientSecret(
  change: Change,
  service: ServiceDetails,
  settings: ClientSettings,
): Promise<string> {
  const { db, now } = change;
  refusePlainBackChannel(change, settings);
  const secret = `gatehouse_sso_${randomSecret()}`;
  if (!(await isServiceStored(db, service.id))) await storeService(change, service, null);
  await saveClient(db, {
    service: service.id,
    secret_hash: hashSecret(secret),
    secret_created_at: now.toISOString(),
    settings,
  });
  change.audit({ action: 'client.secret-issued', details: { service: service.id, after: settings } });
  return secret;
}

export async function updateClient(
  change: Change,
  service: Service,
  settings: ClientSettings,
): Promise<void> {
  const client = await findClient(change.db, service);
  if (!client) throw notFound();
  refusePlainBackChannel(change, settings);
  await saveClient(change.db, { ...client, settings });
  change.audit({ action: 'client.updated', details: { service, after: settings } });
}

/** While it has a crowd of sessions, this only ends one batch of them. */
export async function removeClient(change: Change, service: Service): Promise<'more' | undefined> {
  if (!(await findClient(change.db, service))) throw notFound();
  // First, while the address at which to tell the service is still known.
  const marked = await markSomeSessionsOf(change.db, service, ROWS_PER_CHANGE);
  await endMarkedServiceSessions(change);
  if (marked === ROWS_PER_CHANGE) return 'more';
  await deleteClient(change.db, service);
  change.audit({ action: 'client.removed', details: { service } });
  return undefined;
}

export async function refuseChangedClient(
  { db }: Change,
  service: Service,
  expected: ClientSettings | false | undefined,
): Promise<void> {
  if (
    expected === undefined ||
    isDeepStrictEqual((await findClient(db, service))?.settings ?? false, expected)
  )
    return;
  throw conflict(
    'Someone else has changed these settings since you opened them. Please reload the page and look again.',
  );
}
