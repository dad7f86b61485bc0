import { type Day, dayOf } from '#model/days.ts';
import type { ProvedBy } from '#model/sign-in/proofs.ts';
import { isActiveRow } from '#server/store/access/account-end.ts';
import { SECOND_FACTOR_FACTS, type SecondFactorFacts } from '#server/store/access/second-factor.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { insertRows } from '#server/store/db/insert-rows.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { stamp } from '#server/store/db/stamp.ts';
import { markServiceSessionsEnding } from '#server/store/services/service-sessions.ts';
import type { Db, Tables, Time } from '#server/store/tables.ts';
import { type Rights, type RightsColumns, rightsColumns, rightsIn } from './rights.ts';

/** The person behind a sign-in, with what decides their rights. */
export type SignedInAccount = Rights &
  Pick<AccountRow, 'id' | 'public_id' | 'username' | 'first_name' | 'last_name' | 'email' | 'renewal_due_at'>;

export interface LiveSignIn extends Pick<
  Tables['sign_ins'],
  'cookie_hash' | 'last_seen_at' | 'expires_at' | 'proved_by' | 'proved_at'
> {
  account: SignedInAccount;
  factorFacts: SecondFactorFacts;
}

export async function insertSignIn(db: Db, signIn: Tables['sign_ins']): Promise<void> {
  await insertRows(db, 'sign_ins', [signIn]);
}

type SignInRow = Omit<LiveSignIn & SignedInAccount, 'account' | 'factorFacts' | keyof Rights> &
  SecondFactorFacts &
  RightsColumns;

const liveSignIn = prepared<{ cookieHash: string; now: Time; today: Day }, SignInRow>((db, blank) =>
  db
    .selectFrom('sign_ins')
    .innerJoin('accounts', 'accounts.id', 'sign_ins.account_id')
    .select(['accounts.id', 'public_id', 'username', 'first_name', 'last_name', 'email', 'renewal_due_at'])
    .select(['cookie_hash', 'last_seen_at', 'expires_at', 'proved_by', 'proved_at'])
    .select(['authentication_type', ...SECOND_FACTOR_FACTS])
    .select(rightsColumns(blank('today')))
    .where('cookie_hash', '=', blank('cookieHash'))
    .where('expires_at', '>', blank('now'))
    .where(isActiveRow(blank('today'))),
);

/** One query for all but stand-ins, as every call runs it. An account that is not active has no live sign-in. */
export async function findLiveSignIn(db: Db, cookieHash: string, now: Date): Promise<LiveSignIn | undefined> {
  const today = dayOf(now);
  const [row] = await liveSignIn(db, { cookieHash, now: now.toISOString(), today });
  if (!row) return undefined;
  const { id, public_id, username, first_name, last_name, email, renewal_due_at } = row;
  const { cookie_hash, last_seen_at, expires_at, proved_by, proved_at } = row;
  const { roles, adminOf, standInOf } = await rightsIn(db, row, today);
  const account = {
    id,
    public_id,
    username,
    first_name,
    last_name,
    email,
    renewal_due_at,
    roles,
    adminOf,
    standInOf,
  };
  return { cookie_hash, last_seen_at, expires_at, proved_by, proved_at, account, factorFacts: row };
}

/** Compare-and-set, so that of many calls that waited for one long change, only the first writes. */
export function stampSeen(db: Db, signIn: LiveSignIn, now: Date): Promise<void> {
  return stamp(
    db,
    `sign-in ${signIn.cookie_hash}`,
    db
      .updateTable('sign_ins')
      .set({ last_seen_at: now.toISOString() })
      .where('cookie_hash', '=', signIn.cookie_hash)
      .where('last_seen_at', '=', signIn.last_seen_at),
  );
}

export async function stampProved(db: Db, cookieHash: string, proved_by: ProvedBy, now: Date): Promise<void> {
  await db
    .updateTable('sign_ins')
    .set({ proved_by, proved_at: now.toISOString() })
    .where('cookie_hash', '=', cookieHash)
    .execute();
}

const tracesOf = prepared<{ cookieHash: string }>((db, blank) =>
  db
    .selectFrom('sign_ins')
    .select('account_id')
    .where('cookie_hash', '=', blank('cookieHash'))
    .unionAll(
      db.selectFrom('service_sessions').select('account_id').where('sign_in_hash', '=', blank('cookieHash')),
    ),
);

/** Whether a sign-in with this cookie is still stored, or a service's session that came from one. */
export async function wasSignedIn(db: Db, cookieHash: string): Promise<boolean> {
  return (await tracesOf(db, { cookieHash })).length > 0;
}

/** The services that were signed in to from it end with it, even if it had lapsed. */
export async function deleteSignIn(db: Db, cookieHash: string): Promise<void> {
  await markServiceSessionsEnding(db, { sign_in_hash: cookieHash });
  await db.deleteFrom('sign_ins').where('cookie_hash', '=', cookieHash).execute();
}

/** The most recently used first. */
export function signInsOf(
  db: Db,
  accountId: number,
  now: Date,
  seenSince: Date,
): Promise<Tables['sign_ins'][]> {
  return db
    .selectFrom('sign_ins')
    .selectAll()
    .where('account_id', '=', accountId)
    .where('expires_at', '>', now.toISOString())
    .where('last_seen_at', '>', seenSince.toISOString())
    .orderBy('last_seen_at', 'desc')
    .orderBy('created_at', 'desc')
    .execute();
}
