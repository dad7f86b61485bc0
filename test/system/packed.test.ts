import { execFile } from 'node:child_process';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { VERSION } from '#server/base/version.ts';
import { blockUnder } from '#test/support/manual.ts';
import { application } from '#test/support/personas.ts';
import { crowd } from '#test/support/scenes/transfer.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { adminOf, serverForTest, smtpForTest } from '#test/support/system.ts';

const COMPILED_DRIVER = 'node_modules/better-sqlite3-node20/build/Release/better_sqlite3.node';

// `npm test` passes this checkout's npm settings down, and someone who installs the package has none of them.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|config_(local_prefix|engine_strict))/.test(name),
  ),
);

test(
  'the packed package installs in an empty folder, and takes an applicant to an account',
  { timeout: 300_000 },
  async ({ signal }) => {
    const folder = temporaryFolder();
    const run = async (program: string, commandLine: string[], cwd = folder) =>
      (
        await promisify(execFile)(program, commandLine, { cwd, env, signal, killSignal: 'SIGKILL' })
      ).stdout.trim();
    const file = await run(
      'npm',
      ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder],
      process.cwd(),
    );
    const [makeProject = ''] = blockUnder('production', 'Install', 'sh').split('\n');
    await run('sh', ['-c', makeProject]);
    await run('npm', [
      'install',
      '--ignore-scripts',
      '--engine-strict',
      '--prefer-offline',
      '--no-audit',
      `./${file}`,
    ]);
    // Compiling SQLite a second time would take minutes. Later Nodes use a driver that comes compiled.
    if (existsSync(COMPILED_DRIVER)) cpSync(COMPILED_DRIVER, join(folder, COMPILED_DRIVER));
    expect(await run('npx', ['--no', '--', 'gatehouse', '--version'])).toBe(VERSION);

    const smtp = await smtpForTest();
    const program = join(folder, 'node_modules/.bin/gatehouse');
    const server = await serverForTest({
      folder,
      program,
      settings: { SMTP_URL: smtp.url, METRICS_TOKEN: 'x'.repeat(16) },
    });
    const script = /src="(\/static\/[^"]+\.js)"/.exec(await (await fetch(`${server.url}/login`)).text())?.[1];
    expect((await fetch(server.url + script)).headers.get('content-type')).toContain('javascript');

    const admin = await adminOf(server);
    await server.visitor().postSolved('/requests/new', application());
    await admin.post(`/requests/new/${(await admin.get('/requests/new')).body.rows[0].id}/approved`);
    expect((await smtp.waitForMail('zoe@example.org', 'approved')).text).toContain('Your username is zoe');

    // These load their libraries late, so a start does not show that they were installed.
    writeFileSync(join(folder, 'people.csv'), crowd(1));
    expect((await server.run(['import', 'accounts', 'people.csv'])).status).toBe(0);
    expect((await server.run(['backup', 'site.tar.gz'])).status).toBe(0);
  },
);
