import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { isPostgres } from '#server/store/db/database.ts';
import { findFact, saveFact } from '#server/store/site/site-facts.ts';
import type { Db } from '#server/store/tables.ts';

// SQLite leaves what is deleted in free pages, in the unused parts of pages, in its log and in the search index.

const FACT = 'erased since the file was rewritten';

/** The index only marks an entry as deleted, and a backup would copy it. A merge of the whole index drops it. */
export async function purgeSearchIndex(db: Db): Promise<void> {
  if (isPostgres(db)) return;
  for (const index of [sql`account_trigrams`, sql`account_pairs`])
    await sql`insert into ${index} (${index}) values ('optimize')`.execute(db);
}

export async function noteLeftovers(db: Db): Promise<void> {
  if (!isPostgres(db)) await saveFact(db, FACT, randomUUID());
}

/** Rewrites the file if anyone has been erased since it last was. Writes wait meanwhile, so it is for a server at rest. */
export async function removeLeftovers(db: Db): Promise<void> {
  const noted = isPostgres(db) ? undefined : await findFact(db, FACT);
  if (noted === undefined) return;
  await sql`vacuum`.execute(db);
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  if (rows[0]?.busy)
    throw new Error('Another process is reading the database, so its log could not be emptied.');
  await db.deleteFrom('site_facts').where('name', '=', FACT).where('value', '=', noted).execute();
}
