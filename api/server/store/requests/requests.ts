import {
  type Insertable,
  type RawBuilder,
  type Selectable,
  sql,
  type SqlBool,
  type Updateable,
} from 'kysely';
import type { RequestKind, RequestPayloads } from '#model/requests/request-kinds.ts';
import { OPEN_STATUSES } from '#model/requests/requests.ts';
import { inBatches } from '#server/base/batches.ts';
import type { Db, Tables } from '#server/store/tables.ts';

export type RequestColumns = Selectable<Tables['requests']>;
export type RequestUpdateRow = Selectable<Tables['request_updates']>;

export type StoredRequest<Kind extends RequestKind = RequestKind> = Omit<
  RequestColumns,
  'kind' | 'payload'
> & {
  kind: Kind;
  payload: RequestPayloads[Kind];
};

// Literals, because a partial index is not used for parameters.
export const isOpen = sql<SqlBool>`requests.status in (${sql.join(OPEN_STATUSES.map((status) => sql.lit(status)))})`;

export const isSettled = sql<SqlBool>`not ${isOpen}`;
export const isDenied = sql<SqlBool>`${isSettled} and requests.status = 'denied'`;

/** A literal, because a partial index names a kind, and SQLite would plan again at each run to compare them. */
export function hasKind(kind: RequestKind): RawBuilder<SqlBool> {
  return sql`requests.kind = ${sql.lit(kind)}`;
}

export function stored<Kind extends RequestKind>(row: RequestColumns): StoredRequest<Kind> {
  return { ...row, kind: row.kind as Kind, payload: JSON.parse(row.payload) as RequestPayloads[Kind] };
}

export function isOfKind<Kind extends RequestKind>(
  request: StoredRequest,
  kind: Kind,
): request is StoredRequest<Kind> {
  return request.kind === kind;
}

export async function insertRequest<Kind extends RequestKind>(
  db: Db,
  request: Insertable<Tables['requests']> & { kind: Kind },
): Promise<StoredRequest<Kind>> {
  return stored(await db.insertInto('requests').values(request).returningAll().executeTakeFirstOrThrow());
}

export async function requestById(db: Db, id: number): Promise<StoredRequest> {
  return stored(await db.selectFrom('requests').selectAll().where('id', '=', id).executeTakeFirstOrThrow());
}

export async function requestsByIds(db: Db, ids: number[]): Promise<StoredRequest[]> {
  const rows: RequestColumns[] = [];
  for (const batch of inBatches(ids))
    rows.push(...(await db.selectFrom('requests').selectAll().where('id', 'in', batch).execute()));
  return rows.map(stored);
}

export async function findRequest(db: Db, kind: RequestKind, id: number): Promise<StoredRequest | undefined> {
  const row = await db
    .selectFrom('requests')
    .selectAll()
    .where(hasKind(kind))
    .where('id', '=', id)
    .executeTakeFirst();
  return row && stored(row);
}

export async function findOpenRequest<Kind extends RequestKind>(
  db: Db,
  kind: Kind,
  key: 'subject_key' | 'claim_key',
  value: string,
): Promise<StoredRequest<Kind> | undefined> {
  const row = await db
    .selectFrom('requests')
    .selectAll()
    .where(hasKind(kind))
    .where(key, '=', value)
    .where(isOpen)
    .executeTakeFirst();
  return row && stored(row);
}

/** Those of these subjects that have one. */
export async function subjectsWithOpenRequest(
  db: Db,
  kind: RequestKind,
  subjects: string[],
): Promise<Set<string>> {
  const rows = await db
    .selectFrom('requests')
    .select('subject_key')
    .where(hasKind(kind))
    .where('subject_key', 'in', subjects)
    .where(isOpen)
    .execute();
  return new Set(rows.map(({ subject_key }) => subject_key));
}

/** The subject's open request or else, of those that were decided, the one decided last. */
export async function findCurrentRequest<Kind extends RequestKind>(
  db: Db,
  kind: Kind,
  subjectKey: string,
): Promise<StoredRequest<Kind> | undefined> {
  const row = await db
    .selectFrom('requests')
    .selectAll()
    .where(hasKind(kind))
    .where('subject_key', '=', subjectKey)
    .orderBy(isOpen, 'desc')
    .orderBy('updated_at', 'desc')
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row && stored(row);
}

/** Compare-and-set: throws unless the request still has the status it was read with. */
export async function updateRequest(
  db: Db,
  request: StoredRequest,
  columns: Updateable<Tables['requests']>,
): Promise<StoredRequest> {
  const row = await db
    .updateTable('requests')
    .set(columns)
    .where('id', '=', request.id)
    .where('status', '=', request.status)
    .returningAll()
    .executeTakeFirstOrThrow();
  return stored(row);
}

/** On a row of `request_updates`. A warning that no longer holds would teach deciders to ignore warnings. */
export const stillHolds = sql<SqlBool>`(event <> 'unconfirmed' or requests.email_confirmed_at is null)`;

export async function insertRequestUpdate(
  db: Db,
  update: Insertable<Tables['request_updates']>,
): Promise<void> {
  await db.insertInto('request_updates').values(update).execute();
}

export function requestUpdates(db: Db, requestId: number): Promise<RequestUpdateRow[]> {
  return db
    .selectFrom('request_updates')
    .innerJoin('requests', 'requests.id', 'request_id')
    .selectAll('request_updates')
    .where('request_id', '=', requestId)
    .where(stillHolds)
    .orderBy('request_updates.id')
    .execute();
}
