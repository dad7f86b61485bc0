import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { IMPORT_TOO_LARGE, LARGEST_IMPORT_BYTES } from '#model/transfer.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { crowd, exportFile } from '#test/support/scenes/transfer.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { adminOf, serverForTest } from '#test/support/system.ts';

test('the commands check, import and export beside a running server', async () => {
  const server = await serverForTest();
  const admin = await adminOf(server);
  writeFileSync(join(server.folder, 'bad.csv'), `${crowd(1)}\nbo,Bo,Ek,nowhere`);
  writeFileSync(join(server.folder, 'good.csv'), crowd(1200));

  expect(await server.run(['import', 'accounts', 'bad.csv'])).toEqual({
    status: 1,
    stdout: '',
    stderr:
      'Problem: row 3, column email: Email address is invalid\nThe file has 1 problem. Nothing was written.\n',
  });
  writeFileSync(join(server.folder, 'own.csv'), 'Wer,Post\nBo Ek,bo@example.org\nRaum,raum@example.org');
  const choices = ['--column', 'Wer=full_name', '--column', 'Post=email', '--skip-problems', '--dry-run'];
  expect(await server.run(['import', 'accounts', 'own.csv', ...choices])).toMatchObject({
    status: 0,
    stdout: '1 row to add, 0 rows already there, 1 row left out. Nothing was written.\n',
    stderr: expect.stringContaining(
      'Left out: row 3, column Wer: The last name is missing\nTo add: 1 active.',
    ),
  });
  expect((await server.run(['import', 'accounts', 'good.csv', '--dry-run'])).stdout).toBe(
    '1,200 rows to add, 0 rows already there. Nothing was written.\n',
  );
  expect(await server.run(['import', 'accounts', 'good.csv'])).toMatchObject({
    status: 0,
    stdout: '1,200 rows added, 0 rows already there.\n',
    stderr: expect.stringMatching(/\[#+\.+\] 500\/1200\n.*\[#+\] 1200\/1200\n/s),
  });
  const { stdout } = await server.run(['export', 'accounts']);
  expect(stdout).toContain('\r\nuser1199,Pat,Person,user1199@example.org,active,token,');
  expect(stdout).toBe(await exportFile(admin, 'accounts'));
});

test('a file past the limit is refused before the site is opened', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'huge.csv'), '');
  truncateSync(join(folder, 'huge.csv'), LARGEST_IMPORT_BYTES + 1);
  expect(await runGatehouse(['import', 'accounts', 'huge.csv'], { folder })).toMatchObject({
    status: 1,
    stderr: `${IMPORT_TOO_LARGE}\n`,
  });
  expect(readdirSync(folder)).toEqual(['huge.csv']);
});
