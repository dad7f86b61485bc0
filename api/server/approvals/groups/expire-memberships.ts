import { dayAfter, dayOf } from '#model/days.ts';
import { membershipSubject } from '#server/approvals/kinds/membership.ts';
import { CASCADES_PER_CHANGE, ROWS_PER_CHANGE } from '#server/base/batches.ts';
import { endMemberships } from '#server/changes/groups/membership-cascades.ts';
import type { Change } from '#server/core/change.ts';
import { lastAdminKeptMail, membershipEndedMail, membershipEndingMail } from '#server/mail/groups.ts';
import { activeHoldersOf } from '#server/store/accounts/roles.ts';
import { archivedAmong } from '#server/store/groups/archiving.ts';
import { ENDING, markEndNotice, type MembershipEnd, readEnds } from '#server/store/groups/membership-ends.ts';
import { SELECT, type MembershipFilter } from '#server/store/groups/memberships.ts';
import { subjectsWithOpenRequest } from '#server/store/requests/requests.ts';
import { cancelOutdatedRequest } from './cancel-outdated-request.ts';

const REMINDER_DAYS = 7;

async function expire(change: Change, selection: MembershipFilter): Promise<number> {
  const steps = await endMemberships(change, selection, 'It reached its end date.');
  if (steps.length === 0) return 0;
  const subjects = steps.map(({ groupId, account }) => membershipSubject(groupId, account.id));
  const waiting = await subjectsWithOpenRequest(change.db, 'membership', subjects);
  const archived = await archivedAmong(change.db, [...new Set(steps.map(({ groupId }) => groupId))]);
  for (const { groupId, account } of steps) {
    if (waiting.has(membershipSubject(groupId, account.id)))
      await cancelOutdatedRequest(change, groupId, account.id, []);
    if (!archived.includes(groupId)) change.notify(account.email, membershipEndedMail(groupId));
  }
  return steps.length;
}

async function keepLastAdmin(
  change: Change,
  { group_id, account_id, username, ends_on }: MembershipEnd,
): Promise<void> {
  await markEndNotice(change.db, SELECT.personIn(account_id, group_id), 'kept');
  change.audit({ action: 'membership.kept', subject: username, group: group_id, details: { ends_on } });
  for (const { email } of await activeHoldersOf(change, ['site-admin'])) {
    change.notify(email, lastAdminKeptMail(group_id, username, ends_on));
  }
}

async function reportKeptAdmins(change: Change): Promise<number> {
  const kept = await readEnds(change.db, ENDING.newlyKept(dayOf(change.now), CASCADES_PER_CHANGE));
  for (const admin of kept) await keepLastAdmin(change, admin);
  return kept.length;
}

/** Does the sweep's work ahead of it, so that a change never builds on a membership that has ended. */
export async function tidyIfEnded(change: Change, selection: MembershipFilter): Promise<void> {
  await expire(change, SELECT.endedAmong(selection, dayOf(change.now)));
}

async function remind(change: Change): Promise<number> {
  const selection = ENDING.unreminded(dayAfter(change.now, REMINDER_DAYS), ROWS_PER_CHANGE);
  const ending = await readEnds(change.db, selection);
  for (const { email, group_id, ends_on } of ending) {
    change.notify(email, membershipEndingMail(group_id, ends_on));
  }
  await markEndNotice(change.db, selection, 'reminded');
  return ending.length;
}

/** Reminders go last, so that after downtime no one is reminded of a day that has passed. */
export async function enforceMembershipEnds(change: Change): Promise<'more' | undefined> {
  const isFull = (done: number): boolean => done === ROWS_PER_CHANGE;
  const hasMore =
    isFull(await expire(change, ENDING.ended(dayOf(change.now), ROWS_PER_CHANGE))) ||
    (await reportKeptAdmins(change)) === CASCADES_PER_CHANGE ||
    isFull(await remind(change));
  return hasMore ? 'more' : undefined;
}
