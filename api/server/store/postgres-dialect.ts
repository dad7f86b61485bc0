import { type Dialect, PostgresDialect } from 'kysely';

export async function postgresDialect(url: string, onIdleError: (error: Error) => void): Promise<Dialect> {
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  // Counts and the audit sequence are 64-bit, which `pg` would hand over as text.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 10,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    // A node that freezes in a transaction must not hold the write lock for good.
    idle_in_transaction_session_timeout: 30_000,
  });
  // Without listeners, a connection that the server drops would end the process.
  pool.on('error', onIdleError);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return new PostgresDialect({ pool });
}
