import { SYSTEM_USERNAME } from '#model/accounts/person-fields.ts';
import { COMMAND_LINE, sourceWithKey } from '#model/audit/audit.ts';
import type { EventOf } from '#model/audit/events.ts';
import type { Configuration } from '#model/configuration.ts';
import type { Clock } from '#server/base/clock.ts';
import type { Keys } from '#server/base/secrets.ts';
import type { Settings } from '#server/base/settings.ts';
import type { Message } from '#server/mail/message.ts';
import { appendToAuditLog, type AuditRecord } from '#server/store/audit/audit-log.ts';
import { leaveRecordsForServer } from '#server/store/audit/unlogged-records.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { insertJobs } from '#server/store/outbox/jobs.ts';
import { closingFacts } from '#server/store/site/closing-facts.ts';
import type { Db, Moment } from '#server/store/tables.ts';
import { withReadersChoices } from './chosen-mail.ts';
import { requireFingerprint } from './current-secret.ts';
import { endMarkedServiceSessions, markLostServiceSessions } from './end-service-sessions.ts';
import { endLostStandIns } from './end-stand-ins.ts';
import type { JobPayloads, JobType, QueuedJob } from './job-payloads.ts';
import { outboxEntry } from './job-types.ts';
import { LiveCatalogue } from './live-catalogue.ts';
import { withMailToOwners } from './owners-mail.ts';
import { reconcileJobs } from './projections.ts';
import type { SecurityLog } from './security-log.ts';

/** What every part of the server works with. */
export interface Core {
  db: Db;
  clock: Clock;
  keys: Keys;
  settings: Settings;
  site: Configuration;
  catalogue: LiveCatalogue;
  securityLog: SecurityLog;
  /** Tells this node's worker not to wait for its next look at the outbox. */
  onJobsQueued: () => void;
}

export interface Origin {
  /** The signed-in username. Null for visitors, commands and scheduled rules. */
  actor: string | null;
  /** The caller's address, or what else made the change. */
  source: string;
  /** The API key that the change is made with. */
  key?: { id: number; name: string };
  /** Whether its jobs give way to those of other changes. */
  isBulk?: boolean;
}

export type AuditedEvent = EventOf & {
  /** The username that the change is about. */
  subject?: string;
  group?: string | null;
  /** Where the change itself establishes who is acting, as a sign-in does. */
  actor?: string;
};

/** What a read needs. A change and a call are both readers. */
export interface Reader extends Moment {
  settings: Settings;
}

export function readerOf({ db, settings, site, clock }: Core): Reader {
  return { db, settings, site, now: clock() };
}

/** One transaction. Its writes, audit records and jobs commit together or not at all. */
export interface Change extends Origin, Reader {
  keys: Keys;
  /** The name under which history entries are written. */
  author: string;
  audit: (event: AuditedEvent) => void;
  enqueue: <Type extends JobType>(type: Type, payload: JobPayloads[Type]) => void;
  /** Queues a mail, or keeps it for its reader's digest. Its words come from `mail/`. */
  notify: (to: string, message: Message) => void;
}

export async function runChange<Result>(
  core: Core,
  origin: Origin,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  const { keys, settings, site, catalogue } = core;
  const jobs: QueuedJob[] = [];
  const records: AuditRecord[] = [];
  const source = origin.key ? sourceWithKey(origin.source, origin.key) : origin.source;
  const isCommand = origin.source === COMMAND_LINE;
  const { result, rows } = await exclusively(core.db, async (db, commitNext) => {
    await catalogue.refreshUnderLock(db);
    const now = core.clock();
    const recorded_at = now.toISOString();
    const change: Change = {
      ...origin,
      db,
      keys,
      settings,
      site,
      now,
      author: origin.actor ?? SYSTEM_USERNAME,
      enqueue: (type, payload) => void jobs.push({ type, payload } as QueuedJob),
      notify: (to, message) => void jobs.push({ type: 'mail-notice', payload: { to, ...message } }),
      audit: ({ action, subject = null, group = null, actor = origin.actor, details = {} }) => {
        records.push({
          recorded_at,
          actor,
          source,
          action,
          subject,
          group_id: group,
          details: JSON.stringify(details),
        });
      },
    };
    const outcome = await work(change);
    if (catalogue.hasStoredServices) await markLostServiceSessions(change, records);
    // After the work, which may be the rotation that puts these keys in force.
    const facts = await closingFacts(db);
    requireFingerprint(keys, facts.fingerprint);
    // The next change must see an edited catalogue, and may read it only once it is sure to last.
    if (!catalogue.isAt(facts.catalogue_version)) commitNext();
    if (facts.has_ending_sessions) await endMarkedServiceSessions(change);
    if (facts.has_stand_ins) await endLostStandIns(change, records);
    jobs.push(...reconcileJobs(settings, records));
    const wanted = await withReadersChoices(change, await withMailToOwners(change, jobs));
    await insertJobs(db, wanted.map(outboxEntry), now, origin.isBulk);
    if (isCommand) await leaveRecordsForServer(db);
    return { result: outcome, rows: await appendToAuditLog(db, keys.audit, records, facts) };
  });
  if (jobs.length > 0) core.onJobsQueued();
  if (!isCommand) await core.securityLog.audited(rows);
  return result;
}
