import { createHash, createHmac, hash, hkdfSync, randomBytes, timingSafeEqual } from 'node:crypto';

/** 256 random bits. Hex, so that a double click selects all of it and no shell takes it for a flag. */
export function randomSecret(): string {
  return randomBytes(32).toString('hex');
}

const BASE_32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** 100 bits of a secret, as XXXX-XXXX-XXXX-XXXX-XXXX. */
export function codeFrom(secret: string): string {
  const characters = Array.from(Buffer.from(secret, 'hex').subarray(0, 20), (byte) =>
    BASE_32.charAt(byte % 32),
  ).join('');
  return characters.replaceAll(/(.{4})(?=.)/g, '$1-');
}

/** A fast hash is enough for secrets that are too long to guess. Never use it on one that a person chose. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}

/** {SSHA} is the salted scheme that directories check without an extra module. */
export function directoryPassword(token: string): string {
  const salt = randomBytes(16);
  const digest = createHash('sha1').update(token).update(salt).digest();
  return `{SSHA}${Buffer.concat([digest, salt]).toString('base64')}`;
}

export function sign(key: string, text: string): string {
  return createHmac('sha256', key).update(text).digest('hex');
}

/** For hashes and signatures, whose length is no secret. Hash anything else first. */
export function equalInConstantTime(left: string, right: string): boolean {
  const [leftBytes, rightBytes] = [Buffer.from(left), Buffer.from(right)];
  return leftBytes.length === rightBytes.length && timingSafeEqual(leftBytes, rightBytes);
}

/** One key for each use, all derived from the site's secret. What is stored under one is listed in `rotation/`. */
export interface Keys {
  antiForgery: string;
  audit: string;
  challenge: string;
  mail: string;
  pins: string;
  proxyCheck: string;
  retiredKeys: string;
  seeds: string;
  signingKeys: string;
  oidcRecords: string;
  oidcCookies: string;
  webhooks: string;
  /** Stored in the database, where it tells whether a node has the right secret. */
  fingerprint: string;
  /** That of the site's first secret. No rotation changes it, so it names the site. */
  firstFingerprint: string;
}

export function deriveKeys(siteSecret: string, firstFingerprint?: string): Keys {
  const derive = (use: string): string =>
    Buffer.from(hkdfSync('sha256', siteSecret, 'gatehouse', use, 32)).toString('hex');
  return {
    antiForgery: derive('anti-forgery'),
    audit: derive('audit'),
    challenge: derive('challenge'),
    mail: derive('mail'),
    pins: derive('pins'),
    proxyCheck: derive('proxy-check'),
    retiredKeys: derive('retired-keys'),
    seeds: derive('seeds'),
    signingKeys: derive('signing-keys'),
    oidcRecords: derive('oidc-records'),
    oidcCookies: derive('oidc-cookies'),
    webhooks: derive('webhooks'),
    fingerprint: derive('fingerprint'),
    firstFingerprint: firstFingerprint ?? derive('fingerprint'),
  };
}
