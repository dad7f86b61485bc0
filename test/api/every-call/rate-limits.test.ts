import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { addAccount, application, MEMBER } from '#test/support/personas.ts';
import { startSite } from '#test/support/site.ts';

writeThroughThread();

const SET_UP_LIMIT = 60;

const trySetUp = (caller: Caller, forwardedFor?: string) =>
  caller.post('/setup', {}, { headers: { 'x-forwarded-for': forwardedFor } });

async function useUpLimit(caller: Caller, forwardedFor?: string) {
  for (let call = 0; call < SET_UP_LIMIT; call++)
    expect((await trySetUp(caller, forwardedFor)).status).toBe(400);
}

test('a source past its limit waits out the ten minutes, for that call alone', async () => {
  const site = await startSite();
  const visitor = site.visitor();
  await useUpLimit(visitor);
  site.clock.advance({ minutes: 4 });
  expect(await trySetUp(visitor)).toMatchObject({
    headers: { 'retry-after': '360' },
    body: { code: 429, error: 'Too many attempts. Please try again in 6 minutes.' },
  });
  expect((await trySetUp(site.visitor('127.0.0.2'))).status).toBe(400);
  expect((await visitor.post('/validate/new', application())).status).toBe(200);
  site.clock.advance({ minutes: 6 });
  expect((await trySetUp(visitor)).status).toBe(400);
});

test('X-Forwarded-For is believed from a trusted proxy, and from no one else', async () => {
  const site = await startSite({ settings: { TRUSTED_PROXIES: '127.0.0.9' } });
  const proxy = site.visitor('127.0.0.9');
  await useUpLimit(proxy, '127.0.0.2');
  expect((await trySetUp(proxy, '127.0.0.3')).status).toBe(400);
  expect((await trySetUp(proxy, '127.0.0.3, 127.0.0.2')).status).toBe(429);
  expect((await trySetUp(site.visitor('127.0.0.2'), '127.0.0.3')).status).toBe(429);
  expect((await trySetUp(site.visitor('::ffff:127.0.0.2'))).status).toBe(429);
});

test('a client is one source, whatever port its proxy writes after the address', async () => {
  const site = await startSite({ settings: { TRUSTED_PROXIES: '127.0.0.9' } });
  const proxy = site.visitor('127.0.0.9');
  await useUpLimit(proxy, '127.0.0.2:50001');
  for (const client of ['127.0.0.2:50002', '[::ffff:127.0.0.2]:50003']) {
    expect((await trySetUp(proxy, client)).status, client).toBe(429);
  }
});

test('an IPv6 /64 is one source', async () => {
  const site = await startSite();
  await useUpLimit(site.visitor('2001:db8:0:1::1'));
  expect((await trySetUp(site.visitor('2001:db8:0:1::2'))).status).toBe(429);
  expect((await trySetUp(site.visitor('2001:db8:0:2::1'))).status).toBe(400);
});

test.for(['mia@example.org', 'nobody@example.org'])(
  '%s can be sent five codes in ten minutes',
  async (email) => {
    const site = await startSite({ settings: { BOT_CHALLENGE: 'off' } });
    await addAccount(site, MEMBER);
    const ask = async (source: number, address: string) =>
      (await site.visitor(`127.0.0.${source}`).post('/mail/verifywithbotchallenge', { email: address }))
        .status;
    for (const source of [1, 2, 3, 4, 5]) expect(await ask(source, email)).toBe(200);
    expect(await ask(6, email.toUpperCase())).toBe(429);
    site.clock.advance({ minutes: 10 });
    expect(await ask(6, email)).toBe(200);
  },
);

test("repeated applications cannot flood the address's owner, and still look like successes", async () => {
  const site = await startSite({ settings: { BOT_CHALLENGE: 'off' } });
  await addAccount(site, MEMBER);
  for (let time = 0; time < 5; time++) {
    expect(
      (await site.visitor().post('/requests/new', application({ email: 'mia@example.org' }))).status,
    ).toBe(200);
  }
  expect(await site.mailTo('mia@example.org')).toHaveLength(3);
});

test('nothing is limited where throttling is left to the proxy', async () => {
  const visitor = (await startSite({ settings: { RATE_LIMIT: 'off' } })).visitor();
  await useUpLimit(visitor);
  expect((await trySetUp(visitor)).status).toBe(400);
});
