import type { QueryExecutor } from 'kysely';
import { onTestFinished, vi } from 'vitest';
import type { Site } from '#test/support/site.ts';

/** A barrier for staging a race: it opens once some work has asked for a lease, and found it held by other work. */
export function turnRefused(site: Site) {
  const executor: QueryExecutor = Object.getPrototypeOf(site.db.getExecutor());
  // oxlint-disable-next-line typescript/unbound-method -- It is called below with each executor as its `this`.
  const { executeQuery } = executor;
  return new Promise<void>((open) => {
    const spy = vi.spyOn(executor, 'executeQuery').mockImplementation(async function (query, ...rest) {
      const result = await executeQuery.call(this, query, ...rest);
      if (query.sql.startsWith('insert into "leases"') && result.rows.length === 0) open();
      return result;
    });
    onTestFinished(() => spy.mockRestore());
  });
}
