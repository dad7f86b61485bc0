import { sql } from 'kysely';
import type { SiteRole } from '#model/permissions.ts';
import type { Db, Tables, Time } from './tables.ts';

export interface LiveSignIn {
  id: number;
  username: string;
  first_name: string;
  last_name: string;
  renewal_due_at: Time;
  last_seen_at: Time;
  cookie_hash: string;
  expires_at: Time;
  roles: SiteRole[];
  adminOf: string[];
}

export async function insertSignIn(db: Db, signIn: Tables['sign_ins']): Promise<void> {
  await db.insertInto('sign_ins').values(signIn).execute();
}

/** One query, as every call runs it. An account that is not active has no live sign-in. */
export async function findLiveSignIn(db: Db, cookieHash: string, now: Date): Promise<LiveSignIn | undefined> {
  const rows = await db
    .selectFrom('sign_ins')
    .innerJoin('accounts', 'accounts.id', 'sign_ins.account_id')
    .leftJoin('account_roles', 'account_roles.account_id', 'accounts.id')
    .select(['accounts.id', 'username', 'first_name', 'last_name', 'renewal_due_at', 'last_seen_at', 'role'])
    .select(['cookie_hash', 'expires_at'])
    .select(
      sql<
        string | null
      >`(select string_agg(group_id, ',') from memberships where memberships.account_id = accounts.id and memberships.role = 'admin')`.as(
        'admin_of',
      ),
    )
    .where('cookie_hash', '=', cookieHash)
    .where('expires_at', '>', now.toISOString())

    .where('accounts.status', '=', 'active')
    .execute();
  const [first] = rows;
  return (
    first && {
      ...first,
      roles: rows.flatMap(({ role }) => role ?? []),
      adminOf: first.admin_of?.split(',') ?? [],
    }
  );
}

export async function stampSeen(db: Db, cookieHash: string, now: Date): Promise<void> {
  await db
    .updateTable('sign_ins')
    .set({ last_seen_at: now.toISOString() })
    .where('cookie_hash', '=', cookieHash)
    .execute();
}

export async function deleteSignIn(db: Db, cookieHash: string): Promise<void> {
  await db.deleteFrom('sign_ins').where('cookie_hash', '=', cookieHash).execute();
}

export async function deleteSignInsOf(db: Db, accountId: number): Promise<void> {
  await db.deleteFrom('sign_ins').where('account_id', '=', accountId).execute();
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
