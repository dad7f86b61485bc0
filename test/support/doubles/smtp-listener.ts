import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { LOOPBACK } from '#test/support/loopback.ts';
import { waitFor } from '#test/support/wait-for.ts';

export async function parseMail(message: Buffer) {
  const {
    from,
    to = [],
    subject = '',
    text = '',
    html,
    headers,
    messageId,
  } = await PostalMime.parse(message);
  return { from, to: to.map(({ address }) => address).join(), subject, text, html, headers, messageId };
}

/** `recipients` are those of the envelope. */
export type ReceivedMail = Awaited<ReturnType<typeof parseMail>> & { recipients: string[] };

const asError = (reply?: string) =>
  reply ? Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) }) : null;

/** A real SMTP server on a free loopback port. The caller ends with `stop`. */
export async function startSmtpListener() {
  const received: ReceivedMail[] = [];
  /** The reply to RCPT TO for these addresses, such as `550 5.1.1 No such mailbox`. */
  const refusals = new Map<string, string>();
  /** The reply to a message for these addresses. It is kept all the same, as when an acceptance is lost. */
  const messageRefusals = new Map<string, string>();
  let server: SMTPServer | undefined;
  let port = 0;

  /** After `stop`, listens again on the same port. */
  async function start() {
    server = new SMTPServer({
      disabledCommands: ['AUTH', 'STARTTLS'],
      disableReverseLookup: true,
      closeTimeout: 100,
      onRcptTo({ address }, _session, done) {
        done(asError(refusals.get(address)));
      },
      onData(stream, { envelope }, done) {
        const recipients = envelope.rcptTo.map(({ address }) => address);
        buffer(stream)
          .then(parseMail)
          .then((mail) => {
            received.push({ ...mail, recipients });
            done(asError(messageRefusals.get(recipients[0])));
          }, done);
      },
    });
    // A sender that is killed resets its connection, which must not end the tests' process.
    server.on('error', () => undefined);
    const socket = server.listen(port, LOOPBACK);
    await once(socket, 'listening');
    ({ port } = socket.address() as AddressInfo);
  }

  async function stop() {
    const running = server;
    server = undefined;
    if (running) await new Promise<void>((resolve) => running.close(resolve));
  }

  const handedOut = new Set<ReceivedMail>();

  /** The oldest mail to the address, with such a subject, that no earlier call has returned. */
  async function waitForMail(to: string, subject: string | RegExp = '') {
    const fits = (mail: ReceivedMail) =>
      !handedOut.has(mail) &&
      mail.recipients.some((address) => address.toLowerCase() === to.toLowerCase()) &&
      (typeof subject === 'string' ? mail.subject.includes(subject) : subject.test(mail.subject));
    const arrived = () => received.map((mail) => `${mail.to}: ${mail.subject}`).join('\n');
    const mail = await waitFor(
      () => `mail to ${to} about "${String(subject)}". Received:\n${arrived()}`,
      () => received.find(fits),
    );
    handedOut.add(mail);
    return mail;
  }

  await start();
  return { url: `smtp://${LOOPBACK}:${port}`, received, refusals, messageRefusals, start, stop, waitForMail };
}

export type SmtpListener = Awaited<ReturnType<typeof startSmtpListener>>;
