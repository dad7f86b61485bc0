import { EVENTS } from '#model/audit/events.ts';
import { inPacedBatches } from '#server/base/batches.ts';
import type { AuditRecord } from '#server/store/audit/audit-log.ts';
import { allClients } from '#server/store/services/clients.ts';
import { markSessionsWithoutAccess, takeEndingSessions } from '#server/store/services/service-sessions.ts';
import type { Change } from './change.ts';

/** Deletes the marked sessions, which ends their tokens, and queues a call to each service that takes one. */
export async function endMarkedServiceSessions(change: Change): Promise<void> {
  const ended = await takeEndingSessions(change.db);
  if (ended.length === 0) return;
  const clients = new Map((await allClients(change.db)).map(({ service, settings }) => [service, settings]));
  for await (const batch of inPacedBatches(ended)) {
    for (const { id: session, service, username, public_id: sub } of batch) {
      change.audit({ action: 'service-session.ended', subject: username, details: { service, session } });
      const uri = clients.get(service)?.backchannel_logout_uri;
      if (uri) change.enqueue('sso-logout', { service, username, sub, session, uri });
    }
  }
}

/** A step of every change, so that no cascade can forget it. */
export async function markLostServiceSessions(change: Change, records: AuditRecord[]): Promise<void> {
  const touched = records.flatMap(
    ({ action, subject }) => (EVENTS[action].touches !== 'nothing' && subject) || [],
  );
  await markSessionsWithoutAccess(change, [...new Set(touched)]);
}
