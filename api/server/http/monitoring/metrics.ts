import { differenceInSeconds } from 'date-fns';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { REQUEST_KIND_NAMES } from '#model/requests/request-kinds.ts';
import { lostLogLines } from '#server/base/log-output.ts';
import { Refusal } from '#server/base/refusal.ts';
import { equalInConstantTime, hashSecret } from '#server/base/secrets.ts';
import type { Core } from '#server/core/change.ts';
import type { WriteCheck } from '#server/core/write-check.ts';
import { pendingCounter } from '#server/store/requests/request-lists.ts';
import { countAccountsByStatus, countFailedJobs, countWaitingJobs } from '#server/store/site/site-counts.ts';

const BUCKETS = [0.005, 0.025, 0.1, 0.25, 1, 5];

const countPending = pendingCounter(REQUEST_KIND_NAMES);

/** Read from the database at each scrape, so every node reports the same. */
async function siteMetrics({ db, clock }: Core, onError: (error: unknown) => void): Promise<string> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `gatehouse_${name}`, help, labelNames, registers: [registry] });
  const up = gauge('database_up', 'Whether the database answered this scrape');
  try {
    const accounts = gauge('accounts', 'Accounts', 'status');
    for (const { status, total } of await countAccountsByStatus(db)) accounts.set({ status }, total);
    const pending = gauge('requests_pending', 'Requests that wait for a decision', 'kind');
    for (const [kind, total] of Object.entries(await countPending(db))) pending.set({ kind }, total);
    const waiting = gauge('jobs_waiting', 'Jobs that are queued, running or to be retried', 'integration');
    const age = gauge('oldest_job_age_seconds', 'How long the oldest of them has waited', 'integration');
    for (const { integration, total, oldest } of await countWaitingJobs(db)) {
      waiting.set({ integration }, total);
      age.set({ integration }, differenceInSeconds(clock(), oldest));
    }
    const failed = await countFailedJobs(db);
    gauge('jobs_failed', 'Jobs that are no longer retried').set(failed);
    up.set(1);
  } catch (error) {
    onError(error);
  }
  return registry.metrics();
}

export function addMetrics(app: FastifyInstance, core: Core, checkWrites: WriteCheck, token: string): void {
  const ofNode = new Registry();
  collectDefaultMetrics({ register: ofNode });
  const durations = new Histogram({
    name: 'gatehouse_http_request_duration_seconds',
    help: 'Calls answered by this node',
    labelNames: ['method', 'route', 'status'],
    buckets: BUCKETS,
    registers: [ofNode],
  });
  const gauge = (name: string, help: string): Gauge =>
    new Gauge({ name: `gatehouse_${name}`, help, registers: [ofNode] });
  const writable = gauge('database_writable', "Whether this node's trial write succeeded");
  const linesLost = gauge('log_lines_lost', 'Log lines that this node could not write since it started');
  app.addHook('onResponse', async ({ method, routeOptions }, { statusCode: status, elapsedTime }) => {
    // The pattern and never the path, which holds usernames and has no end of values.
    durations.observe({ method, route: routeOptions.url ?? 'other', status }, elapsedTime / 1000);
  });

  app.get('/metrics', { logLevel: 'warn' }, async (request, reply) => {
    if (
      !equalInConstantTime(hashSecret(request.headers.authorization ?? ''), hashSecret(`Bearer ${token}`))
    ) {
      throw new Refusal(401, 'The metrics need their bearer token.');
    }
    const ofSite = await siteMetrics(core, (err) =>
      request.log.warn({ err }, 'the database does not answer'),
    );
    writable.set((await checkWrites()) ? 0 : 1);
    linesLost.set(lostLogLines());
    reply.type(ofNode.contentType).header('cache-control', 'no-store');
    return `${await ofNode.metrics()}\n${ofSite}`;
  });
}
