import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { systemClock } from '#server/base/clock.ts';
import { assembleServer } from '#server/cli/assemble-server.ts';
import { createLog } from '#server/cli/open-core.ts';
import { parseSettings } from '#server/cli/read-settings.ts';
import { wireAdapters } from '#server/cli/wire-adapters.ts';
import { Caller, injecting } from '#test/support/caller.ts';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import { ISSUER, ROOT } from '#test/support/doubles/pki.ts';
import { startReceiver } from '#test/support/doubles/webhook-receiver.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { Mailbox } from '#test/support/mailbox.ts';
import { prefixed } from '#test/support/programs/server-process.ts';

/** The real server on a temporary database. It reads no settings of yours, so it can reach nothing of yours. */
export async function openDemoSite(
  port: number,
  moreSettings: Record<string, string> = {},
  clientDir = resolve('dist/client'),
) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-demo-'));
  const authorities = join(folder, 'authorities.pem');
  writeFileSync(authorities, ROOT.pem + ISSUER.pem);
  const receiver = await startReceiver();

  const settings = parseSettings(
    prefixed({
      HOST: LOOPBACK,
      PORT: String(port),
      DATA_DIR: folder,
      BRAND: 'Gatehouse Demo',
      LOG_LEVEL: 'warn',
      AUTH_METHODS: 'token,certificate,securid',
      CERT_CA_FILE: authorities,
      // The panel presents the invented cards, as a proxy would.
      CERT_PROXIES: LOOPBACK,
      BOT_CHALLENGE_WORK: '20',
      // Never called: the stand-in below takes the adapter's place.
      MAILMAN_URL: `http://${LOOPBACK}:${port}/stand-in`,
      MAILMAN_PASSWORD: 'unused',
      WEBHOOK_HOSTS: receiver.host,
      ...moreSettings,
    }),
  );
  const mailbox = new Mailbox();
  const mailman = listServerStandIn();
  const adapters = { ...(await wireAdapters(settings)), mailer: mailbox, listServer: mailman.server };
  const server = await assembleServer({
    settings,
    adapters,
    clock: systemClock,
    log: createLog(settings),
    clientDir,
  });

  return {
    ...server,
    mailbox,
    mailman,
    receiver,
    visitor: () => new Caller(injecting(server.app, LOOPBACK)),
    async lastMailTo(address: string) {
      await server.worker.catchUp();
      const mail = mailbox.sent.findLast(({ to }) => to === address);
      if (!mail) throw new Error(`No mail was sent to ${address}`);
      return mail;
    },
    async close() {
      await server.close();
      await receiver.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type DemoSite = Awaited<ReturnType<typeof openDemoSite>>;
