import type { Dialect, Driver } from 'kysely';
import { vi } from 'vitest';
import * as postgres from '#server/store/db/postgres-dialect.ts';

const { postgresDialect } = postgres;
const spare = new Map<string, Dialect[]>();

async function lend(url: string, idle: Dialect[]) {
  const kept = idle.pop();
  if (kept) return kept;
  const dialect = await postgresDialect(url, () => undefined);
  const createDriver = dialect.createDriver.bind(dialect);
  dialect.createDriver = (): Driver =>
    Object.assign(createDriver(), { destroy: async () => void idle.push(dialect) });
  return dialect;
}

/**
 * A new connection to PostgreSQL is a new process, which must read up on each table that it meets. So a site on this
 * URL leaves its pool open for the next. Two sites at once still have a pool each.
 */
export function keepConnectionsTo(url: string) {
  if (!spare.has(url)) spare.set(url, []);
  vi.spyOn(postgres, 'postgresDialect')
    .mockClear()
    .mockImplementation((opened, onIdleError) => {
      const idle = spare.get(opened);
      return idle ? lend(opened, idle) : postgresDialect(opened, onIdleError);
    });
}
