import { Refusal } from '#server/base/refusal.ts';
import type { Keys } from '#server/base/secrets.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { findFingerprint } from '#server/store/site/secret-facts.ts';
import type { Db } from '#server/store/tables.ts';

/** False on a node that was running when the site's secret was rotated. */
function isInForce(keys: Keys, stored: string | null | undefined): boolean {
  return stored === keys.fingerprint;
}

export async function hasCurrentSecret(db: Db, keys: Keys): Promise<boolean> {
  return isInForce(keys, await findFingerprint(db));
}

export function requireFingerprint(keys: Keys, stored: string | null | undefined): void {
  if (!isInForce(keys, stored))
    throw new Refusal(503, "The site's secret has just been rotated. Please try again.");
}

/** In an exclusive transaction, this holds until the commit. */
export async function requireCurrentSecret(db: Db, keys: Keys): Promise<void> {
  requireFingerprint(keys, await findFingerprint(db));
}

/** For a write outside a change that depends on a key. It lands before a rotation, or not at all. */
export function underCurrentSecret<Result>(
  { db, keys }: { db: Db; keys: Keys },
  work: (tx: Db) => Promise<Result>,
): Promise<Result> {
  return exclusively(db, async (tx) => {
    await requireCurrentSecret(tx, keys);
    return work(tx);
  });
}
