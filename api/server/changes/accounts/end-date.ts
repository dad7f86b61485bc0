import { type Day, dayAfter, dayOf } from '#model/days.ts';
import { CASCADES_PER_CHANGE, LOSSES_PER_CHANGE } from '#server/base/batches.ts';
import { forbidden } from '#server/base/refusal.ts';
import { groupsAdministeredBy } from '#server/changes/groups/administered-groups.ts';
import { flagIfWithoutAdmin } from '#server/changes/groups/membership-cascades.ts';
import { refusePastEnd } from '#server/changes/refuse-past-end.ts';
import type { Change } from '#server/core/change.ts';
import { accountEndingMail, endDateChangedMail } from '#server/mail/account-ends.ts';
import { hasAccountEnded } from '#server/store/access/account-end.ts';
import { owns } from '#server/store/access/owners.ts';
import {
  accountsEndedBy,
  accountsToWarnOfEnd,
  markWarnedOfEnd,
} from '#server/store/accounts/account-ends.ts';
import { accountById, type AccountRow, updateAccount } from '#server/store/accounts/accounts.ts';
import { recordAccountEvent } from './account-history.ts';
import { lockAccount } from './lock-account.ts';
import { refuseLastSiteAdmin } from './site-roles.ts';

/** Days before the end, the most urgent first. */
const WARNING_DAYS = [1, 7, 30];

async function lockEnded(change: Change, account: AccountRow): Promise<void> {
  const reason = `It reached its end date, ${account.ends_on}.`;
  await lockAccount(change, account, reason, reason);
  if (account.kind === 'service') return;
  await flagIfWithoutAdmin(change, await groupsAdministeredBy(change, account.id));
}

/** Does the sweep's work ahead of it, so that a change never builds on an account that has ended. */
export async function lockIfEnded(change: Change, account: AccountRow): Promise<AccountRow> {
  if (account.status !== 'active' || !hasAccountEnded(account, change.now)) return account;
  await lockEnded(change, account);
  return accountById(change.db, account.id);
}

/** Null removes the date. Neither that nor a later date unlocks an account that has ended. */
export async function setEndDate(change: Change, account: AccountRow, ends_on: Day | null): Promise<void> {
  const { db, now, author } = change;
  if (account.username === author || (change.key && (await owns(change, account.id, author))))
    throw forbidden(
      `Someone else must change the end date of ${account.username}: no one changes their own.`,
    );
  if (ends_on === account.ends_on) return;
  if (ends_on !== null) {
    refusePastEnd(ends_on, now);
    await refuseLastSiteAdmin(change, account);
  }
  // The mail below stands for any warning that is due already.
  const end_reminded_days = WARNING_DAYS.find((days) => ends_on && ends_on <= dayAfter(now, days)) ?? null;
  const dated = await updateAccount(
    db,
    await lockIfEnded(change, account),
    { ends_on, end_reminded_days },
    now,
  );
  await recordAccountEvent(change, dated, {
    action: 'account.end-set',
    comment: ends_on ? `The end date was set to ${ends_on}.` : 'The end date was removed.',
    details: { before: account.ends_on, after: ends_on },
  });
  change.notify(account.email, endDateChangedMail(account.username, author, ends_on));
}

/** Locks go first, and then the most urgent warnings, so that after downtime no one gets one that is out of date. */
export async function enforceAccountEnds(change: Change): Promise<'more' | undefined> {
  const { db, now } = change;
  const ended = await accountsEndedBy(db, dayOf(now), LOSSES_PER_CHANGE);
  for (const account of ended) await lockEnded(change, account);
  if (ended.length === LOSSES_PER_CHANGE) return 'more';

  for (const days of WARNING_DAYS) {
    const ending = await accountsToWarnOfEnd(db, dayAfter(now, days), days, CASCADES_PER_CHANGE);
    for (const { id, username, email, ends_on } of ending) {
      await markWarnedOfEnd(db, id, days);
      change.notify(email, accountEndingMail(username, ends_on));
    }
    if (ending.length === CASCADES_PER_CHANGE) return 'more';
  }
  return undefined;
}
