import { type SelectQueryBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '#model/paging.ts';
import type { QueueView } from '#model/requests/queues.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import { OPEN_STATUSES, WARNING_MARK } from '#model/requests/requests.ts';
import { failsDodRule } from '#server/store/access/dod-rule.ts';
import { groupsOf } from '#server/store/access/in-force.ts';
import { groupsStoodInBy } from '#server/store/access/stand-ins.ts';
import { asPage, fetchPage, mapPage, matchesTerm, pageOf } from '#server/store/db/search.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { isDenied, isOpen, isSettled, stillHolds, stored, type StoredRequest } from './requests.ts';

export interface QueueFilter {
  kind: RequestKind;
  groupId?: string;
  username?: string;
  /** Only those that this person filed or that are about them. */
  ownedBy?: { id: number; username: string };
  /** Only those of the groups in which this account is an admin or a stand-in at that time. */
  decidedBy?: { id: number; now: Date };
}

function requestsIn(
  db: Db,
  filter: QueueFilter,
  status: QueueView['status'] = 'open',
): SelectQueryBuilder<Tables, 'requests', object> {
  const { kind, groupId, username, ownedBy, decidedBy } = filter;
  let query = db.selectFrom('requests').where('kind', '=', kind);
  const isAmongOpen = status === 'open' || OPEN_STATUSES.some((open) => open === status);
  query = query.where(isAmongOpen ? isOpen : isSettled);
  if (status !== 'open')
    query = query.where('status', 'in', status === 'decided' ? ['approved', 'denied'] : [status]);
  if (groupId) query = query.where('group_id', '=', groupId);
  if (username) query = query.where('username', '=', username);
  if (ownedBy)
    query = query.where((eb) => eb('account_id', '=', ownedBy.id).or('submitter', '=', ownedBy.username));
  if (decidedBy) {
    const { id, now } = decidedBy;
    const groups = sql<string>`(
      select group_id from ${groupsOf(id, now, 'admin')} administered
      union all select group_id from ${groupsStoodInBy(id, now)} stood_in)`;
    query = query.where('group_id', 'in', groups);
  }
  return query;
}

// Not by id alone, for which PostgreSQL would walk the primary key through every request that was ever decided.
const QUEUE_ORDERS = {
  oldest: sql`created_at, id`,
  newest: sql`created_at desc, id desc`,
  updated: sql`updated_at desc, id desc`,
  username: sql`username, id`,
};

/** A control character, which no comment can contain. */
const SEPARATOR = '\u001F';
const warnings = sql<string | null>`(
  select string_agg(comment, ${sql.lit(SEPARATOR)}) from request_updates
  where request_id = requests.id and comment like ${`%${WARNING_MARK}%`} and ${stillHolds})`;

export async function listQueue(
  db: Db,
  filter: QueueFilter,
  page: PageQuery & QueueView,
): Promise<Page<{ request: StoredRequest; warnings: string[] }>> {
  const order = QUEUE_ORDERS[page.sort];
  const matches = requestsIn(db, filter, page.status).where(matchesTerm('search_text', page.term));
  // The ids first, as the queues of several groups must be sorted together.
  const rows = await db
    .selectFrom('requests')
    .selectAll()
    .select(warnings.as('warnings'))
    .where('id', 'in', pageOf(matches.select('id').orderBy(order), page))
    .orderBy(order)
    .execute();
  return mapPage(asPage(rows, page), (row) => ({
    request: stored(row),
    warnings: row.warnings?.split(SEPARATOR) ?? [],
  }));
}

export async function countOpenRequests(db: Db, filter: QueueFilter): Promise<number> {
  const counted = requestsIn(db, filter).select((eb) => eb.fn.countAll<number>().as('total'));
  return (await counted.executeTakeFirstOrThrow()).total;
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

export async function listDeniedRequests(
  db: Db,
  kind: RequestKind,
  page: PageQuery,
): Promise<Page<StoredRequest>> {
  const query = db
    .selectFrom('requests')
    .selectAll()
    .where(isDenied)
    .where('kind', '=', kind)
    .where(matchesTerm('search_text', page.term))
    .orderBy(QUEUE_ORDERS.newest);
  return mapPage(await fetchPage(query, page), stored);
}

export function countPending<Kind extends RequestKind>(
  db: Db,
  kinds: readonly Kind[],
): Promise<Record<Kind, number>> {
  const counts = kinds.map((kind) =>
    sql<number>`(select count(*) from requests where status = 'pending' and kind = ${kind})`.as(
      kind as string,
    ),
  );
  return db.selectNoFrom(counts).executeTakeFirstOrThrow() as Promise<Record<Kind, number>>;
}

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

/** Staff decide these, so the group is named only in the payload. */
export async function openListRequestsIn(db: Db, groupId: string): Promise<StoredRequest<'mailinglist'>[]> {
  const rows = await requestsIn(db, { kind: 'mailinglist' })
    .selectAll()
    .orderBy(QUEUE_ORDERS.oldest)
    .execute();
  return rows.map(stored<'mailinglist'>).filter(({ payload }) => payload.user_group === groupId);
}
