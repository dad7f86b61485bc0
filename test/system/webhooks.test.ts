import { Client } from 'ldapts';
import { expect, onTestFinished, test } from 'vitest';
import { HANG } from '#test/support/doubles/webhook-receiver.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { personDn, startSlapd } from '#test/support/programs/slapd.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { crowd, importFile } from '#test/support/scenes/transfer.ts';
import { addWebhook, receiverForTest, verified } from '#test/support/scenes/webhooks.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { adminOf, serverForTest, smtpForTest } from '#test/support/system.ts';
import { waitFor } from '#test/support/wait-for.ts';

const EVENTS = { events: ['account.created', 'account.locked'] };
const CREATE_BEA = 'admin create --username bea --email bea@example.org --first-name Bea --last-name Admin';

test('kill -9 loses neither a delivery in flight, nor one just committed, nor what a command does meanwhile', async () => {
  const receiver = await receiverForTest();
  const site = { folder: temporaryFolder(), settings: { WEBHOOK_HOSTS: receiver.host } };
  const server = await serverForTest(site);
  const ada = await adminOf(server);
  const { secret } = await addWebhook(ada, receiver, EVENTS);
  receiver.answer = HANG;
  await importFile(ada, 'accounts', crowd(1));
  const inFlight = await waitFor('the first try', () => receiver.received[0]);
  await administer(ada, 'lock', 'user0');
  await server.kill();
  await server.run(CREATE_BEA.split(' '));

  receiver.received.length = 0;
  receiver.answer = 200;
  // Past the dead server's leases, and within the five minutes that the library allows a timestamp.
  await serverForTest({ ...site, hoursAhead: 0.01 });
  const told = () =>
    new Set(
      receiver.received
        .map((each) => verified(secret, each))
        .map(({ type, data }) => `${type} ${data.username}`),
    );
  await waitFor('all three', () => told().size === 3);
  expect(told()).toEqual(new Set(['account.created user0', 'account.locked user0', 'account.created bea']));
  expect(receiver.received.map(({ headers }) => headers['webhook-id'])).toContain(
    inFlight.headers['webhook-id'],
  );
});

test('an endpoint that hangs delays no other endpoint, no mail and no change to the directory', async () => {
  const [stuck, healthy, smtp, slapd] = [
    await receiverForTest(),
    await receiverForTest(),
    await smtpForTest(),
    await startSlapd(),
  ];
  onTestFinished(slapd.remove);
  const server = await serverForTest({
    settings: {
      ...slapd.settings,
      SMTP_URL: smtp.url,
      WEBHOOK_HOSTS: `${stuck.host},${healthy.host}`,
      WEBHOOK_TIMEOUT_MS: '60000',
      METRICS_TOKEN: 'a-token-for-the-metrics',
    },
  });
  const ada = await adminOf(server);
  stuck.answer = HANG;
  const { id } = await addWebhook(ada, stuck, EVENTS);
  await addWebhook(ada, healthy, EVENTS);
  await importFile(ada, 'accounts', crowd(8));
  await waitFor('every lane of its queue to hang', () => stuck.received.length === 4);

  await administer(ada, 'lock', 'user0');
  await server.run(CREATE_BEA.split(' '));
  const directory = new Client({ url: slapd.settings.LDAP_URL });
  onTestFinished(() => directory.unbind());
  await directory.bind(slapd.settings.LDAP_BIND_DN, slapd.settings.LDAP_PASSWORD);
  await waitFor('the other endpoint', () => healthy.received.length === 10);
  await smtp.waitForMail('user0@example.org', 'locked');
  await waitFor('the directory', () => directory.compare(personDn('bea'), 'uid', 'bea').catch(() => false));

  expect(stuck.received).toHaveLength(4);
  const metrics = await fetch(`${server.url}/metrics`, {
    headers: { authorization: 'Bearer a-token-for-the-metrics' },
  });
  expect(await metrics.text()).toContain(`gatehouse_jobs_waiting{integration="webhook:${id}"} 10`);
});

test('doctor names a webhook whose host has left the setting, and calls no endpoint', async () => {
  const receiver = await receiverForTest();
  const server = await serverForTest({ settings: { WEBHOOK_HOSTS: receiver.host } });
  await addWebhook(await adminOf(server), receiver, { name: 'HR' });
  expect((await server.run(['doctor'])).stdout).toContain(`ok    Webhook HR: It sends to ${receiver.url}.`);
  const { status, stdout } = await runGatehouse(['doctor'], { folder: server.folder });
  expect(stdout).toContain(
    `FIX   Webhook HR: ${receiver.host} is not among the hosts in GATEHOUSE_WEBHOOK_HOSTS.`,
  );
  expect([status, receiver.received]).toEqual([1, []]);
});
