import { sql } from 'kysely';
import { type Adapter, type AdapterFactory, Provider } from 'oidc-provider';
import { sharingCommit } from '#server/store/db/exclusively.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db } from '#server/store/tables.ts';

const unused = () => Promise.reject(new Error('The benchmark never needs this.'));

type Row = { id: string; payload: string; consumed: 1 | null };
const withRecords = (db: Db) => db.withTables<{ floor_records: Row }>();

const save = prepared<{ id: string; payload: string }>((db, blank) =>
  withRecords(db)
    .insertInto('floor_records')
    .values({ id: blank('id'), payload: blank('payload') }),
);
const consume = prepared<{ id: string }>((db, blank) =>
  withRecords(db).updateTable('floor_records').set({ consumed: 1 }).where('id', '=', blank('id')),
);
const find = prepared<{ id: string }, Row>((db, blank) =>
  withRecords(db).selectFrom('floor_records').selectAll().where('id', '=', blank('id')),
);

const writesOf = new WeakMap<object, Promise<unknown>[]>();

/** A request's writes run side by side, and only its answer waits for them. */
async function beforeAnswer(write: Promise<unknown>) {
  const request = Provider.ctx;
  if (request) writesOf.set(request, [...(writesOf.get(request) ?? []), write]);
  else await write;
}

export const writesSynced = (request: object) => Promise.all(writesOf.get(request) ?? []);

/**
 * The least that lets a provider's records outlast a restart: each is one synced row of plain JSON. It checks nothing.
 * Sessions stay in memory, as Gatehouse stores none for the provider.
 */
export async function bareStorage(db: Db): Promise<AdapterFactory> {
  await sql`create table floor_records (id text primary key, payload text, consumed integer)`.execute(db);
  const stored: Adapter = {
    upsert: (id, payload) =>
      beforeAnswer(sharingCommit(db, (tx) => save(tx, { id, payload: JSON.stringify(payload) }))),
    consume: (id) => beforeAnswer(sharingCommit(db, (tx) => consume(tx, { id }))),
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
