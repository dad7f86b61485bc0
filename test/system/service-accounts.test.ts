import { execFile } from 'node:child_process';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { blockUnder } from '#test/support/manual.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { CREATE_ADA, serverForTest } from '#test/support/system.ts';
import { staffFeed } from './generated-client/staff-feed.ts';

const run = promisify(execFile);
const HERE = join(import.meta.dirname, 'generated-client');
const CREATE_FEED = ['service-account', 'create', '--username', 'feed', '--role', 'site-admin'];

async function serverWithKey() {
  const server = await serverForTest();
  const { status, stdout, stderr } = await server.run([...CREATE_FEED, '--print-key']);
  expect({ status, stdout }).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^gatehouse_key_\w{64}\n$/),
  });
  expect(stderr).not.toContain(stdout.trim());
  return { server, key: stdout.trim() };
}

/** Generates the types, and returns what the compiler says of the feed against them. */
async function typeErrorsAgainst(documentUrl: string) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'openapi.json'), await (await fetch(documentUrl)).text());
  const generator = resolve('node_modules/openapi-typescript/bin/cli.js');
  const hook = join(HERE, 'use-typescript-5.mjs');
  await run(process.execPath, ['--import', hook, generator, 'openapi.json', '-o', 'gatehouse.d.ts'], {
    cwd: folder,
  });

  copyFileSync(join(HERE, 'staff-feed.ts'), join(folder, 'staff-feed.mts'));
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'preserve', '--target', 'es2023'];
  return run(resolve('node_modules/.bin/tsc'), [...options, 'staff-feed.mts'], { cwd: folder }).then(
    () => '',
    (failure) => failure.stdout || String(failure),
  );
}

test('a client generated from the OpenAPI document runs a joiner, a mover and a leaver with only a key', async () => {
  const { server, key } = await serverWithKey();
  expect(await typeErrorsAgainst(`${server.url}/accounts/rest/openapi.json`)).toBe('');

  await server.run(CREATE_ADA);
  const groups = join(temporaryFolder(), 'groups.csv');
  writeFileSync(groups, 'id,name,admins\nradar,Radar,ada\nsonar,Sonar,ada\n');
  await server.run(['import', 'groups', groups]);

  const feed = staffFeed(server.url, key);
  await feed.join(
    { username: 'noor', first_name: 'Noor', last_name: 'Okoye', email: 'noor@example.org' },
    'radar',
  );
  expect(await feed.standingOf('noor')).toEqual({ status: 'active', groups: ['radar-team'] });
  await feed.move('noor', 'radar', 'sonar');
  expect(await feed.standingOf('noor')).toEqual({ status: 'active', groups: ['sonar-team'] });
  await feed.leave('noor');
  expect(await feed.standingOf('noor')).toEqual({ status: 'closed', groups: [] });
  await expect(feed.joinWithoutAddress()).rejects.toThrow('Please enter an email address');
});

test("the manual's first call works as it is written", async () => {
  const { server, key } = await serverWithKey();
  const command = blockUnder('api', 'A first call', 'sh').replace('http://127.0.0.1:8080', server.url);
  const { stdout } = await run('sh', ['-c', command], { env: { PATH: process.env.PATH, KEY: key } });
  expect(JSON.parse(stdout)).toMatchObject({ total_new: 0 });
});

test('the command makes further keys, and names what is wrong', async () => {
  const { server } = await serverWithKey();
  const another = ['service-account', 'key', '--username'];
  const { stdout } = await server.run([...another, 'feed', '--read-only', '--days', '7']);
  const headers = { authorization: `Bearer ${stdout.trim().split('\n').at(-1)}` };
  const listed = await fetch(`${server.url}/accounts/rest/accounts/feed/api-keys`, { headers });
  expect((await listed.json()).rows).toMatchObject([{ read_only: true }, { read_only: false }]);

  for (const [flags, problem] of [
    [CREATE_FEED, 'This username is already taken'],
    [[...CREATE_FEED, '--role', 'root'], '--role: Must be one of site-admin, help-desk, auditor'],
    [[...another, 'feed', '--days', '366'], '--days: Must be a whole number between 1 and 365'],
    [[...another, 'nobody'], 'nobody is not an active service account'],
  ] as const)
    expect(await server.run([...flags])).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(problem),
    });
});

test('in a folder with no site, the command says that it makes one, and still prints only the key', async () => {
  expect(await runGatehouse([...CREATE_FEED, '--print-key'], { folder: temporaryFolder() })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^gatehouse_key_\w{64}\n$/),
    stderr: expect.stringContaining('A new one is made.'),
  });
});
