import { dayOf } from '#model/days.ts';
import { type EndMove, NO_END } from '#model/groups/membership-end.ts';
import { conflict } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { ENDING } from '#server/store/groups/membership-ends.ts';
import { countMemberships, SELECT } from '#server/store/groups/memberships.ts';
import { startFollowUp } from './follow-ups/follow-ups.ts';
import { wantedEnd } from './wanted-end.ts';

/** Returns how many memberships it moves. */
export async function moveEndDates(change: Change, group: StoredGroup, move: EndMove): Promise<number> {
  const from = move.from === NO_END ? null : move.from;
  const to = wantedEnd(group, move.ends_on, change.now);
  if (from === to) throw conflict('These memberships already have this end.', 'ends_on');
  const count = await countMemberships(change.db, ENDING.on(SELECT.group(group.id), from, dayOf(change.now)));
  if (count === 0) throw conflict(`No membership of ${group.id} has this end now.`, 'from');
  await startFollowUp(change, group.id, 'ends-moved', { from, to, joinedBy: change.now.toISOString() });
  return count;
}
