import { roleAmong } from '#model/groups/group-names.ts';
import { isHidden } from '#model/groups/group-rules.ts';
import { archivedMessage } from '#model/groups/groups.ts';
import {
  differenceBetween,
  type DirectNames,
  gainsOver,
  isEmpty,
} from '#model/groups/membership-difference.ts';
import { type End, withinLimit } from '#model/groups/membership-end.ts';
import { conflict } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import { meetsConstraint } from '#server/store/access/dod-rule.ts';
import { activeAdminsOf, directNamesOf } from '#server/store/access/groups.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { StoredGroup } from '#server/store/groups/groups.ts';
import { spendInvitations } from '#server/store/groups/invitations.ts';
import { endOfMembership } from '#server/store/groups/membership-ends.ts';
import { SELECT, writeDirectNames } from '#server/store/groups/memberships.ts';
import type { Moment } from '#server/store/tables.ts';
import { afterAccessLost, auditMembership, type Cause } from './membership-cascades.ts';
import { reschedule } from './membership-ends.ts';

type Constrained = Pick<StoredGroup, 'id' | 'memberConstraint' | 'visibility' | 'archived_at'>;

/**
 * Whoever is an admin of a service account's own group can act as it. In another group, it must not let them see
 * what is hidden from them, or decide who gets in.
 */
function whyBarredAsGuest(group: Constrained, account: AccountRow, names: DirectNames): string | false {
  if (account.owner_group === null || account.owner_group === group.id) return false;
  const guest = `${account.username} is another group's service account, so it cannot be`;
  if (isHidden(group.id, group.visibility)) return `${guest} in a hidden group.`;
  return roleAmong(names) === 'admin' && `${guest} an admin of ${group.id}.`;
}

/** Why the account cannot be in the group, or hold these names there, if it cannot. */
export function whyIneligible(
  group: Constrained,
  account: AccountRow,
  names: DirectNames = [],
): string | false {
  if (group.archived_at) return archivedMessage(group.id);
  if (account.status === 'closed') return `The account for username ${account.username} is closed.`;
  if (!meetsConstraint(group, account.authentication_type))
    return `The group ${group.id} requires DoD PKI authentication, which ${account.username} does not use.`;
  return whyBarredAsGuest(group, account, names);
}

export function refuseIneligible(group: Constrained, account: AccountRow, names: DirectNames = []): void {
  const problem = whyIneligible(group, account, names);
  if (problem) throw conflict(problem);
}

/** `leaving` are admins. A locked admin can decide nothing, so they are no successor. Nor is a service account. */
export async function refuseLastAdmin(
  moment: Moment,
  group: StoredGroup,
  leaving: Pick<AccountRow, 'id' | 'username'>[],
): Promise<void> {
  const last = leaving.at(-1);
  if (!last) return;
  const gone = new Set(leaving.map(({ id }) => id));
  if ((await activeAdminsOf(moment, group.id)).some(({ id }) => !gone.has(id))) return;
  throw conflict(
    `${last.username} is the last admin of ${group.id}. Name a successor first, by making another member an admin. If its work is over, archive the group.`,
  );
}

/** Sets what one person holds in one group, whoever has approved it, and keeps the group's invariants. */
export async function changeMembership(
  change: Change,
  group: StoredGroup,
  account: AccountRow,
  after: DirectNames,
  cause: Cause,
  /** Without one, the end date stays as it is. The group's longest duration applies either way. */
  end?: End,
): Promise<void> {
  const before = await directNamesOf(change, account.id, group.id);
  if (after.length > 0) refuseIneligible(group, account, after);
  if (account.kind === 'person' && roleAmong(before) === 'admin' && roleAmong(after) !== 'admin')
    await refuseLastAdmin(change, group, [account]);

  await writeDirectNames(change.db, account.id, group.id, after, change.now);
  const step = { groupId: group.id, account, before, after };
  if (before.length === 0 && after.length > 0) await spendInvitations(change.db, [step]);
  if (!isEmpty(differenceBetween(before, after))) auditMembership(change, step, cause);
  if (after.length > 0) {
    const present = await endOfMembership(change.db, account.id, group.id);
    const next = withinLimit(end === undefined ? present : end, group, change.now);
    if (next !== present) await reschedule(change, SELECT.personIn(account.id, group.id), next, cause);
  }
  if (gainsOver(after, before, change.site).length > 0) await afterAccessLost(change, [step]);
}
