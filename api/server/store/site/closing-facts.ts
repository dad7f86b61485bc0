import { sql } from 'kysely';
import { type ChainHead, HEAD_COLUMNS } from '#server/store/audit/audit-log.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { CATALOGUE_VERSION } from '#server/store/services/catalogue.ts';
import { IS_ENDING } from '#server/store/services/service-sessions.ts';
import type { Db } from '#server/store/tables.ts';
import { STORED_FINGERPRINT } from './secret-facts.ts';

/** What every change must know before it commits. */
export interface ClosingFacts extends ChainHead {
  fingerprint: string | null;
  catalogue_version: number;
  has_ending_sessions: 1 | null;
  has_stand_ins: 1 | null;
}

const read = prepared<Record<string, never>, ClosingFacts>((db) =>
  db.selectNoFrom([
    ...HEAD_COLUMNS,
    STORED_FINGERPRINT.as('fingerprint'),
    CATALOGUE_VERSION.as('catalogue_version'),
    sql<1 | null>`(select max(is_ending) from service_sessions where ${IS_ENDING})`.as('has_ending_sessions'),
    sql<1 | null>`(select 1 from stand_ins limit 1)`.as('has_stand_ins'),
  ]),
);

/** One query, as each trip to the database holds up every change behind this one. */
export async function closingFacts(db: Db): Promise<ClosingFacts> {
  return read.one(db, {});
}
