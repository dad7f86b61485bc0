import { type Selectable, sql } from 'kysely';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { stored, type StoredRequest } from '#server/store/requests/requests.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import type { ErasedPerson } from './erased-person.ts';

type ErasureRow = Selectable<Tables['erasures']>;
export type Erasure = Omit<ErasureRow, 'person'> & { person: ErasedPerson };

export async function insertErasure(db: Db, person: ErasedPerson, orderedBy: string | null): Promise<number> {
  const { id } = await db
    .insertInto('erasures')
    .values({
      account_id: person.account?.id ?? null,
      ordered_by: orderedBy,
      person: JSON.stringify(person),
      step: '',
      done_through: '',
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

export async function idsOfErasures(db: Db): Promise<number[]> {
  return (await db.selectFrom('erasures').select('id').orderBy('id').execute()).map(({ id }) => id);
}

export async function findErasure(db: Db, id: number): Promise<Erasure | undefined> {
  const row = await db.selectFrom('erasures').selectAll().where('id', '=', id).executeTakeFirst();
  return row && { ...row, person: JSON.parse(row.person) as ErasedPerson };
}

export async function countErasures(db: Db): Promise<number> {
  const counted = db.selectFrom('erasures').select((eb) => eb.fn.countAll<number>().as('total'));
  return (await counted.executeTakeFirstOrThrow()).total;
}

export async function saveProgress(
  db: Db,
  id: number,
  progress: Pick<ErasureRow, 'step' | 'done_through'>,
): Promise<void> {
  await db.updateTable('erasures').set(progress).where('id', '=', id).execute();
}

export async function deleteErasure(db: Db, id: number): Promise<void> {
  await db.deleteFrom('erasures').where('id', '=', id).execute();
}

// The conditions below are literals, because a partial index is not used for parameters.

/** Nothing edits a closed account, so it was last updated when it was closed. */
export function accountsClosedBy(db: Db, time: Date, limit: number): Promise<AccountRow[]> {
  return db
    .selectFrom('accounts')
    .selectAll()
    .where(sql<boolean>`status = 'closed' and erased_at is null and kind = 'person'`)
    .where('updated_at', '<=', time.toISOString())
    .orderBy('updated_at')
    .limit(limit)
    .execute();
}

export const isFailedApplication = sql<boolean>`
  kind = 'new' and status in ('denied', 'cancelled') and erased_at is null`;

export async function applicationsFailedBy(db: Db, time: Date, limit: number): Promise<StoredRequest[]> {
  const rows = await db
    .selectFrom('requests')
    .selectAll()
    .where(isFailedApplication)
    .where('updated_at', '<=', time.toISOString())
    .orderBy('updated_at')
    .limit(limit)
    .execute();
  return rows.map(stored);
}
