import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { parseSettings } from '#server/cli/read-settings.ts';
import { rotateSecret } from '#server/rotation/rotate-secret.ts';
import { whyForbidden } from '#server/webhooks/allowed-hosts.ts';
import { rowReader } from '#test/support/databases/database.ts';
import { AUDITOR, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { siteScript } from '#test/support/scenes/api-keys.ts';
import { administer } from '#test/support/scenes/sync.ts';
import {
  addWebhook,
  receiverForTest,
  SECRET_PATH,
  siteWithWebhook,
  verified,
} from '#test/support/scenes/webhooks.ts';
import { lastingDatabase, prefixed, startSite } from '#test/support/site.ts';

const SECOND_ADMIN = { username: 'bea', role: 'site-admin' } as const;

test('the standardwebhooks library verifies a delivery, and refuses one that was altered', async () => {
  const { site, ada, receiver, webhook, payloads } = await siteWithWebhook();
  await administer(ada, 'lock', 'mia');
  await payloads();

  const [delivery, ...others] = receiver.received;
  const mia = site.db.selectFrom('accounts').select('public_id').where('username', '=', 'mia');
  expect(verified(webhook.secret, delivery)).toEqual({
    type: 'account.locked',
    timestamp: site.clock.now().toISOString(),
    data: {
      sequence: expect.any(Number),
      actor: 'ada',
      username: 'mia',
      account_id: (await mia.executeTakeFirstOrThrow()).public_id,
      group: null,
    },
  });
  expect([delivery.path, others]).toEqual([SECRET_PATH, []]);
  expect(() => verified(webhook.secret, { ...delivery, body: delivery.body.replace('mia', 'ada') })).toThrow(
    'signature',
  );
});

test('a webhook hears only of its own events, from when each was chosen', async () => {
  const { ada, webhook, payloads } = await siteWithWebhook({ events: ['account.created', 'account.locked'] });
  await administer(ada, 'lock', 'mia');
  await administer(ada, 'unlock', 'mia');
  await ada.call('PUT', webhook.path, { events: ['account.unlocked', 'account.closed'] });
  await administer(ada, 'lock', 'mia');
  await administer(ada, 'close', 'mia');
  expect((await payloads()).map(({ type }) => type)).toEqual(['account.locked', 'account.closed']);
});

test('a change that is refused tells no one', async () => {
  const { ada, payloads } = await siteWithWebhook();
  await expect(administer(ada, 'lock', 'ada')).rejects.toThrow('Could not lock');
  expect(await payloads()).toEqual([]);
});

test.for([
  [{ url: '' }, 'url', 'Please enter an address'],
  [{ url: 'hooks.example.org/x' }, 'url', 'starts with https://'],
  [{ events: [] }, 'events', 'at least one event'],
  [{ events: undefined }, 'events', 'required'],
  [
    { events: ['sign-in.started'] },
    'events.0',
    '"sign-in.started" is not an event. The events are account.closed',
  ],
] as const)('%j is refused at its field', async ([fields, field, message]) => {
  const { ada, receiver } = await siteWithWebhook();
  const { status, body } = await ada.post('/webhooks', {
    url: receiver.url,
    events: ['account.locked'],
    ...fields,
  });
  expect([status, body.fields]).toEqual([400, { [field]: expect.stringContaining(message) }]);
});

test('an address outside GATEHOUSE_WEBHOOK_HOSTS can be neither added nor edited in', async () => {
  const { ada, webhook, standing, receiver } = await siteWithWebhook();
  const other = await receiverForTest();
  const fields = { url: `${other.host} is not among the hosts in GATEHOUSE_WEBHOOK_HOSTS.` };
  expect((await ada.post('/webhooks', { url: other.url, events: ['account.locked'] })).body).toMatchObject({
    code: 400,
    fields,
  });
  expect((await ada.call('PUT', webhook.path, { url: other.url })).body).toMatchObject({ code: 400, fields });
  expect((await standing()).origin).toBe(receiver.url);
});

const settingsWith = (settings: Record<string, string>) => parseSettings(prefixed(settings));

// Only the rule is asked. Nothing is sent.
test.for([
  ['', 'https://hooks.example.org/', false],
  ['Hooks.Example.org', 'https://HOOKS.example.org:8443/x', true],
  ['hooks.example.org:443', 'https://hooks.example.org/', true],
  ['hooks.example.org:443', 'http://hooks.example.org/', false],
  ['hooks.example.org:80', 'http://hooks.example.org/', true],
  ['bücher.example', 'https://xn--bcher-kva.example/', true],
  ['[::1]:9000', 'http://[0:0:0:0:0:0:0:1]:9000/', true],
  ['example.org', 'https://hooks.example.org/', false],
  ['hooks.example.org', 'https://hooks.example.org.example.net/', false],
  ['hooks.example.org', 'https://example.net/hooks.example.org', false],
  ['hooks.example.org', 'https://example.net\\@hooks.example.org/', false],
] as const)('with the hosts "%s", whether %s may be called is %s', ([WEBHOOK_HOSTS, address, isAllowed]) => {
  expect(whyForbidden(settingsWith({ WEBHOOK_HOSTS }), address) === undefined).toBe(isAllowed);
});

test.for(['https://hooks.example.org', '*.example.org', 'hooks.example.org/path', 'hooks.example.org:99999'])(
  '%s is no host, and stops the start',
  (WEBHOOK_HOSTS) => {
    expect(() => settingsWith({ WEBHOOK_HOSTS })).toThrow(/GATEHOUSE_WEBHOOK_HOSTS.*takes hosts such as/);
  },
);

test('a hardened site insists on https off loopback', () => {
  const settings = { ...settingsWith({ WEBHOOK_HOSTS: 'hooks.example.org,127.0.0.1' }), HARDENED: true };
  expect(whyForbidden(settings, `http://hooks.example.org${SECRET_PATH}`)).toMatch(
    /^http:\/\/hooks.example.org is not https/,
  );
  expect(whyForbidden(settings, 'https://hooks.example.org/')).toBeUndefined();
  expect(whyForbidden(settings, 'http://127.0.0.1:9000/')).toBeUndefined();
});

test('once the setting has lost its host, a webhook is called by nothing, and loses nothing', async () => {
  const DATABASE_URL = await lastingDatabase();
  const { site, webhook, receiver, ada: first, payloads } = await siteWithWebhook({}, { DATABASE_URL });
  const restarted = await startSite({
    settings: { DATABASE_URL, WEBHOOK_HOSTS: (await receiverForTest()).host },
  });
  const ada = restarted.visitor();
  await ada.signIn('ada', first.account.token);

  await administer(ada, 'lock', 'mia');
  await restarted.worker.catchUp();
  await ada.post(`${webhook.path}/deliveries/1/redeliver`);
  await restarted.worker.catchUp();
  const problem = `${receiver.host} is not among the hosts in GATEHOUSE_WEBHOOK_HOSTS.`;
  expect((await ada.post(`${webhook.path}/test`)).body.delivery).toMatchObject({
    state: 'failed',
    error: problem,
  });
  expect((await ada.get(webhook.path)).body).toMatchObject({ state: 'blocked', problem, waiting: 1 });
  expect(receiver.received).toEqual([]);

  site.clock.advance({ minutes: 1 });
  expect(await payloads()).toMatchObject([{ type: 'account.locked' }]);
});

test.for([301, 302, 303, 307, 308])(
  'the redirect %i is a failure, even to a host that may be called',
  async (status) => {
    const { ada, receiver, payloads, deliveries } = await siteWithWebhook();
    receiver.answer = (response) => response.writeHead(status, { location: `${receiver.url}/moved` }).end();
    await administer(ada, 'lock', 'mia');
    await payloads();
    expect(receiver.received.map(({ path }) => path)).toEqual([SECRET_PATH]);
    expect(await deliveries()).toMatchObject([
      { state: 'waiting', status, error: expect.stringContaining('no redirect is followed') },
    ]);
  },
);

test("neither the secret nor the address's path is in the database, the log, a mail or an answer", async () => {
  const { site, ada, receiver, webhook, payloads } = await siteWithWebhook();
  const aud = await signedIn(site, AUDITOR);
  await ada.call('PUT', webhook.path, { url: `${receiver.url}${SECRET_PATH}?again` });
  receiver.answer = (response, { path }) => response.writeHead(410).end(`No room at ${path}`);
  await administer(ada, 'lock', 'mia');
  await payloads();
  await receiver.stop();
  const tested = await ada.post(`${webhook.path}/test`);
  expect(tested.body.delivery.error).toContain('could not be reached');

  const paths = [
    '/webhooks',
    `${webhook.path}/deliveries`,
    `${webhook.path}/deliveries/1`,
    '/sync/integrations',
  ];
  const answers = await Promise.all([ada, aud].flatMap((caller) => paths.map((path) => caller.get(path))));
  const everything = JSON.stringify([
    await (await rowReader(site.db))(),
    site.logLines,
    site.mailbox.sent,
    answers,
    tested,
  ]);
  expect(everything).toContain(receiver.host);
  expect(everything).not.toContain('only-the-room-knows');
  expect(everything).not.toContain(webhook.secret.replace('whsec_', ''));
});

test('a replaced secret signs beside the new one for a day', async () => {
  const { site, ada, receiver, webhook, signInAgain } = await siteWithWebhook();
  const { secret } = (await ada.post(`${webhook.path}/secret`)).body;
  await ada.post(`${webhook.path}/test`);
  expect(secret).not.toBe(webhook.secret);
  for (const each of [secret, webhook.secret])
    expect(verified(each, receiver.received[0])).toMatchObject({ type: 'webhook.test' });

  site.clock.advance({ hours: 24 });
  await signInAgain();
  await ada.post(`${webhook.path}/test`);
  const { headers, body } = receiver.received[1];
  // The library verifies by the real clock.
  expect(headers['webhook-signature']).toBe(
    new Webhook(secret).sign(headers['webhook-id'], site.clock.now(), body),
  );
});

test("its address and both its secrets outlast a rotation of the site's secret", async () => {
  const DATABASE_URL = await lastingDatabase();
  const { site, ada, receiver, webhook } = await siteWithWebhook({}, { DATABASE_URL });
  const { secret } = (await ada.post(`${webhook.path}/secret`)).body;
  await administer(ada, 'lock', 'mia');
  const SECRET = 'the second secret that this site has had';
  await rotateSecret(site.core, SECRET);
  const restarted = await startSite({ settings: { DATABASE_URL, SECRET, WEBHOOK_HOSTS: receiver.host } });
  await restarted.worker.catchUp();
  for (const each of [secret, webhook.secret])
    expect(verified(each, receiver.received[0])).toMatchObject({ type: 'account.locked' });
});

test('a test is sent at once and only once, even while paused, and is logged', async () => {
  const { site, ada, receiver, webhook, payloads, deliveries } = await siteWithWebhook();
  await ada.post(`${webhook.path}/pause`);
  expect((await ada.post(`${webhook.path}/test`)).body.delivery).toMatchObject({
    state: 'delivered',
    status: 200,
  });
  await ada.post(`${webhook.path}/resume`);
  receiver.answer = 500;
  await ada.post(`${webhook.path}/test`);
  site.clock.advance({ minutes: 5 });
  expect(await payloads()).toHaveLength(2);
  expect(await deliveries('?state=failed')).toMatchObject([
    { event: 'webhook.test', status: 500, attempts: 1 },
  ]);
});

test('a pause holds what was waiting and what happens meanwhile, and resuming sends both', async () => {
  const { site, ada, receiver, webhook, payloads } = await siteWithWebhook({
    events: ['account.locked', 'account.unlocked'],
  });
  receiver.answer = 503;
  await administer(ada, 'lock', 'mia');
  await payloads();
  await ada.post(`${webhook.path}/pause`);
  receiver.answer = 200;
  await administer(ada, 'unlock', 'mia');
  site.clock.advance({ minutes: 10 });
  expect(await payloads()).toHaveLength(1);

  await ada.post(`${webhook.path}/resume`);
  expect((await payloads()).slice(1).map(({ type }) => type)).toEqual(['account.locked', 'account.unlocked']);
});

test('a deleted webhook leaves no delivery and no job, and is sent nothing more', async () => {
  const { site, ada, receiver, webhook, payloads } = await siteWithWebhook();
  receiver.answer = 503;
  await administer(ada, 'lock', 'mia');
  await payloads();
  await ada.call('DELETE', webhook.path);
  expect(await (await rowReader(site.db))()).toMatchObject({
    webhooks: [],
    webhook_deliveries: [],
    jobs: [],
  });
  site.clock.advance({ minutes: 10 });
  expect(await payloads()).toHaveLength(1);
  expect((await ada.get(webhook.path)).status).toBe(404);
});

test('an edit keeps what it leaves out, and a stale one is refused', async () => {
  const { ada, receiver, webhook, standing } = await siteWithWebhook({ hidden_groups: true });
  expect((await standing()).name).toBe(receiver.host);
  await ada.call('PUT', webhook.path, { name: 'HR', url: '', expected_version: 1 });
  expect((await ada.call('PUT', webhook.path, { name: 'Stale', expected_version: 1 })).status).toBe(409);
  expect(await standing()).toMatchObject({ name: 'HR', events: ['account.locked'], hidden_groups: true });
  await ada.post(`${webhook.path}/test`);
  expect(receiver.received[0].path).toBe(SECRET_PATH);
});

test("one webhook's path does not reach another's delivery", async () => {
  const { ada, receiver, webhook } = await siteWithWebhook();
  const { delivery } = (await ada.post(`${webhook.path}/test`)).body;
  const other = await addWebhook(ada, receiver);
  expect((await ada.get(`${other.path}/deliveries/${delivery.id}`)).status).toBe(404);
  expect((await ada.post(`${other.path}/deliveries/${delivery.id}/redeliver`)).status).toBe(404);
});

test.for(['lock', 'close', 'role'] as const)(
  'when its owner loses the right (%s), nothing leaves until another site admin takes it over',
  async (how) => {
    const { site, ada, receiver, webhook, payloads } = await siteWithWebhook({
      events: ['account.unlocked'],
    });
    const bea = await signedIn(site, SECOND_ADMIN);
    receiver.answer = 503;
    await administer(ada, 'lock', 'mia');
    await administer(ada, 'unlock', 'mia');
    await payloads();
    receiver.answer = 200;

    if (how === 'role') await bea.call('PUT', '/accounts/ada/roles', { role: 'site-admin', granted: false });
    else await administer(bea, how, 'ada');
    site.clock.advance({ minutes: 1 });
    expect(await payloads()).toHaveLength(1);
    expect((await site.lastMailTo('bea@example.org')).text).toContain(
      'Its owner is no longer an active site admin.',
    );
    expect((await bea.get(webhook.path)).body).toMatchObject({ state: 'paused', owner: 'ada' });

    await bea.post(`${webhook.path}/resume`);
    expect(await payloads()).toHaveLength(2);
    expect((await bea.get(webhook.path)).body).toMatchObject({ state: 'active', owner: 'bea' });
  },
);

test('whoever edits a webhook owns it, as the access page and the audit log then say', async () => {
  const { site, receiver, webhook } = await siteWithWebhook({ name: 'HR' });
  const bea = await signedIn(site, SECOND_ADMIN);
  const ownedBy = async (username: string) =>
    (await bea.get(`/accounts/${username}/access`)).body.rows.filter(({ kind }) => kind === 'webhook');
  expect(await ownedBy('ada')).toMatchObject([{ name: 'HR', by: 'ada' }]);
  await bea.call('PUT', webhook.path, { url: `${receiver.url}/bea` });
  expect([await ownedBy('ada'), await ownedBy('bea')]).toMatchObject([[], [{ name: 'HR', by: 'bea' }]]);
  expect((await bea.get('/audit?max_results=2')).body.rows.map(({ sentence }) => sentence)).toEqual([
    `bea gave the webhook HR a new address at ${receiver.url}.`,
    'bea became the owner of the webhook HR.',
  ]);
});

test("a script with a site admin's key adds a webhook, which delivers, and the site admins get its owner's mail", async () => {
  const receiver = await receiverForTest();
  const site = await startSite({ settings: { WEBHOOK_HOSTS: receiver.host } });
  const { secret } = await addWebhook(await siteScript(site, { role: 'site-admin' }), receiver, {
    events: ['account.created'],
  });
  await signedIn(site, SITE_ADMIN);
  await site.worker.catchUp();
  expect(verified(secret, receiver.received[0])).toMatchObject({ data: { username: 'ada' } });

  receiver.answer = 410;
  await signedIn(site, AUDITOR);
  expect((await site.lastMailTo('ada@example.org')).subject).toContain('A webhook was paused');
});
