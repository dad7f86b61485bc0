import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { RENEWAL_DUE } from '#model/accounts/renewal.ts';
import type { Obstacle } from '#server/auth/proxy-check.ts';

const REFUSALS: Record<Obstacle, [status: number, text: string]> = {
  nobody: [401, 'You are not signed in, or your token is not valid.'],
  'renewal-due': [403, RENEWAL_DUE],
  unsubscribed: [403, 'You are not subscribed to this service.'],
  'not-in-group': [403, 'You are not in the group that this needs.'],
  'out-of-scope': [403, "This is outside the token's scope."],
};

/** A redirect keeps the address's fragment, and a refresh does not. */
const GO_ON = 'location.replace(document.links[0].href + location.hash)';
const GO_ON_POLICY = `default-src 'none'; script-src 'sha256-${createHash('sha256').update(GO_ON).digest('base64')}'; frame-ancestors 'none'`;

/**
 * A browser that opens a page, what a page loads or calls, or any other program. `Accept` cannot tell: pip and
 * Java ask for HTML. Nor can `Sec-Fetch-Mode` alone, which Node's fetch sends.
 */
function kindOfCaller(headers: IncomingHttpHeaders): 'navigation' | 'page' | 'program' {
  // Browsers send no `Sec-Fetch` headers over plain HTTP, but each has "Gecko" in its name.
  const isBrowser = 'sec-fetch-site' in headers || headers['user-agent']?.includes('Gecko');
  if (headers['sec-fetch-mode'] === 'navigate' || 'upgrade-insecure-requests' in headers) return 'navigation';
  return isBrowser ? 'page' : 'program';
}

/** Traefik and Caddy hand this to the browser, which follows no Location on a 401 or a 403. */
function continuePage(text: string, location: string): string {
  const href = location.replaceAll('&', '&amp;');
  return (
    `<!doctype html><html lang="en"><title>Continue</title>` +
    `<noscript><meta http-equiv="refresh" content="0;url=${href}"></noscript>` +
    `<p>${text} <a href="${href}">Continue</a><script>${GO_ON}</script></html>`
  );
}

export function turnAway(
  { headers }: FastifyRequest,
  reply: FastifyReply,
  obstacle: Obstacle,
  location: string,
): FastifyReply {
  const [code, error] = REFUSALS[obstacle];
  const caller = kindOfCaller(headers);
  reply.code(code).headers({ location, 'x-gatehouse-caller': caller });
  // Git and Maven send their credentials only when asked. A browser would show a password box.
  if (code === 401 && caller === 'program') reply.header('www-authenticate', 'Basic realm="Gatehouse"');
  if (caller !== 'navigation' && !headers.accept?.includes('text/html')) return reply.send({ code, error });
  reply.type('text/html; charset=utf-8').header('content-security-policy', GO_ON_POLICY);
  return reply.send(continuePage(error, location));
}
