import { sql } from 'kysely';
import { failsDodRule } from '#server/store/access/dod-rule.ts';
import type { Db } from '#server/store/tables.ts';
import { requestsIn } from './request-lists.ts';
import { stored, type StoredRequest } from './requests.ts';

// The open requests that a change to a group, or to a service, may have to settle.

export async function openMembershipRequestsIn(
  db: Db,
  groupId: string,
): Promise<StoredRequest<'membership'>[]> {
  const rows = await requestsIn(db, { kind: 'membership', groupId }).selectAll().execute();
  return rows.map(stored<'membership'>);
}

/** The next open ones, by id. The `+ 0` keeps the planner on the group's index. */
export async function nextMembershipRequests(
  db: Db,
  groupId: string,
  afterId: number,
  limit: number,
): Promise<StoredRequest<'membership'>[]> {
  const id = sql<number>`(id + 0)`;
  const open = requestsIn(db, { kind: 'membership', groupId }).select('id');
  const next = open.where(id, '>', afterId).orderBy(id).limit(limit);
  const rows = await db.selectFrom('requests').selectAll().where('id', 'in', next).orderBy(id).execute();
  return rows.map(stored<'membership'>);
}

export async function withoutCertificateAmong<Request extends { id: number }>(
  db: Db,
  requests: Request[],
): Promise<Request[]> {
  const ids = requests.map(({ id }) => id);
  const among = db.selectFrom('requests').select('id').where('id', 'in', ids);
  const found = new Set(
    (await among.where(failsDodRule('requests.account_id')).execute()).map(({ id }) => id),
  );
  return requests.filter(({ id }) => found.has(id));
}

/** In any group. It can find too many, so the caller looks again. */
export async function openRequestsWithSuffixes(
  db: Db,
  suffixes: string[],
): Promise<StoredRequest<'membership'>[]> {
  if (suffixes.length === 0) return [];
  const rows = await requestsIn(db, { kind: 'membership' })
    .selectAll()
    .where((eb) => eb.or(suffixes.map((suffix) => eb('payload', 'like', `%${suffix}"%`))))
    .execute();
  return rows.map(stored<'membership'>);
}

/** Oldest first. Staff decide these, so the group is named only in the payload. */
async function openInNameOf<Kind extends 'mailinglist' | 'serviceaccount'>(
  db: Db,
  groupId: string,
  kind: Kind,
): Promise<StoredRequest<Kind>[]> {
  const rows = await requestsIn(db, { kind }).selectAll().orderBy('created_at').orderBy('id').execute();
  return rows.map(stored<Kind>).filter(({ payload }) => payload.user_group === groupId);
}

export function openListRequestsIn(db: Db, groupId: string): Promise<StoredRequest<'mailinglist'>[]> {
  return openInNameOf(db, groupId, 'mailinglist');
}

/** For lists and service accounts. */
export async function openStaffRequestsAbout(db: Db, groupId: string): Promise<StoredRequest[]> {
  return [...(await openListRequestsIn(db, groupId)), ...(await openInNameOf(db, groupId, 'serviceaccount'))];
}
