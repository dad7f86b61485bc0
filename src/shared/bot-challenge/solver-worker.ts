import type { Challenge } from 'altcha-lib';
import { deriveAndSolve } from './derive-and-solve.ts';

self.addEventListener('message', ({ data }: MessageEvent<Challenge>) => {
  void deriveAndSolve(data)
    .catch(() => null)
    .then((solution) => self.postMessage(solution));
});
