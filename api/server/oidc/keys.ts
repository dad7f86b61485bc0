import { calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK } from 'jose';
import { daysAfter } from '#model/days.ts';
import { seal, unseal } from '#server/base/secrets/sealing.ts';
import { type Core, runChange } from '#server/core/change.ts';
import {
  allSigningKeys,
  insertSigningKey,
  keepOnlySigningKeys,
  type SigningKeyRow,
} from '#server/store/services/signing-keys.ts';

export const ALGORITHM = 'RS256';
const SIGNING_DAYS = 90;
/** A new key is published this long before it signs, so that services which cache the keys have it in time. */
const NOTICE_DAYS = 2;
/** An old key is published this long after it last signed, for the ID tokens that come back at a logout. */
const OVERLAP_DAYS = 30;

/** The key that signs comes first. `rows` are newest first. */
function inUse(rows: SigningKeyRow[], now: Date): SigningKeyRow[] {
  const published = rows.filter((_, index) => {
    const successor = rows[index - 1];
    return !successor || now < daysAfter(successor.signs_from, OVERLAP_DAYS);
  });
  // A node whose clock is behind may find even the first key ahead of it.
  const signing = published.find(({ signs_from }) => new Date(signs_from) <= now) ?? published.at(-1);
  return signing ? [signing, ...published.filter((key) => key !== signing)] : [];
}

function needsNewKey([newest]: SigningKeyRow[], now: Date): boolean {
  return !newest || daysAfter(newest.signs_from, SIGNING_DAYS - NOTICE_DAYS) <= now;
}

async function addKey(core: Core): Promise<void> {
  // Outside the change, which must not wait for it.
  const { privateKey } = await generateKeyPair(ALGORITHM, { extractable: true });
  const key = await exportJWK(privateKey);
  const id = await calculateJwkThumbprint(key);
  await runChange(core, { actor: null, source: 'single sign-on' }, async ({ db, now, keys, audit }) => {
    const rows = await allSigningKeys(db);
    // Another call or node may have been quicker.
    if (!needsNewKey(rows, now)) return;
    const signs_from = daysAfter(now, rows.length === 0 ? 0 : NOTICE_DAYS).toISOString();
    await insertSigningKey(db, {
      id,
      signs_from,
      sealed_key: seal(keys.signingKeys, id, JSON.stringify(key)),
    });
    await keepOnlySigningKeys(db, [id, ...inUse(rows, now).map((row) => row.id)]);
    audit({ action: 'signing-key.made', details: { key: id, signs_from } });
  });
}

/** The private keys to publish now, the one that signs first. Makes the first key, and each next one when it is due. */
export async function signingKeys(core: Core): Promise<JWK[]> {
  const stored = await allSigningKeys(core.db);
  const isDue = needsNewKey(stored, core.clock());
  if (isDue) await addKey(core);
  return inUse(isDue ? await allSigningKeys(core.db) : stored, core.clock()).map(({ id, sealed_key }) => ({
    ...(JSON.parse(unseal(core.keys.signingKeys, id, sealed_key)) as JWK),
    kid: id,
    alg: ALGORITHM,
    use: 'sig',
  }));
}
