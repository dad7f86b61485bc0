import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseEnv } from 'node:util';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { blockUnder } from '#test/support/manual.ts';
import { startCaddy } from './caddy.ts';
import { startNginx } from './nginx.ts';

/** Browsers take any name beneath `localhost` for the loopback address. */
const DOMAIN = 'gatehouse.localhost';

export interface Recipe {
  block: string;
  start: (folder: string, block: string, port: string) => Promise<() => Promise<void>>;
}

export const RECIPES = {
  nginx: { block: blockUnder('services', 'nginx', 'nginx'), start: startNginx },
  Caddy: { block: blockUnder('services', 'Caddy', 'caddyfile'), start: startCaddy },
} satisfies Record<string, Recipe>;

/** Greets whoever the proxy names. It also counts an upload, keeps `/events` open, and echoes after an upgrade. */
function greetingService(received: IncomingHttpHeaders[]) {
  return createServer((request, response) => {
    const { headers, url } = request;
    received.push(headers);
    if (url === '/events') {
      response.setHeader('content-type', 'text/event-stream').write('data: first\n\n');
      return;
    }
    void buffer(request).then((body) =>
      response
        .writeHead(200, { 'content-type': 'text/plain', 'x-bytes-received': body.length })
        .end(`Hello ${String(headers['x-auth-user'])}, at ${url}`),
    );
  }).on('upgrade', ({ headers }, socket) => {
    received.push(headers);
    socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n');
    socket.on('error', () => undefined).pipe(socket);
  });
}

/** A service on a sibling host of the portal, behind a proxy as the manual describes it. The caller ends with `remove`. */
export async function startProtectedService({ block, start }: Recipe = RECIPES.nginx) {
  const received: IncomingHttpHeaders[] = [];
  const service = greetingService(received).listen(0, LOOPBACK);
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

  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-proxy-'));
  const stopProxy = await start(folder, localised(block), proxyPort);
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
      service.close().closeAllConnections();
      await stopProxy();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
