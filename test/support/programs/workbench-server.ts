import { build, preview } from 'vite';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';

/** Builds the workbench's static files and serves them on loopback. */
export async function serveWorkbench() {
  const config = { root: 'src/workbench', logLevel: 'warn' } as const;
  await build(config);
  const port = await freePort();
  const server = await preview({ ...config, preview: { host: LOOPBACK, port } });
  return { url: `http://${LOOPBACK}:${port}/`, close: () => server.close() };
}
