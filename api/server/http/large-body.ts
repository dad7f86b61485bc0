import type { RouteShorthandOptions } from 'fastify';
import type { Endpoint } from '#map/endpoint.ts';
import { authorise } from '#server/auth/authorise.ts';
import { Refusal } from '#server/base/refusal.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import { refuseForgery } from './callers/anti-forgery.ts';
import { presentedWith } from './callers/presented.ts';

/** The caller is checked before the body is read, so that only those with the right can make a node hold one. */
export function largeBodyOptions(
  core: Core,
  endpoint: Endpoint,
): Pick<RouteShorthandOptions, 'bodyLimit' | 'onRequest'> {
  const { largeBody } = endpoint;
  if (!largeBody) return {};
  return {
    bodyLimit: largeBody.bytes,
    async onRequest(request, reply) {
      const presented = presentedWith(endpoint, request, reply, core);
      const { browser, key } = presented;
      refuseForgery(endpoint, request, presented, core);
      await authorise(readerOf(core), endpoint, {
        cookie: browser.cookie,
        key,
        bearer: undefined,
        input: {},
      });
      // A body of no stated length would be read up to the limit, and then refused in other words.
      if (request.headers['transfer-encoding']) throw new Refusal(411, 'This call needs a Content-Length.');
      if (Number(request.headers['content-length']) > largeBody.bytes)
        throw new Refusal(413, largeBody.refusal);
    },
  };
}
