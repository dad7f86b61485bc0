import { type Keys, sign } from '#server/base/secrets.ts';
import { seal, unseal } from './sealing.ts';

const CARRIED = 'carried PIN';

interface KeyedHash {
  key: string;
  hash: string;
}

/** Argon2's own hashes start with `$`, which no sealed value does. */
function keyedHashOf(stored: string, key: string): KeyedHash {
  if (stored.startsWith('$')) return { key, hash: stored };
  return JSON.parse(unseal(sign(key, CARRIED), CARRIED, stored)) as KeyedHash;
}

/** A hash cannot be keyed anew without its PIN. So it is sealed under the new key, with the key that made it. */
export function carryPinOver(stored: string, { from, to }: { from: string; to: string }): string {
  return seal(sign(to, CARRIED), CARRIED, JSON.stringify(keyedHashOf(stored, from)));
}

/** Argon2id, keyed: eight digits would not last long against a copy of the database alone. */
export async function hashPin(keys: Keys, pin: string): Promise<string> {
  const { hash } = await import('@node-rs/argon2');
  return hash(pin, { secret: Buffer.from(keys.pins, 'hex') });
}

/** It takes as long where there is no PIN to match. */
export async function pinMatches(
  keys: Keys,
  stored: string | null | undefined,
  pin: string,
): Promise<boolean> {
  if (!stored) return hashPin(keys, pin).then(() => false);
  const { verify } = await import('@node-rs/argon2');
  const { key, hash } = keyedHashOf(stored, keys.pins);
  return verify(hash, pin, { secret: Buffer.from(key, 'hex') });
}
