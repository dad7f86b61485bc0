import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { unprivilegedUser } from './unprivileged-user.ts';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function programFolder() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folder = [
    ...versions.toSorted((a, b) => Number(b) - Number(a)).map((name) => join(DEBIAN_VERSIONS, name, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ].find((each) => ['initdb', 'postgres'].every((program) => existsSync(join(each, program))));
  if (!folder)
    throw new Error('initdb and postgres were not found. Install the Debian package "postgresql".');
  return folder;
}

function runClient(program: 'psql' | 'pg_dump', commandLine: string[]) {
  return execFileSync(join(programFolder(), program), commandLine, { encoding: 'utf8', stdio: 'pipe' });
}

/** Without the `\restrict` lines, which differ each time and stop an older psql. */
export function plainDump(url: string, ...flags: string[]) {
  const dump = runClient('pg_dump', ['--no-owner', '--no-privileges', ...flags, url]);
  return dump.replaceAll(/^\\(un)?restrict .*\n/gm, '');
}

export function loadPlainDump(url: string, file: string) {
  runClient('psql', ['--no-psqlrc', '--set=ON_ERROR_STOP=1', '--single-transaction', '--file', file, url]);
}

/** A throw-away PostgreSQL on a free loopback port. The caller ends with `remove`. */
export async function startPostgres({ durable = false } = {}) {
  const programs = programFolder();
  const user = unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-postgres-'));
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const port = await freePort();
  const parameters = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    'unix_socket_directories=',
    'max_connections=300',
    // Only a benchmark needs any of the data to reach the disk.
    ...(durable
      ? []
      : ['fsync=off', 'synchronous_commit=off', 'full_page_writes=off', 'autovacuum=off', 'jit=off']),
  ];
  let stopRunning: (() => Promise<unknown>) | undefined;

  /** After `stop`, serves the same data on the same port. */
  async function start() {
    const commandLine = ['-D', folder, ...parameters.flatMap((parameter) => ['-c', parameter])];
    const child = spawn(join(programs, 'postgres'), commandLine, {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const ended = once(child, 'close');
    // SIGINT is the fast shutdown, which drops the clients.
    const interrupt = () => child.kill('SIGINT');
    process.once('exit', interrupt);
    stopRunning = () => {
      process.off('exit', interrupt);
      interrupt();
      return ended;
    };
    let log = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
    await waitFor('PostgreSQL to be ready', () => {
      if (child.exitCode !== null) throw new Error(`PostgreSQL ended before it was ready:\n${log}`);
      return log.includes('ready to accept connections');
    });
  }

  async function stop() {
    await stopRunning?.();
    stopRunning = undefined;
  }

  async function remove() {
    await stop();
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    const initialise = ['-D', folder, '--username=gatehouse', '--auth=trust', '--encoding=UTF8', '--no-sync'];
    execFileSync(join(programs, 'initdb'), initialise, { ...options, stdio: 'pipe' });
    await start();
  } catch (error) {
    await remove();
    throw error;
  }
  return { url: `postgres://gatehouse@${LOOPBACK}:${port}/postgres`, programs, start, stop, remove };
}
