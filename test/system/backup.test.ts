import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { everyRow, withDatabase } from '#test/support/databases/database.ts';
import type { Receiver } from '#test/support/doubles/webhook-receiver.ts';
import { blockUnder } from '#test/support/manual.ts';
import { application } from '#test/support/personas.ts';
import { runGatehouse, type ServerProcess } from '#test/support/programs/server-process.ts';
import { stepsToDo } from '#test/support/scenes/checklist.ts';
import { erase } from '#test/support/scenes/erasure.ts';
import { ACCOUNTS_HEADER, importFile } from '#test/support/scenes/transfer.ts';
import { addWebhook, receiverForTest, verified } from '#test/support/scenes/webhooks.ts';
import { SITE_SECRET, temporaryFolder } from '#test/support/site.ts';
import { addGroupAndRequest, adminOf, postgresForTest, serverForTest } from '#test/support/system.ts';
import { waitFor } from '#test/support/wait-for.ts';

const refusal = (text: string) => ({ status: 1, stderr: expect.stringContaining(text) });

/** A paused webhook with a test in its log. It holds the requests that are filed from now on. */
async function addPausedWebhook(admin: Caller, receiver: Receiver) {
  const webhook = await addWebhook(admin, receiver, { events: ['request.filed'] });
  await admin.post(`${webhook.path}/test`);
  await admin.post(`${webhook.path}/pause`);
  return { ...webhook, receiver };
}

/** So that the audit log has a redacted record. */
async function eraseSomeone(admin: Caller) {
  await importFile(
    admin,
    'accounts',
    `${ACCOUNTS_HEADER},status\nelie,Elie,Zqxvkold,zqxvk@example.org,closed`,
  );
  await erase(admin, 'elie');
}

/** It sends what it held and what is new, under its old secret. */
async function expectWebhookCarriesOn(admin: Caller, { path, secret, receiver }) {
  await admin.post(`${path}/resume`);
  await waitFor('the test and both requests', () => receiver.received.length === 3);
  const told = receiver.received.map((each) => verified(secret, each).data.username);
  expect(new Set(told)).toEqual(new Set([undefined, 'zoe', 'bo']));
}

/** The old token signs in, the old request can be approved, and new rows get ids of their own. */
async function expectSiteCarriesOn(server: ServerProcess, token: string) {
  const admin = server.visitor();
  expect((await admin.signIn('ada', token)).status).toBe(200);
  const sent = application({ username: 'bo', email: 'bo@example.org' });
  expect((await server.visitor().postSolved('/requests/new', sent)).status).toBe(200);
  const { rows } = (await admin.get('/requests/new')).body;
  expect(rows).toMatchObject([{ username: 'zoe' }, { username: 'bo' }]);
  expect((await admin.post(`/requests/new/${rows[0].id}/approved`)).status).toBe(200);
  expect((await admin.get('/accounts/zoe')).body.last_name).toBe("O'Farrell-Núñez");
  expect((await server.run(['audit', 'verify'])).stdout).toMatch(
    /^The audit log is intact.*redacted 1 of them/s,
  );
  return admin;
}

test('a backup of a running site restores to a working one, and overwrites nothing', async () => {
  const [folder, elsewhere] = [temporaryFolder(), temporaryFolder()];
  mkdirSync(join(folder, 'data/assets'), { recursive: true });
  writeFileSync(join(folder, 'data/assets/logo.svg'), '<svg/>');
  const receiver = await receiverForTest();
  const settings = { LOGO_FILE: 'logo.svg', WEBHOOK_HOSTS: receiver.host };
  const server = await serverForTest({ folder, settings });
  const admin = await adminOf(server);
  const webhook = await addPausedWebhook(admin, receiver);
  await addGroupAndRequest(admin);
  await eraseSomeone(admin);

  const file = join(folder, 'site.tar.gz');
  expect(await server.run(['backup', join(folder, 'data/assets/logo.svg/site.tar.gz')])).toMatchObject({
    status: 1,
  });
  expect(await stepsToDo(admin)).toContain('backups');
  expect(await server.run(['backup', file])).toMatchObject({ status: 0, stderr: '' });
  expect(await stepsToDo(admin)).not.toContain('backups');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await server.run(['backup', file])).toMatchObject(refusal('exists already'));
  expect(await server.run(['restore', file])).toMatchObject(refusal('There is a site here already'));

  const restore = (from: string, others = {}) =>
    runGatehouse(['restore', from], { folder: elsewhere, settings: { ...settings, ...others } });
  const damaged = readFileSync(file);
  damaged[damaged.length - 6] ^= 1;
  writeFileSync(join(folder, 'damaged'), damaged);
  expect(await restore(join(folder, 'damaged'))).toMatchObject(refusal('incorrect data check'));
  expect(await restore(file, { SECRET: SITE_SECRET })).toMatchObject(
    refusal('GATEHOUSE_SECRET is not the secret'),
  );
  expect(readdirSync(join(elsewhere, 'data'))).toEqual([]);

  expect(await restore(file)).toMatchObject({ status: 0, stderr: '' });
  const restored = await serverForTest({ folder: elsewhere, settings });
  expect(await (await fetch(`${restored.url}/assets/logo.svg`)).text()).toBe('<svg/>');
  await expectWebhookCarriesOn(await expectSiteCarriesOn(restored, admin.token), webhook);
});

