import type { Permission } from '#model/accounts/permissions.ts';
import { forbidden, Refusal } from '#server/base/refusal.ts';
import type { Change, Core, Reader } from '#server/core/change.ts';
import { type Actor, holds, rolesThatHold } from '#server/policy/actor.ts';
import { seesHiddenGroups } from '#server/policy/groups.ts';
import type { ResourceType } from './resource-types.ts';
import type { Json } from './values.ts';

export const SCIM_PATH = '/scim/v2';

/** For the account's history and the audit log. */
export const BY_FEED = { reason: 'Sent by a SCIM feed.' };

export interface ScimCall extends Reader, Pick<Core, 'clock'> {
  actor: Actor;
  /** The query or, for a search by POST, the body. */
  parameters: unknown;
  body: unknown;
  /** Opens the transaction, and checks the key again inside it. */
  change: <Result>(work: (change: Change, actor: Actor) => Promise<Result>) => Promise<Result>;
  /** The same, for each further change of work on a crowd. */
  batch: ScimCall['change'];
}

export interface ScimAnswer {
  status: 200 | 201 | 204;
  body?: Json;
  location?: string;
}

/** What `/Users` and `/Groups` each do. */
export interface Collection {
  list: (call: ScimCall) => Promise<ScimAnswer>;
  create: (call: ScimCall) => Promise<ScimAnswer>;
  read: (call: ScimCall, id: string) => Promise<ScimAnswer>;
  replace: (call: ScimCall, id: string) => Promise<ScimAnswer>;
  patch: (call: ScimCall, id: string) => Promise<ScimAnswer>;
  delete: (call: ScimCall, id: string) => Promise<ScimAnswer>;
}

export function locationOf({ settings }: Reader, ...segments: string[]): string {
  return [settings.PUBLIC_URL + SCIM_PATH, ...segments].join('/');
}

export function metaOf(
  reader: Reader,
  type: ResourceType,
  id: string,
  row: { created_at: string; updated_at: string },
): Json {
  const location = locationOf(reader, `${type.name}s`, id);
  return { resourceType: type.name, created: row.created_at, lastModified: row.updated_at, location };
}

export function noSuch(what: string, id: string): Refusal {
  return new Refusal(404, `No ${what} has the id ${id}.`);
}

/** `what` finishes "To …". */
export function requirePermission(actor: Actor, permission: Permission, what: string): void {
  if (holds(actor, permission)) return;
  throw forbidden(
    `To ${what}, the key's account needs the site role ${rolesThatHold(permission).join(' or ')}.`,
  );
}

/** SCIM lists every account and every group, hidden ones too. */
export function refuseOutsider(actor: Actor): void {
  if (!holds(actor, 'VIEW_ACCOUNT') || !seesHiddenGroups(actor))
    throw forbidden("To use SCIM, the key's account needs a site role.");
}
