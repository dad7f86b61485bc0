// Installs the dependencies unless they already match the lock file and this Node. It can use none of them.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.gatehouse-installed';
const wanted = `${process.versions.modules} ${createHash('sha256').update(readFileSync('package-lock.json')).digest('hex')}`;

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== wanted) {
  if (installedByHand()) {
    writeFileSync(STAMP, wanted);
  } else {
    console.log('Installing dependencies. If SQLite has to be compiled, this takes a few minutes.');
    // The only script that is needed builds the SQLite driver for Node 20. Later Nodes use one that comes compiled.
    const scripts = Number.parseInt(process.versions.node, 10) < 22 ? '' : '--ignore-scripts';
    const { status } = spawnSync(`npm ci --include=dev --no-audit ${scripts}`, {
      shell: true,
      stdio: 'inherit',
    });
    if (status !== 0) process.exit(status ?? 1);
    writeFileSync(STAMP, wanted);
  }
}

/** Whether someone's own `npm install` or `npm ci` has already put every locked package in place. */
function installedByHand() {
  const record = 'node_modules/.package-lock.json';
  const builtForAnotherNode =
    existsSync(STAMP) && !readFileSync(STAMP, 'utf8').startsWith(`${process.versions.modules} `);
  if (builtForAnotherNode || !existsSync(record)) return false;
  const installed = JSON.parse(readFileSync(record, 'utf8')).packages;
  return Object.entries(JSON.parse(readFileSync('package-lock.json', 'utf8')).packages).every(
    ([path, locked]) =>
      path === '' || (installed[path] ? installed[path].version === locked.version : locked.optional),
  );
}
