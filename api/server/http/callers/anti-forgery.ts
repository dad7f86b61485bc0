import type { FastifyRequest } from 'fastify';
import { ANTI_FORGERY_HEADER, type Endpoint } from '#map/endpoint.ts';
import { STALE_ANTI_FORGERY_TOKEN } from '#model/failure.ts';
import { BoundedMap } from '#server/base/bounded-map.ts';
import { forbidden, Refusal } from '#server/base/refusal.ts';
import { equalInConstantTime, hashSecret, type Keys } from '#server/base/secrets.ts';
import type { Core } from '#server/core/change.ts';
import { antiForgeryToken } from '#server/handlers/sign-in/sessions.ts';
import { NOT_JSON } from '#server/http/errors.ts';
import type { Presented } from './presented.ts';

/** Hashes of the pairs that were found to match. Hashing is several times quicker than signing again. */
const matchingPairs = new BoundedMap<true>(2000, () => 1);

function isTokenOf(cookie: string, token: string, keys: Keys): boolean {
  const pair = hashSecret(`${keys.antiForgery} ${cookie} ${token}`);
  if (matchingPairs.get(pair)) return true;
  const matches = equalInConstantTime(token, antiForgeryToken(keys, cookie));
  if (matches) matchingPairs.set(pair, true);
  return matches;
}

function requireToken(request: FastifyRequest, cookie: string | undefined, core: Core): void {
  const token = request.headers[ANTI_FORGERY_HEADER.toLowerCase()];
  if (cookie && typeof token === 'string' && isTokenOf(cookie, token, core.keys)) return;
  const reason = token === undefined ? 'no token' : 'wrong token';
  throw new Refusal(400, STALE_ANTI_FORGERY_TOKEN, { stoppedBy: { guard: 'anti-forgery', reason } });
}

/** A page served under another of this server's names, such as `localhost`, is not foreign. */
function refuseForeignOrigin(request: FastifyRequest, core: Core): void {
  const { origin, host } = request.headers;
  const { PUBLIC_URL } = core.settings;
  if (origin === undefined || origin === PUBLIC_URL || origin === `${new URL(PUBLIC_URL).protocol}//${host}`)
    return;
  throw forbidden(`This call must come from ${PUBLIC_URL}.`, {
    guard: 'anti-forgery',
    reason: 'foreign origin',
  });
}

/** A form on another site cannot send this content type. */
function requireJson(request: FastifyRequest): void {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? ''))
    throw new Refusal(415, NOT_JSON, { stoppedBy: { guard: 'anti-forgery', reason: 'not JSON' } });
}

export function refuseForgery(
  endpoint: Endpoint,
  request: FastifyRequest,
  { browser, key }: Presented,
  core: Core,
): void {
  // A browser never adds a key by itself, so another site has nothing to ride on.
  if (key) return;
  if (!endpoint.antiForgeryExempt) return requireToken(request, browser.cookie, core);
  if (endpoint.method === 'GET') return;
  refuseForeignOrigin(request, core);
  requireJson(request);
}
