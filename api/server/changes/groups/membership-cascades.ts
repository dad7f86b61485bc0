import { roleAmong } from '#model/groups/group-names.ts';
import type { DirectNames } from '#model/groups/membership-difference.ts';
import { inPacedBatches } from '#server/base/batches.ts';
import { revokeCredentialsMadeBy } from '#server/changes/accounts/made-credentials.ts';
import { revokeTokensOfLostNames } from '#server/changes/services/access-tokens.ts';
import type { Change } from '#server/core/change.ts';
import { groupWithoutAdminMail, removedForDodMail } from '#server/mail/groups.ts';
import { withoutAdminAmong } from '#server/store/access/admins.ts';
import { activeHoldersOf } from '#server/store/accounts/roles.ts';
import { spendInvitations } from '#server/store/groups/invitations.ts';
import { settleEndedAdmins } from '#server/store/groups/membership-ends.ts';
import {
  deleteMemberships,
  type HeldMembership,
  readMemberships,
  SELECT,
  type MembershipFilter,
} from '#server/store/groups/memberships.ts';

export interface MembershipStep extends Omit<HeldMembership, 'direct'> {
  before: DirectNames;
  after: DirectNames;
}

/** For the audit record: the request that was approved, or why there was none. */
export type Cause = { request: number } | { reason: string; is_level_retired?: true };

export function auditMembership(
  change: Change,
  { groupId, account, before, after }: MembershipStep,
  cause: Cause,
): void {
  const verb = before.length === 0 ? 'started' : after.length === 0 ? 'ended' : 'changed';
  change.audit({
    action: `membership.${verb}`,
    subject: account.username,
    group: groupId,
    details: { before, after, ...cause },
  });
}

export async function flagIfWithoutAdmin(change: Change, groupIds: string[]): Promise<void> {
  const groups = await withoutAdminAmong(change, groupIds);
  if (groups.length === 0) return;
  const siteAdmins = await activeHoldersOf(change, ['site-admin']);
  for (const group of groups) {
    change.audit({ action: 'group.left-without-admin', group });
    for (const { email } of siteAdmins) change.notify(email, groupWithoutAdminMail(group));
  }
}

/**
 * Every loss of access in a group passes through here, after it is written: leaving, removal, downgrade
 * and the cascades. Nested names and subscriptions are derived when read, so they need nothing.
 */
export async function afterAccessLost(change: Change, steps: MembershipStep[]): Promise<void> {
  for await (const batch of inPacedBatches(steps)) {
    await revokeTokensOfLostNames(change, batch);
    // An import or a feed adds members in sets, and leaves their invitations as they are.
    await spendInvitations(
      change.db,
      batch.filter(({ after }) => after.length === 0),
    );
  }
  const lostAnAdmin = steps.filter(
    ({ before, after }) => roleAmong(before) === 'admin' && roleAmong(after) !== 'admin',
  );
  await revokeCredentialsMadeBy(
    change,
    lostAnAdmin.map(({ account }) => account.id),
    'ownership',
  );
  await flagIfWithoutAdmin(change, [...new Set(lostAnAdmin.map((step) => step.groupId))]);
}

/** For a loss that one statement dealt to any number of people. */
export async function afterCascade(change: Change, steps: MembershipStep[], cause: Cause): Promise<void> {
  for await (const batch of inPacedBatches(steps))
    for (const step of batch) auditMembership(change, step, cause);
  await afterAccessLost(change, steps);
}

/** Ends any number of memberships in one statement, and returns them. */
export async function endMemberships(
  change: Change,
  selection: MembershipFilter,
  reason: string,
): Promise<MembershipStep[]> {
  const held = await readMemberships(change.db, selection);
  if (held.length === 0) return [];
  await deleteMemberships(change.db, selection);
  const steps = held.map(({ direct, ...membership }) => ({ ...membership, before: direct, after: [] }));
  await afterCascade(change, steps, { reason });
  return steps;
}

export async function leaveAllGroups(change: Change, account: { id: number }): Promise<void> {
  await endMemberships(change, SELECT.person(account.id), 'The account was closed.');
}

const DOD_REASONS = {
  group: 'The group now requires DoD.',
  account: 'The account no longer uses a certificate.',
};

/** Deletes those of the memberships that the DoD rule has ended. `changed` is what made it apply. */
export async function endAgainstDodRule(
  change: Change,
  among: MembershipFilter,
  changed: keyof typeof DOD_REASONS,
): Promise<void> {
  const ended = await endMemberships(change, SELECT.againstDodRuleAmong(among), DOD_REASONS[changed]);
  for (const { groupId, account } of ended) change.notify(account.email, removedForDodMail(groupId));
}

/** For an account that stops signing in with a certificate. */
export async function leaveDodGroups(change: Change, account: { id: number }): Promise<void> {
  await settleEndedAdmins(change);
  await endAgainstDodRule(change, SELECT.person(account.id), 'account');
}
