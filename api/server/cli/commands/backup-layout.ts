import { mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { daysAfter } from '#model/days.ts';

/** A backup is a gzipped tar of these, named as in a data folder. */
export const IN_BACKUP = { database: 'gatehouse.sqlite', secret: 'secret', assets: 'assets' };

const SCRATCH = 'scratch-';

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/** A command that was killed leaves its copy of the database and the secret. A newer folder may still be in use. */
async function removeAbandonedScratch(dataDir: string): Promise<void> {
  for (const name of await readdir(dataDir)) {
    if (!new RegExp(`^${SCRATCH}[a-zA-Z0-9]{6}$`).test(name)) continue;
    const folder = join(dataDir, name);
    if (daysAfter((await stat(folder)).mtime, 1) < new Date()) await remove(folder);
  }
}

/** In the data folder, which is private and on a real disk. The system's temporary folder may be neither. */
export async function withScratchFolder(
  dataDir: string,
  work: (folder: string) => Promise<void>,
): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await removeAbandonedScratch(dataDir);
  const folder = await mkdtemp(join(dataDir, SCRATCH));
  await work(folder).finally(() => remove(folder));
}
