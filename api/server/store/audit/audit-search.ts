import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import type { AuditFilter } from '#model/audit/audit.ts';
import type { AuditAction } from '#model/audit/events.ts';
import { endOf, startOf } from '#model/days.ts';
import { inBatches } from '#server/base/batches.ts';
import { longRead } from '#server/store/db/long-read.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { type AuditRow, type RecordOf, withDetails } from './audit-log.ts';
import { REDACTED_MARK } from './redactions.ts';

type Records = SelectQueryBuilder<Tables, 'audit_log', AuditRow>;
type IndexedColumn = 'actor' | 'subject' | 'group_id' | 'action';

/**
 * Keeps the planner off the index on `action`, which would read every sign-in that the site has had.
 * The index on the person or the group is far more selective.
 */
const unindexedAction = sql<string>`(action || '')`;

function newestFirst(db: Db): Records {
  return db.selectFrom('audit_log').selectAll().orderBy('recorded_at', 'desc').orderBy('sequence', 'desc');
}

function isListedAfter(sequence: number): Expression<SqlBool> {
  return sql`(recorded_at, sequence) < (select recorded_at, sequence from audit_log where sequence = ${sequence})`;
}

export interface AuditSearch extends AuditFilter {
  /** Only those that are listed after this record. */
  after?: number;
}

/**
 * Asked for a common value with `=`, PostgreSQL walks the index of times, through all that is newer than the last
 * match. A range of one value, sorted by, leaves it only the column's own index.
 */
function throughOwnIndex(query: Records, column: IndexedColumn, value: string): Records {
  return query
    .where(column, '>=', value)
    .where(column, '<=', value)
    .clearOrderBy()
    .orderBy(sql`${sql.ref(column)} desc, recorded_at desc, sequence desc`);
}

/** The newest matches, as far down as `depth`. */
export function auditQuery(db: Db, search: AuditSearch, depth: number): Records {
  const { person, group, action, from, to, after } = search;
  // After a range, an index cannot go straight to a time.
  const narrow = (records: Records, column: IndexedColumn, value: string): Records =>
    from || to || after ? records.where(column, '=', value) : throughOwnIndex(records, column, value);
  let query = newestFirst(db);
  if (group) query = person ? query.where('group_id', '=', group) : narrow(query, 'group_id', group);
  if (action)
    query = person || group ? query.where(unindexedAction, '=', action) : narrow(query, 'action', action);
  if (from) query = query.where('recorded_at', '>=', startOf(from));
  if (to) query = query.where('recorded_at', '<=', endOf(to));
  if (after) query = query.where(isListedAfter(after));
  if (!person) return query;

  // With OR, every record of a busy person would be read and sorted. This reads the top of two indexes.
  const top = (column: 'actor' | 'subject'): SelectQueryBuilder<Tables, 'audit_log', { sequence: number }> =>
    narrow(query, column, person).clearSelect().select('sequence').limit(depth);
  return newestFirst(db).where(
    sql<SqlBool>`sequence in (select sequence from ${top('actor')} acted union select sequence from ${top('subject')} affected)`,
  );
}

/** Newest first. An index serves one filter, so with more, all of a person's or a group's records may be read. */
export function findRecords(
  db: Db,
  search: AuditSearch,
  { skip, take }: { skip: number; take: number },
): Promise<(AuditRow & { is_redacted: 1 | null })[]> {
  const query = auditQuery(db, search, skip + take)
    .select(REDACTED_MARK)
    .offset(skip)
    // With a parameter here, SQLite would plan the query again at each use.
    .limit(sql.lit(take));
  const filters = [search.person, search.group, search.action].filter(Boolean);
  return filters.length > 1 ? longRead(db, query) : query.execute();
}

/** Oldest first. */
export async function recordsAbout<Action extends AuditAction>(
  db: Db,
  username: string,
  actions: readonly Action[],
): Promise<RecordOf<Action>[]> {
  const rows = await db
    .selectFrom('audit_log')
    .selectAll()
    .where('subject', '=', username)
    .where(unindexedAction, 'in', actions)
    .orderBy('sequence')
    .execute();
  return rows.map(withDetails<Action>);
}

/** Oldest first. For actions that are rare beside the changes to a group's members, so their own index serves. */
export async function rareRecordsOfGroups<Action extends AuditAction>(
  db: Db,
  groupIds: string[],
  actions: readonly Action[],
): Promise<RecordOf<Action>[]> {
  const rows: AuditRow[] = [];
  for (const batch of inBatches(groupIds)) {
    const query = db
      .selectFrom('audit_log')
      .selectAll()
      .where('action', 'in', actions)
      .where(sql<string>`(group_id || '')`, 'in', batch);
    rows.push(...(await query.execute()));
  }
  return rows.toSorted((left, right) => left.sequence - right.sequence).map(withDetails<Action>);
}

/** Oldest first. Only those whose details name an admin's role, which have an index of their own. */
export async function recordsAboutAdmins<Action extends AuditAction>(
  db: Db,
  groupId: string,
  actions: readonly Action[],
): Promise<RecordOf<Action>[]> {
  const rows = await db
    .selectFrom('audit_log')
    .selectAll()
    .where('group_id', '=', groupId)
    .where(sql<SqlBool>`details like '%-admin"%'`)
    .where(unindexedAction, 'in', actions)
    .execute();
  return rows.toSorted((left, right) => left.sequence - right.sequence).map(withDetails<Action>);
}

export function signInBefore(db: Db, username: string, time: string): Promise<AuditRow | undefined> {
  return newestFirst(db)
    .where('subject', '=', username)
    .where(unindexedAction, '=', 'sign-in.started')
    .where('recorded_at', '<', time)
    .limit(1)
    .executeTakeFirst();
}

export async function countRefusedSignIns(db: Db, username: string, since: string): Promise<number> {
  const { total } = await db
    .selectFrom('audit_log')
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .where('subject', '=', username)
    .where(unindexedAction, '=', 'sign-in.refused')
    .where('recorded_at', '>=', since)
    .executeTakeFirstOrThrow();
  return total;
}
