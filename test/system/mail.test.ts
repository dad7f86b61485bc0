import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { parseMail } from '#test/support/doubles/smtp-listener.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { application } from '#test/support/personas.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { adminOf, serverForTest, smtpForTest } from '#test/support/system.ts';
import { waitFor } from '#test/support/wait-for.ts';

test('with no SMTP server, each mail is a file whose link works', async () => {
  const server = await serverForTest();
  await server.visitor().postSolved('/requests/new', application());
  const folder = join(server.folder, 'data', 'mail');
  const file = await waitFor(
    'a mail file',
    () => existsSync(folder) && readdirSync(folder).find((name) => name.endsWith('.eml')),
  );
  const mail = await parseMail(readFileSync(join(folder, String(file))));
  expect(mail).toMatchObject({
    to: 'zoe@example.org',
    from: { name: 'Gatehouse', address: 'help@example.org' },
  });
  const secret = secretFromFragment(linkIn(mail).hash);
  expect((await server.visitor().post('/mail/confirm', { secret })).status).toBe(200);
});

test('with the mail server down requests succeed, and their mail goes out when it returns', async () => {
  const smtp = await smtpForTest();
  const server = await serverForTest({ settings: { SMTP_URL: smtp.url } });
  await adminOf(server);
  await smtp.stop();
  expect((await server.visitor().postSolved('/requests/new', application())).status).toBe(200);
  await waitFor('a failed delivery', () => server.stderr().includes('job will be retried'));
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);

  await smtp.start();
  expect((await smtp.waitForMail('ada@example.org')).subject).toContain("Zoë O'Farrell-Núñez");
  await smtp.waitForMail('zoe@example.org', 'Confirm');
  await server.stop();
  expect(smtp.received).toHaveLength(2);
});

test('every write that was acknowledged survives kill -9, and its mail is still sent', async () => {
  const smtp = await smtpForTest();
  await smtp.stop();
  const options = { folder: temporaryFolder(), settings: { SMTP_URL: smtp.url, BOT_CHALLENGE: 'off' } };
  const doomed = await serverForTest(options);
  const acknowledged: string[] = [];
  await Promise.allSettled(
    [1, 2, 3].map(async (lane) => {
      const visitor = doomed.visitor();
      for (let turn = 0; turn < 20; turn++) {
        const username = `user${lane}-${turn}`;
        const { status } = await visitor.post(
          '/requests/new',
          application({ username, email: `${username}@example.org` }),
        );
        if (status === 200 && acknowledged.push(username) === 10) await doomed.kill();
      }
    }),
  );
  expect(acknowledged.length).toBeGreaterThanOrEqual(10);

  await smtp.start();
  const admin = await adminOf(await serverForTest(options));
  const rows: { username: string }[] = (await admin.get('/requests/new')).body.rows;
  expect(rows.map(({ username }) => username)).toEqual(expect.arrayContaining(acknowledged));
  for (const { username } of rows) await smtp.waitForMail(`${username}@example.org`, 'Confirm');
});
