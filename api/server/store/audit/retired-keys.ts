import type { Keys } from '#server/base/secrets.ts';
import { seal, unseal } from '#server/base/secrets/sealing.ts';
import { findFact, saveFact } from '#server/store/site/site-facts.ts';
import type { Db } from '#server/store/tables.ts';
import type { ChainHead } from './audit-log.ts';

const FACT = 'retired-audit-keys';

/**
 * The audit key of an earlier secret, and the last record that it signed. That record's hash depends on all before
 * it and is sealed under the present secret, so the old key can no longer change any of them unseen.
 */
interface RetiredKey {
  key: string;
  head: ChainHead;
}

/** Oldest first. Undefined if what is stored has been changed. */
export async function retiredAuditKeys(db: Db, keys: Keys): Promise<RetiredKey[] | undefined> {
  const sealed = await findFact(db, FACT);
  if (sealed === undefined) return [];
  try {
    return JSON.parse(unseal(keys.retiredKeys, FACT, sealed)) as RetiredKey[];
  } catch {
    return undefined;
  }
}

export function saveRetiredAuditKeys(db: Db, keys: Keys, retired: RetiredKey[]): Promise<void> {
  return saveFact(db, FACT, seal(keys.retiredKeys, FACT, JSON.stringify(retired)));
}

export type AuditKeyOf = (sequence: number) => string;

/** Gives the key that signed a record. */
export function auditKeyAmong(retired: RetiredKey[], keys: Keys): AuditKeyOf {
  return (sequence) => retired.find(({ head }) => sequence <= head.sequence)?.key ?? keys.audit;
}
