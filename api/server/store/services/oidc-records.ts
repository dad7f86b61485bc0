import { type Prepared, prepared } from '#server/store/db/prepared.ts';
import { STORED_FINGERPRINT } from '#server/store/site/secret-facts.ts';
import type { Db, Tables, Time } from '#server/store/tables.ts';

export type OidcRecord = Tables['oidc_records'];
type NewRecord = Omit<OidcRecord, 'consumed_at'>;

const save = prepared<NewRecord, { fingerprint: string | null }>((db, blank) => {
  const columns = {
    grant_hash: blank('grant_hash'),
    user_code_hash: blank('user_code_hash'),
    sealed_payload: blank('sealed_payload'),
    expires_at: blank('expires_at'),
  };
  return db
    .insertInto('oidc_records')
    .values({ id_hash: blank('id_hash'), ...columns })
    .onConflict((conflict) => conflict.column('id_hash').doUpdateSet(columns))
    .returning(STORED_FINGERPRINT.as('fingerprint'));
});

/** Gives the fingerprint of the secret in force, which saves the caller a query. */
export function saveOidcRecord(db: Db, record: NewRecord): Promise<{ fingerprint: string | null }> {
  return save.one(db, record);
}

type Key = 'id_hash' | 'user_code_hash';

const finder = (by: Key): Prepared<{ hash: string; now: Time }, OidcRecord> =>
  prepared((db, blank) =>
    db
      .selectFrom('oidc_records')
      .select(['id_hash', 'grant_hash', 'user_code_hash', 'sealed_payload', 'consumed_at', 'expires_at'])
      .where(by, '=', blank('hash'))
      .where('expires_at', '>', blank('now')),
  );
const FINDERS = { id_hash: finder('id_hash'), user_code_hash: finder('user_code_hash') };

export function findOidcRecord(db: Db, by: Key, hash: string, now: Date): Promise<OidcRecord | undefined> {
  return FINDERS[by].first(db, { hash, now: now.toISOString() });
}

const consume = prepared<{ idHash: string; now: Time }>((db, blank) =>
  db
    .updateTable('oidc_records')
    .set({ consumed_at: blank('now') })
    .where('id_hash', '=', blank('idHash'))
    .where('consumed_at', 'is', null)
    .returning('id_hash'),
);

/** Of the calls that try at once, on any node, one gets true. */
export async function consumeOidcRecord(db: Db, idHash: string, now: Date): Promise<boolean> {
  return (await consume(db, { idHash, now: now.toISOString() })).length > 0;
}

export async function deleteOidcRecords(db: Db, by: 'id_hash' | 'grant_hash', hash: string): Promise<void> {
  await db.deleteFrom('oidc_records').where(by, '=', hash).execute();
}
