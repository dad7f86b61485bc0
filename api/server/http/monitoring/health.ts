import type { FastifyInstance } from 'fastify';
import { Refusal } from '#server/base/refusal.ts';
import { waitAtMost } from '#server/base/wait-at-most.ts';
import type { WriteCheck } from '#server/core/write-check.ts';
import { ping } from '#server/store/db/database.ts';
import type { Db } from '#server/store/tables.ts';

/** A frozen database keeps its connections open and says nothing. */
const PATIENCE_MS = 3000;

/** Mail is left out of readiness on purpose: the outbox rides out its outages. */
export function addHealthChecks(app: FastifyInstance, db: Db, checkWrites: WriteCheck): void {
  app.get('/healthz', { logLevel: 'warn' }, () => ({ status: 'ok' }));
  app.get('/readyz', { logLevel: 'warn' }, async () => {
    const read = ping(db).then(() => 'answered', String);
    const diagnosis = (await waitAtMost(PATIENCE_MS, read)) ?? 'timed out';
    if (diagnosis !== 'answered') throw new Refusal(503, 'The database does not answer.', { diagnosis });
    const problem = await checkWrites();
    if (problem) throw new Refusal(503, `The database can be read but not written: ${problem}.`);
    return { status: 'ready' };
  });
}
