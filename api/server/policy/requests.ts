import { REQUEST_KINDS, type RequestKind } from '#model/request-kinds.ts';
import { type Actor, holds } from './actor.ts';

interface RequestFacts {
  kind: RequestKind;
  account_id: number | null;
  submitter: string | null;
}

export function mayListAll(actor: Actor, kind: RequestKind): boolean {
  return holds(actor, REQUEST_KINDS[kind].permissions.list);
}

export function mayView(actor: Actor, request: Pick<RequestFacts, 'kind'>): boolean {
  return holds(actor, REQUEST_KINDS[request.kind].permissions.view);
}

export function mayAdjudicate(actor: Actor, request: Pick<RequestFacts, 'kind'>): boolean {
  return holds(actor, REQUEST_KINDS[request.kind].permissions.adjudicate);
}

/** Whether the person filed the request or is its subject. */
export function isPartyTo(person: { id: number; username: string }, request: RequestFacts): boolean {
  return request.account_id === person.id || request.submitter === person.username;
}
