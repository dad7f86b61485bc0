import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import type { Adapters } from '#server/adapters/adapters.ts';
import type { Clock } from '#server/base/clock.ts';
import type { Settings } from '#server/base/settings.ts';
import type { Core } from '#server/core/change.ts';
import type { TlsIdentity } from '#server/http/cards/card-listener.ts';
import { createApp } from '#server/http/create-app.ts';
import { Worker } from '#server/jobs/worker.ts';
import { removeLeftovers } from '#server/store/erasure/leftovers.ts';
import { openCore } from './open-core.ts';

export interface ServerParts {
  settings: Settings;
  adapters: Adapters;
  clock: Clock;
  log: Logger;
  clientDir?: string;
  tls?: TlsIdentity;
}

export interface Server {
  core: Core;
  app: FastifyInstance;
  worker: Worker;
  /** Finishes the calls and jobs in hand, then closes the database. */
  close: () => Promise<void>;
}

/** The whole server, not yet listening and with its worker at rest. Tests use it as the command does. */
export async function assembleServer({
  settings,
  adapters,
  clock,
  log,
  clientDir,
  tls,
}: ServerParts): Promise<Server> {
  const core: Core = {
    ...(await openCore(settings, clock, log, { writerThread: true })),
    onJobsQueued: () => worker.wake(),
  };
  // A failure leaves the work for the next start or stop, and must keep neither from happening.
  const tidyFile = (): Promise<void> =>
    removeLeftovers(core.db).catch((error: unknown) =>
      log.error({ err: error }, 'erased details may remain in the database file'),
    );
  await tidyFile();
  const worker = new Worker({ ...core, ...adapters }, log);
  const app = await createApp(core, adapters, { log, clientDir, tls });
  return {
    core,
    app,
    worker,
    async close() {
      await Promise.all([app.close(), worker.stop()]);
      await tidyFile();
      await core.db.destroy();
    },
  };
}
