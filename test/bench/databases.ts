import { mkdirSync, rmSync } from 'node:fs';
import { copyFile, open } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { withCore } from '#server/cli/open-core.ts';
import { parseSettings } from '#server/cli/read-settings.ts';
import { copyToPostgres } from '#server/store/db/copy-to-postgres.ts';
import { sqlitePath } from '#server/store/db/database.ts';
import { withDatabase } from '#test/support/databases/database.ts';
import { prefixed } from '#test/support/programs/server-process.ts';
import { populate, type Sizes } from './population.ts';

/** A site's data, at rest. Every setting that is not here has its default. */
export interface Stored {
  sizes: Sizes;
  folder: string;
  settings: { DATA_DIR: string; DATABASE_URL: string; SECRET: string };
}

export function withStored<Result>({ settings }: Stored, work: Parameters<typeof withCore<Result>>[1]) {
  return withCore(parseSettings(prefixed(settings)), work);
}

function storedIn(folder: string, sizes: Sizes, url = `sqlite:${join(folder, 'gatehouse.sqlite')}`): Stored {
  mkdirSync(folder, { recursive: true });
  const SECRET = 'a secret that is only for the benchmark';
  return { sizes, folder, settings: { DATA_DIR: folder, DATABASE_URL: url, SECRET } };
}

export async function fillSqlite(parent: string, sizes: Sizes) {
  const stored = storedIn(join(parent, `sqlite-${sizes.accounts}`), sizes);
  await withStored(stored, async (core) => {
    // For this connection only, which would otherwise spend its time moving index pages in and out.
    await sql`pragma cache_size = -1000000`.execute(core.db);
    await populate(core, sizes);
  });
  return stored;
}

export async function copyIntoPostgres(parent: string, source: Stored, clusterUrl: string) {
  const name = `site_${source.sizes.accounts}`;
  const url = new URL(name, clusterUrl).href;
  await withDatabase(clusterUrl, (db) => sql`create database ${sql.id(name)}`.execute(db));
  await withDatabase(url, async (target) => {
    await withStored(source, ({ db }) => copyToPostgres(db, target));
    // What the server would do by itself within minutes, in the middle of the measuring.
    await sql`vacuum`.execute(target);
    await sql`checkpoint`.execute(target);
  });
  return storedIn(join(parent, name), source.sizes, url);
}

async function copySqlite(stored: Stored, path: string, folder: string) {
  await withStored(stored, ({ db }) => sql`pragma wal_checkpoint(truncate)`.execute(db));
  const copy = storedIn(folder, stored.sizes);
  const target = join(folder, 'gatehouse.sqlite');
  await copyFile(path, target);
  // Or the disk would still be busy with it during the measuring.
  const file = await open(target);
  await file.sync().finally(() => file.close());
  return copy;
}

/** For work that changes the data, so that the parts after it find the site as it was. */
export async function onCopy<Result>(stored: Stored, work: (copy: Stored) => Promise<Result>) {
  const url = stored.settings.DATABASE_URL;
  const folder = `${stored.folder}-copy`;
  const path = sqlitePath(url);
  try {
    if (path) return await work(await copySqlite(stored, path, folder));
    const original = sql.id(new URL(url).pathname.slice(1));
    return await withDatabase(new URL('postgres', url).href, async (db) => {
      await sql`create database site_copy template ${original} strategy file_copy`.execute(db);
      return work(storedIn(folder, stored.sizes, new URL('site_copy', url).href)).finally(() =>
        sql`drop database site_copy with (force)`.execute(db),
      );
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
