import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { application } from '#test/support/personas.ts';
import type { ServerProcess } from '#test/support/programs/server-process.ts';
import { temporaryFolder } from '#test/support/site.ts';
import { logOf, serverForTest } from '#test/support/system.ts';
import { waitFor } from '#test/support/wait-for.ts';

/** A connection that, like a browser's, stays open until the server closes it. */
async function openConnection(server: ServerProcess) {
  const { hostname, port } = new URL(server.url);
  const socket = connect(Number(port), hostname).on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  let received = '';
  socket.setEncoding('utf8').on('data', (text: string) => (received += text));
  return { socket, received: () => received };
}

test('SIGTERM closes the database and ends the process with status 0', async () => {
  const server = await serverForTest({ folder: temporaryFolder() });
  await server.visitor().postSolved('/requests/new', application());
  expect((await server.stop()).status).toBe(0);
  expect(logOf(server).at(-1).msg).toBe('stopped');
  expect(readdirSync(join(server.folder, 'data')).filter((name) => name.includes('sqlite'))).toEqual([
    'gatehouse.sqlite',
  ]);
});

test('a call in hand is answered, and its connection does not then hold up the stop', async () => {
  const server = await serverForTest({ settings: { BOT_CHALLENGE: 'off' } });
  const { socket, received } = await openConnection(server);
  const body = JSON.stringify(application());
  const head = [
    'POST /accounts/rest/requests/new HTTP/1.1',
    'Host: localhost',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Expect: 100-continue',
  ];
  socket.write(`${head.join('\r\n')}\r\n\r\n`);
  await waitFor('the server to take the call', () => received().includes('100 Continue'));
  const stopped = server.stop();
  await waitFor('the stop to begin', () => server.stderr().includes('stopping'));
  socket.write(body);

  expect((await stopped).status).toBe(0);
  expect(received()).toContain('{"code":200}');
  expect(logOf(server).at(-1).msg).toBe('stopped');
});

test('a connection that a browser opened ahead of need does not hold up the stop', async () => {
  const server = await serverForTest();
  await openConnection(server);
  // Connections are accepted in order, so this answer shows that the server holds the first.
  await fetch(`${server.url}/healthz`);
  await server.stop();
  expect(logOf(server).at(-1).msg).toBe('stopped');
});
