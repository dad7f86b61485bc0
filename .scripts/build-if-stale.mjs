// Builds unless the last build is newer than every source, so that a restart is quick.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = ['.scripts', 'api', 'machines', 'src'];
const FILES = ['index.html', 'vite.config.ts', 'package.json', 'package-lock.json'];
const OUTPUTS = ['dist/client/index.html', 'dist/server/gatehouse.js'];

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inFolders = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
);
const newestSource = Math.max(...[...FILES, ...FOLDERS, ...inFolders].map(modified));

if (OUTPUTS.some((output) => modified(output) <= newestSource)) {
  // All to standard error, because scripts read the file's name from what `npm pack` prints.
  const { status } = spawnSync('npm run build', { shell: true, stdio: ['inherit', 2, 2] });
  process.exit(status ?? 1);
}
