import { fullName } from '#model/person-fields.ts';
import type { Service } from '#model/services.ts';
import { isSubscribed } from '#model/subscriptions.ts';
import type { Core } from '#server/changes/change.ts';
import { subscriptionsOf } from '#server/changes/subscriptions.ts';
import { accountById, type AccountRow } from '#server/store/accounts.ts';
import { heldGroupNames } from '#server/store/memberships.ts';
import { actorOfSignIn } from './authorise.ts';
import { namedAccount } from './named-account.ts';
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
  groups: string[];
}

export type Obstacle = 'nobody' | 'renewal-due' | 'unsubscribed' | 'not-in-group' | 'out-of-scope';

type Identified = { account: AccountRow; groups: string[] } | Obstacle;

async function byToken(core: Core, token: string, service: Service): Promise<Identified> {
  const bearer = await bearerOf(core, token);
  if (!bearer) return 'nobody';
  if (bearer.kind === 'artifact' && service !== 'artifactory') return 'out-of-scope';
  return { account: await namedAccount(core.db, bearer.username), groups: bearer.groups };
}

async function bySignIn(core: Core, hashes: string[]): Promise<Identified> {
  for (const hash of hashes) {
    const actor = await actorOfSignIn({ ...core, now: core.clock() }, hash);
    if (!actor) continue;
    if (actor.isRenewalDue) return 'renewal-due';
    const groups = await heldGroupNames(core.db, actor.id);
    return { account: await accountById(core.db, actor.id), groups: groups.toSorted() };
  }
  return 'nobody';
}

/** Everything is read afresh, so a lock or a loss holds from the next request on. */
export async function checkAccess(
  core: Core,
  proof: Proof,
  { service, group }: Question,
): Promise<Admitted | Obstacle> {
  const found = await ('token' in proof
    ? byToken(core, proof.token, service)
    : bySignIn(core, proof.signInHashes));
  if (typeof found === 'string') return found;
  const { account, groups } = found;
  if (!isSubscribed(await subscriptionsOf(core, account.id), service)) return 'unsubscribed';

  const asked = groups.filter((name) => name.toLowerCase() === group?.toLowerCase());
  if (group !== undefined && asked.length === 0) return 'token' in proof ? 'out-of-scope' : 'not-in-group';
  const { username, email } = account;
  return { username, email, name: fullName(account), groups: [...new Set([...asked, ...groups])] };
}
