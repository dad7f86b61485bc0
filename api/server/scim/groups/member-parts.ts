import { inBatches, inPacedBatches, ROWS_PER_CHANGE } from '#server/base/batches.ts';
import { refuseIneligible, refuseLastAdmin } from '#server/changes/groups/change-membership.ts';
import { membershipsInForce } from '#server/store/access/groups.ts';
import { nextMemberIds } from '#server/store/groups/follow-ups.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import { membersOf } from '#server/store/scim/groups.ts';
import type { Moment } from '#server/store/tables.ts';
import { usersWithIds } from './change-members.ts';
import type { MemberEdits } from './member-edits.ts';

export function namesCrowd({ added, removed }: MemberEdits): boolean {
  return added.size + removed.size > ROWS_PER_CHANGE;
}

async function fitsOneChange({ db }: Moment, edits: MemberEdits, group?: StoredGroup): Promise<boolean> {
  if (namesCrowd(edits)) return false;
  if (!edits.replacesAll || !group) return true;
  return (await nextMemberIds(db, group.id, 0, ROWS_PER_CHANGE + 1)).length <= ROWS_PER_CHANGE;
}

/** Those of the ids who can join. Throws for any that would have the call refused. */
async function checkedNewcomers(
  moment: Moment,
  ids: string[],
  { replacesAll }: MemberEdits,
  group?: StoredGroup,
): Promise<string[]> {
  const joining: string[] = [];
  for await (const batch of inPacedBatches(ids)) {
    for (const account of await usersWithIds(moment, batch)) {
      if (replacesAll && account.status === 'closed') continue;
      if (group) refuseIneligible(group, account);
      joining.push(account.public_id);
    }
  }
  return joining;
}

async function refuseLosingLastAdmin(
  moment: Moment,
  group: StoredGroup,
  leaving: Set<number>,
): Promise<void> {
  const admins = (await membershipsInForce(moment, SELECT.adminsIn(group.id))).map(({ account }) => account);
  await refuseLastAdmin(
    moment,
    group,
    admins.filter(({ id }) => leaving.has(id)),
  );
}

function part(added: string[], removed: string[]): MemberEdits {
  return { replacesAll: false, added: new Set(added), removed: new Set(removed) };
}

/**
 * Splits the edits of a group's members into parts for one change each. Without a group, it is a new one. A crowd's
 * edits are checked here, before any is made, so that a call which is refused changes nothing.
 */
export async function inParts(
  moment: Moment,
  edits: MemberEdits,
  group?: StoredGroup,
): Promise<MemberEdits[]> {
  if (await fitsOneChange(moment, edits, group)) return [edits];
  const members = group ? await membersOf(moment, group.id) : [];
  const present = new Set(members.map(({ public_id }) => public_id));
  const missing = [...edits.added].filter((id) => !present.has(id));
  const joining = await checkedNewcomers(moment, missing, edits, group);
  const leaving = members.filter(({ public_id: id }) =>
    edits.replacesAll ? !edits.added.has(id) : edits.removed.has(id),
  );
  if (group) await refuseLosingLastAdmin(moment, group, new Set(leaving.map(({ id }) => id)));

  const leavingIds = leaving.map(({ public_id }) => public_id);
  return [
    ...Array.from(inBatches(leavingIds, ROWS_PER_CHANGE), (ids) => part([], ids)),
    ...Array.from(inBatches(joining, ROWS_PER_CHANGE), (ids) => part(ids, [])),
  ];
}
