import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { build } from 'vite';
import { WORKBENCH_PAGES } from '#workbench/pages.ts';

/** The workbench has no nonce for its styles, and shows the screen in a frame. */
const WORKBENCH_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'self'";

/** The portal with the recorder of runs, and the workbench that opens them. */
export async function buildDemoClient(outDir: string) {
  await build({ mode: 'demo', logLevel: 'warn', build: { outDir, emptyOutDir: true } });
}

export function addWorkbench(app: FastifyInstance, clientDir: string) {
  for (const path of WORKBENCH_PAGES) {
    const page = readFileSync(join(clientDir, path));
    app.get(path, (_, reply) =>
      reply.type('text/html; charset=utf-8').header('content-security-policy', WORKBENCH_POLICY).send(page),
    );
  }
}
