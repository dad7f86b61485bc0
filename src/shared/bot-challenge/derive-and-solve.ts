import { type Challenge, type DeriveKeyFunction, type Solution, solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/web/pbkdf2';

/** Browsers withhold Web Crypto from plain-HTTP pages anywhere but on localhost. This is slower, but works there. */
async function deriveKeyInScript(): Promise<DeriveKeyFunction> {
  const [{ pbkdf2 }, { sha256 }] = await Promise.all([
    import('@noble/hashes/pbkdf2.js'),
    import('@noble/hashes/sha2.js'),
  ]);
  return ({ cost, keyLength }, salt, password) =>
    Promise.resolve({ derivedKey: pbkdf2(sha256, password, salt, { c: cost, dkLen: keyLength }) });
}

export async function deriveAndSolve(challenge: Challenge): Promise<Solution | null> {
  return solveChallenge({
    challenge,
    deriveKey: 'subtle' in globalThis.crypto ? deriveKey : await deriveKeyInScript(),
  });
}
