import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import {
  type Issued,
  ISSUER,
  makeRevocationList,
  makeServerIdentity,
  ROOT,
} from '#test/support/doubles/pki.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { blockUnder } from '#test/support/manual.ts';
import { startNginx } from './nginx.ts';

export const CARD_ROUTES = ['direct', 'nginx'] as const;

/** The files, the settings and, on that route, the nginx that the manual describes. The caller ends with `remove`. */
export async function prepareCardSite(route: (typeof CARD_ROUTES)[number]) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-cards-'));
  const ports = new Set<number>();
  while (ports.size < 3) ports.add(await freePort());
  const [portalPort, cardPort, upstreamPort] = [...ports].map(String);
  const localised = (text: string) =>
    text
      .replaceAll(
        /\b(443|8443|8080)\b/g,
        (port) => ({ 443: portalPort, 8443: cardPort })[port] ?? upstreamPort,
      )
      .replaceAll('listen ', `listen ${LOOPBACK}:`)
      .replaceAll(/portal\.example\.org|0\.0\.0\.0/g, LOOPBACK)
      .replaceAll('/etc/gatehouse', folder);

  async function revoke(...cards: Issued[]) {
    writeFileSync(
      join(folder, 'next.pem'),
      (await makeRevocationList(ROOT)) + (await makeRevocationList(ISSUER, cards)),
    );
    renameSync(join(folder, 'next.pem'), join(folder, 'revoked.pem'));
  }
  const identity = await makeServerIdentity(ROOT, LOOPBACK);
  writeFileSync(join(folder, 'portal.pem'), identity.pem);
  writeFileSync(join(folder, 'portal.key'), identity.keyPem);
  writeFileSync(join(folder, 'authorities.pem'), ROOT.pem + ISSUER.pem);
  await revoke();

  const heading = route === 'nginx' ? 'Behind nginx' : "On Gatehouse's own port";
  const documented = parseEnv(
    localised(blockUnder('smart-cards', heading, 'sh')).replaceAll('GATEHOUSE_', ''),
  );
  const stopNginx =
    route === 'nginx'
      ? await startNginx(folder, localised(blockUnder('smart-cards', heading, 'nginx')))
      : undefined;
  const url = `https://${LOOPBACK}:${portalPort}`;
  return {
    url,
    cardUrl: `https://${LOOPBACK}:${cardPort}`,
    settings: {
      PORT: upstreamPort,
      ...documented,
      PUBLIC_URL: route === 'nginx' ? String(documented.PUBLIC_URL) : url,
    },
    revoke,
    async remove() {
      await stopNginx?.();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type CardSite = Awaited<ReturnType<typeof prepareCardSite>>;
