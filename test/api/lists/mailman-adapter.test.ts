import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { mailman } from '#server/adapters/mailman/mailman.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { parseSettings } from '#server/cli/read-settings.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { LIST } from '#test/support/scenes/lists.ts';

/** The adapter, at a server that stages what a healthy Mailman would not do. With none, the port is closed. */
async function adapterAt(answer?: RequestListener, timeoutMs = 10_000) {
  const port = await freePort();
  if (answer) {
    const server = createServer(answer).listen(port, LOOPBACK);
    await once(server, 'listening');
    onTestFinished(() => server.close().closeAllConnections());
  }
  return mailman({ url: `http://${LOOPBACK}:${port}`, user: 'a', password: 'b', timeoutMs });
}

test.for([
  ['is not there', () => adapterAt(), /could not be reached: .*ECONNREFUSED/],
  ['hangs', () => adapterAt(() => undefined, 100), /could not be reached: .*timeout/],
  ['breaks', () => adapterAt((_, response) => response.writeHead(500).end()), /answered 500/],
  ['is something else', () => adapterAt((_, response) => response.end('<html>')), /not that of Mailman/],
] as const)('a server that %s is a failure to retry, which names the cause', async ([, connect, cause]) => {
  const failure = await (await connect()).countHeld(LIST).catch((error: unknown) => error);
  expect(String(failure)).toMatch(cause);
  expect(failure).not.toBeInstanceOf(PermanentFailure);
});

test('the check refuses a Mailman that takes Reply-To for the sender', async () => {
  const defaults = { mailman_version: 'GNU Mailman 3.3.8', sender_headers: 'from from_ reply-to sender' };
  const adapter = await adapterAt((_, response) => response.end(JSON.stringify(defaults)));
  await expect(adapter.check()).rejects.toThrow('Set "sender_headers: from"');
});

test('a roster is read to its last page', async () => {
  const everyone = Array.from({ length: 401 }, (_, n) => ({
    member_id: `${n}`,
    email: `${n}@example.org`,
    role: 'member',
  }));
  const adapter = await adapterAt((request, response) => {
    const query = new URLSearchParams(request.url?.split('?')[1]);
    if (query.has('delivery_status')) return void response.end('{"total_size": 0}');
    const [count, page] = [Number(query.get('count')), Number(query.get('page'))];
    response.end(
      JSON.stringify({ total_size: 401, entries: everyone.slice((page - 1) * count, page * count) }),
    );
  });
  expect((await adapter.roster(LIST)).map(({ email }) => email)).toEqual(everyone.map(({ email }) => email));
});

test('the URL needs its password, and must not hold it', () => {
  expect(() => parseSettings({ GATEHOUSE_MAILMAN_URL: 'http://mailman.test' })).toThrow(
    'GATEHOUSE_MAILMAN_PASSWORD is required',
  );
  expect(() => parseSettings({ GATEHOUSE_MAILMAN_URL: 'http://a:b@mailman.test' })).toThrow(
    'must not hold a user or a password',
  );
});
