import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#server/store/db/database.ts';
import { runGatehouse, type ServerProcess } from '#test/support/programs/server-process.ts';
import { adminOf, serverForTest } from '#test/support/system.ts';

async function databaseOf(server: ServerProcess) {
  const db = await openDatabase(`sqlite:${join(server.folder, 'data/gatehouse.sqlite')}`, () => undefined);
  onTestFinished(() => db.destroy());
  return db;
}

test('beside a running server, audit verify prints a head, and fails on a cut-off end or a changed record', async () => {
  const server = await serverForTest();
  await adminOf(server);
  const sound = await server.run(['audit', 'verify']);
  expect(sound).toMatchObject({ status: 0, stdout: expect.stringContaining('intact: 4 records') });
  const withHead = ['audit', 'verify', '--head', String(/^Head: (.+)$/m.exec(sound.stdout)?.[1])];
  expect(await server.run(withHead)).toEqual(sound);

  const db = await databaseOf(server);
  await db.deleteFrom('audit_log').where('sequence', '=', 4).execute();
  expect(await server.run(withHead)).toMatchObject({ status: 1, stderr: expect.stringContaining('cut off') });
  await db.updateTable('audit_log').set({ subject: 'eve' }).where('sequence', '=', 2).execute();
  expect(await server.run(['audit', 'verify'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Record 2 has been changed'),
  });
  expect((await server.run(['audit', 'verify', '--head', '4'])).stderr).toContain(
    '--head: must be NUMBER:HASH',
  );
});

test('admin recover lets in a site admin who is locked and has lost their card, and no one else', async () => {
  const server = await serverForTest({ settings: { AUTH_METHODS: 'securid', STIG: 'on' } });
  const ada = await adminOf(server);
  const db = await databaseOf(server);
  await db.updateTable('accounts').set({ status: 'locked', authentication_type: 'certificate' }).execute();
  await db.deleteFrom('founding_admins').execute();

  const recover = ['admin', 'recover', '--username', 'Ada', '--print-token'];
  const { stdout: token } = await server.run(recover);
  expect((await server.visitor().signIn('ada', ada.token)).status).toBe(401);
  expect((await server.visitor().signIn('ada', token)).status).toBe(200);
  await db.deleteFrom('account_roles').execute();
  expect(await server.run(recover)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('not a site admin'),
  });
});

test.for(['audit verify', 'admin recover --username ada'])(
  '%s fails where there is no site',
  async (command) => {
    expect(await runGatehouse(command.split(' '))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('There is no site here'),
    });
  },
);
