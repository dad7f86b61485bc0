import { existsSync } from 'node:fs';
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { create } from 'tar';
import { messageOf } from '#server/adapters/advice.ts';
import { systemClock } from '#server/base/clock.ts';
import { writeFileDurably } from '#server/base/durable-file.ts';
import type { Settings } from '#server/base/settings.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { failedTo } from '#server/cli/failures.ts';
import { type Environment, parseSettings } from '#server/cli/read-settings.ts';
import { refuseMissingSite } from '#server/cli/site-presence.ts';
import { secretInForce } from '#server/cli/site-secret.ts';
import { isSqliteUrl, openDatabase } from '#server/store/db/database.ts';
import { writeSnapshot } from '#server/store/db/sqlite-file.ts';
import { recordBackup } from '#server/store/site/checklist.ts';
import { encrypterFor } from './backup-encryption.ts';
import { IN_BACKUP, withScratchFolder } from './backup-layout.ts';

/** It does not migrate, so a newer program can back a site up before the upgrade. */
async function gather(settings: Settings, folder: string): Promise<void> {
  const db = await openDatabase(settings.DATABASE_URL, () => undefined);
  try {
    // While the database is open, no rotation can come between the secret and the copy.
    await writeFile(join(folder, IN_BACKUP.secret), `${await secretInForce(db, settings)}\n`);
    await writeSnapshot(db, join(folder, IN_BACKUP.database));
  } finally {
    await db.destroy();
  }
  const assets = join(settings.DATA_DIR, 'assets');
  if (existsSync(assets))
    await cp(assets, join(folder, IN_BACKUP.assets), { recursive: true, dereference: true });
}

/** For the set-up checklist. */
async function noteBackup(settings: Settings): Promise<void> {
  const db = await openDatabase(settings.DATABASE_URL, () => undefined);
  await recordBackup(db, systemClock()).finally(() => db.destroy());
}

export async function backup(environment: Environment, file: string, recipients?: string[]): Promise<void> {
  const settings = parseSettings(environment);
  if (!isSqliteUrl(settings.DATABASE_URL)) {
    throw new StartupError(
      'This site is on PostgreSQL. Back it up with pg_dump, and keep its secret and assets.',
    );
  }
  refuseMissingSite(settings);
  if (existsSync(file)) throw new StartupError(`${file} exists already. A backup replaces no file.`);
  const encrypt = recipients && encrypterFor(recipients);

  await withScratchFolder(settings.DATA_DIR, async (cwd) => {
    await gather(settings, cwd);
    const names = Object.values(IN_BACKUP).filter((name) => existsSync(join(cwd, name)));
    const archive = create({ cwd, gzip: true, portable: true, strict: true }, names);
    await writeFileDurably(file, encrypt ? await encrypt(archive) : archive);
  }).catch(failedTo(`write ${file}`));
  await noteBackup(settings).catch((error: unknown) =>
    console.error(`The backup is whole, but the site could not note that it was made: ${messageOf(error)}`),
  );
  console.log(
    encrypt
      ? `Wrote ${file}, encrypted. Only a recipient's private key restores it.`
      : `Wrote ${file}. It holds the site's secret, so keep it private.`,
  );
}
