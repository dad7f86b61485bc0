import { closeSync, openSync, readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { LOOPBACK } from '#test/support/loopback.ts';
import { outputOf } from '#test/support/programs/programs.ts';
import { runGatehouse, type ServerProcess } from '#test/support/programs/server-process.ts';
import { createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { adminOf, serverForTest } from '#test/support/system.ts';

const METRICS_TOKEN = 'a-token-that-is-only-for-these-tests';

/** A write past the limit fails as on a full disk, and setting it takes no privilege. */
function limitFileSize({ pid }: ServerProcess, bytes: number | 'unlimited') {
  outputOf('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
}

function get(server: ServerProcess, url: string, token = METRICS_TOKEN) {
  return server.visitor().raw({ method: 'GET', url, headers: { authorization: `Bearer ${token}` } });
}

test('with the data disk full, reads go on, writes and health say why not, and space mends it', async () => {
  const server = await serverForTest({ settings: { METRICS_TOKEN } });
  const admin = await adminOf(server);
  await admin.call('PUT', '/subscriptions/ada', { service: 'jira', subscribed: true });
  const token = (await createPersonalToken(admin)).body.reference_token;

  limitFileSize(server, 0);
  expect((await get(server, '/auth/check?service=jira', token)).status).toBe(200);
  expect((await admin.get('/tokens')).body.rows).toHaveLength(1);
  const refusal = { code: 503, error: expect.stringContaining('the disk is full') };
  expect((await createPersonalToken(admin)).body).toMatchObject(refusal);
  expect((await get(server, '/readyz')).body).toMatchObject(refusal);
  expect((await get(server, '/metrics')).text).toMatch(/^gatehouse_database_writable 0$/m);

  const onFullDisk = { folder: server.folder, fileSizeLimit: 0 };
  expect(await runGatehouse(['doctor'], onFullDisk)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^FIX +Database: .*the disk is full/m),
  });
  expect(await runGatehouse(['export', 'accounts'], onFullDisk)).toEqual({
    status: 1,
    stdout: '',
    stderr: 'Could not write: the disk is full or failing.\n',
  });

  limitFileSize(server, 'unlimited');
  expect((await get(server, '/readyz')).status).toBe(200);
  expect((await get(server, '/metrics')).text).toMatch(/^gatehouse_database_writable 1$/m);
  expect((await createPersonalToken(admin)).status).toBe(200);
});

test("with the log's disk full, the server answers, owns up to the gap, and can be stopped", async () => {
  const log = join(temporaryFolder(), 'log');
  const logTo = openSync(log, 'a');
  const server = await serverForTest({ logTo, settings: { METRICS_TOKEN, DATABASE_URL: 'sqlite::memory:' } });
  closeSync(logTo);
  // This is not logged, and is answered only after the lines of the start have been written.
  await get(server, '/healthz');

  limitFileSize(server, statSync(log).size + 20);
  // Sent in one go, so that their lines share the write that is cut short.
  const calls = 'GET /accounts/rest/configuration HTTP/1.1\r\nHost: portal.test\r\n\r\n'.repeat(4);
  const answers = await text(connect(Number(new URL(server.url).port), LOOPBACK).end(calls));
  expect(answers.match(/HTTP\/1\.1 200/g)).toHaveLength(4);
  expect((await get(server, '/accounts/rest/configuration')).status).toBe(200);
  expect((await get(server, '/healthz')).status).toBe(200);
  expect((await get(server, '/metrics')).text).toMatch(/^gatehouse_log_lines_lost 5$/m);

  limitFileSize(server, 'unlimited');
  await get(server, '/accounts/rest/xsrf');
  const lastLines = () => readFileSync(log, 'utf8').trim().split('\n').slice(-2);
  await expect.poll(() => lastLines().at(-1)).toContain('/xsrf');
  expect(JSON.parse(lastLines()[0])).toMatchObject({ msg: 'log lines were lost', lines: 5 });

  limitFileSize(server, 0);
  expect((await server.stop()).status).toBe(0);
});
