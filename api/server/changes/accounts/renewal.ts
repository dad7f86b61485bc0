import { renewalName } from '#model/accounts/renewal-period.ts';
import { dayOf, daysAfter } from '#model/days.ts';
import { LOSSES_PER_CHANGE, ROWS_PER_CHANGE } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { renewalReminderMail } from '#server/mail/accounts.ts';
import { serviceAccountRenewalMail } from '#server/mail/service-accounts.ts';
import { GRACE_DAYS, isRenewalDue, nextRenewal, REMINDER_DAYS } from '#server/policy/renewal.ts';
import { type AccountRow, updateAccount } from '#server/store/accounts/accounts.ts';
import { accountsDueBy, accountsToRemind, markReminded } from '#server/store/accounts/renewals.ts';
import { recordAccountEvent } from './account-history.ts';
import { lockAccount } from './lock-account.ts';
import { isLastSiteAdmin } from './site-roles.ts';

export async function renewAccount(change: Change, account: AccountRow, reason: string): Promise<void> {
  const renewal_due_at = nextRenewal(change).toISOString();
  await updateAccount(change.db, account, { renewal_due_at, renewal_reminded_days: null }, change.now);
  await recordAccountEvent(change, account, {
    action: 'account.renewed',
    comment: `The account was renewed: ${reason}`,
    details: { before: account.renewal_due_at, after: renewal_due_at, reason },
  });
}

async function lockLapsedAccounts(change: Change): Promise<'more' | undefined> {
  const { db, now } = change;
  const lapsed = await accountsDueBy(db, daysAfter(now, -GRACE_DAYS), LOSSES_PER_CHANGE);
  for (const account of lapsed) {
    if (await isLastSiteAdmin(change, account)) continue;
    const reason = `The ${renewalName(change.site)} was ${GRACE_DAYS} days overdue.`;
    await lockAccount(change, account, reason, reason);
  }
  return lapsed.length === LOSSES_PER_CHANGE ? 'more' : undefined;
}

function remind(change: Change, account: AccountRow): void {
  const due = new Date(account.renewal_due_at);
  const dueOn = isRenewalDue(account, change.now) ? undefined : dayOf(due);
  const write = account.kind === 'service' ? serviceAccountRenewalMail : renewalReminderMail;
  change.notify(
    account.email,
    write(renewalName(change.site), account.username, dueOn, dayOf(daysAfter(due, GRACE_DAYS))),
  );
}

/** The most urgent go first, so that after downtime no one gets the earlier reminders as well. */
async function sendReminders(change: Change): Promise<'more' | undefined> {
  const { db, now } = change;
  for (const days of REMINDER_DAYS) {
    const accounts = await accountsToRemind(db, daysAfter(now, days), days, ROWS_PER_CHANGE);
    for (const account of accounts) remind(change, account);
    await markReminded(
      db,
      accounts.map(({ id }) => id),
      days,
    );
    if (accounts.length === ROWS_PER_CHANGE) return 'more';
  }
  return undefined;
}

export async function enforceRenewals(change: Change): Promise<'more' | undefined> {
  return (await lockLapsedAccounts(change)) ?? sendReminders(change);
}
