import { sourceWithKey } from '#model/audit/audit.ts';
import type { Change, Core } from '#server/core/change.ts';
import { runBatch } from '#server/core/run-batch.ts';
import {
  deleteFollowUps,
  type FollowUp,
  followUpsOf,
  insertFollowUp,
  saveFollowUpPlace,
} from '#server/store/groups/follow-ups.ts';
import type { FollowUpDetails, FollowUpKind } from '#server/store/groups/tables.ts';
import { moveEnds, shortenMemberships } from './end-dates.ts';
import {
  removeIneligibleMembers,
  shutOutMembers,
  shutOutOfService,
  takeDeletedName,
  takeLevels,
  welcomeMembersBack,
} from './members.ts';
import {
  cancelAllRequests,
  cancelListRequestsForName,
  cancelRequestsForLevels,
  cancelRequestsForName,
  cancelStaffRequests,
  denyIneligibleRequests,
  warnOfShortenedRequests,
} from './requests.ts';
import type { Stage } from './stage.ts';

// What a change to a whole group means for each member and request is done here, a batch to a change. Each batch
// records how far it got in the change that does its work, so a crash loses and repeats nothing.

interface Plan<Kind extends FollowUpKind> {
  stages: Stage<Kind>[];
  /** Whether `store/access/` already gives the result, so that the call need not wait for the batches. */
  onlyTidies: boolean;
}

const PLANS: { [Kind in FollowUpKind]: Plan<Kind> } = {
  archived: { onlyTidies: true, stages: [cancelStaffRequests, shutOutMembers, cancelAllRequests] },
  restored: { onlyTidies: true, stages: [welcomeMembersBack] },
  'members-need-dod': { onlyTidies: true, stages: [removeIneligibleMembers] },
  'requests-need-dod': { onlyTidies: true, stages: [denyIneligibleRequests] },
  'service-removed': { onlyTidies: true, stages: [shutOutOfService] },
  'levels-withdrawn': { onlyTidies: false, stages: [takeLevels, cancelRequestsForLevels] },
  'name-deleted': {
    onlyTidies: false,
    stages: [takeDeletedName, cancelRequestsForName, cancelListRequestsForName],
  },
  'ends-limited': { onlyTidies: false, stages: [shortenMemberships, warnOfShortenedRequests] },
  'ends-moved': { onlyTidies: false, stages: [moveEnds] },
};

/** A stage that fills its batch may have more to do, so the rest waits for another change. */
async function advance<Kind extends FollowUpKind>(change: Change, followUp: FollowUp<Kind>): Promise<void> {
  for (const [stage, run] of PLANS[followUp.kind].stages.entries()) {
    if (stage < followUp.stage) continue;
    const after_id = await run(change, stage === followUp.stage ? followUp : { ...followUp, after_id: 0 });
    if (typeof after_id === 'number') return saveFollowUpPlace(change.db, followUp.id, { stage, after_id });
  }
  await deleteFollowUps(change.db, { id: followUp.id });
}

/** Unless another is ahead of it, its first batch is done in the same change. That is all that a small group needs. */
export async function startFollowUp<Kind extends FollowUpKind>(
  change: Change,
  group_id: string,
  kind: Kind,
  details: FollowUpDetails[Kind],
): Promise<void> {
  const { db, actor, key } = change;
  const source = key ? sourceWithKey(change.source, key) : change.source;
  await insertFollowUp(db, { group_id, kind, details, actor, source });
  const [oldest, ...later] = await followUpsOf(db, group_id);
  if (oldest && later.length === 0) await advance(change, oldest);
}

/** Does one batch of the group's oldest follow-up, in the name of whoever began it. */
export async function continueFollowUps(core: Core, groupId: string): Promise<void> {
  const [seen] = await followUpsOf(core.db, groupId);
  if (!seen) return;
  await runBatch(core, { actor: seen.actor, source: seen.source }, async (change) => {
    const [oldest] = await followUpsOf(change.db, groupId);
    if (oldest?.id === seen.id) await advance(change, oldest);
  });
}

async function finishThose(core: Core, groupId: string, isMeant: (each: FollowUp) => boolean): Promise<void> {
  while ((await followUpsOf(core.db, groupId)).some(isMeant)) await continueFollowUps(core, groupId);
}

export function finishFollowUps(core: Core, groupId: string): Promise<void> {
  return finishThose(core, groupId, () => true);
}

/** Until all that was done to the group is in force. The worker does the tidying that is left. */
export function bringIntoForce(core: Core, groupId: string): Promise<void> {
  return finishThose(core, groupId, ({ kind }) => !PLANS[kind].onlyTidies);
}
