import { subMinutes } from 'date-fns';
import { type Endpoint, needsCode } from '#map/endpoint.ts';
import { knownUsernameField } from '#model/accounts/account.ts';
import { RENEWAL_DUE } from '#model/accounts/renewal.ts';
import { SECOND_FACTOR_DUE } from '#model/sign-in/proofs.ts';
import { validate } from '#model/validate.ts';
import { conflict, forbidden, Refusal } from '#server/base/refusal.ts';
import { hashSecret } from '#server/base/secrets.ts';
import type { Reader } from '#server/core/change.ts';
import { type Actor, holds } from '#server/policy/actor.ts';
import { idleMinutesFor } from '#server/policy/hygiene.ts';
import { isSelfOrOwner } from '#server/store/access/owners.ts';
import { needsSecondFactor } from '#server/store/access/second-factor.ts';
import { findLiveSignIn, type LiveSignIn, stampSeen } from '#server/store/sign-in/sign-ins.ts';
import { actorOf } from './actor-of.ts';
import { actorOfKey, type KeyClaim } from './api-key.ts';
import type { Authority, Browser } from './call.ts';
import { isStampDue } from './is-stamp-due.ts';
import { presentedCode } from './presented-code.ts';

/** What the caller presents. `input` is not validated yet. */
export interface Claims {
  cookie: string | undefined;
  bearer: string | undefined;
  /** With a key, there is no cookie. */
  key: KeyClaim | undefined;
  /** Whom the caller expects to act as. A browser's windows share a cookie, so another may have replaced the sign-in. */
  account?: string;
  input: Record<string, unknown>;
}

async function signInByHash(
  { db, settings, now }: Reader,
  cookieHash: string,
): Promise<LiveSignIn | undefined> {
  const signIn = await findLiveSignIn(db, cookieHash, now);
  const isIdle =
    signIn && new Date(signIn.last_seen_at) <= subMinutes(now, idleMinutesFor(settings, signIn.account));
  return isIdle ? undefined : signIn;
}

/** Looking does not count as activity. */
export async function liveSignIn(
  reader: Reader,
  cookie: string | undefined,
): Promise<LiveSignIn | undefined> {
  return cookie ? signInByHash(reader, hashSecret(cookie)) : undefined;
}

/** Whether a token alone proved it, and its account needs more by now. Then it is good only for setting that up. */
export function owesSecondFactor({ site }: Pick<Reader, 'site'>, signIn: LiveSignIn): boolean {
  return signIn.proved_by === 'token' && needsSecondFactor(site, signIn.factorFacts);
}

/** For a handler that acts on the caller's sign-in itself. */
export async function currentSignIn(reader: Reader, { cookie }: Browser): Promise<LiveSignIn> {
  const signIn = await liveSignIn(reader, cookie);
  if (!signIn) throw new Refusal(401, 'You are not signed in.');
  return signIn;
}

/** A use counts as activity, unless the client made it in the background. */
async function usedSignIn(
  reader: Reader,
  cookieHash: string,
  isBackground = false,
): Promise<LiveSignIn | undefined> {
  const { db, now } = reader;
  const signIn = await signInByHash(reader, cookieHash);
  if (signIn && !isBackground && isStampDue(signIn.last_seen_at, now)) await stampSeen(db, signIn, now);
  return signIn;
}

/** The sign-in with which a service may be opened. */
export async function signInInUse(reader: Reader, cookieHash: string): Promise<LiveSignIn | undefined> {
  const signIn = await usedSignIn(reader, cookieHash);
  return signIn && !owesSecondFactor(reader, signIn) ? signIn : undefined;
}

function signedInActor(reader: Reader, endpoint: Endpoint, signIn: LiveSignIn): Actor {
  const asPerson = { kind: 'person', key: undefined } as const;
  // The factor comes before any role, and before the renewal.
  if (owesSecondFactor(reader, signIn)) {
    if (!endpoint.whileSecondFactorIsDue) throw forbidden(SECOND_FACTOR_DUE);
    return actorOf({ ...signIn.account, roles: [], adminOf: [], standInOf: [] }, reader.now, asPerson);
  }
  const actor = actorOf(signIn.account, reader.now, asPerson);
  if (actor.isRenewalDue && !endpoint.whileRenewalIsDue) throw forbidden(RENEWAL_DUE);
  return actor;
}

async function namesSelfOrOwned(reader: Reader, actor: Actor, { input }: Claims): Promise<boolean> {
  const username = validate(knownUsernameField, input.username);
  return username.valid && isSelfOrOwner(reader, actor, username.value);
}

/** Applies a map entry's access rule. Permissions are read afresh each time. */
export async function authorise(reader: Reader, endpoint: Endpoint, claims: Claims): Promise<Authority> {
  const { access } = endpoint;
  const keyActor = claims.key && (await actorOfKey(reader, claims.key, endpoint.keys));
  if (access === 'anyone') return { actor: undefined, code: undefined };
  if (needsCode(access)) return { actor: undefined, code: await presentedCode(reader, claims, access.code) };

  const signIn = claims.cookie
    ? await usedSignIn(reader, hashSecret(claims.cookie), endpoint.background)
    : undefined;
  const actor = keyActor ?? (signIn && signedInActor(reader, endpoint, signIn));
  const authority = { actor, code: undefined, signIn };
  if (access === 'visitor-or-member') return authority;
  if (!actor) throw new Refusal(401, 'You are not signed in.');
  if (claims.account && claims.account.toLowerCase() !== actor.username)
    throw conflict(`This browser is now signed in as ${actor.username}, so nothing was done.`);
  if (access === 'signed-in') return authority;

  const allowed =
    'permission' in access
      ? holds(actor, access.permission)
      : holds(actor, access.selfOr) || (await namesSelfOrOwned(reader, actor, claims));
  if (!allowed) throw forbidden();
  return authority;
}
