import {
  type Compilable,
  type Expression,
  type RawBuilder,
  type Selectable,
  sql,
  type SqlBool,
} from 'kysely';
import { type Day, dayOf, daysAfter } from '#model/days.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import { inBatches } from '#server/base/batches.ts';
import { isActive, type Today } from '#server/store/access/account-end.ts';
import { hasService } from '#server/store/access/services.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { fetchPage, matchesTerm } from '#server/store/db/search.ts';
import type { Db, Moment, Tables } from '#server/store/tables.ts';
import { stampServiceUse } from './service-uses.ts';

export type ServiceSessionRow = Selectable<Tables['service_sessions']>;

/** A literal, because a partial index is not used for a parameter. */
export const IS_ENDING: RawBuilder<SqlBool> = sql`is_ending = 1`;

/** A service may keep its own session long after its last token, and must still be told of a lock. */
const DAYS_KEPT = 90;

type Use = Pick<ServiceSessionRow, 'last_used_at' | 'expires_at'>;

function usedAt(now: Date): Use {
  return { last_used_at: now.toISOString(), expires_at: daysAfter(now, DAYS_KEPT).toISOString() };
}

type NewSession = Omit<ServiceSessionRow, 'is_ending' | 'created_at' | keyof Use>;

const open = prepared<NewSession & Use, { id: string }>((db, blank) => {
  const latest = {
    proved_by: blank('proved_by'),
    proved_at: blank('proved_at'),
    last_used_at: blank('last_used_at'),
    expires_at: blank('expires_at'),
  };
  return db
    .insertInto('service_sessions')
    .values({
      id: blank('id'),
      account_id: blank('account_id'),
      service: blank('service'),
      sign_in_hash: blank('sign_in_hash'),
      source: blank('source'),
      created_at: blank('last_used_at'),
      ...latest,
    })
    .onConflict((conflict) => conflict.columns(['sign_in_hash', 'service']).doUpdateSet(latest))
    .returning('id');
});

/** One sign-in has one session with each service. Returns that session's id, which is `session.id` if it is new. */
export async function openServiceSession(db: Db, session: NewSession, now: Date): Promise<string> {
  return (await open.one(db, { ...session, ...usedAt(now) })).id;
}

const noteUse = prepared<Use & { id: string }, Pick<ServiceSessionRow, 'account_id' | 'service'>>(
  (db, blank) =>
    db
      .updateTable('service_sessions')
      .set({ last_used_at: blank('last_used_at'), expires_at: blank('expires_at') })
      .where('id', '=', blank('id'))
      .returning(['account_id', 'service']),
);

export async function stampServiceSession(db: Db, id: string, now: Date): Promise<void> {
  const session = await noteUse.first(db, { id, ...usedAt(now) });
  if (session) await stampServiceUse({ db, now }, session.account_id, session.service);
}

export function pageOfServiceSessions(
  db: Db,
  accountId: number,
  page: PageQuery,
): Promise<Page<ServiceSessionRow>> {
  const sessions = db.selectFrom('service_sessions').selectAll().where('account_id', '=', accountId);
  return fetchPage(
    sessions.where(matchesTerm('service', page.term)).orderBy('last_used_at', 'desc').orderBy('id'),
    page,
  );
}

/** For a person who signs in again in the same browser, so that their next sign-out still ends these. */
export async function handOverServiceSessions(
  db: Db,
  accountId: number,
  from: string,
  to: string,
): Promise<void> {
  await db
    .updateTable('service_sessions')
    .set({ sign_in_hash: to })
    .where('sign_in_hash', '=', from)
    .where('account_id', '=', accountId)
    .execute();
}

/** Only within a change, which then ends them. Returns how many there were. */
export async function markServiceSessionsEnding(
  db: Db,
  having: Partial<Pick<ServiceSessionRow, 'id' | 'account_id' | 'service' | 'sign_in_hash' | 'proved_by'>>,
): Promise<number> {
  const marked = await db
    .updateTable('service_sessions')
    .set({ is_ending: 1 })
    .where((eb) => eb.and(having))
    .executeTakeFirstOrThrow();
  return Number(marked.numUpdatedRows);
}

function markingLost(db: Db, isTheirs: Expression<SqlBool>, today: Today): Compilable {
  const accountId = sql<number>`service_sessions.account_id`;
  const service = hasService(accountId, sql`service_sessions.service`, today);
  return db
    .updateTable('service_sessions')
    .set({ is_ending: 1 })
    .where('account_id', 'in', db.selectFrom('accounts').select('id').where(isTheirs))
    .where(sql<SqlBool>`(not ${isActive(accountId, today)} or ${service} is null)`);
}

const markLostOfOne = prepared<{ username: string; today: Day }>((db, blank) =>
  markingLost(db, sql`username = ${blank('username')}`, blank('today')),
);

export async function markSessionsWithoutAccess({ db, now }: Moment, usernames: string[]): Promise<void> {
  const today = dayOf(now);
  for (const [username, ...others] of inBatches(usernames)) {
    if (username && others.length === 0) await markLostOfOne(db, { username, today });
    else await db.executeQuery(markingLost(db, sql`username in (${sql.join([username, ...others])})`, today));
  }
}

export interface EndedSession extends Pick<ServiceSessionRow, 'id' | 'service'> {
  username: string;
  public_id: string;
}

/** Deletes and returns the sessions that were marked. */
export async function takeEndingSessions(db: Db): Promise<EndedSession[]> {
  const ending = await db
    .selectFrom('service_sessions')
    .innerJoin('accounts', 'accounts.id', 'account_id')
    .select(['service_sessions.id', 'service', 'username', 'public_id'])
    .where(IS_ENDING)
    .execute();
  if (ending.length > 0) await db.deleteFrom('service_sessions').where(IS_ENDING).execute();
  return ending;
}

/** Up to `limit` of one service's. Returns how many it marked. */
export async function markSomeSessionsOf(db: Db, service: string, limit: number): Promise<number> {
  const some = db.selectFrom('service_sessions').select('id').where('service', '=', service).limit(limit);
  const marking = db.updateTable('service_sessions').set({ is_ending: 1 }).where('id', 'in', some);
  return Number((await marking.executeTakeFirstOrThrow()).numUpdatedRows);
}

export async function hasServiceSessions(db: Db, signInHash: string): Promise<boolean> {
  const sessions = db.selectFrom('service_sessions').select('id').where('sign_in_hash', '=', signInHash);
  return (await sessions.limit(1).executeTakeFirst()) !== undefined;
}

/** Those of sign-ins that have lapsed too, which no list of sign-ins shows. */
export async function markOtherServiceSessionsEnding(
  db: Db,
  accountId: number,
  keptSignIn: string,
  having: Partial<Pick<ServiceSessionRow, 'proved_by'>> = {},
): Promise<void> {
  await db
    .updateTable('service_sessions')
    .set({ is_ending: 1 })
    .where((eb) => eb.and({ account_id: accountId, ...having }))
    .where('sign_in_hash', '<>', keptSignIn)
    .execute();
}
