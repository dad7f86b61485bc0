import { refuseUnlessActive } from '#server/approvals/engine/subject.ts';
import { forbidden } from '#server/base/refusal.ts';
import type { Holder } from '#server/changes/accounts/holder.ts';
import { mayRevokeFrom, STAFF_GUARDED } from '#server/policy/accounts.ts';
import type { Actor } from '#server/policy/actor.ts';
import { isSelfOrOwner, owns } from '#server/store/access/owners.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { rolesOf } from '#server/store/accounts/roles.ts';
import type { Moment } from '#server/store/tables.ts';
import { namedAccount, unclosedAccount } from './named-account.ts';

/** Any other username gets the same answer, so it does not tell which exist. */
export async function ownedAccount(moment: Moment, actor: Actor, username: string): Promise<AccountRow> {
  if (!(await owns(moment, actor.id, username)))
    throw forbidden('Only an owner of a service account can do this for it.');
  return unclosedAccount(moment.db, username);
}

/** Whose credentials a call is about: the caller's, or those of a service account that they own. */
export async function holderNamed(
  moment: Moment,
  actor: Actor,
  username: string | undefined,
  purpose: 'make' | 'manage',
): Promise<Holder> {
  if (!username || username === actor.username) return { id: actor.id, username: actor.username };
  const account = await ownedAccount(moment, actor, username);
  if (purpose === 'make') refuseUnlessActive(account, moment.now);
  return { id: account.id, username, makerId: actor.id };
}

/** Whether the caller may end the account's keys, passwords and service sessions. */
export async function mayShutOut(moment: Moment, actor: Actor, account: AccountRow): Promise<boolean> {
  if (await isSelfOrOwner(moment, actor, account.username)) return true;
  return mayRevokeFrom(actor, await rolesOf(moment.db, account.id));
}

export async function accountToShutOut(moment: Moment, actor: Actor, username: string): Promise<AccountRow> {
  const account = await namedAccount(moment.db, username);
  if (!(await mayShutOut(moment, actor, account))) throw forbidden(STAFF_GUARDED);
  return account;
}
