import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { isRecord } from '#model/validate.ts';
import { actorOfKey, bearerIn, type KeyClaim, limitKeyChanges, originOf } from '#server/auth/api-key.ts';
import { Refusal } from '#server/base/refusal.ts';
import { type Core, type Reader, readerOf, runChange } from '#server/core/change.ts';
import { runBatch } from '#server/core/run-batch.ts';
import { refuseOutsider, SCIM_PATH, type ScimCall } from '#server/scim/call.ts';
import { errorBody } from '#server/scim/errors.ts';
import { startErrorAnswer } from './errors.ts';
import { acceptOnlyJson } from './json-bodies.ts';
import { refuseMisplacedLimits } from './misplaced-limits.ts';
import { recordIfForbidden } from './monitoring/refused-calls.ts';

const SCIM_JSON = 'application/scim+json';

/** Okta sends every member with each change to a group. This holds about 80,000 of them. */
const GROUP_MEGABYTES = 8;

type ScimRequest = FastifyRequest<{ Params: { '*': string } }>;

function keyOf(request: FastifyRequest): KeyClaim | undefined {
  const secret = bearerIn(request.headers.authorization);
  return secret === undefined ? undefined : { secret, source: request.ip };
}

/** A cookie counts for nothing here, so no call needs an anti-forgery token. */
async function callerOf(reader: Reader, request: ScimRequest): Promise<ScimCall['actor']> {
  const key = keyOf(request);
  if (!key) throw new Refusal(401, 'SCIM needs an API key, as the header "Authorization: Bearer KEY".');
  const isRead =
    request.method === 'GET' || (request.method === 'POST' && request.params['*'].endsWith('/.search'));
  const actor = await actorOfKey(reader, key, isRead ? 'read' : 'write');
  refuseOutsider(actor);
  return actor;
}

function answerScimError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const refusal = startErrorAnswer(error, request, reply);
  const texts: Record<number, string> = {
    413: `The request is larger than the limit of ${request.routeOptions.bodyLimit / 2 ** 20} MB.`,
    415: `The content type must be ${SCIM_JSON} or application/json.`,
  };
  if (refusal.code === 401) reply.header('www-authenticate', 'Bearer');
  reply.code(refusal.code).type(SCIM_JSON).send(errorBody(refusal, texts[refusal.code]));
}

/** `prefix` is the part of the path that the route's wildcard leaves out. */
function addRoute(app: FastifyInstance, core: Core, prefix: string, bodyLimit?: number): void {
  const callers = new WeakMap<FastifyRequest, ScimCall['actor']>();
  app.all<{ Params: { '*': string } }>(`${SCIM_PATH}${prefix}*`, {
    bodyLimit,
    // Before the body is read, so that only staff can make a node hold a large one.
    async onRequest(request, reply) {
      reply.header('cache-control', 'no-store');
      callers.set(request, await callerOf(readerOf(core), request));
    },
    onError: (request, _reply, error) => recordIfForbidden(core, request, { key: keyOf(request) }, error),
    async handler(request, reply) {
      const reader = readerOf(core);
      const actor = callers.get(request) ?? (await callerOf(reader, request));
      if (request.method !== 'GET')
        refuseMisplacedLimits({}, isRecord(request.body) ? request.body : {}, request.query);
      const call: ScimCall = {
        ...reader,
        clock: core.clock,
        actor,
        parameters: request.query,
        body: request.body,
        change: (work) =>
          runChange(core, originOf(actor, request.ip), async (change) => {
            await limitKeyChanges(change);
            return work(change, await callerOf(change, request));
          }),
        batch: (work) =>
          runBatch(core, originOf(actor, request.ip), async (change) =>
            work(change, await callerOf(change, request)),
          ),
      };
      const { answerScim } = await import('#server/scim/entry.ts');
      const { status, body, location } = await answerScim(call, request.method, prefix + request.params['*']);
      if (location) reply.header('location', location);
      return body ? reply.code(status).type(SCIM_JSON).send(body) : reply.code(status).send();
    },
  });
}

/** In a scope of its own, as it has its own content type and errors. Its libraries load with the first call. */
export async function addScim(app: FastifyInstance, core: Core): Promise<void> {
  await app.register((scope, _options, done) => {
    acceptOnlyJson(scope, [SCIM_JSON, 'application/json']);
    scope.setErrorHandler(answerScimError);
    addRoute(scope, core, '');
    addRoute(scope, core, '/Groups', GROUP_MEGABYTES * 2 ** 20);
    done();
  });
}
