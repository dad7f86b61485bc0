import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { Keys } from './secrets.ts';

/** RFC 6238. SHA-1 and 30 seconds are the only choices that every authenticator honours. */
const PARAMETERS = { algorithm: 'SHA1', digits: 8, period: 30 };
const STEPS_OF_DRIFT = 1;

const CIPHER = 'aes-256-gcm';
const TAG = { authTagLength: 16 };

/** The account's id is authenticated with the seed, so a sealed seed is no use in another row. */
function seal(keys: Keys, accountId: number, seed: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, Buffer.from(keys.seeds, 'hex'), nonce, TAG);
  cipher.setAAD(Buffer.from(String(accountId)));
  const text = Buffer.concat([cipher.update(seed), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), text]).toString('base64');
}

function unseal(keys: Keys, accountId: number, sealed: string): string {
  const bytes = Buffer.from(sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, Buffer.from(keys.seeds, 'hex'), bytes.subarray(0, 12), TAG);
  decipher.setAAD(Buffer.from(String(accountId))).setAuthTag(bytes.subarray(12, 28));
  return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
}

/** `seed` (base 32) and `uri` are for the person, once. Only `sealed` is kept. */
export async function makeSeed(
  keys: Keys,
  account: { id: number; username: string },
  brand: string,
): Promise<{ seed: string; uri: string; sealed: string }> {
  const { Secret, TOTP } = await import('otpauth');
  const secret = new Secret({ size: 20 });
  // In the URI a colon parts the issuer from the name.
  const issuer = brand.replaceAll(':', ' ');
  const uri = new TOTP({ ...PARAMETERS, issuer, label: account.username, secret }).toString();
  return { seed: secret.base32, uri, sealed: seal(keys, account.id, secret.base32) };
}

/** The time step whose code this is, if it is the present one or a neighbour. */
export async function stepOfCode(
  keys: Keys,
  { account_id, sealed_seed }: { account_id: number; sealed_seed: string | null },
  code: string,
  now: Date,
): Promise<number | undefined> {
  if (!sealed_seed || !/^\d{8}$/.test(code)) return undefined;
  const { TOTP } = await import('otpauth');
  const generator = new TOTP({ ...PARAMETERS, secret: unseal(keys, account_id, sealed_seed) });
  const timestamp = now.getTime();
  const drift = generator.validate({ token: code, timestamp, window: STEPS_OF_DRIFT });
  return drift === null ? undefined : generator.counter({ timestamp }) + drift;
}
