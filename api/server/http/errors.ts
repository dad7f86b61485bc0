import type { FastifyReply, FastifyRequest } from 'fastify';
import type { FailureAnswer } from '#model/failure.ts';
import { isRecord } from '#model/validate.ts';
import { Refusal } from '#server/base/refusal.ts';
import { storageFault } from '#server/base/storage-fault.ts';

export const NOT_JSON = 'The content type must be application/json.';

/** Fastify's own texts are not used: one of them is "Bad Request", which means a stale token here. */
const TRANSPORT_TEXTS: Record<number, string> = {
  403: 'Forbidden',
  404: 'Not found',
  413: 'The request is larger than the limit of 1 MB.',
  414: 'The address is too long.',
  415: NOT_JSON,
};

function toRefusal(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const fault = storageFault(error);
  if (fault) {
    const text = `The server cannot save anything at the moment: ${fault}. Please try again later.`;
    return new Refusal(503, text, { diagnosis: String(error) });
  }
  if (!isRecord(error) || typeof error.statusCode !== 'number' || error.statusCode >= 500) return undefined;
  const isAboutJson = String(error.code).includes('JSON');
  const fallback = isAboutJson ? 'The body is not valid JSON.' : 'The request is malformed.';
  return new Refusal(error.statusCode, TRANSPORT_TEXTS[error.statusCode] ?? fallback);
}

/** The diagnosis goes to the log, and the caller gets the id to find it by. */
export function explainFailure(error: unknown, request: FastifyRequest): Refusal {
  const refusal = toRefusal(error);
  if (!refusal) request.log.error({ err: error }, 'unexpected failure');
  return refusal ?? new Refusal(500, `Something went wrong on the server (reference ${request.id}).`);
}

/** What an error's answer needs, whatever form its body takes. */
export function startErrorAnswer(error: unknown, request: FastifyRequest, reply: FastifyReply): Refusal {
  const refusal = explainFailure(error, request);
  const { code, message, details } = refusal;
  // An outside service that is down, or a stale revocation list, is the operator's to mend.
  if (code === 503) request.log.warn({ error: message, cause: details.diagnosis }, 'unavailable');
  if (details.retryAfterSeconds) reply.header('retry-after', details.retryAfterSeconds);
  return refusal;
}

export function answerError(
  error: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
  statusInstead: Readonly<Record<number, number>> = {},
): void {
  const { code: usualCode, message, details } = startErrorAnswer(error, request, reply);
  const code = statusInstead[usualCode] ?? usualCode;
  const { fields, challenge, factors } = details;
  const answer: FailureAnswer = { code, error: message, fields, challenge, factors, request_id: request.id };
  reply.code(code).send(answer);
}
