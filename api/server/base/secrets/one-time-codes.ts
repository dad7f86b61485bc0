import type { Keys } from '#server/base/secrets.ts';
import { seal, unseal } from './sealing.ts';

/** RFC 6238. SHA-1 and 30 seconds are the only choices that every authenticator honours. */
const PARAMETERS = { algorithm: 'SHA1', period: 30 };
const SECURID_DIGITS = 8;
const STEPS_OF_DRIFT = 1;

/** `seed` (base 32) and `uri` are for the person, once. Only `sealed` is kept; as `again`, it gives the same seed. */
export async function makeSeed(
  keys: Keys,
  account: { id: number; username: string },
  brand: string,
  again?: string | null,
  digits = SECURID_DIGITS,
): Promise<{ seed: string; uri: string; sealed: string }> {
  const { Secret, TOTP } = await import('otpauth');
  const secret = again
    ? Secret.fromBase32(unseal(keys.seeds, String(account.id), again))
    : new Secret({ size: 20 });
  // In the URI a colon parts the issuer from the name.
  const issuer = brand.replaceAll(':', ' ');
  const uri = new TOTP({ ...PARAMETERS, digits, issuer, label: account.username, secret }).toString();
  return { seed: secret.base32, uri, sealed: seal(keys.seeds, String(account.id), secret.base32) };
}

/** The time step whose code this is, if it is the present one or a neighbour. */
export async function stepOfCode(
  keys: Keys,
  { account_id, sealed_seed }: { account_id: number; sealed_seed: string | null },
  code: string,
  now: Date,
  digits = SECURID_DIGITS,
): Promise<number | undefined> {
  if (!sealed_seed || code.length !== digits || /\D/.test(code)) return undefined;
  const { TOTP } = await import('otpauth');
  const generator = new TOTP({
    ...PARAMETERS,
    digits,
    secret: unseal(keys.seeds, String(account_id), sealed_seed),
  });
  const timestamp = now.getTime();
  const drift = generator.validate({ token: code, timestamp, window: STEPS_OF_DRIFT });
  return drift === null ? undefined : generator.counter({ timestamp }) + drift;
}
