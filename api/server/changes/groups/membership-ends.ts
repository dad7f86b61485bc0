import type { End } from '#model/groups/membership-end.ts';
import { inPacedBatches } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { type MembershipEnd, readEnds, writeEnds } from '#server/store/groups/membership-ends.ts';
import type { MembershipFilter } from '#server/store/groups/memberships.ts';
import type { Cause } from './membership-cascades.ts';

/** Returns the memberships as they were. */
export async function reschedule(
  change: Change,
  selection: MembershipFilter,
  after: End,
  cause: Cause,
): Promise<MembershipEnd[]> {
  const memberships = await readEnds(change.db, selection);
  for await (const batch of inPacedBatches(memberships)) {
    for (const { username, group_id, ends_on: before } of batch) {
      change.audit({
        action: 'membership.rescheduled',
        subject: username,
        group: group_id,
        details: { before, after, ...cause },
      });
    }
  }
  await writeEnds(change.db, selection, after);
  return memberships;
}
