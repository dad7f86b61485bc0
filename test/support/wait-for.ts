import { setTimeout as sleep } from 'node:timers/promises';

/** Asks until the answer is truthy, and returns it. An error from `probe` ends the wait at once. */
export async function waitFor<Value>(
  what: string | (() => string),
  probe: () => Value | Promise<Value>,
  timeoutMs = 30_000,
) {
  const deadline = Date.now() + timeoutMs;
  do {
    const value = await probe();
    if (value) return value;
    await sleep(20);
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting for ${typeof what === 'string' ? what : what()}`);
}
