import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Logger, pino, stdTimeFunctions } from 'pino';
import { COMMAND_LINE } from '#model/audit/audit.ts';
import { type Clock, systemClock } from '#server/base/clock.ts';
import { logOutput } from '#server/base/log-output.ts';
import type { Settings } from '#server/base/settings.ts';
import { publicConfiguration } from '#server/base/site.ts';
import type { Core, Origin } from '#server/core/change.ts';
import { LiveCatalogue } from '#server/core/live-catalogue.ts';
import { SecurityLog } from '#server/core/security-log.ts';
import { isPostgres, openDatabase } from '#server/store/db/database.ts';
import { keepSavepointsInMemory } from '#server/store/db/sqlite-file.ts';
import { migrate } from '#server/store/migrations/migrate.ts';
import type { Db } from '#server/store/tables.ts';
import { blame } from './failures.ts';
import { loadKeys } from './site-secret.ts';

/** Standard output is kept for what a command prints, links and tokens included, so logs never hold those. */
export function createLog(settings: Settings): Logger {
  return pino(
    {
      level: settings.LOG_LEVEL,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    logOutput(),
  );
}

/** Opens and migrates the site's data. The caller ends with `core.db.destroy()`. */
export async function openCore(
  settings: Settings,
  clock: Clock,
  log: Logger,
  options: { writerThread?: boolean } = {},
): Promise<Core> {
  await mkdir(join(settings.DATA_DIR, 'assets'), { recursive: true, mode: 0o700 }).catch(blame('DATA_DIR'));
  const onIdleError = (error: Error): void =>
    log.warn({ error: error.message }, 'lost a database connection');
  const db: Db = await openDatabase(settings.DATABASE_URL, onIdleError, options).catch(blame('DATABASE_URL'));
  try {
    await migrate(db).catch(blame('DATABASE_URL'));
    if (options.writerThread && !isPostgres(db)) await keepSavepointsInMemory(db);
    const keys = await loadKeys(db, settings);
    const site = publicConfiguration(settings);
    const catalogue = new LiveCatalogue(site, settings);
    await catalogue.refreshIfDue(db, clock());
    const securityLog = new SecurityLog(log, clock);
    return { db, clock, keys, settings, site, catalogue, securityLog, onJobsQueued: () => undefined };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

export const BY_COMMAND: Origin = { actor: null, source: COMMAND_LINE };

/** For a command: opens the site, and closes it whatever happens. */
export async function withCore<Result>(
  settings: Settings,
  work: (core: Core) => Promise<Result>,
): Promise<Result> {
  const core = await openCore(settings, systemClock, createLog(settings));
  return work(core).finally(() => core.db.destroy());
}
