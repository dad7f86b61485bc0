import type { IncomingMessage } from 'node:http';
import { signInInUse } from '#server/auth/authorise.ts';
import type { Refusal } from '#server/base/refusal.ts';
import { hashSecret, randomSecret } from '#server/base/secrets.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import type { LiveSignIn } from '#server/store/sign-in/sign-ins.ts';

export interface Caller {
  source: string;
  cookie: string | undefined;
  /** The request's id in the log. */
  reqId: string;
  /** Logs a failure, and gives what the caller may be told of it. */
  explain: (error: unknown) => Refusal;
}

/** What the portal knows of the browser behind a request to the provider. */
export interface Visit extends Caller {
  /** For the styles and script of a page. */
  nonce: string;
  /** Read at its first use, as most calls come from a service and need none. */
  signIn: () => Promise<LiveSignIn | undefined>;
}

const visits = new WeakMap<IncomingMessage, Visit>();

export function beginVisit(core: Core, request: IncomingMessage, caller: Caller): Visit {
  const { cookie } = caller;
  let reading: Promise<LiveSignIn | undefined> | undefined;
  const signIn = async (): ReturnType<Visit['signIn']> =>
    cookie ? (reading ??= signInInUse(readerOf(core), hashSecret(cookie))) : undefined;
  const visit = { ...caller, signIn, nonce: randomSecret() };
  visits.set(request, visit);
  return visit;
}

export function visitOf({ req }: { req: IncomingMessage }): Visit {
  const visit = visits.get(req);
  if (!visit) throw new Error('This request did not come through the portal');
  return visit;
}
