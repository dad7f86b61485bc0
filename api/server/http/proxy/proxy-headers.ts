import type { IncomingHttpHeaders } from 'node:http';
import type { Admitted, Proof } from '#server/auth/proxy-check.ts';
import { Refusal } from '#server/base/refusal.ts';
import { withoutOwnCookies } from '#server/http/callers/cookie.ts';

// By default nginx takes 4 KB of headers from the check, and answers 500 to more.
const LONGEST_GROUPS = 2000;
const LONGEST_NAME = 600;

/** As many whole parts as fit. */
function fitting(parts: readonly string[], separator: string, limit: number): string[] {
  let length = -separator.length;
  const firstOver = parts.findIndex((part) => (length += separator.length + part.length) > limit);
  return parts.slice(0, firstOver === -1 ? parts.length : firstOver);
}

/** Refuses a request in which the client's own header could outlive the proxy's copying. */
export function identityHeaders(
  { username, email, name, groups }: Admitted,
  sent: IncomingHttpHeaders,
): Record<string, string> {
  const listed = fitting(groups, ',', LONGEST_GROUPS);
  const identity = {
    'x-auth-user': username,
    'x-auth-email': email,
    'x-auth-name': fitting(Array.from(name, encodeURIComponent), '', LONGEST_NAME).join(''),
    // Some versions of Caddy do not copy an empty value over the client's. A comma is an empty list too.
    'x-auth-groups': listed.join(',') || ('x-auth-groups' in sent ? ',' : ''),
    'x-auth-groups-omitted': String(groups.length - listed.length),
  };
  // CGI and its heirs read `X_Auth_User` as `X-Auth-User`, while a proxy sees another header.
  const lookalike = Object.keys(sent).find(
    (each) => each.includes('_') && each.replaceAll('_', '-') in identity,
  );
  if (lookalike)
    throw new Refusal(400, `The header ${lookalike} is not allowed.`, {
      stoppedBy: { guard: 'proxy-check', reason: 'lookalike header', user: username },
    });
  return identity;
}

/** The request's credentials without Gatehouse's own, for a proxy that can copy a header but not edit one. */
export function relayedHeaders(
  { cookie = '', authorization }: IncomingHttpHeaders,
  proof: Proof,
): Record<string, string> {
  const others = withoutOwnCookies(cookie);
  return {
    ...(others && { cookie: others }),
    ...(authorization && !('token' in proof) && { authorization }),
  };
}
