import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '#test/support/doubles/pki.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { blockUnder } from '#test/support/manual.ts';
import { startProgram } from './programs.ts';
import { unprivilegedUser } from './unprivileged-user.ts';

const MODULES = [
  'mpm_event',
  'authn_core',
  'authz_core',
  'authz_user',
  'proxy',
  'proxy_http',
  'auth_openidc',
];
const fileOf = (module: string) => `/usr/lib/apache2/modules/mod_${module}.so`;

/** The manual's Apache, without its TLS, before a service that greets whoever it names. The caller ends with `remove`. */
export async function startApache({
  url,
  portalUrl,
  secret,
}: {
  url: string;
  portalUrl: string;
  secret: string;
}) {
  if (!existsSync(fileOf('auth_openidc')))
    throw new Error('mod_auth_openidc is missing. Install the Debian package "libapache2-mod-auth-openidc".');
  const service = createServer((request, response) =>
    response
      .setHeader('content-type', 'text/plain')
      .setHeader('cache-control', 'no-store')
      .end(`Hello ${String(request.headers['x-auth-user'])}, at ${request.url}`),
  ).listen(0, LOOPBACK);
  await once(service, 'listening');

  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-apache-'));
  mkdirSync(join(folder, 'cache'));
  // Started as root, Apache serves as another user.
  chmodSync(folder, 0o755);
  chmodSync(join(folder, 'cache'), 0o777);
  const user = unprivilegedUser();
  const { port, hostname } = new URL(url);
  const site = blockUnder('single-sign-on', 'Apache', 'apache')
    .replaceAll(/^ *SSL.*\n/gm, '')
    .replace('*:443', `*:${port}`)
    .replace(':9000', `:${(service.address() as AddressInfo).port}`)
    .replace('https://portal.example.org', portalUrl)
    .replace('https://wiki.example.org', url)
    .replace('wiki.example.org', hostname)
    .replace('the-client-secret', secret)
    .replace('/var/cache/apache2/mod_auth_openidc', folder)
    // On a busy machine, the portal's first answer as a provider can take more than the usual five seconds.
    .replace('</VirtualHost>', `OIDCCABundlePath ${folder}/authority.pem\nOIDCHTTPTimeoutShort 30\n$&`);
  writeFileSync(join(folder, 'authority.pem'), ROOT.pem);
  writeFileSync(
    join(folder, 'apache.conf'),
    `${MODULES.map((module) => `LoadModule ${module}_module ${fileOf(module)}`).join('\n')}
ServerName ${hostname}
Listen ${LOOPBACK}:${port}
PidFile apache.pid
DefaultRuntimeDir ${folder}
ErrorLog "|/bin/cat"
${user ? `User #${user.uid}\nGroup #${user.gid}` : ''}
${site}`,
  );
  // In a process group of its own, as it signals the whole group when it stops.
  const stop = await startProgram(
    'apache2',
    ['-d', folder, '-f', 'apache.conf', '-D', 'FOREGROUND'],
    'resuming normal operations',
    { detached: true },
  );
  return {
    async remove() {
      service.close().closeAllConnections();
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
