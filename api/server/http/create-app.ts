import { randomUUID } from 'node:crypto';
import cookie from '@fastify/cookie';
import { fastify, type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import { API_BASE } from '#map/endpoint.ts';
import type { Adapters } from '#server/adapters/adapters.ts';
import { VERSION } from '#server/base/version.ts';
import type { Core } from '#server/core/change.ts';
import { perCatalogue } from '#server/core/live-catalogue.ts';
import { writeCheck } from '#server/core/write-check.ts';
import { addApiRoutes } from './api-routes.ts';
import { cookieName } from './callers/cookie.ts';
import type { TlsIdentity } from './cards/card-listener.ts';
import { allowPortalToMakeCardCalls } from './cards/card-origin.ts';
import { addClientFiles } from './client/client-files.ts';
import { drainConnectionsOnClose } from './drain.ts';
import { answerError } from './errors.ts';
import { acceptOnlyJson } from './json-bodies.ts';
import { addHealthChecks } from './monitoring/health.ts';
import { logCalls } from './monitoring/log-calls.ts';
import { logIfGuarded } from './monitoring/log-refusals.ts';
import { addProxyCheck } from './proxy/proxy-check.ts';
import { addScim } from './scim.ts';
import { addSecurityHeaders } from './security-headers.ts';
import { addSingleSignOn } from './single-sign-on.ts';

const BODY_LIMIT = 1024 * 1024;

/** If the database is down, the catalogue stays as it was, and the call fails or not on its own account. */
function followCatalogue(app: FastifyInstance, { catalogue, db, clock }: Core): void {
  app.addHook('onRequest', (request, _reply, done) => {
    const refreshing = ['/healthz', '/readyz', '/metrics'].includes(request.url)
      ? undefined
      : catalogue.refreshIfDue(db, clock());
    if (!refreshing) return done();
    void refreshing.catch(() => undefined).then(() => done());
  });
}

export async function createApp(
  core: Core,
  adapters: Adapters,
  options: { log: FastifyBaseLogger; clientDir: string | undefined; tls: TlsIdentity | undefined },
): Promise<FastifyInstance> {
  const { settings } = core;
  const app = fastify({
    https: options.tls ?? null,
    loggerInstance: options.log,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    trustProxy: settings.TRUSTED_PROXIES.length > 0 && settings.TRUSTED_PROXIES,
    bodyLimit: BODY_LIMIT,
    requestTimeout: 60_000,
    routerOptions: { maxParamLength: 1024 },
    frameworkErrors: answerError,
  });
  app.setErrorHandler(answerError);
  acceptOnlyJson(app, ['application/json']);
  logCalls(app);
  app.addHook('onError', (request, reply, error) => logIfGuarded(core, request, reply, error));
  followCatalogue(app, core);
  drainConnectionsOnClose(app);
  addSecurityHeaders(app, settings);
  await app.register(cookie);
  allowPortalToMakeCardCalls(app, settings);

  const checkWrites = writeCheck(core);
  if (settings.METRICS_TOKEN)
    (await import('./monitoring/metrics.ts')).addMetrics(app, core, checkWrites, settings.METRICS_TOKEN);
  addHealthChecks(app, core.db, checkWrites);
  addProxyCheck(app, core);
  addSingleSignOn(app, core);
  addApiRoutes(app, core, adapters);
  await addScim(app, core);

  const openApi = perCatalogue(core.site, async () =>
    (await import('#map/openapi.ts')).openApiDocument(core.site, VERSION, cookieName(settings)),
  );
  app.get(`${API_BASE}/openapi.json`, () => openApi());
  await addClientFiles(app, core, options.clientDir);
  return app;
}
