import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';
import helmet from 'helmet';
import type { Settings } from '#server/base/settings.ts';
import { isHttps } from './callers/cookie.ts';

/** For everything but the page itself. Should a browser render an answer or an uploaded SVG, nothing runs. */
const INERT_POLICY = { 'default-src': ["'none'"], 'frame-ancestors': ["'none'"] };

/** A worker obeys the policy that came with its own script, and the challenge's worker imports others. */
export const SCRIPT_POLICY = "default-src 'none'; script-src 'self'; frame-ancestors 'none'";

export function pagePolicy(nonce: string, { CERT_URL }: Settings): string {
  return [
    "default-src 'none'",
    `script-src 'self' 'nonce-${nonce}'`,
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "font-src 'self'",
    CERT_URL ? `connect-src 'self' ${CERT_URL}` : "connect-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Helmet is asked once, and not through Fastify's plug-in, which works the headers out again for each call. */
export function addSecurityHeaders(app: FastifyInstance, settings: Settings): void {
  const setHeaders = helmet({
    contentSecurityPolicy: { useDefaults: false, directives: INERT_POLICY },
    // Hosts beneath the portal's may be other services that have no TLS, so only a hardened site covers them.
    strictTransportSecurity: isHttps(settings) && { includeSubDomains: settings.HARDENED },
    // Browsers ignore it on plain HTTP, and complain.
    crossOriginOpenerPolicy: isHttps(settings),
    // With `no-referrer`, some browsers send "Origin: null" on the portal's own calls.
    referrerPolicy: { policy: 'same-origin' },
    frameguard: { action: 'deny' },
  });
  const sample = new ServerResponse(new IncomingMessage(new Socket()));
  setHeaders(sample.req, sample, () => undefined);
  const headers = { ...sample.getHeaders() };
  app.addHook('onRequest', (_request, reply, done) => {
    reply.headers(headers);
    done();
  });
}
