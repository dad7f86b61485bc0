import type { Adapters } from '#server/adapters/adapters.ts';
import { Refusal } from '#server/base/refusal.ts';
import type { Origin } from '#server/core/change.ts';
import type { Change, Core } from '#server/core/change.ts';
import type { Actor } from '#server/policy/actor.ts';
import type { CodeRow } from '#server/store/sign-in/codes.ts';
import type { LiveSignIn } from '#server/store/sign-in/sign-ins.ts';

export interface Authority {
  actor: Actor | undefined;
  code: CodeRow | undefined;
  /** Where the actor came with a cookie. */
  signIn?: LiveSignIn;
}

export interface Browser {
  cookie: string | undefined;
  setCookie: (value: string) => void;
  /** Gives the browser the cookie for the proxy check, if it has lost it or signed in before there was one. */
  restoreCheckCookie: () => void;
}

/** A client certificate, from a TLS handshake here or at a proxy in `CERT_PROXIES`. Nothing else is known of it yet. */
export interface PresentedCard {
  der: Uint8Array;
  /** Undefined where the handshake found nothing wrong with it. */
  refusedBy: string | undefined;
}

export interface CallBase<Input, Granted> extends Core {
  /** When the call arrived. A change has a time of its own. */
  now: Date;
  adapters: Adapters;
  origin: Origin;
  browser: Browser;
  presentedCard: () => PresentedCard | undefined;
  input: Input;
  /** For a handler that goes on after a failure: what the caller may be told of it. */
  explain: (error: unknown) => Promise<Refusal>;
  /** For a call whose need of it depends on a stored row. Any other says so in its map entry. */
  requireFreshProof: () => Promise<void>;
  /** Opens the transaction, and applies the access rule again inside it. */
  change: <Result>(work: (change: Change, granted: Granted) => Promise<Result>) => Promise<Result>;
  /** The same, for each further change of work on a crowd. It gives way to others, and a key's limit does not count it. */
  batch: <Result>(work: (change: Change, granted: Granted) => Promise<Result>) => Promise<Result>;
}
