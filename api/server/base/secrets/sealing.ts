import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const TAG = { authTagLength: 16 };

/** `row` names where it is kept. It is authenticated with the text, so a sealed value is no use in another row. */
export function seal(key: string, row: string, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), nonce, TAG);
  cipher.setAAD(Buffer.from(row));
  const encrypted = Buffer.concat([cipher.update(text), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString('base64');
}

export function unseal(key: string, row: string, sealed: string): string {
  const bytes = Buffer.from(sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'hex'), bytes.subarray(0, 12), TAG);
  decipher.setAAD(Buffer.from(row)).setAuthTag(bytes.subarray(12, 28));
  return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
}
