import * as v from 'valibot';
import type { requestsMap } from '#map/requests.ts';
import type { Day } from '#model/days.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import { commentField, type DeciderAction } from '#model/requests/requests.ts';
import { decideRequest } from '#server/approvals/engine/decide-request.ts';
import { isDecidableFromQueue } from '#server/approvals/engine/deciders.ts';
import { makesGroupAdmin } from '#server/approvals/engine/stand-in-limits.ts';
import { subjectAccount } from '#server/approvals/engine/subject.ts';
import { invitationsBehind } from '#server/approvals/invitations/join.ts';
import { forbidden, notFound, parseOrRefuse } from '#server/base/refusal.ts';
import { setEndDate } from '#server/changes/accounts/end-date.ts';
import { obstacleToErasing } from '#server/erasure/begin.ts';
import { permittedGroup } from '#server/handlers/groups/permitted-group.ts';
import { type Call, type Handlers, OK } from '#server/handlers/handler.ts';
import { type Actor, holds } from '#server/policy/actor.ts';
import { groupsDecidedBy, mayAdjudicate, mayList, mayView } from '#server/policy/requests.ts';
import { mapPage } from '#server/store/db/search.ts';
import {
  countOpenRequests,
  pendingCounter,
  type QueueFilter,
  listDeniedRequests,
  listQueue,
} from '#server/store/requests/request-lists.ts';
import { findRequest, requestById, type StoredRequest } from '#server/store/requests/requests.ts';
import type { Db } from '#server/store/tables.ts';
import { presentBackground } from './present-background.ts';
import { presentRequestDetail, presentRequestRow } from './present-request.ts';

/** Those without the right get 403 for every id, and so cannot tell which exist. */
export async function permittedRequest(
  { db, actor }: { db: Db; actor: Actor },
  { kind, id }: { kind: RequestKind; id: number },
  may: typeof mayView,
): Promise<StoredRequest> {
  const request = await findRequest(db, kind, id);
  if (!may(actor, request ?? { kind, group_id: null })) throw forbidden();
  if (!request) throw notFound();
  return request;
}

function visibleTo(actor: Actor, kind: RequestKind, groupId: string | undefined): Partial<QueueFilter> {
  if (mayList(actor, { kind, group_id: groupId ?? null })) return {};
  const inGroups = groupsDecidedBy(actor);
  const isAcrossGroups = kind === 'membership' && groupId === undefined && inGroups.length > 0;
  return isAcrossGroups ? { inGroups } : { ownedBy: actor };
}

async function decide(
  call: Call<typeof requestsMap.askApplicant>,
  kind: RequestKind,
  action: DeciderAction,
  accountEnd?: Day,
): Promise<typeof OK> {
  const { id, expected_status } = call.input;
  const seen = await permittedRequest(call, { kind, id }, mayAdjudicate);
  const { comment } = parseOrRefuse(v.object({ comment: commentField(kind, action) }), call.input);
  if (action === 'approve' && makesGroupAdmin(seen)) await call.requireFreshProof();
  await call.change(async (change, { actor }) => {
    const decision = { action, comment, expectedStatus: expected_status ?? seen.status };
    await decideRequest(change, actor, await requestById(change.db, id), decision);
    if (accountEnd && kind === 'new')
      await setEndDate(change, await subjectAccount(change.db, await requestById(change.db, id)), accountEnd);
  });
  return OK;
}

const countPending = pendingCounter([
  'authchange',
  'profilechange',
  'mailinglist',
  'new',
  'usergroup',
  'unlock',
  'serviceaccount',
  'factorreset',
  'namechange',
]);

export const requestsHandlers: Handlers<typeof requestsMap> = {
  async getRequestSummary({ db }) {
    const pending = await countPending(db);
    return {
      total_authchange: pending.authchange,
      total_profilechange: pending.profilechange,
      total_mailinglist: pending.mailinglist,
      total_new: pending.new,
      total_usergroup: pending.usergroup,
      total_unlock: pending.unlock,
      total_serviceaccount: pending.serviceaccount,
      total_factorreset: pending.factorreset,
      total_namechange: pending.namechange,
    };
  },

  async countMembershipRequests({ db, actor }) {
    const inGroups = mayList(actor, { kind: 'membership', group_id: null })
      ? undefined
      : groupsDecidedBy(actor);
    return { total_membership: await countOpenRequests(db, { kind: 'membership', inGroups }) };
  },

  async listRequests(call) {
    const { db, actor, input } = call;
    const { kind, user_group, username } = input;
    const groupId = user_group ? (await permittedGroup(call, actor, user_group)).id : undefined;
    const filter = { kind, groupId, username, ...visibleTo(actor, kind, groupId) };
    const page = await listQueue(db, filter, input);
    const decidable = new Set<number>();
    for (const { request } of page.rows)
      if (await isDecidableFromQueue(call, actor, request)) decidable.add(request.id);
    return mapPage(page, ({ request, warnings }) =>
      Object.assign(presentRequestRow(request), {
        decidable: decidable.has(request.id),
        warnings: mayView(actor, request) ? warnings : [],
      }),
    );
  },

  searchDeniedRequests: async ({ db, input }) =>
    mapPage(await listDeniedRequests(db, 'new', input), presentRequestRow),

  async getRequest(call) {
    const request = await permittedRequest(call, call.input, mayView);
    const detail = await presentRequestDetail(call, call.actor, request);
    return request.kind === 'new'
      ? {
          ...detail,
          background: await presentBackground(call, request),
          may_erase: holds(call.actor, 'ERASE_PEOPLE') && !obstacleToErasing(request),
          invitations: (await invitationsBehind(call, request)).map((each) => ({
            ...each,
            user_group: each.group_id,
          })),
        }
      : detail;
  },

  approveRequest: (call) => decide(call, call.input.kind, 'approve', call.input.ends_on),
  denyRequest: (call) => decide(call, call.input.kind, 'deny'),
  askApplicant: (call) => decide(call, 'new', 'ask'),
  commentOnRequest: (call) => decide(call, 'new', 'comment'),
};
