import { type SelectQueryBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '#model/paging.ts';
import type { QueueView } from '#model/requests/queues.ts';
import type { RequestKind } from '#model/requests/request-kinds.ts';
import { OPEN_STATUSES, WARNING_MARK } from '#model/requests/requests.ts';
import { isAmong } from '#server/store/db/is-among.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { asPage, fetchPage, mapPage, matchesTerm, pageOf } from '#server/store/db/search.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { hasKind, isDenied, isOpen, isSettled, stillHolds, stored, type StoredRequest } from './requests.ts';

export interface QueueFilter {
  kind: RequestKind;
  groupId?: string;
  username?: string;
  /** Only those that this person filed or that are about them. */
  ownedBy?: { id: number; username: string };
  inGroups?: string[];
}

export function requestsIn(
  db: Db,
  filter: QueueFilter,
  status: QueueView['status'] = 'open',
): SelectQueryBuilder<Tables, 'requests', object> {
  const { kind, groupId, username, ownedBy, inGroups } = filter;
  let query = db.selectFrom('requests').where(hasKind(kind));
  const isAmongOpen = status === 'open' || OPEN_STATUSES.some((open) => open === status);
  query = query.where(isAmongOpen ? isOpen : isSettled);
  if (status !== 'open')
    query = query.where('status', 'in', status === 'decided' ? ['approved', 'denied'] : [status]);
  if (groupId) query = query.where('group_id', '=', groupId);
  if (username) query = query.where('username', '=', username);
  if (ownedBy)
    query = query.where((eb) => eb('account_id', '=', ownedBy.id).or('submitter', '=', ownedBy.username));
  if (inGroups) query = query.where(isAmong(db, 'group_id', inGroups));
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

export async function listDeniedRequests(
  db: Db,
  kind: RequestKind,
  page: PageQuery,
): Promise<Page<StoredRequest>> {
  const query = db
    .selectFrom('requests')
    .selectAll()
    .where(isDenied)
    .where(hasKind(kind))
    .where(matchesTerm('search_text', page.term))
    .orderBy(QUEUE_ORDERS.newest);
  return mapPage(await fetchPage(query, page), stored);
}

export function pendingCounter<Kind extends RequestKind>(
  kinds: readonly Kind[],
): (db: Db) => Promise<Record<Kind, number>> {
  const counts = kinds.map((kind) =>
    sql<number>`(select count(*) from requests where status = 'pending' and ${hasKind(kind)})`.as(
      kind as string,
    ),
  );
  const count = prepared((db) => db.selectNoFrom(counts));
  return (db) => count.one(db, {}) as Promise<Record<Kind, number>>;
}
