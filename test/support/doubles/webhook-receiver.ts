import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { LOOPBACK } from '#test/support/loopback.ts';

export interface Received {
  path: string;
  headers: Record<string, string>;
  body: string;
}

/** A status, or what writes the answer. One that writes nothing hangs. */
type Answer = number | ((response: ServerResponse, request: Received) => unknown);

export const HANG: Answer = () => undefined;

/** An endpoint on loopback that keeps what it is sent. */
export async function startReceiver() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const received: Received[] = [];
  const receiver = {
    host,
    url: `http://${host}`,
    received,
    answer: 200 as Answer,
    payloads: () => received.map(({ body }) => JSON.parse(body)),
    stop: () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
  server.on('request', (request, response) => {
    const keep = (body: string) => {
      const call = { path: request.url ?? '', headers: request.headers as Received['headers'], body };
      received.push(call);
      if (typeof receiver.answer === 'number') response.writeHead(receiver.answer).end();
      else receiver.answer(response, call);
    };
    text(request).then(keep, () => response.destroy());
  });
  return receiver;
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;
