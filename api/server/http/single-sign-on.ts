import type { FastifyInstance } from 'fastify';
import { OIDC_PATH } from '#model/sign-in/redirect.ts';
import { Refusal } from '#server/base/refusal.ts';
import { randomSecret } from '#server/base/secrets.ts';
import type { Core } from '#server/core/change.ts';
import type { SingleSignOn } from '#server/oidc/entry.ts';
import { framePolicy } from '#server/oidc/page-frame.ts';
import { refusalPage } from '#server/oidc/pages.ts';
import { allClients } from '#server/store/services/clients.ts';
import { browserOf } from './callers/cookie.ts';
import { answerError, startErrorAnswer } from './errors.ts';

/** Hands everything beneath the issuer to the provider, whose library is loaded only once the site has a client. */
export function addSingleSignOn(app: FastifyInstance, core: Core): void {
  let loading: Promise<SingleSignOn> | undefined;
  const onError = (err: unknown): void => app.log.error({ err }, 'single sign-on failed');

  async function load(): Promise<SingleSignOn> {
    if (!loading && (await allClients(core.db)).length === 0)
      throw new Refusal(404, 'No service on this site is set up for single sign-on yet.');
    return (loading ??= import('#server/oidc/entry.ts').then(
      (entry) => new entry.SingleSignOn(core, onError),
    ));
  }

  app.all(`${OIDC_PATH}/*`, {
    // Before Fastify reads the body, which the provider does for itself.
    async onRequest(request, reply) {
      const caller = {
        source: request.ip,
        cookie: browserOf(request, reply, core).cookie,
        reqId: request.id,
        explain: (error: unknown) => startErrorAnswer(error, request, reply),
      };
      const answer = await (await load()).admit(request.raw, caller);
      reply.hijack();
      for (const [name, value] of Object.entries(reply.getHeaders()))
        if (value) reply.raw.setHeader(name, value);
      // A service may sign in through a pop-up window, which this would cut off from its opener.
      reply.raw.removeHeader('cross-origin-opener-policy');
      await answer(reply.raw);
    },
    handler: () => undefined,
    // A service sends people here, and they cannot read JSON.
    errorHandler(error, request, reply) {
      if (!request.headers.accept?.includes('text/html')) return answerError(error, request, reply);
      const { code, message } = startErrorAnswer(error, request, reply);
      const nonce = randomSecret();
      reply.code(code).type('text/html; charset=utf-8').header('content-security-policy', framePolicy(nonce));
      reply.send(refusalPage(core.site, nonce, message));
    },
  });
}
