// Vite serves the client with hot reload and passes API calls to the server, which restarts on each change.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { createServer } from 'vite';

const vite = await createServer({ server: { host: '127.0.0.1' } });
await vite.listen();

const tsx = createRequire(import.meta.url).resolve('tsx/cli');
const server = spawn(
  process.execPath,
  [tsx, 'watch', '--clear-screen=false', 'api/server/cli/gatehouse.ts', 'serve'],
  {
    stdio: 'inherit',
    env: {
      GATEHOUSE_LOG_LEVEL: 'warn',
      ...process.env,
      // Named here so that a port in .env cannot part the server from Vite's proxy.
      GATEHOUSE_PORT: process.env.GATEHOUSE_PORT ?? '8080',
      GATEHOUSE_PUBLIC_URL: vite.resolvedUrls.local[0],
    },
  },
);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal));
server.on('exit', (code) => void vite.close().then(() => process.exit(code ?? 0)));
