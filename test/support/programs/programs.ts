import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { waitFor } from '#test/support/wait-for.ts';

const DEBIAN_PACKAGES = {
  age: 'age',
  'age-keygen': 'age',
  apache2: 'apache2-bin',
  caddy: 'caddy',
  certutil: 'libnss3-tools',
  curl: 'curl',
  freeradius: 'freeradius',
  ldapmodify: 'ldap-utils',
  ldapsearch: 'ldap-utils',
  ldapwhoami: 'ldap-utils',
  nginx: 'nginx-light',
  oathtool: 'oathtool',
  openssl: 'openssl',
  pgbouncer: 'pgbouncer',
  pk12util: 'libnss3-tools',
  prlimit: 'util-linux',
  slapadd: 'slapd',
  slapd: 'slapd',
  zbarimg: 'zbar-tools',
};
type Program = keyof typeof DEBIAN_PACKAGES;

export function pathOf(program: Program) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const found = folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
  if (!found)
    throw new Error(`${program} is missing. Install the Debian package "${DEBIAN_PACKAGES[program]}".`);
  return found;
}

export function outputOf(program: Program, commandLine: string[], input?: string | Buffer) {
  return execFileSync(pathOf(program), commandLine, { input, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Runs a server in the foreground until it prints `readyText`. Returns what stops it. */
export async function startProgram(
  program: Program,
  commandLine: string[],
  readyText: string,
  options?: SpawnOptions,
) {
  const child = spawn(pathOf(program), commandLine, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = once(child, 'close');
  const terminate = () => child.kill('SIGTERM');
  process.once('exit', terminate);
  let log = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => (log += text));
  await waitFor(`${program} to be ready`, () => {
    if (child.exitCode !== null) throw new Error(`${program} ended before it was ready:\n${log}`);
    return log.includes(readyText);
  });
  return async () => {
    process.off('exit', terminate);
    terminate();
    await ended;
  };
}

/** The code of an authenticator with this base-32 seed, `seconds` from now. */
export function oathtoolCode(seed: string, seconds = 0, digits = 8) {
  return outputOf('oathtool', [
    '--totp',
    '--base32',
    `--digits=${digits}`,
    `--now=@${Math.floor(Date.now() / 1000) + seconds}`,
    seed,
  ]);
}
