import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { apiMap, type EndpointName } from '#map/api-map.ts';
import {
  ACCOUNT_HEADER,
  API_BASE,
  type Endpoint,
  hasBody,
  inputSchema,
  needsSignIn,
  pathParameters,
} from '#map/endpoint.ts';
import { isRecord, validate } from '#model/validate.ts';
import type { Adapters } from '#server/adapters/adapters.ts';
import { limitKeyChanges, originOf } from '#server/auth/api-key.ts';
import { authorise } from '#server/auth/authorise.ts';
import type { Authority, CallBase } from '#server/auth/call.ts';
import { checkFreshProof, requireFreshProof } from '#server/auth/fresh-proof.ts';
import { limitPersonalCalls } from '#server/auth/personal-limit.ts';
import { invalidInput, notFound, Refusal } from '#server/base/refusal.ts';
import { type Change, type Core, readerOf, runChange } from '#server/core/change.ts';
import { perCatalogue } from '#server/core/live-catalogue.ts';
import { enforceRateLimit, sourceNetwork } from '#server/core/rate-limit.ts';
import { runBatch } from '#server/core/run-batch.ts';
import { handlers } from '#server/handlers/all-handlers.ts';
import { refuseForgery } from './callers/anti-forgery.ts';
import { presentedWith } from './callers/presented.ts';
import { presentedCard } from './cards/presented-card.ts';
import { answerError, explainFailure } from './errors.ts';
import { largeBodyOptions } from './large-body.ts';
import { refuseMisplacedLimits } from './misplaced-limits.ts';
import { logIfGuarded } from './monitoring/log-refusals.ts';
import { recordIfForbidden } from './monitoring/refused-calls.ts';

type AnyHandler = (call: CallBase<unknown, Authority> & Authority) => unknown;

/** The path wins over the body, so that what was authorised is what is acted on. */
function gatherInput(endpoint: Endpoint, request: FastifyRequest): Record<string, unknown> {
  const body = endpoint.arrayBody ? { [endpoint.arrayBody]: request.body } : request.body;
  const sent = (hasBody(endpoint) ? body : request.query) ?? {};
  if (!isRecord(sent)) throw new Refusal(400, 'The body must be a JSON object.');
  return { ...sent, ...(isRecord(request.params) && request.params) };
}

function parseInput(endpoint: Endpoint, schema: v.GenericSchema, input: Record<string, unknown>): unknown {
  const result = validate(schema, input);
  if (result.valid) return result.value;
  // A path that cannot name anything names nothing.
  throw pathParameters(endpoint).some((name) => name in result.fields)
    ? notFound()
    : invalidInput(result.fields);
}

function addRoute(app: FastifyInstance, core: Core, adapters: Adapters, name: EndpointName): void {
  const endpoint: Endpoint = apiMap[name];
  // `Handlers` has tied each handler to its entry's schemas and access rule, which are applied below.
  const handler = handlers[name] as AnyHandler;
  const schema = perCatalogue(core.site, () => inputSchema(endpoint, core.site));

  app.route({
    method: endpoint.method,
    url: API_BASE + endpoint.path,
    // A HEAD twin would run the handler, and one GET signs out.
    exposeHeadRoute: false,
    ...largeBodyOptions(core, endpoint),
    errorHandler: (error, request, reply) => answerError(error, request, reply, endpoint.statusInstead),
    async onError(request, reply, error) {
      if (needsSignIn(endpoint.access))
        await recordIfForbidden(core, request, presentedWith(endpoint, request, reply, core), error);
    },
    async handler(request, reply) {
      reply.header('cache-control', 'no-store');
      const reader = readerOf(core);
      const presented = presentedWith(endpoint, request, reply, core);
      const { browser, bearer, key } = presented;
      refuseForgery(endpoint, request, presented, core);
      if (endpoint.rateLimit)
        await enforceRateLimit(reader, `${name}:${sourceNetwork(request.ip)}`, endpoint.rateLimit);

      const account = request.headers[ACCOUNT_HEADER.toLowerCase()]?.toString();
      const claims = { cookie: browser.cookie, bearer, key, account, input: gatherInput(endpoint, request) };
      const explain = async (error: unknown): Promise<Refusal> => {
        await recordIfForbidden(core, request, presented, error);
        await logIfGuarded(core, request, reply, error);
        return explainFailure(error, request);
      };
      const authority = await authorise(reader, endpoint, claims);
      await limitPersonalCalls(reader, endpoint, authority.actor);
      const origin = originOf(authority.actor, request.ip);

      const input = parseInput(endpoint, schema(), claims.input);
      if (endpoint.method !== 'GET')
        refuseMisplacedLimits(schema(), claims.input, hasBody(endpoint) ? request.query : request.body);
      if (endpoint.freshProof) await checkFreshProof(reader, endpoint, authority, input);

      const answer = await handler({
        // Field by field, as copying `core` whole costs as much as a query.
        db: core.db,
        clock: core.clock,
        keys: core.keys,
        settings: core.settings,
        site: core.site,
        catalogue: core.catalogue,
        securityLog: core.securityLog,
        onJobsQueued: core.onJobsQueued,
        now: reader.now,
        actor: authority.actor,
        code: authority.code,
        signIn: authority.signIn,
        adapters,
        origin,
        browser,
        presentedCard: () => presentedCard(request, core.settings),
        input,
        requireFreshProof: () => requireFreshProof(reader, authority),
        explain,
        change: <Result>(work: (change: Change, granted: Authority) => Promise<Result>) =>
          runChange(core, origin, async (change) => {
            await limitKeyChanges(change);
            return work(change, await authorise(change, endpoint, claims));
          }),
        batch: <Result>(work: (change: Change, granted: Authority) => Promise<Result>) =>
          runBatch(core, origin, async (change) => work(change, await authorise(change, endpoint, claims))),
      });
      // Calls that arrived together are answered together, so a proxy is woken once for all of them.
      await letOthersRun();
      // Parsing drops whatever the map does not promise.
      return v.parse(endpoint.output, answer);
    },
  });
}

export function addApiRoutes(app: FastifyInstance, core: Core, adapters: Adapters): void {
  for (const name of Object.keys(apiMap) as EndpointName[]) addRoute(app, core, adapters, name);
}
