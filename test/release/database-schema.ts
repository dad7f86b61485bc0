import { sql } from 'kysely';
import { plainDump } from '#test/support/programs/postgres-cluster.ts';
import type { Site } from '#test/support/site.ts';

/** Every table, index and trigger of the site's database, a line to each part of a definition. */
export async function schemaOf({ db, core }: Site) {
  const url = core.settings.DATABASE_URL;
  if (url.startsWith('postgres')) return plainDump(url, '--schema-only');
  const { rows } = await sql<{
    sql: string;
  }>`select sql from sqlite_schema where sql not null order by name`.execute(db);
  // SQLite keeps a statement as it was typed, and how it was laid out has no effect.
  return rows.map((row) => row.sql.replaceAll(/\s+/g, ' ').replaceAll(', ', ',\n')).join('\n');
}
