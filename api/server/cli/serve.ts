import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { systemClock } from '#server/base/clock.ts';
import type { Settings } from '#server/base/settings.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { mintSetUpLink, SET_UP_HOURS } from '#server/changes/set-up-link.ts';
import { assembleServer, type Server } from './assemble-server.ts';
import { createLog } from './open-core.ts';
import { type Environment, parseSettings, unknownVariables } from './read-settings.ts';
import { wireAdapters } from './wire-adapters.ts';

const SHUTDOWN_GRACE_MS = 10_000;

function warnAboutSettings(environment: Environment, settings: Settings, log: Logger): void {
  for (const name of unknownVariables(environment)) log.warn(`${name} is not a setting, and is ignored`);
  if (!settings.BOT_CHALLENGE) log.warn('GATEHOUSE_BOT_CHALLENGE is off: stop bots at the proxy');
  if (!settings.RATE_LIMIT) log.warn('GATEHOUSE_RATE_LIMIT is off: throttle at the proxy');
  for (const method of settings.AUTH_METHODS.filter((each) => each !== 'token')) {
    log.warn(`GATEHOUSE_AUTH_METHODS offers ${method}, which this version cannot verify`);
  }
}

/** Giving up after the grace period loses nothing: an unfinished job is run again. */
function stopOnSignal(server: Server, log: Logger): void {
  let stopping = false;
  const stop = (signal: string): void => {
    if (stopping) return;
    stopping = true;
    log.info({ signal }, 'stopping');
    setTimeout(() => {
      log.warn('stopped with work unfinished');
      process.exit(0);
    }, SHUTDOWN_GRACE_MS).unref();
    void server.close().then(() => log.info('stopped'));
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
}

export async function serve(environment: Environment, builtClient: string): Promise<void> {
  const settings = parseSettings(environment);
  const log = createLog(settings);
  warnAboutSettings(environment, settings, log);

  const adapters = wireAdapters(settings);
  const clientDir = existsSync(join(builtClient, 'index.html')) ? builtClient : undefined;
  const server = await assembleServer({ settings, adapters, clock: systemClock, log, clientDir });
  const { HOST: host, PORT: port } = settings;
  await server.app.listen({ host, port }).catch(async (cause: Error) => {
    await server.close();
    throw new StartupError(
      `Cannot listen on GATEHOUSE_HOST ${host}, GATEHOUSE_PORT ${port}: ${cause.message}`,
    );
  });
  const setUpLink = await mintSetUpLink(server.core);
  server.worker.start();
  stopOnSignal(server, log);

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
