import { counted } from '#model/counted.ts';
import { type End, isLater, latestEnd } from '#model/groups/membership-end.ts';
import { invalidInput } from '#server/base/refusal.ts';
import { refusePastEnd } from '#server/changes/refuse-past-end.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';

/** The end that a filled-in or emptied `ends_on` asks for. Refuses one that the group does not allow. */
export function wantedEnd(group: StoredGroup, ends_on: string, now: Date): End {
  const latest = latestEnd(group, now);
  if (ends_on === '') return latest;
  refusePastEnd(ends_on, now);
  if (isLater(ends_on, latest)) {
    throw invalidInput({
      ends_on: `A membership of ${group.id} lasts at most ${counted(group.max_membership_days ?? 0, 'day')}, so it must end by ${latest}.`,
    });
  }
  return ends_on;
}
