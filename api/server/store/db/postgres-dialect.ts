import { createHash, randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { type Dialect, PostgresDialect, type PostgresPoolClient } from 'kysely';
import type { Client, PoolClient, QueryResult } from 'pg';
import { StartupError } from '#server/base/startup-error.ts';
import { watchForSilence } from './postgres-silence.ts';

const PATIENCE_MS = 5000;

const statementNames = new Map<string, string>();

/** From now on, each direct connection parses and plans this text once. */
export function keepPlanOf(text: string): void {
  statementNames.set(text, createHash('sha256').update(text).digest('hex').slice(0, 16));
}

/** The driver would take the whole list for one host's name. */
function refuseSeveralHosts(url: string): void {
  if (/^[^/]*\/\/([^/?]*@)?[^/?@]*,[^/?@]*([/?]|$)|[?&]host=[^&]*(,|%2C)/i.test(url)) {
    throw new StartupError(
      'The PostgreSQL URL names several hosts. Give one: a name, address or pooler that follows the primary.',
    );
  }
}

async function adopt(
  client: PoolClient,
  newClient: () => Client,
  dropIdleConnections: () => void,
): Promise<PostgresPoolClient> {
  const label = `/* gatehouse ${randomUUID()} */ `;
  let silence: Error | undefined;
  function onSilence(): void {
    silence = new Error('The connection to PostgreSQL went silent, and was dropped.');
    client.connection.stream.destroy(silence);
    dropIdleConnections();
  }
  const bytesRead = (): number => (client.connection.stream as Socket).bytesRead;
  const watch = { label, newClient, bytesRead, onSilence };
  const run = (
    text: string,
    values: unknown[],
    name?: string,
  ): Promise<QueryResult<Record<string, unknown>>> =>
    silence
      ? Promise.reject(silence)
      : watchForSilence(client.query({ text: label + text, values, name }), watch);

  // A pooler makes up the process id that it greets with. Behind one, a named statement would be left on
  // a server connection that the next transaction does not get.
  const { rows } = await run('select pg_backend_pid() as id', []);
  const isDirect = 'processID' in client && client.processID === rows[0]?.id;
  // The rules of access look costly to the planner, which would compile for seconds what runs in a millisecond.
  if (isDirect) await run('set jit = off', []);
  const query = (text: string, values: unknown[]): Promise<unknown> =>
    run(text, values, isDirect ? statementNames.get(text) : undefined);
  // The type's other overload is for cursors, which nothing uses.
  return { query: query as PostgresPoolClient['query'], release: () => client.release() };
}

export async function postgresDialect(url: string, onIdleError: (error: Error) => void): Promise<Dialect> {
  refuseSeveralHosts(url);
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  // Counts and the audit sequence are 64-bit, which `pg` would hand over as text.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // No server settings here: a pooler refuses those at the start of a connection.
  const connection = { connectionString: url, connectionTimeoutMillis: PATIENCE_MS };
  const pool = new pg.Pool({ ...connection, types, max: 10, keepAlive: true });
  const newClient = (): Client => new pg.Client({ ...connection, query_timeout: PATIENCE_MS });
  // Without listeners, a connection that the server drops would end the process.
  pool.on('error', onIdleError);
  pool.on('connect', (client) => client.on('error', () => undefined));

  const idle = new Set<PoolClient>();
  pool.on('release', (_error, client) => idle.add(client));
  pool.on('acquire', (client) => idle.delete(client));
  pool.on('remove', (client) => idle.delete(client));
  // What silenced one has likely silenced all, and each would otherwise fail a call of its own.
  const dropIdleConnections = (): void => idle.forEach((client) => client.connection.stream.destroy());

  const adopted = new WeakMap<PoolClient, PostgresPoolClient>();
  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect();
    // The pool learns of a dropped connection a moment later.
    if (client.connection.stream.destroyed) {
      client.release(true);
      return connect();
    }
    try {
      const ready = adopted.get(client) ?? (await adopt(client, newClient, dropIdleConnections));
      adopted.set(client, ready);
      return ready;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } });
}
