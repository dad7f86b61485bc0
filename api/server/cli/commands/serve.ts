import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { systemClock } from '#server/base/clock.ts';
import type { Settings } from '#server/base/settings.ts';
import { mintSetUpLink, SET_UP_HOURS } from '#server/changes/accounts/set-up-link.ts';
import { recordHardening } from '#server/changes/record-hardening.ts';
import { assembleServer } from '#server/cli/assemble-server.ts';
import { cardSetUpGaps } from '#server/cli/card-settings.ts';
import { listen, readTlsIdentity } from '#server/cli/listen.ts';
import { createLog } from '#server/cli/open-core.ts';
import { type Environment, parseSettings, unknownVariables } from '#server/cli/read-settings.ts';
import { wireAdapters } from '#server/cli/wire-adapters.ts';
import type { Core } from '#server/core/change.ts';
import { hasCurrentSecret } from '#server/core/current-secret.ts';
import { isPostgres } from '#server/store/db/database.ts';

const SHUTDOWN_GRACE_MS = 10_000;
const SECRET_CHECK_MS = 1000;

function warnAboutSettings(environment: Environment, settings: Settings, log: Logger): void {
  for (const name of unknownVariables(environment)) log.warn(`${name} is not a setting, and is ignored`);
  if (!settings.BOT_CHALLENGE) log.warn('GATEHOUSE_BOT_CHALLENGE is off: stop bots at the proxy');
  if (!settings.RATE_LIMIT) log.warn('GATEHOUSE_RATE_LIMIT is off: throttle at the proxy');
  for (const gap of cardSetUpGaps(settings)) log.warn(gap);
}

/** Giving up after the grace period loses nothing: an unfinished job is run again. */
function stopper(close: () => Promise<void>, log: Logger): (signal?: string) => void {
  let stopping = false;
  return (signal) => {
    if (stopping) return;
    stopping = true;
    log.info({ signal }, 'stopping');
    setTimeout(() => {
      log.warn('stopped with work unfinished');
      process.exit();
    }, SHUTDOWN_GRACE_MS).unref();
    void close().then(() => log.info('stopped'));
  };
}

/** Such a node can write nothing, but would still take what the old secret signed. A failure has it restarted. */
async function stopOnceSecretIsRotated({ db, keys }: Core, stop: () => void, log: Logger): Promise<void> {
  // A database that is down says nothing about the secret.
  do await sleep(SECRET_CHECK_MS, undefined, { ref: false });
  while (await hasCurrentSecret(db, keys).catch(() => true));
  log.error("the site's secret was rotated: start this node again with the new one");
  process.exitCode = 1;
  stop();
}

export async function serve(environment: Environment, builtClient: string): Promise<void> {
  const settings = parseSettings(environment);
  const log = createLog(settings);
  warnAboutSettings(environment, settings, log);

  const adapters = await wireAdapters(settings);
  const clientDir = existsSync(join(builtClient, 'index.html')) ? builtClient : undefined;
  const tls = await readTlsIdentity(settings);
  const server = await assembleServer({ settings, adapters, clock: systemClock, log, clientDir, tls });
  const close = await listen(server, tls, adapters);
  const setUpLink = await recordHardening(server.core)
    .then(() => mintSetUpLink(server.core))
    .catch(async (error: unknown) => {
      await close();
      throw error;
    });
  server.worker.start();
  const stop = stopper(close, log);
  process.on('SIGTERM', stop).on('SIGINT', stop);
  // On SQLite, a rotation refuses a running site.
  if (isPostgres(server.core.db)) void stopOnceSecretIsRotated(server.core, stop, log);

  const lines = [
    `Gatehouse is ready at ${settings.PUBLIC_URL}`,
    `Mail goes to ${adapters.mailer.destination}`,
  ];
  if (setUpLink)
    lines.push(
      `There is no site admin yet. Set one up here (once, within ${SET_UP_HOURS} hours):`,
      setUpLink,
    );
  console.log(lines.join('\n'));
}
