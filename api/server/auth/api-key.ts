import type { Endpoint } from '#map/endpoint.ts';
import { renewalName } from '#model/accounts/renewal-period.ts';
import type { Configuration } from '#model/configuration.ts';
import { forbidden, Refusal } from '#server/base/refusal.ts';
import { hashSecret } from '#server/base/secrets.ts';
import type { Change, Origin, Reader } from '#server/core/change.ts';
import { enforceRateLimit, overLimitUntil, sourceNetwork, tooManyAttempts } from '#server/core/rate-limit.ts';
import type { Actor, PresentedKey } from '#server/policy/actor.ts';
import { siteRequiresSecondFactor } from '#server/store/access/second-factor.ts';
import { findLiveKey, type LiveKey, stampKeyUsed } from '#server/store/sign-in/api-keys.ts';
import { actorOf } from './actor-of.ts';
import { isStampDue } from './is-stamp-due.ts';

const BAD_KEYS_PER_SOURCE = 60;

/** A key as it arrived, with the caller's address. */
export interface KeyClaim {
  secret: string;
  source: string;
}

export function bearerIn(authorization: string | undefined): string | undefined {
  return /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1];
}

function secondFactorOf(key: LiveKey, site: Configuration): PresentedKey['secondFactor'] {
  if (key.has_turned_on_second_factor) return 'on';
  return key.kind === 'person' && siteRequiresSecondFactor(site, key) ? 'owed' : 'none';
}

export async function findKeyActor({ db, now, site }: Reader, secret: string): Promise<Actor | undefined> {
  const found = await findLiveKey(db, hashSecret(secret), now);
  if (!found) return undefined;
  if (isStampDue(found.last_used_at, now)) await stampKeyUsed(db, found, now);
  const key = {
    id: found.key_id,
    name: found.key_name,
    isReadOnly: found.is_read_only === 1,
    secondFactor: secondFactorOf(found, site),
  };
  return actorOf(found, now, { kind: found.kind, key });
}

/** Only failures are counted. A good key cannot have been guessed, so a broken script never stops its neighbours. */
async function badKey(reader: Reader, source: string): Promise<Refusal> {
  const until = await overLimitUntil(reader, `bad-keys:${sourceNetwork(source)}`, BAD_KEYS_PER_SOURCE);
  return until
    ? tooManyAttempts(until, reader.now, 'wrong API keys')
    : new Refusal(
        401,
        'This API key is not valid. It may have expired or been revoked, or its account may be locked.',
        { stoppedBy: { guard: 'token', reason: 'API key not valid' } },
      );
}

/** Who a key acts as, for a call that `needs` this of it. Like any access rule, it is applied again inside a change. */
export async function actorOfKey(reader: Reader, claim: KeyClaim, needs: Endpoint['keys']): Promise<Actor> {
  if (claim.secret === '')
    throw new Refusal(401, 'No API key was sent. Send it as the header "Authorization: Bearer KEY".');
  const actor = await findKeyActor(reader, claim.secret);
  if (!actor) throw await badKey(reader, claim.source);
  if (needs === 'never')
    throw forbidden('An API key cannot make this call. It needs a person who is signed in.');
  if (needs === 'write' && actor.key?.isReadOnly) throw forbidden('This API key is read-only.');
  // Otherwise a key made with a token alone would reach a role that the token cannot.
  if (actor.key?.secondFactor === 'owed')
    throw forbidden(
      `${actor.username} must set up a second factor in the portal before their keys work again.`,
    );
  if (actor.isRenewalDue)
    throw forbidden(
      `The ${renewalName(reader.site)} of ${actor.username} is due. Its keys work again once it is renewed in the portal.`,
    );
  return actor;
}

/** With it, each audit record of the change names the key. */
export function originOf(actor: Actor | undefined, source: string): Origin {
  return { actor: actor?.username ?? null, source, key: actor?.key };
}

/** Changes take turns, so a script in a loop would hold up everyone. Counted in the change, so it costs no commit. */
export async function limitKeyChanges(change: Change): Promise<void> {
  if (change.key)
    await enforceRateLimit(change, `key-changes:${change.key.id}`, change.settings.API_KEY_CHANGES);
}
