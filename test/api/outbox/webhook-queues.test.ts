import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { queueNewEvents } from '#server/webhooks/queue-events.ts';
import { rowReader } from '#test/support/databases/database.ts';
import { HANG } from '#test/support/doubles/webhook-receiver.ts';
import { addAccount, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { crowd, importFile } from '#test/support/scenes/transfer.ts';
import { siteWithWebhook } from '#test/support/scenes/webhooks.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';
import { waitFor } from '#test/support/wait-for.ts';

const LOCKS_AND_NEWCOMERS = { events: ['account.created', 'account.locked'] };

const mailsAboutWebhooks = async (site: Site) =>
  (await site.mailTo('ada@example.org')).filter(({ subject }) => subject.includes('webhook'));

async function daysLater(site: Site, days: number) {
  site.clock.advance({ hours: days * 24 });
  await site.worker.catchUp();
}

/** The statements that run during `work`. */
async function queriesDuring(site: Site, work: () => Promise<unknown>) {
  const executed = vi.spyOn(Object.getPrototypeOf(site.db.getExecutor()), 'executeQuery');
  onTestFinished(() => executed.mockRestore());
  await work();
  const statements = executed.mock.calls.map(([query]): string => query.sql);
  executed.mockRestore();
  return statements;
}

test('the wait doubles up to an hour, and every try has the same id and body', async () => {
  const { site, ada, receiver, payloads } = await siteWithWebhook();
  receiver.answer = 500;
  await administer(ada, 'lock', 'mia');
  await payloads();
  for (const seconds of [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 3600, 3600]) {
    const tries = receiver.received.length;
    site.clock.advance({ seconds: seconds - 1 });
    expect(await payloads(), `before ${seconds} s`).toHaveLength(tries);
    site.clock.advance({ seconds: 1 });
    expect(await payloads(), `after ${seconds} s`).toHaveLength(tries + 1);
  }
  expect(new Set(receiver.received.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
});

test('after three days in which nothing arrived, the retries end, the webhook is paused and its owner is told', async () => {
  const { site, ada, receiver, webhook, payloads, deliveries, standing, signInAgain } = await siteWithWebhook(
    { name: 'HR' },
  );
  receiver.answer = 500;
  await administer(ada, 'lock', 'mia');
  await payloads();
  await daysLater(site, 2);
  expect(await mailsAboutWebhooks(site)).toEqual([]);
  await daysLater(site, 1);
  await daysLater(site, 1);

  expect(receiver.received).toHaveLength(3);
  const [mail, ...others] = await mailsAboutWebhooks(site);
  expect(mail.text).toContain(`The webhook "HR" at ${receiver.url} was paused.`);
  expect(mail.text).toContain('The endpoint answered 500.');
  expect(others).toEqual([]);
  await signInAgain();
  expect(await deliveries()).toMatchObject([{ state: 'failed', attempts: 3, next_try: null }]);
  expect(await standing()).toMatchObject({ state: 'paused', failed: 1 });

  receiver.answer = 200;
  expect((await ada.post(`${webhook.path}/redeliver`)).body.deliveries).toBe(1);
  expect(await payloads()).toHaveLength(3);
  await ada.post(`${webhook.path}/resume`);
  expect(await payloads()).toHaveLength(4);
  expect(await standing()).toMatchObject({ state: 'active', waiting: 0, failed: 0 });
});

test('where others arrive, only the refused deliveries fail, with one mail, and Sync Status can retry them', async () => {
  const { site, ada, receiver, webhook, payloads, standing, signInAgain } =
    await siteWithWebhook(LOCKS_AND_NEWCOMERS);
  receiver.answer = (response, { body }) => response.writeHead(body.includes('created') ? 422 : 200).end();
  await importFile(ada, 'accounts', crowd(2));
  await payloads();
  await administer(ada, 'lock', 'mia');
  await payloads();
  await daysLater(site, 3);

  expect((await mailsAboutWebhooks(site)).map(({ subject }) => subject)).toEqual([
    expect.stringContaining('delivery has failed'),
  ]);
  await signInAgain();
  const id = `webhook:${webhook.id}`;
  expect((await ada.get('/sync/integrations')).body.rows).toContainEqual(
    expect.objectContaining({ id, failed: 2, last_error: 'The endpoint answered 422.' }),
  );
  expect((await ada.get(`/sync/integrations/${id}/health`)).body).toEqual({
    healthy: false,
    detail: 'Its last 2 tries failed.',
  });

  receiver.answer = 200;
  await ada.post(`/sync/integrations/${id}/retry`);
  await payloads();
  expect(await standing()).toMatchObject({ state: 'active', waiting: 0, failed: 0 });
});

test('410 pauses the webhook at once, and keeps the delivery for its new address', async () => {
  const { site, ada, receiver, webhook, payloads, standing } = await siteWithWebhook();
  receiver.answer = (response, { path }) => response.writeHead(path === '/new' ? 200 : 410).end();
  await administer(ada, 'lock', 'mia');
  expect((await mailsAboutWebhooks(site))[0].text).toContain('answered that it is gone');
  await ada.call('PUT', webhook.path, { url: `${receiver.url}/new` });
  await ada.post(`${webhook.path}/resume`);
  expect(await payloads()).toHaveLength(2);
  expect(await standing()).toMatchObject({ state: 'active', waiting: 0 });
});

test('an endpoint that does not answer in time is tried again', async () => {
  const { ada, receiver, payloads, deliveries } = await siteWithWebhook({}, { WEBHOOK_TIMEOUT_MS: '50' });
  receiver.answer = HANG;
  await administer(ada, 'lock', 'mia');
  await payloads();
  expect(await deliveries()).toMatchObject([
    { state: 'waiting', error: 'The endpoint did not answer within 0.05 s.', next_try: expect.any(String) },
  ]);
});

test('a try that fails late does not undo a delivery to the new address', async () => {
  const { site, ada, receiver, webhook, standing } = await siteWithWebhook();
  const hanging: ServerResponse[] = [];
  receiver.answer = (response, { path }) => (path === '/new' ? response.end() : hanging.push(response));
  await administer(ada, 'lock', 'mia');
  const firstTry = site.worker.catchUp();
  await waitFor('the first try', () => hanging[0]);
  await ada.call('PUT', webhook.path, { url: `${receiver.url}/new` });
  await site.worker.catchUp();
  hanging[0].writeHead(410).end();
  await firstTry;
  expect(await standing()).toMatchObject({ state: 'active', waiting: 0, failed: 0 });
});

test('a redelivery is the same message, as the log shows it', async () => {
  const { ada, receiver, webhook, payloads, deliveries } = await siteWithWebhook();
  await administer(ada, 'lock', 'mia');
  await payloads();
  const path = `${webhook.path}/deliveries/${(await deliveries())[0].id}`;
  await ada.post(`${path}/redeliver`);
  await ada.post(`${path}/redeliver`);
  await payloads();
  const { message_id, body, attempts } = (await ada.get(path)).body;
  const sent = { headers: { 'webhook-id': message_id }, body };
  expect([attempts, receiver.received]).toMatchObject([2, [sent, sent]]);
});

test('two nodes send each event once, also one made on a node that may call no host', async () => {
  const DATABASE_URL = await lastingDatabase();
  const { site, receiver } = await siteWithWebhook(LOCKS_AND_NEWCOMERS, { DATABASE_URL });
  const second = await startSite({
    time: site.clock.now(),
    settings: { DATABASE_URL, WEBHOOK_HOSTS: receiver.host },
  });
  const without = await startSite({ time: site.clock.now(), settings: { DATABASE_URL } });
  for (let n = 0; n < 12; n++) await addAccount(without, { username: `user${n}` });
  await Promise.all([site.worker.catchUp(), second.worker.catchUp()]);
  const told = receiver.payloads().map(({ data }) => data.username);
  expect([told.length, new Set(told).size]).toEqual([12, 12]);
});

test('a change asks nothing about webhooks, and neither does the worker of a site without the setting', async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  await addAccount(site, MEMBER);
  await site.worker.catchUp();
  const statements = await queriesDuring(site, async () => {
    await administer(ada, 'lock', 'mia');
    await site.worker.catchUp();
  });
  expect(statements.join()).toContain('audit_log');
  expect(statements.filter((sql) => sql.includes('webhook'))).toEqual([]);
});

test('queueing a crowd takes as many statements as queueing one event', async () => {
  const { site, ada, standing } = await siteWithWebhook(LOCKS_AND_NEWCOMERS);
  const queueing = async () => (await queriesDuring(site, () => queueNewEvents(site.core))).length;
  await administer(ada, 'lock', 'mia');
  const forOne = await queueing();
  await importFile(ada, 'accounts', crowd(1200));
  expect(await queueing()).toBe(forOne);
  expect((await standing()).waiting).toBe(1201);
});

test('a lock does not wait behind a crowd', async () => {
  const { site, ada, payloads } = await siteWithWebhook(LOCKS_AND_NEWCOMERS);
  await importFile(ada, 'accounts', crowd(51));
  await queueNewEvents(site.core);
  await administer(ada, 'lock', 'mia');
  const [first, ...rest] = await payloads();
  expect([first.type, rest.length]).toEqual(['account.locked', 51]);
});

test('an endpoint that is down is not tried for each of a crowd, and gets them all once it is back', async () => {
  const { site, ada, receiver, payloads, standing } = await siteWithWebhook(LOCKS_AND_NEWCOMERS);
  receiver.answer = 503;
  await importFile(ada, 'accounts', crowd(51));
  expect(await payloads()).toHaveLength(10);
  site.clock.advance({ minutes: 1 });
  expect(await payloads()).toHaveLength(11);
  receiver.answer = 200;
  site.clock.advance({ minutes: 1 });
  await payloads();
  expect(await standing()).toMatchObject({ state: 'active', waiting: 0, failed: 0 });
});

test('a running worker sends what it was not told of', async () => {
  const { site, receiver } = await siteWithWebhook(LOCKS_AND_NEWCOMERS);
  site.worker.start();
  await addAccount(site, { username: 'zoe' });
  await waitFor('the delivery', () => receiver.received.length > 0);
  expect(receiver.payloads()).toMatchObject([{ data: { username: 'zoe' } }]);
});

test('the log names no one, and after 30 days it is emptied and held events are dropped', async () => {
  const { site, ada, webhook, payloads, signInAgain } = await siteWithWebhook({
    events: ['account.locked', 'account.unlocked'],
  });
  const everyRow = await rowReader(site.db);
  await administer(ada, 'lock', 'mia');
  await payloads();
  await ada.post(`${webhook.path}/pause`);
  await administer(ada, 'unlock', 'mia');
  await daysLater(site, 29);
  const { webhook_deliveries: kept } = await everyRow();
  expect(kept).toHaveLength(1);
  expect(JSON.stringify(kept)).not.toContain('mia');

  await daysLater(site, 2);
  await signInAgain();
  await ada.post(`${webhook.path}/resume`);
  expect(await payloads()).toHaveLength(1);
  expect((await everyRow()).webhook_deliveries).toEqual([]);
});
