import type { Keys } from './secrets.ts';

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
  return verify(stored, pin, { secret: Buffer.from(keys.pins, 'hex') });
}
