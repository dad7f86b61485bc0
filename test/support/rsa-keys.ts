import { vi } from 'vitest';

const generateKey = crypto.subtle.generateKey.bind(crypto.subtle);
const made = new Map<string, ReturnType<typeof generateKey>>();

/**
 * Finding an RSA key takes longer than most tests. So the nth one that a test asks for is that of earlier tests, and
 * still differs from its others. Returns what ends this.
 */
export function reuseRsaKeys() {
  let count = 0;
  const spy = vi.spyOn(crypto.subtle, 'generateKey').mockImplementation((...terms) => {
    if (!terms[0].modulusLength) return generateKey(...terms);
    const name = JSON.stringify([count++, terms]);
    if (!made.has(name)) made.set(name, generateKey(...terms));
    return made.get(name);
  });
  return () => spy.mockRestore();
}
