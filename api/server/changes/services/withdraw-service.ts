import { groupName, nestedNames, parseGroupName } from '#model/groups/group-names.ts';
import type { DirectNames } from '#model/groups/membership-difference.ts';
import type { ServiceDetails } from '#model/services/services.ts';
import { ROWS_PER_CHANGE } from '#server/base/batches.ts';
import { afterCascade } from '#server/changes/groups/membership-cascades.ts';
import type { Change } from '#server/core/change.ts';
import { type MembershipKey, readMemberships, SELECT } from '#server/store/groups/memberships.ts';
import {
  deleteSubscriptionsTo,
  nextHoldersOfLevels,
  type Withdrawal,
  withdrawLevel,
} from '#server/store/services/service-holders.ts';
import { revokeTokensNaming } from './access-tokens.ts';

async function withdrawLevels(
  change: Change,
  service: ServiceDetails,
  withdrawal: Withdrawal,
  keys: MembershipKey[],
): Promise<void> {
  if (keys.length === 0) return;
  const { db, site } = change;
  const suffixes = service.levels.map(({ suffix }) => suffix);
  const isKept = (suffix: string): boolean => !withdrawal.suffixes.includes(suffix);
  const keptBelow = (suffix: string): string | undefined =>
    suffixes.slice(0, suffixes.indexOf(suffix)).findLast(isKept);

  const withdrawnAmong = (names: DirectNames): string[] =>
    names.filter((name) => !isKept(parseGroupName(name, site).suffix));

  const holders = await readMemberships(db, SELECT.withKeys(keys));
  const steps = holders.map(({ direct, ...holder }) => ({
    ...holder,
    before: direct,
    after: direct.flatMap((name) => {
      const { group, suffix } = parseGroupName(name, site);
      const kept = isKept(suffix) ? suffix : keptBelow(suffix);
      return kept ? groupName(group, kept) : [];
    }),
  }));
  for (const suffix of withdrawal.suffixes) await withdrawLevel(db, keys, suffix, keptBelow(suffix));
  const lowered = steps.filter(({ before }) => withdrawnAmong(before).length > 0);
  await afterCascade(change, lowered, {
    reason: `A level of ${service.label} was retired.`,
    is_level_retired: true,
  });
  // A token can also name a level that its owner held only through a higher one, which they keep.
  const losses = steps.map(({ account, after }) => ({
    account,
    lost: withdrawnAmong(nestedNames(after, site)),
  }));
  await revokeTokensNaming(change, losses);
}

const FIRST: MembershipKey = { accountId: 0, groupId: '' };

/** How far one call has come through those who hold a level. */
export interface Progress {
  after?: MembershipKey;
}

async function withdrawSomeLevels(
  change: Change,
  service: ServiceDetails,
  withdrawal: Withdrawal,
  progress: Progress,
): Promise<'more' | undefined> {
  const suffixes = service.levels.map(({ suffix }) => suffix);
  const holders = await nextHoldersOfLevels(change.db, suffixes, progress.after ?? FIRST, ROWS_PER_CHANGE);
  await withdrawLevels(change, service, withdrawal, holders);
  progress.after = holders.at(-1) ?? progress.after;
  if (holders.length === ROWS_PER_CHANGE) return 'more';
  // They were given the level after their batch.
  const latecomers = await nextHoldersOfLevels(change.db, withdrawal.suffixes, FIRST, ROWS_PER_CHANGE);
  await withdrawLevels(change, service, withdrawal, latecomers);
  return latecomers.length === ROWS_PER_CHANGE ? 'more' : undefined;
}

/** Takes from one batch of people what an edit of the catalogue is about to end, and records each one's loss. */
export async function withdrawFromSome(
  change: Change,
  service: ServiceDetails,
  withdrawal: Withdrawal,
  progress: Progress,
): Promise<'more' | undefined> {
  if (withdrawal.ownSubscriptions) {
    const subscribers = await deleteSubscriptionsTo(change.db, service.id, ROWS_PER_CHANGE);
    for (const subject of subscribers)
      change.audit({ action: 'subscription.ended', subject, details: { service: service.id } });
    if (subscribers.length === ROWS_PER_CHANGE) return 'more';
  }
  return withdrawal.suffixes.length > 0
    ? withdrawSomeLevels(change, service, withdrawal, progress)
    : undefined;
}
