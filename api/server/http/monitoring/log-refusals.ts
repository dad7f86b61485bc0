import type { FastifyReply, FastifyRequest } from 'fastify';
import { isRecord } from '#model/validate.ts';
import { bearerIn, findKeyActor } from '#server/auth/api-key.ts';
import { liveSignIn } from '#server/auth/authorise.ts';
import { claimantNamed } from '#server/auth/sign-in-attempt.ts';
import { Refusal } from '#server/base/refusal.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import type { LoggedRefusal } from '#server/core/security-log.ts';
import { browserOf } from '#server/http/callers/cookie.ts';

/** The route's pattern and never the path, which is the caller's text. */
export function callOf(request: FastifyRequest): Pick<LoggedRefusal, 'reqId' | 'source' | 'call'> {
  return { reqId: request.id, source: request.ip, call: `${request.method} ${request.routeOptions.url}` };
}

/** Who is signed in or holds the key, or else whose account the call names. Never what was typed: people paste tokens into the wrong box. */
async function userOf(core: Core, request: FastifyRequest, reply: FastifyReply): Promise<string | undefined> {
  const reader = readerOf(core);
  const bearer = bearerIn(request.headers.authorization);
  const keyHolder = bearer && (await findKeyActor(reader, bearer));
  if (keyHolder) return keyHolder.username;
  const signIn = await liveSignIn(reader, browserOf(request, reply, core).cookie);
  if (signIn) return signIn.account.username;
  const named = isRecord(request.body) ? (request.body.id ?? request.body.email) : undefined;
  if (typeof named !== 'string') return undefined;
  return (await claimantNamed(core.db, named.trim())).account?.username;
}

/** A refusal that names its guard becomes a log line. */
export async function logIfGuarded(
  core: Core,
  request: FastifyRequest,
  reply: FastifyReply,
  error: unknown,
): Promise<void> {
  const stoppedBy = error instanceof Refusal ? error.details.stoppedBy : undefined;
  if (!stoppedBy) return;
  // The line is written even while the database is down.
  const user = stoppedBy.user ?? (await userOf(core, request, reply).catch(() => undefined)) ?? null;
  core.securityLog.refused({ ...stoppedBy, ...callOf(request), user });
}
