import type { FastifyReply, FastifyRequest } from 'fastify';
import { ANTI_FORGERY_HEADER, type Endpoint, needsCode } from '#map/endpoint.ts';
import { bearerIn, type KeyClaim } from '#server/auth/api-key.ts';
import type { Browser } from '#server/auth/call.ts';
import { looksLikeApiKey } from '#server/changes/sign-in/api-keys.ts';
import type { Core } from '#server/core/change.ts';
import { browserOf } from './cookie.ts';

const NO_BROWSER: Browser = { cookie: undefined, setCookie() {}, restoreCheckCookie() {} };

/** What a request brings to say who is calling. */
export interface Presented {
  browser: Browser;
  bearer: string | undefined;
  key: KeyClaim | undefined;
}

/**
 * A key is judged alone: a cookie beside it adds nothing. Any other Authorization header may hold an emailed code, or
 * be a proxy's own, so it is taken for a bad key only where the call has nothing else to go on.
 */
export function presentedWith(
  endpoint: Endpoint,
  request: FastifyRequest,
  reply: FastifyReply,
  core: Core,
): Presented {
  const browser = browserOf(request, reply, core);
  const { authorization } = request.headers;
  const bearer = bearerIn(authorization);
  const needsCookie = !endpoint.antiForgeryExempt && !needsCode(endpoint.access);
  // A client that has lost its cookie still sends its token, and must hear that the token is stale.
  const usesCookies = Boolean(browser.cookie) || ANTI_FORGERY_HEADER.toLowerCase() in request.headers;
  const secret = bearer ?? '';
  const isKey = looksLikeApiKey(secret) || (authorization !== undefined && needsCookie && !usesCookies);
  return isKey
    ? { browser: NO_BROWSER, bearer: undefined, key: { secret, source: request.ip } }
    : { browser, bearer, key: undefined };
}
