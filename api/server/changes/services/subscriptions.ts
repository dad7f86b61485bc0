import { findService, type Service, serviceLabel } from '#model/services/services.ts';
import { conflict, forbidden } from '#server/base/refusal.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import type { Change } from '#server/core/change.ts';
import { subscriptionsOf } from '#server/store/access/services.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { deleteSubscription, insertSubscription } from '#server/store/services/subscriptions.ts';

export async function setSubscription(
  change: Change,
  account: Pick<AccountRow, 'id' | 'username' | 'status'>,
  service: Service,
  subscribed: boolean,
): Promise<void> {
  const { direct, nested_through } = await subscriptionsOf(change, account.id);
  const label = serviceLabel(service, change.site);
  const groups = nested_through[service];
  if (groups)
    throw conflict(`${label} comes with the membership of ${groups.join(', ')}, and cannot be changed here.`);
  if (direct.includes(service) === subscribed) return;
  const { is_offered, subscription } = findService(change.site, service) ?? {};
  if (!is_offered) throw conflict('This site does not offer that service');
  if (subscription === 'group')
    throw forbidden(`${label} comes only with the membership of a group that offers it.`);

  await (subscribed ? insertSubscription : deleteSubscription)(change.db, account.id, service);
  await recordAccountEvent(change, account, {
    action: subscribed ? 'subscription.started' : 'subscription.ended',
    comment: subscribed ? `Subscribed to ${label}.` : `Unsubscribed from ${label}.`,
    details: { service },
  });
}
