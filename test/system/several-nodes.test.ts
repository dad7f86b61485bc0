import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Caller } from '#test/support/caller.ts';
import { withDatabase } from '#test/support/databases/database.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { blockUnder } from '#test/support/manual.ts';
import { application } from '#test/support/personas.ts';
import { startNginx } from '#test/support/programs/nginx.ts';
import { httpTransport, runGatehouse } from '#test/support/programs/server-process.ts';
import { SITE_SECRET, temporaryFolder } from '#test/support/site.ts';
import {
  adminOf,
  CREATE_ADA,
  logOf,
  postgresForTest,
  serverForTest,
  smtpForTest,
} from '#test/support/system.ts';
import { waitFor } from '#test/support/wait-for.ts';

const APPLICANTS = Array.from({ length: 48 }, (_, n) => `user${n}`);
const AT_ONCE = 4;

async function sharedServices() {
  const [postgres, smtp] = await Promise.all([postgresForTest(), smtpForTest()]);
  return {
    postgres,
    smtp,
    settings: { DATABASE_URL: postgres.url, SECRET: SITE_SECRET, SMTP_URL: smtp.url },
  };
}

/** The manual's nginx, on loopback and without TLS. */
async function balance(port: number, nodes: { url: string }[]) {
  const hosts = nodes.map(({ url }) => new URL(url).host);
  const servers = blockUnder('production', 'Several nodes', 'nginx')
    .replaceAll(/10\.0\.0\.1(\d):8080/g, (_, n) => hosts[n - 1])
    .replace('443 ssl', `${LOOPBACK}:${port}`)
    .replaceAll(/^ *ssl_.*$/gm, '');
  onTestFinished(await startNginx(temporaryFolder(), servers));
}

/** Tries again, as a person would, until a node answers with something other than a failure of its own. */
async function insist(call: () => ReturnType<Caller['get']>) {
  for (let tries = 0; tries < 300; tries++) {
    const answer = await call().catch(() => undefined);
    if (answer && answer.status < 500) return answer;
    await sleep(100);
  }
  throw new Error('The site never answered');
}

test('through kill -9 and a restart of PostgreSQL, no acknowledged write or mail is lost, and each request has one decision', async () => {
  const { postgres, smtp, settings: shared } = await sharedServices();
  const port = await freePort();
  const PUBLIC_URL = `http://${LOOPBACK}:${port}`;
  const settings = {
    ...shared,
    PUBLIC_URL,
    TRUSTED_PROXIES: LOOPBACK,
    BOT_CHALLENGE: 'off',
    RATE_LIMIT: 'off',
  };
  const [east, west] = await Promise.all([serverForTest({ settings }), serverForTest({ settings })]);
  await balance(port, [east, west]);
  const admin = Object.assign(new Caller(httpTransport(PUBLIC_URL)), {
    cookie: (await adminOf(east)).cookie,
  });
  const visitor = new Caller(httpTransport(PUBLIC_URL));
  await Promise.all([admin.antiForgeryToken(), visitor.antiForgeryToken()]);

  const waiting = [...APPLICANTS];
  const decided: string[] = [];
  async function applyAndApprove() {
    for (let username = waiting.shift(); username; username = waiting.shift()) {
      const sent = application({ username, email: `${username}@example.org` });
      // 409 is the second try of a write that was stored, and whose answer was lost.
      expect((await insist(() => visitor.post('/requests/new', sent))).status).toBeOneOf([200, 409]);
      const { rows } = (await insist(() => admin.get(`/requests/new?term=${username}@`))).body;
      expect(rows, username).toHaveLength(1);
      const approve = async () =>
        (await insist(() => admin.post(`/requests/new/${rows[0].id}/approved`))).status;
      expect((await Promise.all([approve(), approve()])).join()).toBeOneOf(['200,409', '409,200', '409,409']);
      decided.push(username);
    }
  }
  async function breakThings() {
    await waitFor('the first approvals', () => decided.length >= 8);
    await east.kill();
    await waitFor('approvals on one node', () => decided.length >= 20);
    await postgres.stop();
    expect(waiting).not.toEqual([]);
    await postgres.start();
    await serverForTest({ settings: { ...settings, PORT: new URL(east.url).port } });
  }
  await Promise.all([breakThings(), ...Array.from({ length: AT_ONCE }, applyAndApprove)]);

  for (const node of [east, west]) expect(node.stderr()).toMatch(/approved","source":"[\d.]+","status":200/);
  await withDatabase(postgres.url, async (db) => {
    const decisions = await db
      .selectFrom('requests')
      .innerJoin('request_updates', 'request_id', 'requests.id')
      .innerJoin('accounts', 'accounts.username', 'requests.username')
      .select('accounts.username')
      .where('request_updates.status', '<>', 'pending')
      .execute();
    expect(decisions.map(({ username }) => username).toSorted()).toEqual(APPLICANTS.toSorted());
    await waitFor(
      'the outbox to empty',
      async () => !(await db.selectFrom('jobs').select('id').executeTakeFirst()),
      45_000,
    );
  });
  expect((await west.run(['audit', 'verify'])).stdout).toContain('The audit log is intact');
  for (const username of APPLICANTS) {
    expect(smtp.received).toContainEqual(
      expect.objectContaining({
        to: `${username}@example.org`,
        subject: expect.stringContaining('approved'),
      }),
    );
    expect(smtp.received).toContainEqual(
      expect.objectContaining({ to: 'ada@example.org', text: expect.stringContaining(`(${username})`) }),
    );
  }
});

test('a scheduled rule acts on one node, and failures on one node throttle on the other', async () => {
  const { smtp, settings } = await sharedServices();
  await runGatehouse(CREATE_ADA, { settings });
  const beforeRenewal = { settings, hoursAhead: 340 * 24 };
  const [east, west] = await Promise.all([serverForTest(beforeRenewal), serverForTest(beforeRenewal)]);

  await waitFor('a throttle', async () => (await east.visitor().signIn('ada', 'wrong')).status === 429);
  expect((await west.visitor().signIn('ada', 'wrong')).status).toBe(429);

  await smtp.waitForMail('ada@example.org', 'renewal');
  await Promise.all([east.stop(), west.stop()]);
  expect(smtp.received.filter(({ subject }) => subject.includes('renewal'))).toHaveLength(1);
  expect([...logOf(east), ...logOf(west)].filter(({ level }) => level === 'error')).toEqual([]);
});
