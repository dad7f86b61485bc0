import type { FastifyInstance } from 'fastify';
import { ACCOUNT_HEADER, ANTI_FORGERY_HEADER, API_BASE, CARD_PATH } from '#map/endpoint.ts';
import type { Settings } from '#server/base/settings.ts';

const CARD_CALLS = API_BASE + CARD_PATH;

/** TLS asks for a card per host and port, so these calls may have an origin of their own. Only the portal may make them. */
export function allowPortalToMakeCardCalls(app: FastifyInstance, { PUBLIC_URL }: Settings): void {
  // A hook, so that refusals carry the headers too and the page can read why.
  app.addHook('onRequest', (request, reply, done) => {
    if (request.url.startsWith(CARD_CALLS)) {
      reply.header('vary', 'Origin');
      if (request.headers.origin === PUBLIC_URL)
        reply.headers({
          'access-control-allow-origin': PUBLIC_URL,
          'access-control-allow-credentials': 'true',
        });
    }
    done();
  });
  // Browsers send a preflight with no cookie and no card.
  app.options(`${CARD_CALLS}*`, (_request, reply) =>
    reply
      .code(204)
      .headers({
        'access-control-allow-methods': 'POST',
        'access-control-allow-headers': `Content-Type, Authorization, ${ANTI_FORGERY_HEADER}, ${ACCOUNT_HEADER}`,
        'access-control-max-age': '600',
      })
      .send(),
  );
}
