import { CompiledQuery } from 'kysely';
import type { Adapter, AdapterFactory } from 'oidc-provider';
import { isPostgres } from '#server/store/db/database.ts';
import { sharingCommit } from '#server/store/db/exclusively.ts';
import { keepPlanOf } from '#server/store/db/postgres-dialect.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db } from '#server/store/tables.ts';

const unused = () => Promise.reject(new Error('The benchmark never needs this.'));

/**
 * The least that lets a provider's tokens outlast a restart: each is one synced row of plain JSON. It checks nothing.
 * Sessions stay in memory, as Gatehouse stores none for the provider.
 */
export async function bareStorage(db: Db): Promise<AdapterFactory> {
  function statement(text: string) {
    let count = 0;
    const sql = isPostgres(db) ? text.replaceAll('?', () => `$${(count += 1)}`) : text;
    keepPlanOf(sql);
    return (on: Db, ...values: unknown[]) => on.executeQuery(CompiledQuery.raw(sql, values));
  }
  await statement('create table floor_records (id text primary key, payload text, consumed integer)')(db);
  const save = statement('insert into floor_records values (?, ?, null)');
  const consume = statement('update floor_records set consumed = 1 where id = ?');
  const find = prepared<{ id: string }, { payload: string; consumed: 1 | null }>((on, blank) =>
    on
      .selectFrom('floor_records' as never)
      .select(['payload', 'consumed'] as never)
      .where('id' as never, '=', blank('id')),
  );

  const stored: Adapter = {
    async upsert(id, payload) {
      await sharingCommit(db, (tx) => save(tx, id, JSON.stringify(payload)));
    },
    async consume(id) {
      await sharingCommit(db, (tx) => consume(tx, id));
    },
    async find(id) {
      const row = await find.first(db, { id });
      return row && { ...JSON.parse(row.payload), consumed: row.consumed ?? undefined };
    },
    findByUid: unused,
    findByUserCode: unused,
    destroy: unused,
    revokeByGrantId: unused,
  };
  const kept = new Map();
  const inMemory: Adapter = {
    ...stored,
    upsert: async (id, payload) => void kept.set(id, payload).set(payload.uid, payload),
    find: async (id) => kept.get(id),
    findByUid: async (uid) => kept.get(uid),
    destroy: async (id) => void kept.delete(id),
  };
  return (model) => (['Session', 'Interaction'].includes(model) ? inMemory : stored);
}
