import { serviceAccountAt } from '#model/accounts/service-accounts.ts';
import { serviceLabel } from '#model/services/services.ts';
import { ROWS_PER_CHANGE } from '#server/base/batches.ts';
import {
  afterAccessLost,
  afterCascade,
  endAgainstDodRule,
} from '#server/changes/groups/membership-cascades.ts';
import type { Change } from '#server/core/change.ts';
import { groupArchivedMail, groupRestoredMail, serviceRemovedMail } from '#server/mail/archiving.ts';
import type { Message } from '#server/mail/message.ts';
import { membershipsInForce } from '#server/store/access/groups.ts';
import { relyingAmong } from '#server/store/access/stakes.ts';
import { deleteNames, someHoldersOf } from '#server/store/groups/follow-ups.ts';
import { type HeldMembership, readMemberships, SELECT } from '#server/store/groups/memberships.ts';
import { markSessionsWithoutAccess } from '#server/store/services/service-sessions.ts';
import { overMembers, type Stage } from './stage.ts';

const idsOf = (members: HeldMembership[]): number[] => members.map(({ account }) => account.id);

/** The change's last step then tells the services. */
function endLostSessions(change: Change, members: HeldMembership[]): Promise<void> {
  return markSessionsWithoutAccess(
    change,
    members.map(({ account }) => account.username),
  );
}

/** A service account's mail would go to its owners, who are told as members. */
function tell(change: Change, members: HeldMembership[], message: Message): void {
  for (const { account } of members)
    if (account.status !== 'closed' && !serviceAccountAt(account.email))
      change.notify(account.email, message);
}

export const shutOutMembers = overMembers<'archived'>(async (change, selection, { group_id }) => {
  const members = await readMemberships(change.db, selection);
  await afterAccessLost(
    change,
    members.map(({ direct, ...member }) => ({ ...member, before: direct, after: [] })),
  );
  await endLostSessions(change, members);
  tell(change, members, groupArchivedMail(group_id));
});

export const welcomeMembersBack = overMembers<'restored'>(async (change, selection, { group_id }) =>
  tell(change, await membershipsInForce(change, selection), groupRestoredMail(group_id)),
);

export const removeIneligibleMembers = overMembers<'members-need-dod'>((change, selection) =>
  endAgainstDodRule(change, selection, 'group'),
);

export const shutOutOfService = overMembers<'service-removed'>(async (change, selection, followUp) => {
  const { group_id, details } = followUp;
  const members = await readMemberships(change.db, selection);
  const losing = await relyingAmong(change, group_id, details.service, idsOf(members));
  await endLostSessions(change, members);
  tell(
    change,
    members.filter(({ account }) => losing.includes(account.id)),
    serviceRemovedMail(group_id, serviceLabel(details.service, change.site), 'service'),
  );
});

/** Takes the names from one batch of their holders, and returns those. No place is needed: who is done holds none. */
async function takeNames(
  change: Change,
  groupId: string,
  names: string[],
  reason: string,
): Promise<HeldMembership[]> {
  const ids = await someHoldersOf(change.db, names, ROWS_PER_CHANGE);
  if (ids.length === 0) return [];
  const holders = await readMemberships(change.db, SELECT.peopleIn(ids, groupId));
  await deleteNames(change.db, names, ids);
  const steps = holders.map(({ direct, ...holder }) => ({
    ...holder,
    before: direct,
    after: direct.filter((name) => !names.includes(name)),
  }));
  await afterCascade(change, steps, { reason });
  return holders;
}

export const takeDeletedName: Stage<'name-deleted'> = async (change, { group_id, details: { name } }) =>
  (await takeNames(change, group_id, [name], `${name} was deleted.`))[ROWS_PER_CHANGE - 1]?.account.id;

export const takeLevels: Stage<'levels-withdrawn'> = async (change, { group_id, details }) => {
  const label = serviceLabel(details.service, change.site);
  const holders = await takeNames(change, group_id, details.levels, `${label} was taken off the group.`);
  const losingAll = await relyingAmong(change, group_id, details.service, idsOf(holders));
  tell(
    change,
    holders.filter(({ account }) => !losingAll.includes(account.id)),
    serviceRemovedMail(group_id, label, 'level'),
  );
  return holders[ROWS_PER_CHANGE - 1]?.account.id;
};
