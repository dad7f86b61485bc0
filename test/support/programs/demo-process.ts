import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';

/** Runs what `npm run demo` runs, on a free port. */
export async function runDemo() {
  const port = await freePort();
  const child = spawn(process.execPath, ['--import', 'tsx', 'test/demo/main.ts', String(port)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  await Promise.race([
    once(child.stdout, 'data'),
    ended.then(() => Promise.reject(new Error('The demo ended before it was ready'))),
  ]);
  return {
    url: `http://${LOOPBACK}:${port}`,
    async stop() {
      child.kill('SIGTERM');
      const [status] = await ended;
      return status;
    },
  };
}
