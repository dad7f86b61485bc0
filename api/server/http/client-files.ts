import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { API_BASE } from '#map/endpoint.ts';
import { notFound, Refusal } from '#server/base/refusal.ts';
import type { Settings } from '#server/base/settings.ts';
import { pagePolicy, SCRIPT_POLICY } from './security-headers.ts';

/** Vite writes this wherever the page needs the nonce: see vite.config.ts. */
const NONCE_PLACEHOLDER = '__CSP_NONCE__';
const NEVER_A_PAGE = [API_BASE, '/static', '/assets', '/metrics'];

/** Serves the site's assets, the built client's files, and the client's page for every other path. */
export async function addClientFiles(
  app: FastifyInstance,
  settings: Settings,
  clientDir: string | undefined,
): Promise<void> {
  const files = { decorateReply: false, index: false, dotfiles: 'ignore', suppressWarning: true } as const;
  for (const prefix of ['/assets/', `${API_BASE}/assets/`]) {
    await app.register(fastifyStatic, { ...files, prefix, root: resolve(settings.DATA_DIR, 'assets') });
  }
  if (clientDir) {
    // File names hold a hash of the content, so they can be cached for good.
    const forGood = { immutable: true, maxAge: '1y', preCompressed: true };
    await app.register(fastifyStatic, {
      ...files,
      ...forGood,
      setHeaders: (reply) => void reply.header('content-security-policy', SCRIPT_POLICY),
      prefix: '/static/',
      root: join(clientDir, 'static'),
    });
  }
  const page = clientDir && (await readFile(join(clientDir, 'index.html'), 'utf8'));

  app.setNotFoundHandler((request, reply) => {
    const [path = ''] = request.url.split('?');
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    if (!isRead || NEVER_A_PAGE.some((prefix) => `${path}/`.startsWith(`${prefix}/`))) throw notFound();
    if (!page) throw new Refusal(503, 'This server has no built client. Run "npm run build".');
    const nonce = randomBytes(16).toString('base64');
    return reply
      .code(200)
      .type('text/html; charset=utf-8')
      .headers({ 'content-security-policy': pagePolicy(nonce, settings), 'cache-control': 'no-store' })
      .send(page.replaceAll(NONCE_PLACEHOLDER, nonce));
  });
}
