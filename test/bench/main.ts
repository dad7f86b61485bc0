// `npm run bench`. It prints Markdown tables, and marks each goal that is missed. See docs/performance.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Option, program } from 'commander';
import { startPostgres } from '#test/support/programs/postgres-cluster.ts';
import { copyIntoPostgres, fillSqlite, type Stored } from './databases.ts';
import { removeKeptDirectory } from './directory.ts';
import { measureFirstPaint } from './first-paint.ts';
import { SERVER_PARTS } from './parts.ts';
import { sizesFor } from './population.ts';
import { figure, type Figures, judged, printTable } from './report.ts';
import { stopLeftovers } from './running-site.ts';

const PARTS = ['paint', ...Object.keys(SERVER_PARTS)];
const DATABASES = ['sqlite', 'postgres'];
const ACCOUNTS = 100_000;

const { only, database } = program
  .name('npm run bench --')
  .addOption(new Option('--only <part...>', 'run these parts').choices(PARTS).default(PARTS))
  .addOption(new Option('--database <name...>', 'on these databases').choices(DATABASES).default(DATABASES))
  .parse()
  .opts<{ only: string[]; database: string[] }>();

const failed: string[] = [];

/** A failure is reported, and the run goes on. */
async function attempt(what: string, work: () => Promise<unknown>) {
  const start = performance.now();
  console.error(`Measuring ${what}`);
  try {
    await work();
  } catch (error) {
    failed.push(what);
    console.error(error);
    console.log(`\n**Failed: ${what}.** ${String(error).split('\n')[0]}`);
  }
  await stopLeftovers();
  console.error(`${what} took ${figure((performance.now() - start) / 1000)} s`);
}

async function reportPaint() {
  const { portalMs, staticMs, readyMs, layoutShift, scriptKilobytes } = await measureFirstPaint();
  const ratio = portalMs / staticMs;
  const figures = {
    'Gzipped JavaScript, kB': judged(figure(scriptKilobytes, 1), scriptKilobytes <= 220),
    'Largest paint, ms': figure(portalMs),
    'The same as static HTML, ms': figure(staticMs),
    'Times the static page': judged(figure(ratio, 2), ratio <= 1.5),
    'Usable after, ms': figure(readyMs),
    'Usable, times the static page': judged(figure(readyMs / staticMs, 2), readyMs / staticMs <= 4),
    'Layout shift': judged(String(layoutShift), layoutShift === 0),
  };
  const rows = Object.entries(figures).map(([label, text]) => [label, { '': text }]);
  printTable('The sign-in page', { Measured: Object.fromEntries(rows) });
}

/** A table is printed after each database, with all that it has so far. */
async function reportServer(sites: Record<string, Stored[]>) {
  for (const [part, { title, measure, isOnce }] of Object.entries(SERVER_PARTS)) {
    if (!only.includes(part)) continue;
    const results: Record<string, Figures> = {};
    for (const [name, [full, tenth]] of Object.entries(sites).slice(0, isOnce ? 1 : undefined)) {
      await attempt(`${part} on ${name}`, async () => {
        results[name] = await measure(full, tenth);
        printTable(title, results);
      });
    }
  }
}

async function reportServerIn(folder: string) {
  console.error('Filling the sites');
  const inSqlite = [
    await fillSqlite(folder, sizesFor(ACCOUNTS)),
    await fillSqlite(folder, sizesFor(ACCOUNTS / 10)),
  ];
  const sites: Record<string, Stored[]> = database.includes('sqlite') ? { SQLite: inSqlite } : {};
  if (!database.includes('postgres')) return reportServer(sites);
  const postgres = await startPostgres({ durable: true });
  try {
    sites.PostgreSQL = [];
    for (const site of inSqlite) sites.PostgreSQL.push(await copyIntoPostgres(folder, site, postgres.url));
    await reportServer(sites);
  } finally {
    await postgres.remove();
  }
}

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}, ${figure(totalmem() / 2 ** 30)} GiB`,
);
if (only.includes('paint')) await attempt('paint', reportPaint);
if (only.some((part) => part !== 'paint')) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
  try {
    await reportServerIn(folder);
  } finally {
    await removeKeptDirectory();
    rmSync(folder, { recursive: true, force: true });
  }
}
if (failed.length > 0) {
  console.error(`These failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
