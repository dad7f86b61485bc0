import { setTimeout as sleep } from 'node:timers/promises';
import { type Line, openLine } from './line.ts';

export interface Target {
  origin: string;
  requests: Buffer[];
}

export const CONNECTIONS = 10;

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

const SLOW_TURN = { ms: 75, calls: 10 };

/** A slow read is made fewer times, or those would take most of a run. */
export function latencies(target: Target, calls: number) {
  const end = performance.now() + SLOW_TURN.ms;
  return timeWhile(target, (sent) => sent < calls && (sent < SLOW_TURN.calls || performance.now() < end));
}

export async function callsPerSecond(target: Target, seconds: number) {
  const end = performance.now() + seconds * 1000;
  const lines = Array.from({ length: CONNECTIONS }, () => timeWhile(target, () => performance.now() < end));
  return (await Promise.all(lines)).reduce((total, times) => total + times.length, 0) / seconds;
}

/** What one connection does: it gets ready, untimed, and gives the step that it then takes again and again. */
export type Routine = (line: Line) => Step | Promise<Step>;
type Step = () => Promise<unknown>;

/** Each routine has a connection of its own. The steps that are in hand at the end are waited for, and counted. */
export async function stepsPerSecond(origin: string, routines: Routine[], seconds: number) {
  const lines = await Promise.all(routines.map(() => openLine(origin)));
  try {
    const steps = await Promise.all(routines.map(async (routine, index) => routine(lines[index])));
    const start = performance.now();
    let taken = 0;
    await Promise.all(
      steps.map(async (step) => {
        for (; performance.now() < start + seconds * 1000; taken += 1) await step();
      }),
    );
    return (taken * 1000) / (performance.now() - start);
  } finally {
    for (const line of lines) line.close();
  }
}

/** The longest that any call took, of one sent every 5 ms while `work` ran. */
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
export async function inRounds<Subject, Result>(
  targets: Subject[],
  rounds: number,
  measure: (target: Subject) => Promise<Result>,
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

/** Each target's times, by round. */
export function latenciesInRounds(targets: Target[]) {
  return inRounds(targets, 14, (target) => latencies(target, 50));
}

/** The median of each one's steps a second, over rounds of half a second. */
export async function medianRates(loads: { origin: string; routines: Routine[] }[]) {
  // A write runs through far more code than a read, and takes longer to reach its pace.
  for (const { origin, routines } of loads) await stepsPerSecond(origin, routines, 3);
  const rounds = await inRounds(loads, 7, ({ origin, routines }) => stepsPerSecond(origin, routines, 0.5));
  return rounds.map((rates) => percentile(rates, 0.5));
}
