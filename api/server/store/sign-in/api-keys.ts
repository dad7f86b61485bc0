import { type Insertable, type Selectable, sql } from 'kysely';
import { type Day, dayOf } from '#model/days.ts';
import { isActiveRow } from '#server/store/access/account-end.ts';
import { makerMayUse } from '#server/store/access/owners.ts';
import { SECOND_FACTOR_FACTS, type SecondFactorFacts } from '#server/store/access/second-factor.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { stamp } from '#server/store/db/stamp.ts';
import type { Db, Moment, Tables, Time } from '#server/store/tables.ts';
import { type Rights, type RightsColumns, rightsColumns, rightsIn } from './rights.ts';

export type ApiKeyRow = Selectable<Tables['api_keys']>;

type LiveKeyRow = Pick<
  AccountRow,
  'id' | 'kind' | 'username' | 'first_name' | 'last_name' | 'renewal_due_at'
> &
  Pick<ApiKeyRow, 'is_read_only' | 'last_used_at'> &
  SecondFactorFacts &
  RightsColumns & { key_id: number; key_name: string };

/** A key that works, with its account and that account's rights. */
export type LiveKey = Omit<LiveKeyRow, keyof Rights> & Rights;

const liveKey = prepared<{ keyHash: string; now: Time; today: Day }, LiveKeyRow>((db, blank) =>
  db
    .selectFrom('api_keys')
    .innerJoin('accounts', 'accounts.id', 'api_keys.account_id')
    .select(['accounts.id', 'kind', 'username', 'first_name', 'last_name', 'renewal_due_at'])
    .select(['api_keys.id as key_id', 'api_keys.name as key_name', 'is_read_only', 'last_used_at'])
    .select(['authentication_type', ...SECOND_FACTOR_FACTS])
    .select(rightsColumns(blank('today')))
    .where('key_hash', '=', blank('keyHash'))
    .where('expires_at', '>', blank('now'))
    .where(isActiveRow(blank('today')))
    .where(makerMayUse(sql.ref('api_keys.maker_id'), blank('today'))),
);

/** One query, as for a sign-in. */
export async function findLiveKey(db: Db, keyHash: string, now: Date): Promise<LiveKey | undefined> {
  const today = dayOf(now);
  const [row] = await liveKey(db, { keyHash, now: now.toISOString(), today });
  return row && Object.assign<Omit<LiveKeyRow, keyof Rights>, Rights>(row, await rightsIn(db, row, today));
}

/** Compare-and-set, as for a sign-in's stamp. */
export function stampKeyUsed(db: Db, key: LiveKey, now: Date): Promise<void> {
  return stamp(
    db,
    `key ${key.key_id}`,
    db
      .updateTable('api_keys')
      .set({ last_used_at: now.toISOString() })
      .where('id', '=', key.key_id)
      .where('last_used_at', key.last_used_at === null ? 'is' : '=', key.last_used_at),
  );
}

export function insertKey(db: Db, key: Insertable<Tables['api_keys']>): Promise<ApiKeyRow> {
  return db.insertInto('api_keys').values(key).returningAll().executeTakeFirstOrThrow();
}

/** Those that have not expired, newest first. */
export function liveKeysOf({ db, now }: Moment, accountId: number): Promise<ApiKeyRow[]> {
  return db
    .selectFrom('api_keys')
    .selectAll()
    .where('account_id', '=', accountId)
    .where('expires_at', '>', now.toISOString())
    .orderBy('id', 'desc')
    .execute();
}

export type ListedKey = ApiKeyRow & { made_by: string | null; is_usable: 1 | null };

/** Newest first. `is_usable` leaves the expiry out of account. */
export function listKeys({ db, now }: Moment, accountId: number): Promise<ListedKey[]> {
  const isUsable = sql`${isActiveRow(dayOf(now))} and ${makerMayUse(sql.ref('api_keys.maker_id'), dayOf(now))}`;
  return db
    .selectFrom('api_keys')
    .innerJoin('accounts', 'accounts.id', 'api_keys.account_id')
    .selectAll('api_keys')
    .select([
      sql<string | null>`(select username from accounts maker where maker.id = maker_id)`.as('made_by'),
      sql<1 | null>`case when ${isUsable} then 1 end`.as('is_usable'),
    ])
    .where('account_id', '=', accountId)
    .orderBy('api_keys.id', 'desc')
    .execute();
}

/** Without an id, all of the account's. Returns those that it deleted. */
export function deleteKeys(db: Db, having: { account_id: number; id?: number }): Promise<ApiKeyRow[]> {
  return db
    .deleteFrom('api_keys')
    .where((eb) => eb.and(having))
    .returningAll()
    .execute();
}

/** Returns keys whose reminder is due, and notes that it has been given. */
export function takeKeysToRemindOf({ db, now }: Moment, limit: number): Promise<ApiKeyRow[]> {
  const due = db.selectFrom('api_keys').select('id').where('remind_at', '<=', now.toISOString()).limit(limit);
  return db.updateTable('api_keys').set({ remind_at: null }).where('id', 'in', due).returningAll().execute();
}

export async function deleteKeysExpiredBy(db: Db, time: Date): Promise<void> {
  await db.deleteFrom('api_keys').where('expires_at', '<', time.toISOString()).execute();
}
