import type { End } from '#model/groups/membership-end.ts';
import { inBatches } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { settleEndedAdmins } from '#server/store/groups/membership-ends.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import { insertGains } from '#server/store/transfer/bulk-writes.ts';
import { auditMembership, type Cause, type MembershipStep } from './membership-cascades.ts';
import { reschedule } from './membership-ends.ts';

/** `end` is the date that the membership is given, if it is given one. */
export type Grant = MembershipStep & { end: End };

/** Only for steps that take nothing away, as none of the cascades is run. */
export async function addMemberships(change: Change, steps: Grant[], cause: Cause): Promise<void> {
  const gains = steps.map(({ groupId, account, before, after, end }) => ({
    groupId,
    end,
    accountId: account.id,
    gained: after.filter((name) => !before.includes(name)),
  }));
  // An admin can be given a date that has passed.
  await settleEndedAdmins(change);
  await insertGains(change.db, gains, change.now);
  for (const step of steps) if (step.after.length > step.before.length) auditMembership(change, step, cause);
  for (const day of new Set(steps.flatMap(({ end }) => end ?? []))) {
    const ending = gains.filter(({ end }) => end === day);
    for (const batch of inBatches(ending)) await reschedule(change, SELECT.withKeys(batch), day, cause);
  }
}
