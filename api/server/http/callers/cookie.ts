import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Browser } from '#server/auth/call.ts';
import { equalInConstantTime, hashSecret, type Keys, sign } from '#server/base/secrets.ts';
import type { Settings } from '#server/base/settings.ts';
import type { Core } from '#server/core/change.ts';

export function isHttps(settings: Settings): boolean {
  return settings.PUBLIC_URL.startsWith('https:');
}

/** The `__Host-` prefix stops a service on a sibling host from planting a cookie of this name. */
export function cookieName(settings: Settings): string {
  return isHttps(settings) ? '__Host-gatehouse' : 'gatehouse';
}

function checkCookieName(settings: Settings): string {
  return isHttps(settings) ? '__Secure-gatehouse-check' : 'gatehouse-check';
}

export function withoutOwnCookies(header: string): string {
  const isOwn = /^(__Host-|__Secure-)?gatehouse(-check)?=/;
  return header
    .split(/; */)
    .filter((cookie) => !isOwn.test(cookie))
    .join('; ');
}

/**
 * What services on sibling hosts are sent. It names the sign-in by its hash, so it ends with it and does not
 * reveal the cookie that the API takes. It is signed, so that a copy of the database opens no service.
 */
function checkCookieFor(keys: Keys, hash: string): string {
  return `${hash}.${sign(keys.proxyCheck, hash)}`;
}

export function browserOf(request: FastifyRequest, reply: FastifyReply, core: Core): Browser {
  const name = cookieName(core.settings);
  const sent = request.cookies[name];
  const cookie = sent && /^[\da-f]{64}$/.test(sent) ? sent : undefined;
  const attributes = { path: '/', httpOnly: true, sameSite: 'lax', secure: isHttps(core.settings) } as const;

  function setCheckCookie(value: string | undefined): void {
    const domain = core.settings.CHECK_COOKIE_DOMAIN;
    if (!domain || !value) return;
    const check = checkCookieFor(core.keys, hashSecret(value));
    if (request.cookies[checkCookieName(core.settings)] !== check)
      reply.setCookie(checkCookieName(core.settings), check, { ...attributes, domain });
  }

  return {
    cookie,
    setCookie(value) {
      reply.setCookie(name, value, attributes);
      setCheckCookie(value);
    },
    restoreCheckCookie: () => setCheckCookie(cookie),
  };
}

/** The hash of the sign-in that the request's check cookie names. */
export function checkedSignIn(request: FastifyRequest, { settings, keys }: Core): string | undefined {
  const value = request.cookies[checkCookieName(settings)];
  if (!value || !settings.CHECK_COOKIE_DOMAIN) return undefined;
  const [hash = ''] = value.split('.');
  return equalInConstantTime(value, checkCookieFor(keys, hash)) ? hash : undefined;
}
