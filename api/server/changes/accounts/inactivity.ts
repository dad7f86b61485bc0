import { dayOf, daysAfter } from '#model/days.ts';
import { CASCADES_PER_CHANGE, LOSSES_PER_CHANGE } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { inactivityWarningMail } from '#server/mail/accounts.ts';
import { inactivityDays } from '#server/policy/hygiene.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { accountsInactiveSince, markWarnedOfInactivity } from '#server/store/accounts/inactivity.ts';
import { lockAccount } from './lock-account.ts';
import { isLastSiteAdmin } from './site-roles.ts';

async function warn(change: Change, account: AccountRow, lockDays: number): Promise<void> {
  await markWarnedOfInactivity(change.db, account.id, change.now);
  if (await isLastSiteAdmin(change, account)) return;
  const day = dayOf(daysAfter(account.active_at ?? account.created_at, lockDays));
  change.audit({ action: 'account.inactivity-warned', subject: account.username, details: { day } });
  change.notify(account.email, inactivityWarningMail(account.username, lockDays, day));
}

/** Locks go first, so that after downtime no one is warned of a day that has passed. */
export async function enforceActivity(change: Change): Promise<'more' | undefined> {
  const { db, now } = change;
  const days = inactivityDays(change.settings);
  if (!days) return undefined;

  const lapsed = await accountsInactiveSince(db, daysAfter(now, -days.lock), 'all', LOSSES_PER_CHANGE);
  for (const account of lapsed) {
    const reason = `There was no sign-in for ${days.lock} days.`;
    if (!(await isLastSiteAdmin(change, account))) await lockAccount(change, account, reason, reason);
  }
  if (lapsed.length === LOSSES_PER_CHANGE) return 'more';

  const near = await accountsInactiveSince(db, daysAfter(now, -days.warn), 'unwarned', CASCADES_PER_CHANGE);
  for (const account of near) await warn(change, account, days.lock);
  return near.length === CASCADES_PER_CHANGE ? 'more' : undefined;
}
