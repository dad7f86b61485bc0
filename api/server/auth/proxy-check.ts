import { fullName } from '#model/accounts/person-fields.ts';
import type { Service } from '#model/services/services.ts';
import type { Reader } from '#server/core/change.ts';
import { isRenewalDue } from '#server/policy/renewal.ts';
import { type PersonAccess, recheckedAccessOf } from '#server/store/access/person.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { stampServiceUse } from '#server/store/services/service-uses.ts';
import { signInInUse } from './authorise.ts';
import { bearerOf } from './token-bearer.ts';

export interface Question {
  service: Service;
  group?: string;
}

/** A token is judged alone: a cookie beside it does not widen its scope. */
export type Proof = { token: string } | { signInHashes: string[] };

export interface Admitted {
  username: string;
  email: string;
  name: string;
  /** The one that was asked about comes first. */
  groups: readonly string[];
}

export type Obstacle = 'nobody' | 'renewal-due' | 'unsubscribed' | 'not-in-group' | 'out-of-scope';

export interface TurnedAway {
  obstacle: Obstacle;
  /** For the log, which may say more than the caller is told. */
  reason: string;
  user: string | null;
}

const REASONS: Record<Exclude<Obstacle, 'nobody'>, string> = {
  'renewal-due': 'renewal due',
  unsubscribed: 'not subscribed',
  'not-in-group': 'not in the group',
  'out-of-scope': "outside the token's scope",
};

function stoppedAt(obstacle: keyof typeof REASONS, { username }: { username: string }): TurnedAway {
  return { obstacle, reason: REASONS[obstacle], user: username };
}

type Person = Pick<AccountRow, 'id' | 'username' | 'email' | 'first_name' | 'last_name'>;

/** A token's names are its scope. */
type Identified = (PersonAccess & { account: Person }) | TurnedAway;

async function byToken(reader: Reader, token: string, service: Service): Promise<Identified> {
  const bearer = await bearerOf(reader, token, service);
  if ('reason' in bearer) return { obstacle: 'nobody', ...bearer };
  if (bearer.kind === 'artifact' && service !== 'artifactory')
    return stoppedAt('out-of-scope', bearer.account);
  return { ...bearer, names: bearer.groups };
}

async function bySignIn(reader: Reader, hashes: string[], service: Service): Promise<Identified> {
  for (const hash of hashes) {
    const account = (await signInInUse(reader, hash))?.account;
    if (!account) continue;
    if (isRenewalDue(account, reader.now)) return stoppedAt('renewal-due', account);
    const { names, isSubscribed, lastUsedOn } = await recheckedAccessOf(reader, account.id, service);
    return { names, isSubscribed, lastUsedOn, account };
  }
  return { obstacle: 'nobody', reason: 'not signed in', user: null };
}

/** The database is asked each time, so a lock or a loss holds from the next request on. */
export async function checkAccess(
  reader: Reader,
  proof: Proof,
  { service, group }: Question,
): Promise<Admitted | TurnedAway> {
  const found = await ('token' in proof
    ? byToken(reader, proof.token, service)
    : bySignIn(reader, proof.signInHashes, service));
  if ('obstacle' in found) return found;
  const { account, names: groups, isSubscribed } = found;
  if (!isSubscribed) return stoppedAt('unsubscribed', account);

  const wanted = group?.toLowerCase();
  const asked = wanted === undefined ? [] : groups.filter((name) => name.toLowerCase() === wanted);
  if (group !== undefined && asked.length === 0)
    return stoppedAt('token' in proof ? 'out-of-scope' : 'not-in-group', account);
  await stampServiceUse(reader, account.id, service, found.lastUsedOn);
  const { username, email } = account;
  const inOrder = asked.length === 0 ? groups : [...asked, ...groups.filter((name) => !asked.includes(name))];
  return { username, email, name: fullName(account), groups: inOrder };
}
