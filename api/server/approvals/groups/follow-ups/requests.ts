import { isLater } from '#model/groups/membership-end.ts';
import { WARNING_MARK } from '#model/requests/requests.ts';
import { serviceLabel } from '#model/services/services.ts';
import { advanceRequest } from '#server/approvals/engine/advance-request.ts';
import { cancelRequest } from '#server/approvals/engine/cancel-request.ts';
import { addHistory } from '#server/approvals/engine/history.ts';
import { tellParties } from '#server/approvals/engine/notices.ts';
import {
  openListRequestsIn,
  openStaffRequestsAbout,
  withoutCertificateAmong,
} from '#server/store/requests/group-requests.ts';
import { overRequests, type Stage } from './stage.ts';

// A change to a group can overtake the requests that wait in it. One that could never be approved does not stay.

const wasArchived = (groupId: string): string => `The group ${groupId} was archived.`;
const wasDeleted = (name: string): string =>
  `It named ${name}, which has been deleted. You can ask again without it.`;

export const cancelStaffRequests: Stage<'archived'> = async (change, { group_id }) => {
  for (const request of await openStaffRequestsAbout(change.db, group_id))
    await cancelRequest(change, request, wasArchived(group_id));
};

export const cancelAllRequests = overRequests<'archived'>((change, { group_id }) => ({
  pick: (requests) => requests,
  settle: (request) => cancelRequest(change, request, wasArchived(group_id)),
}));

export const denyIneligibleRequests = overRequests<'requests-need-dod'>((change) => ({
  pick: (requests) => withoutCertificateAmong(change.db, requests),
  async settle(request) {
    const comment = 'The group now requires DoD PKI authentication.';
    const denied = await advanceRequest(change, request, { action: 'deny', comment, author: change.author });
    await tellParties(change, denied, comment);
  },
}));

export const cancelRequestsForName = overRequests<'name-deleted'>((change, { details: { name } }) => ({
  pick: (requests) => requests.filter(({ payload }) => payload.join.includes(name)),
  settle: (request) => cancelRequest(change, request, wasDeleted(name)),
}));

export const cancelListRequestsForName: Stage<'name-deleted'> = async (change, { group_id, details }) => {
  for (const request of await openListRequestsIn(change.db, group_id))
    if (request.payload.permission_group === details.name)
      await cancelRequest(change, request, wasDeleted(details.name));
};

export const cancelRequestsForLevels = overRequests<'levels-withdrawn'>((change, { details }) => {
  const why = `It named a level of ${serviceLabel(details.service, change.site)}, which the group no longer offers. You can ask again without it.`;
  return {
    pick: (requests) =>
      requests.filter(({ payload }) => payload.join.some((name) => details.levels.includes(name))),
    settle: (request) => cancelRequest(change, request, why),
  };
});

export const warnOfShortenedRequests = overRequests<'ends-limited'>((change, { details }) => {
  const comment = `${WARNING_MARK} The group's longest membership became ${details.days} days, which is less than this asks for.`;
  return {
    pick: (requests) =>
      requests.filter(({ payload }) => payload.ends_on && isLater(payload.ends_on, details.latest)),
    settle: (request) => addHistory(change, request, { event: 'warning', comment }),
  };
});
