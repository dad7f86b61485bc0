import type { Challenge, Solution } from 'altcha-lib';

function solveInWorker(challenge: Challenge): Promise<Solution | null> {
  const worker = new Worker(new URL('./solver-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Solution | null>((resolve) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Solution | null>) => resolve(data));
    worker.addEventListener('error', () => resolve(null));
    worker.postMessage(challenge);
  }).finally(() => worker.terminate());
}

/** Returns what the server takes as `botChallengeResponse`. */
export async function solve(challenge: Challenge): Promise<string> {
  const solution =
    typeof Worker === 'undefined'
      ? await (await import('./derive-and-solve.ts')).deriveAndSolve(challenge)
      : await solveInWorker(challenge);
  if (!solution) throw new Error('The challenge was not solved');
  return btoa(JSON.stringify({ challenge, solution }));
}
