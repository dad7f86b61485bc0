import { sql } from 'kysely';
import { isRecord } from '#model/validate.ts';
import type { Db } from '#server/store/tables.ts';

/** A consistent copy, taken without stopping writers. The backup API would start again at each of their commits. */
export async function writeSnapshot(db: Db, path: string): Promise<void> {
  await sql`vacuum into ${path}`.execute(db);
}

/** Or shared commits would write their savepoints to a file. Not before migrating, which sorts whole tables. */
export async function keepSavepointsInMemory(db: Db): Promise<void> {
  await sql`pragma temp_store = memory`.execute(db);
}

export async function isIntact(db: Db): Promise<boolean> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db);
  return rows[0]?.quick_check === 'ok';
}

/** Keeps every other process out until `db` is closed. False if one has the file open, even an idle one. */
export async function takeSoleUse(db: Db): Promise<boolean> {
  await sql`pragma busy_timeout = 0`.execute(db);
  await sql`pragma locking_mode = exclusive`.execute(db);
  try {
    await sql`begin exclusive`.execute(db);
  } catch (error) {
    if (isRecord(error) && error.code === 'SQLITE_BUSY') return false;
    throw error;
  }
  await sql`commit`.execute(db);
  return true;
}
