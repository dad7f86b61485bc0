import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTransport } from 'nodemailer';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { unprivilegedUser } from './unprivileged-user.ts';

const PROGRAMS = '/usr/lib/mailman3/bin';
const [USER, PASSWORD] = ['restadmin', 'only-for-these-tests'];

/** Each runner is a Python process of its own, so those that no test needs stay off. */
const IDLE_RUNNERS = ['archive', 'bounces', 'nntp', 'retry', 'task'];
const DELIVERY_RUNNERS = ['pipeline', 'out', 'virgin', 'digest', 'command'];

/** A throw-away Mailman on free loopback ports. Without `smtpUrl` it holds posts but sends nothing. */
export async function startMailman(smtpUrl?: string) {
  if (!existsSync(join(PROGRAMS, 'master')))
    throw new Error('Mailman was not found. Install the Debian package "mailman3".');
  const user = unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-mailman-'));
  if (user) chownSync(folder, user.uid, user.gid);
  const [restPort, lmtpPort] = [await freePort(), await freePort()];
  const idle = smtpUrl ? IDLE_RUNNERS : [...IDLE_RUNNERS, ...DELIVERY_RUNNERS];
  const configuration = join(folder, 'mailman.cfg');
  writeFileSync(
    configuration,
    `[mailman]
layout: test
sender_headers: from
[paths.test]
var_dir: ${folder}/var
bin_dir: ${PROGRAMS}
[webservice]
hostname: ${LOOPBACK}
port: ${restPort}
admin_user: ${USER}
admin_pass: ${PASSWORD}
workers: 1
[mta]
incoming: mailman.mta.null.NullMTA
lmtp_host: ${LOOPBACK}
lmtp_port: ${lmtpPort}
smtp_host: ${LOOPBACK}
smtp_port: ${smtpUrl ? new URL(smtpUrl).port : await freePort()}
${idle.map((name) => `[runner.${name}]\nstart: no\n`).join('')}`,
  );

  const master = spawn(join(PROGRAMS, 'master'), ['-C', configuration], {
    ...user,
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, LC_ALL: 'C.UTF-8', TZ: 'America/New_York' },
    stdio: ['ignore', 'ignore', 'pipe'],
    // A process group of its own, so that its runners end with it.
    detached: true,
  });
  let log = '';
  master.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
  const ended = once(master, 'close');
  const kill = () =>
    master.pid !== undefined && master.exitCode === null && process.kill(-master.pid, 'SIGKILL');
  process.once('exit', kill);

  let isStopped = false;
  async function stop() {
    if (isStopped) return;
    isStopped = true;
    process.off('exit', kill);
    kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  }

  const url = `http://${LOOPBACK}:${restPort}`;
  const lmtp = createTransport({ host: LOOPBACK, port: lmtpPort, lmtp: true, ignoreTLS: true });

  /** As Mailman's own operator would call it. */
  async function rest(method: string, path: string, body?: object) {
    const response = await fetch(`${url}/3.1${path}`, {
      method,
      headers: {
        authorization: `Basic ${btoa(`${USER}:${PASSWORD}`)}`,
        ...(body && { 'content-type': 'application/json' }),
      },
      ...(body && { body: JSON.stringify(body) }),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`Mailman answered ${method} ${path} with ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  const isReady = () => {
    if (master.exitCode !== null) throw new Error(`Mailman ended before it was ready:\n${log}`);
    return lmtp
      .verify()
      .then(() => rest('GET', '/system/versions'))
      .catch(() => false);
  };
  await waitFor(() => `Mailman to be ready:\n${log}`, isReady, 240_000).catch(async (error: unknown) => {
    await stop();
    throw error;
  });

  return {
    settings: { MAILMAN_URL: url, MAILMAN_USER: USER, MAILMAN_PASSWORD: PASSWORD },
    rest,
    stop,
    /** Hands a message over as a mail server would. */
    post: (from: string, to: string, raw: string | Buffer) => lmtp.sendMail({ envelope: { from, to }, raw }),
    /** Disables a member's delivery, as Mailman does after five days of bounces. */
    bounce: ({ id }: { id: string }) =>
      rest('PATCH', `/members/${id}/preferences`, { delivery_status: 'by_bounces' }),
    deleteList: (list: string) => rest('DELETE', `/lists/${list}`),
  };
}

export type Mailman = Awaited<ReturnType<typeof startMailman>>;
