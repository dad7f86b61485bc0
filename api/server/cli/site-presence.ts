import { existsSync } from 'node:fs';
import type { Settings } from '#server/base/settings.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { sqlitePath } from '#server/store/db/database.ts';

export function missingSite({ DATABASE_URL }: Settings): string | false {
  const path = sqlitePath(DATABASE_URL);
  return path !== undefined && !existsSync(path) && `There is no site here: ${path} does not exist.`;
}

/** Run in the wrong folder, a command that reads a site would otherwise make an empty one and succeed. */
export function refuseMissingSite(settings: Settings): void {
  const problem = missingSite(settings);
  if (problem) throw new StartupError(`${problem} Check GATEHOUSE_DATA_DIR.`);
}
