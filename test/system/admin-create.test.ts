import { expect, test } from 'vitest';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { CREATE_ADA, serverForTest } from '#test/support/system.ts';

test('beside a running server, it prints a link at which the new admin generates a token', async () => {
  const server = await serverForTest();
  const { status, stdout: text } = await server.run(CREATE_ADA);
  expect(status).toBe(0);
  expect(linkIn({ text }).href).toContain(`${server.url}/reset-authentication-token#`);
  const admin = server.visitor();
  const { body } = await admin.post('/accounts/credentials/reset', {}, { bearer: codeIn({ text }) });
  await admin.signIn('ada', body.ok);
  expect((await admin.get('/accounts/ada')).body.roles).toEqual(['site-admin']);
});

test('with --print-token it prints the token alone, even before the first start', async () => {
  const folder = temporaryFolder();
  const { status, stdout, stderr } = await runGatehouse([...CREATE_ADA, '--print-token'], { folder });
  expect({ status, stdout, stderr }).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^[\da-f]{64}\n$/),
    stderr: '',
  });
  const server = await serverForTest({ folder });
  expect(server.setUpLink).toBeUndefined();
  expect((await server.visitor().signIn('ada', stdout)).status).toBe(200);
});

test('a username that is taken is refused, and its token still works', async () => {
  const server = await serverForTest();
  const { stdout: token } = await server.run([...CREATE_ADA, '--print-token']);
  expect(await server.run([...CREATE_ADA, '--print-token'])).toEqual({
    status: 1,
    stdout: '',
    stderr: 'The username ada already belongs to an account.\n',
  });
  expect((await server.visitor().signIn('ada', token)).status).toBe(200);
});

test('bad options are named', async () => {
  expect(await runGatehouse([...CREATE_ADA, '--first-name', 'R2', '--email', 'ada'])).toEqual({
    status: 1,
    stdout: '',
    stderr: '--first-name: Must have only alphabetical characters\n--email: Email address is invalid\n',
  });
});
