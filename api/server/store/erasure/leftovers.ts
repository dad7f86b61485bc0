import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { isPostgres } from '#server/store/db/database.ts';
import { findFact, saveFact } from '#server/store/site/site-facts.ts';
import type { Db } from '#server/store/tables.ts';

// SQLite leaves what is deleted in free pages, in the unused parts of pages, in its log and in the search index.

const FACT = 'erased since the file was rewritten';

const PAGES_PER_MERGE = 50;

async function changesSoFar(db: Db): Promise<number> {
  return (await db.selectNoFrom(sql<number>`total_changes()`.as('total')).executeTakeFirstOrThrow()).total;
}

/** An index only marks an entry as deleted, and a backup would copy it. This does one batch of a merge that drops it. */
export async function purgeSearchIndex(
  db: Db,
  { isFirstBatch }: { isFirstBatch: boolean },
): Promise<'more' | undefined> {
  if (isPostgres(db)) return undefined;
  // To FTS5, a negative number begins a merge of everything, and fewer than two changes mean that it is done.
  const pages = sql.lit(isFirstBatch ? -PAGES_PER_MERGE : PAGES_PER_MERGE);
  let outcome: 'more' | undefined;
  for (const index of [sql`account_trigrams`, sql`account_pairs`]) {
    const before = await changesSoFar(db);
    await sql`insert into ${index} (${index}, rank) values ('merge', ${pages})`.execute(db);
    if ((await changesSoFar(db)) - before >= 2) outcome = 'more';
  }
  return outcome;
}

export async function noteLeftovers(db: Db): Promise<void> {
  if (!isPostgres(db)) await saveFact(db, FACT, randomUUID());
}

/** A server keeps its temporary data in memory, and the rewrite's is a copy of the whole database. */
async function rewriteFile(db: Db): Promise<void> {
  const { rows } = await sql<{ temp_store: number }>`pragma temp_store`.execute(db);
  await sql`pragma temp_store = file`.execute(db);
  try {
    await sql`vacuum`.execute(db);
  } finally {
    await sql`pragma temp_store = ${sql.lit(rows[0]?.temp_store ?? 0)}`.execute(db);
  }
}

/** Rewrites the file if anyone has been erased since it last was. Writes wait meanwhile, so it is for a server at rest. */
export async function removeLeftovers(db: Db): Promise<void> {
  const noted = isPostgres(db) ? undefined : await findFact(db, FACT);
  if (noted === undefined) return;
  await rewriteFile(db);
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  if (rows[0]?.busy)
    throw new Error('Another process is reading the database, so its log could not be emptied.');
  await db.deleteFrom('site_facts').where('name', '=', FACT).where('value', '=', noted).execute();
}
