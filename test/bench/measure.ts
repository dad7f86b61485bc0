import { setTimeout as sleep } from 'node:timers/promises';
import { openLine } from './line.ts';

export interface Target {
  origin: string;
  requests: Buffer[];
}

const CONNECTIONS = 10;

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** Sends the requests in turn on one connection while `goOn` holds, and gives each one's milliseconds. */
async function timeWhile({ origin, requests }: Target, goOn: (sent: number) => boolean | Promise<boolean>) {
  const line = await openLine(origin);
  const times: number[] = [];
  try {
    while (await goOn(times.length)) times.push(await line.time(requests[times.length % requests.length]));
  } finally {
    line.close();
  }
  return times;
}

export function latencies(target: Target, calls: number) {
  return timeWhile(target, (sent) => sent < calls);
}

export async function callsPerSecond(target: Target, seconds: number) {
  const end = performance.now() + seconds * 1000;
  const lines = Array.from({ length: CONNECTIONS }, () => timeWhile(target, () => performance.now() < end));
  return (await Promise.all(lines)).reduce((total, times) => total + times.length, 0) / seconds;
}

/** The longest that any read took, of one sent every 5 ms while `work` ran. */
export async function longestWaitDuring(target: Target, work: () => Promise<unknown>) {
  let isRunning = true;
  const start = performance.now();
  const [times] = await Promise.all([
    timeWhile(target, () => sleep(5).then(() => isRunning)),
    work().finally(() => (isRunning = false)),
  ]);
  return { longestMs: percentile(times, 1), seconds: (performance.now() - start) / 1000 };
}

/**
 * Measures every target a little in each of several rounds, after one that only warms up. A slow
 * spell of the machine then falls on the floor and on what is compared with it alike.
 */
export async function inRounds<Result>(
  targets: Target[],
  rounds: number,
  measure: (target: Target) => Promise<Result>,
) {
  const results = targets.map((): Result[] => []);
  for (let round = 0; round <= rounds; round += 1) {
    for (const [index, target] of targets.entries()) {
      const result = await measure(target);
      if (round > 0) results[index].push(result);
    }
  }
  return results;
}
