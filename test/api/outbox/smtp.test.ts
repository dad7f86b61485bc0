import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { fileMailer, smtpMailer } from '#server/adapters/smtp/transports.ts';
import { parseMail, startSmtpListener } from '#test/support/doubles/smtp-listener.ts';
import { temporaryFolder } from '#test/support/site.ts';

const SENDER = { name: 'Gatehouse', address: 'help@example.org' };
const MAIL = { id: 'one', to: 'zoe@example.org', subject: 'Hello', text: 'Hello', html: '<p>Hello</p>' };

async function listenerAndMailer() {
  const smtp = await startSmtpListener();
  onTestFinished(smtp.stop);
  return { smtp, mailer: smtpMailer(smtp.url, SENDER) };
}

test('what people typed arrives as plain text, and adds no header or recipient', async () => {
  const { smtp, mailer } = await listenerAndMailer();
  const text = `<b>Zoë O'Farrell-Núñez</b>\n.\nRCPT TO:<eve@example.org>\n${'long '.repeat(300)}end\n`;
  await mailer.send({ ...MAIL, to: "o'neil+a@example.org", subject: 'Núñez\r\nBcc: eve@example.org', text });
  expect(smtp.received).toMatchObject([
    {
      recipients: ["o'neil+a@example.org"],
      from: SENDER,
      subject: 'Núñez Bcc: eve@example.org',
      text,
      html: expect.stringMatching(/^<p>Hello<\/p>\s*$/),
    },
  ]);
});

test.for([
  ['550 5.1.1 No such mailbox', 'recipient', true],
  ['550 5.1.1 User unknown in relay recipient table', 'recipient', true],
  ['550 <relay@example.org> is unknown', 'recipient', true],
  ['501 Bad recipient address syntax', 'recipient', true],
  ['552 Mailbox full', 'recipient', true],
  ['554 Delivery error', 'recipient', true],
  ['552 5.3.4 Message too big', 'message', true],
  ['554 5.7.1 Rejected as spam', 'message', true],
  ['550 relay not permitted', 'recipient', false],
  ['554 5.7.1 Client host rejected: Access denied', 'recipient', false],
  ['553 5.1.8 Sender address rejected: Domain not found', 'recipient', false],
  ['530 Log in first', 'recipient', false],
  ['554 Message rejected: Email address is not verified', 'message', false],
  ['450 4.1.2 Domain not found', 'recipient', false],
  ['451 4.3.0 Try again later', 'message', false],
] as const)('whether "%s" to the %s ends the retries is %s', async ([reply, refused, permanent]) => {
  const { smtp, mailer } = await listenerAndMailer();
  (refused === 'recipient' ? smtp.refusals : smtp.messageRefusals).set(MAIL.to, reply);
  const failure = await mailer.send(MAIL).catch((error: unknown) => error);
  expect(failure).toMatchObject({ message: expect.stringContaining(reply) });
  expect(failure instanceof PermanentFailure).toBe(permanent);
});

test('the destination that is printed holds no password', () => {
  expect(smtpMailer('smtp://user:hunter2@127.0.0.1:2525', SENDER).destination).toBe(
    'the SMTP server 127.0.0.1:2525',
  );
});

test('a mail that is written to a file has its link whole for an editor, and is still a valid message', async () => {
  const folder = temporaryFolder();
  const link = `http://portal.test/reset-authentication-token#email=zoe%40example.org&code=${'ABCD-'.repeat(5)}`;
  const mail = { ...MAIL, subject: 'Núñez', text: `Hello Zoë,\n\nBcc: eve@example.org\n\n${link}\n` };
  await fileMailer(folder, SENDER).send(mail);
  const file = readFileSync(join(folder, readdirSync(folder)[0]));
  expect(file.toString()).toContain(`\r\n${link}\r\n`);
  const { id, ...content } = mail;
  expect(await parseMail(file)).toMatchObject({ ...content, messageId: `<${id}@example.org>` });
});
