import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { freePort, LOOPBACK } from './loopback.ts';
import { blockUnder } from './manual.ts';
import { startNginx } from './nginx.ts';

/** Browsers take any name beneath `localhost` for the loopback address. */
const DOMAIN = 'gatehouse.localhost';

/** A service on a sibling host of the portal, behind the nginx that the manual describes. The caller ends with `remove`. */
export async function startProtectedService() {
  const received: IncomingHttpHeaders[] = [];
  const service = createServer(({ headers, url }, response) => {
    received.push(headers);
    response
      .setHeader('content-type', 'text/plain')
      .end(`Hello ${String(headers['x-auth-user'])}, at ${url}`);
  }).listen(0, LOOPBACK);
  await once(service, 'listening');

  const [portalPort, proxyPort] = [String(await freePort()), String(await freePort())];
  const portalUrl = `http://portal.${DOMAIN}:${portalPort}`;
  const url = `http://jira.${DOMAIN}:${proxyPort}`;
  const localised = (text: string) =>
    text
      .replace('https://portal.example.org', portalUrl)
      .replace('https://jira.example.org', url)
      .replaceAll('example.org', DOMAIN)
      .replace('443 ssl', `${LOOPBACK}:${proxyPort}`)
      .replaceAll(/^ *ssl_certificate.*\n/gm, '')
      .replaceAll(
        /:(8080|9000)\b/g,
        (port) => `:${port === ':8080' ? portalPort : (service.address() as AddressInfo).port}`,
      );

  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-nginx-'));
  const stopNginx = await startNginx(folder, localised(blockUnder('services', 'nginx', 'nginx')));
  const documented = parseEnv(
    localised(blockUnder('services', 'The proxy check', 'sh')).replaceAll('GATEHOUSE_', ''),
  );
  return {
    url,
    portalUrl,
    loopbackUrl: `http://${LOOPBACK}:${proxyPort}`,
    settings: { ...documented, PORT: portalPort },
    received,
    async remove() {
      await stopNginx();
      service.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
