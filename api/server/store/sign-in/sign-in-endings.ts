import { type Expression, sql, type SqlBool } from 'kysely';
import { daysAfter } from '#model/days.ts';
import type { SignInEnding } from '#model/sign-in/endings.ts';
import { BATCH_SIZE } from '#server/base/batches.ts';
import {
  markOtherServiceSessionsEnding,
  markServiceSessionsEnding,
} from '#server/store/services/service-sessions.ts';
import type { Db } from '#server/store/tables.ts';

const KEPT_DAYS = 7;

async function endWhere(db: Db, which: Expression<SqlBool>, cause: SignInEnding, now: Date): Promise<void> {
  await sql`
    insert into sign_in_endings (cookie_hash, cause, expires_at)
    select cookie_hash, ${cause}, ${daysAfter(now, KEPT_DAYS).toISOString()} from sign_ins where ${which}
    on conflict do nothing`.execute(db);
  await db.deleteFrom('sign_ins').where(which).execute();
}

export async function endSignInsOf(db: Db, accountId: number, cause: SignInEnding, now: Date): Promise<void> {
  await markServiceSessionsEnding(db, { account_id: accountId });
  await endWhere(db, sql`account_id = ${accountId}`, cause, now);
}

/** Ends what the account's token opened by itself, in the portal and in the services. */
export async function endTokenOnlySignInsOf(db: Db, accountId: number, now: Date): Promise<void> {
  await markServiceSessionsEnding(db, { account_id: accountId, proved_by: 'token' });
  await endWhere(db, sql`account_id = ${accountId} and proved_by = 'token'`, 'second-factor-on', now);
}

/** Ends what any of the account's passkeys opened, as a sign-in does not record which one it was. */
export async function endOtherPasskeySignInsOf(
  db: Db,
  accountId: number,
  keptSignIn: string,
  now: Date,
): Promise<void> {
  for (const proved_by of ['passkey', 'token+passkey'] as const) {
    await markOtherServiceSessionsEnding(db, accountId, keptSignIn, { proved_by });
    const others = sql<SqlBool>`account_id = ${accountId} and proved_by = ${proved_by} and cookie_hash <> ${keptSignIn}`;
    await endWhere(db, others, 'passkey-removed', now);
  }
}

export async function revokeSignIn(db: Db, cookieHash: string, now: Date): Promise<void> {
  await markServiceSessionsEnding(db, { sign_in_hash: cookieHash });
  await endWhere(db, sql`cookie_hash = ${cookieHash}`, 'revoked', now);
}

export async function endSignInsExpiredBy(db: Db, time: Date): Promise<'more' | undefined> {
  const expired = db
    .selectFrom('sign_ins')
    .select('cookie_hash')
    .where('expires_at', '<', time.toISOString());
  const cookies = (await expired.limit(BATCH_SIZE).execute()).map(({ cookie_hash }) => cookie_hash);
  if (cookies.length > 0) await endWhere(db, sql`cookie_hash in (${sql.join(cookies)})`, 'time-limit', time);
  return cookies.length === BATCH_SIZE ? 'more' : undefined;
}

/** For a cookie that has no live sign-in. Undefined if it never had one, or if its owner signed out. */
export async function endingOf(db: Db, cookieHash: string, now: Date): Promise<SignInEnding | undefined> {
  const time = now.toISOString();
  const { rows } = await sql<{ cause: SignInEnding }>`
    select cause from sign_in_endings where cookie_hash = ${cookieHash} and expires_at > ${time}
    union all
    select case when expires_at > ${time} then 'idle' else 'time-limit' end
    from sign_ins where cookie_hash = ${cookieHash}`.execute(db);
  return rows[0]?.cause;
}
