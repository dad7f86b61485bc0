import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { supportedServices } from '#model/configuration.ts';
import type { Service } from '#model/services/services.ts';
import { serviceTarget } from '#model/services/subscriptions.ts';
import { proxyLoginPath, safeRedirect } from '#model/sign-in/redirect.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { checkAccess, type Obstacle, type Proof } from '#server/auth/proxy-check.ts';
import { Refusal } from '#server/base/refusal.ts';
import { hashSecret } from '#server/base/secrets.ts';
import { looksLikeAccessToken } from '#server/changes/services/access-tokens.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import { perCatalogue } from '#server/core/live-catalogue.ts';
import { browserOf, checkedSignIn } from '#server/http/callers/cookie.ts';
import { callOf } from '#server/http/monitoring/log-refusals.ts';
import { identityHeaders, relayedHeaders } from './proxy-headers.ts';
import { turnAway } from './proxy-refusal.ts';

/** It must fit the 4 KB of headers that nginx takes from the check. */
const LONGEST_LOCATION = 3000;

/** Any other credential is the service's own business, and leaves the cookie to decide. */
function presentedToken(authorization = ''): string | undefined {
  const [, scheme = '', value = ''] = /^(bearer|basic) +(\S+)$/i.exec(authorization) ?? [];
  const isBasic = scheme.toLowerCase() === 'basic';
  const token = isBasic
    ? Buffer.from(value, 'base64')
        .toString()
        .replace(/^[^:]*:/, '')
    : value;
  return looksLikeAccessToken(token) ? token : undefined;
}

function proofIn(request: FastifyRequest, reply: FastifyReply, core: Core): Proof {
  const token = presentedToken(request.headers.authorization);
  if (token) return { token };
  const { cookie } = browserOf(request, reply, core);
  const hashes = [cookie && hashSecret(cookie), checkedSignIn(request, core)];
  return { signInHashes: hashes.filter((hash) => hash !== undefined) };
}

/** nginx is told to send the first. Traefik and Caddy send the other three. */
function originalUrl({ headers }: FastifyRequest): string {
  const { 'x-forwarded-proto': scheme, 'x-forwarded-host': host, 'x-forwarded-uri': uri } = headers;
  return String(headers['x-original-url'] ?? `${String(scheme)}://${String(host)}${String(uri)}`);
}

function wayOn({ settings, site }: Core, original: string, service: Service, obstacle: Obstacle): string {
  const portal = settings.PUBLIC_URL;
  if (obstacle === 'not-in-group' || obstacle === 'out-of-scope') return `${portal}/not-authorized`;
  const wanted = safeRedirect(original, portal, site);
  const fits = wanted !== undefined && (portal + proxyLoginPath(wanted)).length <= LONGEST_LOCATION;
  const target = fits ? wanted : site.service_urls[service];
  // The guard on the sign-in page knows a service by its address alone.
  if (obstacle === 'unsubscribed' && serviceTarget(target ?? null, portal, site)?.service !== service)
    return `${portal}/subscriptions`;
  return portal + (target ? proxyLoginPath(target) : '/login');
}

export function addProxyCheck(app: FastifyInstance, core: Core): void {
  // Strict, as a misspelt `group` would otherwise let in every subscriber.
  const schema = perCatalogue(core.site, () =>
    v.strictObject({
      service: v.picklist(supportedServices(core.site)),
      group: v.optional(v.pipe(v.string(), v.nonEmpty())),
      relay: v.optional(v.literal('on')),
    }),
  );

  // It runs for every file that a service sends, and the proxy logs those.
  app.get('/auth/check', { logLevel: 'warn' }, async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const question = v.safeParse(schema(), request.query);
    if (!question.success) {
      const problem = `The check takes one service (${supportedServices(core.site).join(', ')}), at most one group, optionally relay=on, and nothing else.`;
      request.log.warn(problem);
      throw new Refusal(400, problem);
    }
    const proof = proofIn(request, reply, core);
    const verdict = await checkAccess(readerOf(core), proof, question.output);
    if (!('obstacle' in verdict)) {
      reply.headers(identityHeaders(verdict, request.headers));
      if (question.output.relay) reply.headers(relayedHeaders(request.headers, proof));
      return reply.header('x-gatehouse-proof', 'token' in proof ? 'token' : 'sign-in').send();
    }
    const { obstacle, reason, user } = verdict;
    const { service, group } = question.output;
    core.securityLog.refused({
      guard: 'proxy-check',
      reason,
      user,
      service,
      group: group?.slice(0, GENERAL_TEXT_LIMIT),
      ...callOf(request),
    });
    return turnAway(request, reply, obstacle, wayOn(core, originalUrl(request), service, obstacle));
  });
}