test('a backup in a folder with no site fails, and does not make one', async () => {
  const folder = temporaryFolder();
  expect(await runGatehouse(['backup', 'site.tar.gz'], { folder })).toMatchObject(
    refusal('There is no site here'),
  );
  expect(readdirSync(folder)).toEqual([]);
});

test("a stopped site moves to PostgreSQL row for row, and the manual's pg_dump restores it from there", async () => {
  const folder = temporaryFolder();
  const receiver = await receiverForTest();
  const settings = { WEBHOOK_HOSTS: receiver.host };
  const [postgres, server] = await Promise.all([postgresForTest(), serverForTest({ folder, settings })]);
  const admin = await adminOf(server);
  const webhook = await addPausedWebhook(admin, receiver);
  await addGroupAndRequest(admin);
  await eraseSomeone(admin);
  const move = () => server.run(['move-to-postgres', postgres.url]);
  expect(await move()).toMatchObject(refusal('The site is running'));
  await server.stop();
  expect(readFileSync(join(folder, 'data/gatehouse.sqlite'), 'latin1')).not.toMatch(/zqxvk/i);
  expect(await move()).toMatchObject({ status: 0, stderr: '' });
  expect(await move()).toMatchObject(refusal('is not empty'));
  const rows = await withDatabase(`sqlite:${folder}/data/gatehouse.sqlite`, everyRow);
  expect(rows.membership_names).toHaveLength(1);
  expect(await withDatabase(postgres.url, everyRow)).toEqual(rows);

  await withDatabase(postgres.url, (db) => sql`create database restored`.execute(db));
  const DATABASE_URL = new URL('restored', postgres.url).href;
  execFileSync('sh', ['-ec', blockUnder('backup', 'PostgreSQL', 'sh')], {
    cwd: folder,
    env: {
      PATH: `${postgres.programs}${delimiter}${process.env.PATH}`,
      GATEHOUSE_DATABASE_URL: postgres.url,
      NEW_DATABASE_URL: DATABASE_URL,
    },
  });
  expect(await withDatabase(DATABASE_URL, everyRow)).toEqual(rows);
  const SECRET = readFileSync(join(folder, 'data/secret'), 'utf8');
  const restored = await serverForTest({ settings: { ...settings, DATABASE_URL, SECRET } });
  await expectWebhookCarriesOn(await expectSiteCarriesOn(restored, admin.token), webhook);
  expect(await restored.run(['backup', 'site.tar.gz'])).toMatchObject(refusal('pg_dump'));
});

test('a backup removes the copy that a killed one left a day before, and nothing else', async () => {
  const server = await serverForTest();
  const data = join(server.folder, 'data');
  for (const [name, hours] of [
    ['scratch-a1B2c3', 25],
    ['scratch-d4E5f6', 1],
    ['scratch-my-notes', 25],
  ] as const) {
    const time = new Date(Date.now() - hours * 3_600_000);
    mkdirSync(join(data, name));
    writeFileSync(join(data, name, 'secret'), 'a secret');
    utimesSync(join(data, name), time, time);
  }
  expect((await server.run(['backup', 'site.tar.gz'])).status).toBe(0);
  const left = readdirSync(data).filter((name) => name.startsWith('scratch-'));
  expect(left.toSorted()).toEqual(['scratch-d4E5f6', 'scratch-my-notes']);
});
