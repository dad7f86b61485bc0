import { type RawBuilder, sql } from 'kysely';
import type { Keys } from '#server/base/secrets.ts';
import type { Db, Time } from '#server/store/tables.ts';
import { findFact, saveFact } from './site-facts.ts';

const FINGERPRINT = 'secret-fingerprint';
const LAST_ROTATION = 'secret-rotation';

interface Rotation {
  rotatedAt: Time;
  firstFingerprint: string;
}

export const STORED_FINGERPRINT: RawBuilder<string | null> =
  sql`(select value from site_facts where name = ${FINGERPRINT})`;

/** That of the secret in force. Undefined before the first start. */
export function findFingerprint(db: Db): Promise<string | undefined> {
  return findFact(db, FINGERPRINT);
}

export function saveFingerprint(db: Db, { fingerprint }: Keys): Promise<void> {
  return saveFact(db, FINGERPRINT, fingerprint);
}

export async function findLastRotation(db: Db): Promise<Rotation | undefined> {
  const stored = await findFact(db, LAST_ROTATION);
  return stored ? (JSON.parse(stored) as Rotation) : undefined;
}

export async function recordRotation(db: Db, keys: Keys, now: Date): Promise<void> {
  const rotation: Rotation = { rotatedAt: now.toISOString(), firstFingerprint: keys.firstFingerprint };
  await saveFingerprint(db, keys);
  await saveFact(db, LAST_ROTATION, JSON.stringify(rotation));
}
