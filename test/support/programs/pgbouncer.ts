import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { startProgram } from './programs.ts';
import { unprivilegedUser } from './unprivileged-user.ts';

/** In transaction mode, and handing out its few server connections in turn. Returns the URL through it. */
export async function pgBouncerForTest(directUrl: string) {
  const url = new URL(directUrl);
  const [folder, port] = [temporaryFolder(), await freePort()];
  chmodSync(folder, 0o755);
  const [users, file] = [join(folder, 'users.txt'), join(folder, 'pgbouncer.ini')];
  writeFileSync(users, `"${url.username}" ""\n`);
  const lines = [
    '[databases]',
    `* = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    `listen_addr = ${LOOPBACK}`,
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = trust',
    `auth_file = ${users}`,
    'pool_mode = transaction',
    'default_pool_size = 3',
    'server_round_robin = 1',
  ];
  writeFileSync(file, lines.join('\n'));
  for (const path of [users, file]) chmodSync(path, 0o644);
  onTestFinished(await startProgram('pgbouncer', [file], 'process up', unprivilegedUser()));
  url.port = String(port);
  return url.href;
}
