import { fullName } from '#model/accounts/person-fields.ts';
import { groupOfName } from '#model/groups/group-names.ts';
import { findService, type Service } from '#model/services/services.ts';
import type { PersonClaims, SignOnObstacle } from '#model/services/single-sign-on.ts';
import { isRenewalDue } from '#server/policy/renewal.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { accessOf, type PersonAccess } from '#server/store/access/person.ts';
import { subscriptionsOf } from '#server/store/access/services.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { StoredClient } from '#server/store/services/clients.ts';
import type { SessionHolder } from '#server/store/services/session-holders.ts';
import type { Moment } from '#server/store/tables.ts';

/** Why the service would be refused this person now, if it would. */
export async function obstacleFor(
  moment: Moment,
  account: AccountRow,
  service: Service,
): Promise<SignOnObstacle | undefined> {
  if (statusAt(account, moment.now) !== 'active') return 'inactive';
  return obstacleWhileActive(moment, account, service, await accessOf(moment, account.id, service));
}

export function obstacleWhileActive(
  { now, site }: Moment,
  account: Pick<AccountRow, 'renewal_due_at'>,
  service: Service,
  { isSubscribed }: PersonAccess,
): SignOnObstacle | undefined {
  if (isRenewalDue(account, now)) return 'renewal-due';
  return findService(site, service)?.is_offered && isSubscribed ? undefined : 'unsubscribed';
}

/** `groups` is never cut short: some products remove a person from every group that the claim lacks. */
export async function claimsOf(
  moment: Moment,
  account: SessionHolder['account'],
  service: Service,
  { names }: PersonAccess,
  client: StoredClient | undefined,
): Promise<PersonClaims> {
  const offering = client?.settings.narrow_groups
    ? ((await subscriptionsOf(moment, account.id)).nested_through[service] ?? [])
    : undefined;
  const kept = offering && new Set(offering);
  return {
    sub: account.public_id,
    preferred_username: account.username,
    name: fullName(account),
    given_name: account.first_name,
    family_name: account.last_name,
    email: account.email,
    groups: names.filter((name) => kept?.has(groupOfName(name)) ?? true).toSorted(),
  };
}
