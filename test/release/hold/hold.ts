import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { REQUEST_KIND_NAMES } from '#model/requests/request-kinds.ts';
import { JOB_RUNNERS } from '#server/jobs/job-runners.ts';
import { readerOf } from '#test/release/answers.ts';
import { builtCommands } from '#test/release/commands.ts';
import { releasedDatabase } from '#test/release/released-site.ts';
import { type Release, releaseNamed, RELEASES } from '#test/release/releases.ts';
import { documentedSettings } from '#test/release/settings.ts';
import { everyRow, type Rows, withDatabase } from '#test/support/databases/database.ts';
import { plainDump } from '#test/support/programs/postgres-cluster.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { SITE_SECRET } from '#test/support/site.ts';
import { postgresForTest } from '#test/support/system.ts';
import { makeSite } from './make-site.ts';
import { readsFor } from './reads.ts';

const asJson = (value: unknown) => `${JSON.stringify(value, undefined, 2)}\n`;
const asJsonLines = (values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

async function expectCommand(commandLine: string[], settings: Record<string, string>) {
  expect(await runGatehouse(commandLine, { settings })).toMatchObject({ status: 0, stderr: '' });
}

function expectSomeOfEverything(rows: Rows) {
  expect(
    Object.keys(rows).filter((table) => rows[table].length === 0),
    'empty tables',
  ).toEqual([]);
  expect(new Set(rows.jobs.map(({ type }) => type))).toEqual(new Set(Object.keys(JOB_RUNNERS)));
  const pending = rows.requests.filter(({ status }) => status === 'pending');
  expect(new Set(pending.map(({ kind }) => kind))).toEqual(new Set(REQUEST_KIND_NAMES));
}

/** The same site, so that one keyring and one set of answers serve both databases. */
async function writeDump(release: Release) {
  const { url } = await postgresForTest();
  await expectCommand(['move-to-postgres', url], {
    DATABASE_URL: await releasedDatabase(release),
    SECRET: SITE_SECRET,
  });
  writeFileSync(release.path('dump'), plainDump(url));
}

async function writeAnswers(release: Release, rows: Rows) {
  const answerTo = await readerOf(release);
  const answered = [];
  for (const read of readsFor(rows.requests, release.json('keyring').time.slice(0, 10)))
    answered.push({ ...read, answer: await answerTo(read) });
  expect(answered.filter(({ answer }) => ![200, 401, 403, 404].includes(answer.status))).toEqual([]);
  writeFileSync(release.path('answers'), asJsonLines(answered));
  const { body: document } = await answerTo({ url: '/accounts/rest/openapi.json' });
  writeFileSync(release.path('openApi'), gzipSync(asJson(document)));
}

test('this checkout is held as the next release', async () => {
  const release = releaseNamed(String(RELEASES.length + 1));
  mkdirSync(release.folder);
  const keyring = await makeSite((settings) => expectCommand(['backup', release.path('backup')], settings));
  writeFileSync(release.path('keyring'), asJson(keyring));

  const rows = await withDatabase(await releasedDatabase(release), everyRow);
  expectSomeOfEverything(rows);
  writeFileSync(release.path('audit'), asJsonLines(rows.audit_log));
  await writeDump(release);
  await writeAnswers(release, rows);
  writeFileSync(release.path('commands'), asJson(await builtCommands()));
  writeFileSync(release.path('settings'), asJson(documentedSettings()));
});
