import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { freePort } from '#test/support/loopback.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { SITE_SECRET, temporaryFolder } from '#test/support/site.ts';
import { logOf, serverForTest } from '#test/support/system.ts';

/** What a start that must fail says. */
async function refusedStart(settings: Record<string, string>, folder?: string) {
  const { status, stdout, stderr } = await runGatehouse(['serve'], {
    folder,
    settings: { PORT: String(await freePort()), ...settings },
  });
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}

test('a start prints the address, where mail goes and, until there is an admin, a set-up link', async () => {
  const folder = temporaryFolder();
  const first = await serverForTest({ folder });
  expect(first.stdout()).toContain(`Gatehouse is ready at ${first.url}\n`);
  expect(first.stdout()).toMatch(/^Mail goes to files in .*data.mail$/m);
  const link = new URL(String(first.setUpLink));
  expect(link.origin).toBe(first.url);

  const identity = { username: 'ada', email: 'ada@example.org', first_name: 'Ada', last_name: 'Admin' };
  const { body } = await first
    .visitor()
    .post('/setup', { ...identity, secret: secretFromFragment(link.hash) });
  await first.stop();
  const second = await serverForTest({ folder });
  expect(second.setUpLink).toBeUndefined();
  expect((await second.visitor().signIn('ada', body.ok)).status).toBe(200);
});

test('settings are read from .env, and the environment wins', async () => {
  const folder = temporaryFolder();
  writeFileSync(
    join(folder, '.env'),
    '# Ours\nGATEHOUSE_BRAND="The Forge"\nGATEHOUSE_EMAIL_DOMAIN=file.test\n',
  );
  const server = await serverForTest({ folder, settings: { EMAIL_DOMAIN: 'environment.test' } });
  expect((await server.visitor().get('/configuration')).body).toMatchObject({
    brand: 'The Forge',
    email_domain: 'environment.test',
  });
});

test('a guard that is off and a misspelt setting are logged at start', async () => {
  const server = await serverForTest({ settings: { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off', PROT: '1' } });
  await server.stop();
  const warned = logOf(server)
    .filter(({ level }) => level === 'warn')
    .map(({ msg }) => msg.split(' ')[0]);
  expect(warned).toEqual(['GATEHOUSE_PROT', 'GATEHOUSE_BOT_CHALLENGE', 'GATEHOUSE_RATE_LIMIT']);
});

test('bad settings stop the start and are named', async () => {
  expect(await refusedStart({ PORT: 'eighty', RATE_LIMIT: 'no' })).toBe(
    'GATEHOUSE_PORT must be a whole number from 1 to 65535\nGATEHOUSE_RATE_LIMIT must be "on" or "off"\n',
  );
});

test('a port that is in use is named', async () => {
  const { port } = new URL((await serverForTest()).url);
  expect(await refusedStart({ PORT: port })).toContain(`GATEHOUSE_PORT ${port}`);
});

test('a data folder that cannot be made is named', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'data'), '');
  expect(await refusedStart({}, folder)).toContain('GATEHOUSE_DATA_DIR cannot be used');
});

test('a database that does not answer is named, without its password', async () => {
  const DATABASE_URL = `postgres://me:hunter2@127.0.0.1:${await freePort()}/gatehouse`;
  const said = await refusedStart({ DATABASE_URL, SECRET: SITE_SECRET });
  expect(said).toContain('GATEHOUSE_DATABASE_URL cannot be used');
  expect(said).not.toContain('hunter2');
});

test('each site makes a secret of its own, in a data folder that only its owner can read', async () => {
  const folders = (await Promise.all([serverForTest(), serverForTest()])).map(({ folder }) =>
    join(folder, 'data'),
  );
  const [ours, theirs] = folders.map((data) => readFileSync(join(data, 'secret'), 'utf8'));
  expect(ours).toMatch(/^[\da-f]{64}\n$/);
  expect(ours).not.toBe(theirs);
  const paths = folders.flatMap((data) => [data, ...readdirSync(data).map((name) => join(data, name))]);
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('a database starts only with the secret that it began with', async () => {
  const folder = temporaryFolder();
  await (await serverForTest({ folder })).stop();
  const file = join(folder, 'data', 'secret');
  const secret = readFileSync(file, 'utf8');
  expect(await refusedStart({ SECRET: SITE_SECRET }, folder)).toBe(
    'GATEHOUSE_SECRET is not the secret that this database began with.\n',
  );
  rmSync(file);
  expect(await refusedStart({}, folder)).toContain("This database's secret is missing");
  expect((await serverForTest({ folder, settings: { SECRET: secret } })).stdout()).toContain('ready');
});

test('a secret file that is empty is not taken for a secret', async () => {
  const folder = temporaryFolder();
  await mkdir(join(folder, 'data'));
  writeFileSync(join(folder, 'data', 'secret'), '\n');
  expect(await refusedStart({}, folder)).toMatch(/secret must have at least 32 characters/);
});
