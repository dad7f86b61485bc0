// The floors: bare servers that do the least that a kind of call could. The first argument names the kind.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import cookie from '@fastify/cookie';
import { fastify, type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import { CompiledQuery, sql } from 'kysely';
import { hashSecret } from '#server/base/secrets.ts';
import { createLog } from '#server/cli/open-core.ts';
import { parseSettings } from '#server/cli/read-settings.ts';
import { logCalls } from '#server/http/monitoring/log-calls.ts';
import { addSecurityHeaders } from '#server/http/security-headers.ts';
import { isPostgres, openDatabase } from '#server/store/db/database.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { keepSavepointsInMemory } from '#server/store/db/sqlite-file.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { bareStorage } from './bare-storage.ts';

const STATEMENTS_OF_A_CHANGE = 7;

const [kind, databaseUrl] = process.argv.slice(2);

/** Finds the cookie's sign-in and reads its account, in one query. */
async function read(app: FastifyInstance = fastify()) {
  const db = await openDatabase(databaseUrl, () => undefined);
  await app.register(cookie);
  app.get('/', ({ cookies }) =>
    db
      .selectFrom('sign_ins')
      .innerJoin('accounts', 'accounts.id', 'sign_ins.account_id')
      .select(['id', 'username', 'first_name', 'last_name', 'email'])
      .where('cookie_hash', '=', hashSecret(cookies.gatehouse ?? ''))
      .executeTakeFirstOrThrow(),
  );
  return app.listen({ host: LOOPBACK, port: 0 });
}

/** The read floor, answered as every call of the API is: logged, with the security headers, and beside the others. */
function logged() {
  const settings = parseSettings({});
  const loggerInstance: FastifyBaseLogger = createLog(settings);
  const app = fastify({ loggerInstance, logController: new LogController({ disableRequestLogging: true }) });
  logCalls(app);
  addSecurityHeaders(app, settings);
  app.addHook('preSerialization', (_request, _reply, answer) => letOthersRun(answer));
  return read(app);
}

/** Adds one row, and answers once it is synced. */
async function write() {
  const db = await openDatabase(databaseUrl, () => undefined);
  await sql`create table floor_rows (written_at text not null)`.execute(db);
  const app = fastify().post('/', async () => {
    await sql`insert into floor_rows values (${new Date().toISOString()})`.execute(db);
    return { ok: true };
  });
  return app.listen({ host: LOOPBACK, port: 0 });
}

/** As the server opens it. */
async function openForWrites() {
  const db = await openDatabase(databaseUrl, () => undefined, { writerThread: true });
  if (!isPostgres(db)) await keepSavepointsInMemory(db);
  return db;
}

/** The write floor with as many statements as a small change, and taking turns as changes do. The others do nothing. */
async function turns() {
  const db = await openForWrites();
  await sql`create table floor_turns (written_at text not null)`.execute(db);
  const nothing = CompiledQuery.raw('select 1');
  const app = fastify().post('/', () =>
    exclusively(db, async (tx) => {
      for (let made = 1; made < STATEMENTS_OF_A_CHANGE; made += 1) await tx.executeQuery(nothing);
      await sql`insert into floor_turns values (${new Date().toISOString()})`.execute(tx);
      return { ok: true };
    }),
  );
  return app.listen({ host: LOOPBACK, port: 0 });
}

async function bareWrites() {
  const db = await openForWrites();
  return (await import('./bare-writes.ts')).startBareWrites(db);
}

const provider = async () => (await import('./bare-provider.ts')).startBareProvider();

async function storingProvider() {
  const db = await openForWrites();
  const { startBareProvider } = await import('./bare-provider.ts');
  return startBareProvider(await bareStorage(db));
}

const FLOORS = { read, logged, write, turns, bareWrites, provider, storingProvider };
export type FloorKind = keyof typeof FLOORS;

process.once('disconnect', () => process.exit());
process.send?.(await FLOORS[kind as FloorKind]());
