import type { FastifyRequest } from 'fastify';
import { API_BASE } from '#map/endpoint.ts';
import { RENEWAL_DUE } from '#model/accounts/renewal.ts';
import { FRESH_PROOF_NEEDED, SECOND_FACTOR_DUE } from '#model/sign-in/proofs.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { findKeyActor, originOf } from '#server/auth/api-key.ts';
import { liveSignIn } from '#server/auth/authorise.ts';
import { Refusal } from '#server/base/refusal.ts';
import { auditRefusal } from '#server/core/audit-refusal.ts';
import { type Core, readerOf, runChange } from '#server/core/change.ts';
import type { Presented } from '#server/http/callers/presented.ts';

/** These ask the caller to do something first, and say nothing of their rights. */
const STEPS_TO_TAKE = [RENEWAL_DUE, SECOND_FACTOR_DUE, FRESH_PROOF_NEEDED];

/** Records that a known caller lacked a right. Their call's own transaction is rolled back, so this is another. */
export async function recordIfForbidden(
  core: Core,
  request: FastifyRequest,
  { browser, key }: Partial<Presented>,
  error: unknown,
): Promise<void> {
  if (!(error instanceof Refusal) || error.code !== 403 || STEPS_TO_TAKE.includes(error.message)) return;
  const [path = ''] = request.url.replace(API_BASE, '').split('?');
  const details = { call: `${request.method} ${path.slice(0, GENERAL_TEXT_LIMIT)}`, why: error.message };
  try {
    const reader = readerOf(core);
    const origin = key
      ? originOf(await findKeyActor(reader, key.secret), request.ip)
      : { actor: (await liveSignIn(reader, browser?.cookie))?.account.username ?? null, source: request.ip };
    if (origin.actor === null) return;
    await runChange(core, origin, (change) => auditRefusal(change, { action: 'call.refused', details }));
  } catch (failure) {
    request.log.error({ err: failure }, 'could not record a refusal');
  }
}
