import { fullName } from '#model/accounts/person-fields.ts';
import { type Actor, permissionsOf } from '#server/policy/actor.ts';
import { isRenewalDue, isRenewalNear } from '#server/policy/renewal.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { Rights } from '#server/store/sign-in/rights.ts';

type CallingAccount = Rights &
  Pick<AccountRow, 'id' | 'username' | 'first_name' | 'last_name' | 'renewal_due_at'>;

export function actorOf(
  account: CallingAccount,
  now: Date,
  { kind, key }: Pick<Actor, 'kind' | 'key'>,
): Actor {
  const { id, username, roles } = account;
  return {
    id,
    kind,
    key,
    username,
    name: fullName(account),
    roles,
    permissions: permissionsOf(roles),
    isRenewalDue: isRenewalDue(account, now),
    isRenewalNear: isRenewalNear(account, now),
    adminOf: new Set(account.adminOf),
    standInOf: new Set(account.standInOf),
  };
}
