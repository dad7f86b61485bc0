import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { API_BASE } from '#map/endpoint.ts';
import { SIGN_IN_PATHS } from '#model/first-screen.ts';
import { liveSignIn } from '#server/auth/authorise.ts';
import { notFound, Refusal } from '#server/base/refusal.ts';
import { hashSecret } from '#server/base/secrets.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import { browserOf } from '#server/http/callers/cookie.ts';
import { pagePolicy, SCRIPT_POLICY } from '#server/http/security-headers.ts';
import { endingOf } from '#server/store/sign-in/sign-in-endings.ts';
import { loadClientPage } from './client-page.ts';

/** Programs ask for these, and take a 200 at its word: a proxy with a misspelt check would let everyone in. */
const NEVER_A_PAGE = [API_BASE, '/static', '/assets', '/metrics', '/auth', '/scim', '/healthz', '/readyz'];

function canBePage(path: string): boolean {
  const folder = `${path}/`.replaceAll(/\/+/g, '/');
  return !folder.includes('/.well-known/') && !NEVER_A_PAGE.some((prefix) => folder.startsWith(`${prefix}/`));
}

const compress = promisify(gzip);

function acceptsGzip({ headers }: FastifyRequest): boolean {
  return /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i.test(headers['accept-encoding'] ?? '');
}

/** Someone whose sign-in was `ended` for them is told why by the client. */
async function visitorWith(
  cookie: string | undefined,
  core: Core,
): Promise<'signed-in' | 'ended' | 'signed-out'> {
  const reader = readerOf(core);
  if (await liveSignIn(reader, cookie)) return 'signed-in';
  return cookie && (await endingOf(reader.db, hashSecret(cookie), reader.now)) ? 'ended' : 'signed-out';
}

/** Serves the site's assets, the built client's files, and the client's page for every other path. */
export async function addClientFiles(
  app: FastifyInstance,
  core: Core,
  clientDir: string | undefined,
): Promise<void> {
  const { settings } = core;
  const assetsDir = resolve(settings.DATA_DIR, 'assets');
  const files = { decorateReply: false, index: false, dotfiles: 'ignore', suppressWarning: true } as const;
  for (const prefix of ['/assets/', `${API_BASE}/assets/`]) {
    await app.register(fastifyStatic, { ...files, prefix, root: assetsDir });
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
  const page = clientDir && (await loadClientPage(clientDir, assetsDir, core.site));

  app.setNotFoundHandler(async (request, reply) => {
    const [path = ''] = request.url.split('?');
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    if (!isRead || !canBePage(path)) throw notFound();
    if (!page) throw new Refusal(503, 'This server has no built client. Run "npm run build".');

    const { cookie } = browserOf(request, reply, core);
    // If the database cannot tell who this is, the page is still sent, and the client asks.
    const visitor = SIGN_IN_PATHS.includes(path) && (await visitorWith(cookie, core).catch(() => 'unknown'));
    const nonce = randomBytes(16).toString('base64');
    const html = await page({
      nonce,
      // Someone who is signed in is only passing through.
      withFirstScreen: visitor !== false && visitor !== 'signed-in',
      isSignedOut: visitor === 'signed-out',
    });
    reply.code(200).type('text/html; charset=utf-8');
    reply.headers({
      'content-security-policy': pagePolicy(nonce, settings),
      'cache-control': 'no-store',
      vary: 'Accept-Encoding',
    });
    return acceptsGzip(request) ? reply.header('content-encoding', 'gzip').send(await compress(html)) : html;
  });
}
