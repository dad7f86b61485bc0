import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Settings } from '#server/base/settings.ts';
import type { Browser } from '#server/handlers/handler.ts';

export function isHttps(settings: Settings): boolean {
  return settings.PUBLIC_URL.startsWith('https:');
}

/** The `__Host-` prefix stops a service on a sibling host from planting a cookie of this name. */
export function cookieName(settings: Settings): string {
  return isHttps(settings) ? '__Host-gatehouse' : 'gatehouse';
}

export function browserOf(request: FastifyRequest, reply: FastifyReply, settings: Settings): Browser {
  const name = cookieName(settings);
  const cookie = request.cookies[name];
  return {
    cookie: cookie && /^[\da-f]{64}$/.test(cookie) ? cookie : undefined,
    setCookie: (value) =>
      void reply.setCookie(name, value, {
        path: '/',
        httpOnly: true,
        sameSite: 'lax',
        secure: isHttps(settings),
      }),
  };
}
