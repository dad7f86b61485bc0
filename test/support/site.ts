import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import type { Adapters } from '#server/adapters/adapters.ts';
import { assembleServer } from '#server/cli/assemble-server.ts';
import { parseSettings } from '#server/cli/read-settings.ts';
import { wireAdapters } from '#server/cli/wire-adapters.ts';
import { expectRecordsToFitTheirEvents } from './audit-records.ts';
import { Caller, injecting } from './caller.ts';
import { testClock } from './clock.ts';
import { emptyDatabase } from './databases/test-databases.ts';
import { Mailbox } from './mailbox.ts';
import { prefixed } from './programs/server-process.ts';

export { prefixed };

export const PUBLIC_URL = 'http://portal.test';
export const SITE_SECRET = 'a secret that is only for these tests';

export interface SiteOptions {
  /** Settings, without the `GATEHOUSE_` prefix. */
  settings?: Record<string, string>;
  /** Files for the assets folder, by name. */
  assets?: Record<string, string>;
  clientDir?: string;
  /** Where its clock stands. Bot challenges cannot be solved in the past. */
  time?: Date;
  /** Stand-ins, in place of what the settings would wire. */
  adapters?: Partial<Adapters>;
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A database that outlasts a site, for the tests that restart one or run two nodes. */
export function lastingDatabase() {
  return emptyDatabase(join(temporaryFolder(), 'gatehouse.sqlite'), { inFile: true });
}

/** The real server on an empty database, for one test. Its clock stands still, and jobs run when mail is read. */
export async function startSite(options: SiteOptions = {}) {
  const dataDir = temporaryFolder();
  mkdirSync(join(dataDir, 'assets'));
  for (const [name, text] of Object.entries(options.assets ?? {}))
    writeFileSync(join(dataDir, 'assets', name), text);

  const settings = parseSettings(
    prefixed({
      PUBLIC_URL,
      DATA_DIR: dataDir,
      DATABASE_URL:
        options.settings?.DATABASE_URL ?? (await emptyDatabase(join(dataDir, 'gatehouse.sqlite'))),
      SECRET: SITE_SECRET,
      BOT_CHALLENGE_WORK: '2',
      ...options.settings,
    }),
  );
  const clock = testClock(options.time);
  const mailbox = new Mailbox();
  const logLines: string[] = [];
  const log = pino({ level: 'debug' }, { write: (line) => void logLines.push(line) });
  const adapters = { ...(await wireAdapters(settings)), mailer: mailbox, ...options.adapters };
  const server = await assembleServer({
    settings,
    adapters,
    clock: clock.now,
    log,
    clientDir: options.clientDir,
  });
  onTestFinished(() => expectRecordsToFitTheirEvents(server.core.db).finally(server.close));

  async function mailTo(address: string) {
    await server.worker.catchUp();
    return mailbox.sent.filter(({ to }) => to.toLowerCase() === address.toLowerCase());
  }

  return {
    ...server,
    adapters,
    db: server.core.db,
    clock,
    mailbox,
    logLines,
    mailTo,
    async lastMailTo(address: string) {
      const mail = (await mailTo(address)).at(-1);
      if (!mail) throw new Error(`No mail was sent to ${address}`);
      return mail;
    },
    /** A new browser with no cookie. The address is only what the server is told; nothing is sent to it. */
    visitor: (source = '127.0.0.1') => new Caller(injecting(server.app, source)),
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
