import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOOPBACK } from '#test/support/loopback.ts';
import { startProgram } from './programs.ts';

export function startCaddy(folder: string, sites: string) {
  const file = join(folder, 'Caddyfile');
  const options = `{\nadmin off\nauto_https off\ndefault_bind ${LOOPBACK}\ngrace_period 100ms\n}`;
  writeFileSync(file, `${options}\n${sites}`);
  const env = { XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  return startProgram('caddy', ['run', '--config', file], 'serving initial configuration', { env });
}
