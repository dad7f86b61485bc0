import { createReadStream, existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar';
import { writeFileDurably } from '#server/base/durable-file.ts';
import type { Settings } from '#server/base/settings.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { failedTo } from '#server/cli/failures.ts';
import { type Environment, parseSettings } from '#server/cli/read-settings.ts';
import { readSecret, secretFile, secretInForce } from '#server/cli/site-secret.ts';
import { openDatabase, sqlitePath } from '#server/store/db/database.ts';
import { isIntact } from '#server/store/db/sqlite-file.ts';
import { migrate } from '#server/store/migrations/migrate.ts';
import { decryptFile, isEncrypted } from './backup-encryption.ts';
import { IN_BACKUP, withScratchFolder } from './backup-layout.ts';

/** These name files that only the restore will bring. */
const WITHOUT_ASSETS = {
  GATEHOUSE_LOGO_FILE: '',
  GATEHOUSE_MAIL_LOGO_FILE: '',
  GATEHOUSE_CSS_THEME: '',
  GATEHOUSE_AGREEMENT_FILE: '',
};

/** The path of the backup's archive, which is decrypted into `folder` if need be. */
async function archiveOf(file: string, identityFile: string | undefined, folder: string): Promise<string> {
  if (!(await isEncrypted(file))) return file;
  if (!identityFile)
    throw new StartupError(`${file} is encrypted. Name the file of its private key with --identity.`);
  const archive = join(folder, 'decrypted.tar.gz');
  await decryptFile(file, identityFile, archive);
  return archive;
}

async function unpack(file: string, identityFile: string | undefined, cwd: string): Promise<void> {
  const archive = await archiveOf(file, identityFile, cwd);
  // To the very end first, where the checksum is. The unpacker stops reading before it.
  await pipeline(createReadStream(archive), createGunzip().resume());
  await extract({
    file: archive,
    cwd,
    strict: true,
    preserveOwner: false,
    // No link, so nothing in an archive can lead out of the folder.
    filter: (_path, entry) => 'type' in entry && ['File', 'Directory'].includes(entry.type),
  });
  const missing = [IN_BACKUP.database, IN_BACKUP.secret].find((name) => !existsSync(join(cwd, name)));
  if (missing) throw new StartupError(`${file} is not a Gatehouse backup: it has no ${missing}.`);
}

/** Does to the unpacked copy what a start would, so that a restore succeeds only if the site will start. */
async function proveUsable(settings: Settings, folder: string): Promise<void> {
  const db = await openDatabase(`sqlite:${join(folder, IN_BACKUP.database)}`, () => undefined);
  try {
    if (!(await isIntact(db))) throw new StartupError('The database in this backup is damaged.');
    await migrate(db);
    await secretInForce(db, { ...settings, DATA_DIR: folder }).catch((error: unknown) => {
      if (!settings.SECRET || !(error instanceof StartupError)) throw error;
      throw new StartupError(`${error.message} Unset it to restore the secret that is in the backup.`);
    });
  } finally {
    await db.destroy();
  }
}

async function placeSecret(settings: Settings, folder: string): Promise<void> {
  const secret = await readSecret(join(folder, IN_BACKUP.secret));
  const file = secretFile(settings);
  if (!existsSync(file)) return writeFileDurably(file, `${secret}\n`);
  if ((await readSecret(file)) !== secret) {
    throw new StartupError(
      `${file} is not the secret that is in the backup. Restore into an empty data folder.`,
    );
  }
}

export async function restore(environment: Environment, file: string, identityFile?: string): Promise<void> {
  const settings = parseSettings({ ...environment, ...WITHOUT_ASSETS });
  const database = sqlitePath(settings.DATABASE_URL);
  if (database === undefined) {
    throw new StartupError(
      'A backup restores to SQLite. Unset GATEHOUSE_DATABASE_URL, restore, then use move-to-postgres.',
    );
  }
  // SQLite would replay a log that was left behind into the restored file.
  const present = [database, `${database}-wal`].find((path) => existsSync(path));
  if (present)
    throw new StartupError(`There is a site here already (${present}). Restore into an empty data folder.`);

  await withScratchFolder(settings.DATA_DIR, async (folder) => {
    await unpack(file, identityFile, folder);
    await proveUsable(settings, folder);
    if (!settings.SECRET) await placeSecret(settings, folder);
    const assets = join(folder, IN_BACKUP.assets);
    if (existsSync(assets))
      await cp(assets, join(settings.DATA_DIR, 'assets'), { recursive: true, force: false });
    // Last, and whole or not at all: until it is there, a restore can be run again.
    await writeFileDurably(database, createReadStream(join(folder, IN_BACKUP.database)));
  }).catch(failedTo(`restore ${file}`));
  console.log(`Restored the site to ${settings.DATA_DIR}.`);
}
