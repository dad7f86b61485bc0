import { CASCADES_PER_CHANGE, ROWS_PER_CHANGE } from '#server/base/batches.ts';
import type { Change } from '#server/core/change.ts';
import { type FollowUp, nextMemberIds } from '#server/store/groups/follow-ups.ts';
import { type MembershipFilter, SELECT } from '#server/store/groups/memberships.ts';
import type { FollowUpKind } from '#server/store/groups/tables.ts';
import { nextMembershipRequests } from '#server/store/requests/group-requests.ts';
import type { StoredRequest } from '#server/store/requests/requests.ts';

/** Does one batch, starting after `after_id`. It returns where the next batch starts, or nothing after the last. */
export type Stage<Kind extends FollowUpKind> = (
  change: Change,
  followUp: FollowUp<Kind>,
) => Promise<number | undefined | void>;

/** Goes through the members as they are stored, whether or not their memberships are in force. */
export function overMembers<Kind extends FollowUpKind>(
  work: (change: Change, members: MembershipFilter, followUp: FollowUp<Kind>) => Promise<void>,
): Stage<Kind> {
  return async (change, followUp) => {
    const ids = await nextMemberIds(change.db, followUp.group_id, followUp.after_id, ROWS_PER_CHANGE);
    if (ids.length > 0) await work(change, SELECT.peopleIn(ids, followUp.group_id), followUp);
    return ids[ROWS_PER_CHANGE - 1];
  };
}

type Request = StoredRequest<'membership'>;

interface RequestWork {
  pick: (requests: Request[]) => Request[] | Promise<Request[]>;
  settle: (request: Request) => Promise<unknown>;
}

/** Goes through the open requests to join the group, or to change a membership of it. */
export function overRequests<Kind extends FollowUpKind>(
  workFor: (change: Change, followUp: FollowUp<Kind>) => RequestWork,
): Stage<Kind> {
  return async (change, followUp) => {
    const { group_id, after_id } = followUp;
    const requests = await nextMembershipRequests(change.db, group_id, after_id, ROWS_PER_CHANGE);
    if (requests.length === 0) return undefined;
    const { pick, settle } = workFor(change, followUp);
    const picked = (await pick(requests)).slice(0, CASCADES_PER_CHANGE);
    for (const request of picked) await settle(request);
    return (picked[CASCADES_PER_CHANGE - 1] ?? requests[ROWS_PER_CHANGE - 1])?.id;
  };
}
