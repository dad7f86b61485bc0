import { groupName } from '#model/groups/group-names.ts';
import { alreadyExists, isHidden, permissionGroupProblem } from '#model/groups/group-rules.ts';
import { conflict, invalidInput } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import { removedFromHiddenGroupMail } from '#server/mail/service-accounts.ts';
import { meetsConstraint } from '#server/store/access/dod-rule.ts';
import { activeAdminsOf } from '#server/store/access/groups.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { insertPermissionGroups, saveGroup, type StoredGroup } from '#server/store/groups/groups.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import type { Moment } from '#server/store/tables.ts';
import { changeMembership } from './change-membership.ts';
import { type Cause, endMemberships } from './membership-cascades.ts';

export async function createGroup(
  change: Change,
  group: StoredGroup,
  admin: AccountRow,
  cause: Cause,
): Promise<void> {
  await saveGroup(change.db, group, change.now);
  change.audit({ action: 'group.created', group: group.id, details: { after: group, ...cause } });
  await changeMembership(change, group, admin, [groupName(group.id, 'admin')], cause);
}

export async function hasCertificateAdmin(moment: Moment, groupId: string): Promise<boolean> {
  return (await activeAdminsOf(moment, groupId)).some((admin) =>
    meetsConstraint({ memberConstraint: 'DoD' }, admin.authentication_type),
  );
}

/** `approvals/groups/edit-group.ts` adds what a new rule means for the members and their requests. */
export async function updateGroup(change: Change, before: StoredGroup, after: StoredGroup): Promise<void> {
  const turnsDod = after.memberConstraint === 'DoD' && before.memberConstraint !== 'DoD';
  if (turnsDod && !(await hasCertificateAdmin(change, after.id))) {
    throw conflict(
      'No admin of this group uses DoD PKI authentication, so none would stay. Name one who does first.',
      'memberConstraint',
    );
  }
  await saveGroup(change.db, after, change.now);
  change.audit({ action: 'group.updated', group: after.id, details: { before, after } });
  if (isHidden(after.id, after.visibility)) {
    const guests = SELECT.serviceAccountsOfOtherGroupsIn(after.id);
    for (const { account } of await endMemberships(change, guests, 'The group is now hidden.'))
      change.notify(account.email, removedFromHiddenGroupMail(after.id));
  }
}

export async function addPermissionGroup(change: Change, group: StoredGroup, name: string): Promise<void> {
  const problem = permissionGroupProblem(group.id, name, group.groups, change.site);
  if (problem)
    throw problem === alreadyExists(name) ? conflict(problem, 'name') : invalidInput({ name: problem });
  await insertPermissionGroups(change.db, group.id, [name]);
  change.audit({ action: 'permission-group.added', group: group.id, details: { name } });
}
