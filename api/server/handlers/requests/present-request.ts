import { REQUEST_KINDS } from '#model/requests/request-kinds.ts';
import type { RequestDetail, RequestRow, RequestUpdate } from '#model/requests/requests.ts';
import { choicesOf } from '#server/approvals/engine/deciders.ts';
import { shallowMerge } from '#server/base/shallow-merge.ts';
import { presentAccount, presentAccountSummary } from '#server/handlers/accounts/present-account.ts';
import { type Actor, holds } from '#server/policy/actor.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { isOfKind, requestUpdates, type StoredRequest } from '#server/store/requests/requests.ts';
import type { Db, Moment } from '#server/store/tables.ts';
import { presentMembershipContext } from './present-membership-context.ts';

export function presentRequestRow(request: StoredRequest): RequestRow {
  // The compiler loses the tie between a kind and its payload once they are merged.
  return shallowMerge(request.payload, {
    id: request.id,
    kind: request.kind,
    status: request.status,
    username: request.username,
    first_name: request.first_name,
    last_name: request.last_name,
    email: request.email,
    email_confirmed: REQUEST_KINDS[request.kind].confirmsEmail ? request.email_confirmed_at !== null : null,
    group_id: request.group_id,
    reason: request.reason,
    submitter: request.submitter ?? request.username,
    adjudicator: request.adjudicator,
    is_erased: request.erased_at !== null,
    created: request.created_at,
    updated: request.updated_at,
  }) as RequestRow;
}

async function presentSubject(
  moment: Moment,
  viewer: Actor,
  request: StoredRequest,
): Promise<RequestDetail['account']> {
  if (request.account_id === null) return null;
  const account = await accountById(moment.db, request.account_id);
  // A group's request is no place for personal details, whoever reads it.
  return request.group_id === null && holds(viewer, 'VIEW_ACCOUNT')
    ? presentAccount(moment, viewer, account.username)
    : presentAccountSummary(account, moment.now);
}

export async function presentHistory(db: Db, request: StoredRequest): Promise<RequestUpdate[]> {
  const updates = await requestUpdates(db, request.id);
  return updates.map(({ id, event, status, author, stood_in_for, comment, created_at }) => ({
    id,
    // Released programs know a fixed set of events.
    event: event === 'lapse' ? 'cancel' : event,
    lapsed: event === 'lapse' || undefined,
    stood_in_for: stood_in_for ?? undefined,
    status,
    comment,
    username: author,
    created: created_at,
  }));
}

export async function presentRequestDetail(
  moment: Moment,
  viewer: Actor,
  request: StoredRequest,
): Promise<RequestDetail> {
  const { db } = moment;
  return {
    ...presentRequestRow(request),
    ...(await choicesOf(moment, viewer, request)),
    account: await presentSubject(moment, viewer, request),
    ...(isOfKind(request, 'membership') && {
      membership: await presentMembershipContext(moment, viewer, request),
    }),
    updates: await presentHistory(db, request),
  };
}
