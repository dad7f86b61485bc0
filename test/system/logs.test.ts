import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codeIn } from '#test/support/mailbox.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { adminOf, CREATE_ADA, logOf, serverForTest, smtpForTest } from '#test/support/system.ts';

test('logs are JSON lines that follow each call and hold no secret', async () => {
  const smtp = await smtpForTest();
  const SMTP_URL = smtp.url.replace('//', '//mailer:hunter2@');
  const server = await serverForTest({ settings: { SMTP_URL, LOG_LEVEL: 'debug' } });
  const admin = await adminOf(server);
  await admin.postSolved('/mail/verifywithbotchallenge', { email: 'ada@example.org' });
  const bearer = codeIn(await smtp.waitForMail('ada@example.org'));
  const { body, headers } = await admin.post('/accounts/credentials/reset', {}, { bearer });
  const siteSecret = readFileSync(join(server.folder, 'data', 'secret'), 'utf8').trim();
  const { stdout, stderr } = await server.stop();

  expect(logOf(server)).toContainEqual(
    expect.objectContaining({
      level: 'info',
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      reqId: headers['x-request-id'],
      method: 'POST',
      path: '/accounts/rest/accounts/credentials/reset',
      status: 200,
    }),
  );
  for (const secret of [admin.token, admin.cookie?.split('=')[1], bearer, body.ok, siteSecret, 'hunter2']) {
    expect(stdout + stderr).not.toContain(secret);
  }
  expect(stderr).not.toContain(server.setUpLink?.split('=')[1]);
});

test('a command logs none of its audit records, and the server does, even those from before its first start', async () => {
  const folder = temporaryFolder();
  expect(await runGatehouse(CREATE_ADA, { folder })).toMatchObject({ status: 0, stderr: '' });
  const server = await serverForTest({ folder });
  await expect
    .poll(() => logOf(server).filter(({ msg }) => msg === 'audit'))
    .toMatchObject(['account.created', 'role.granted'].map((action) => ({ action, source: 'command line' })));
});
