import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { Transform } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { LOOPBACK } from '#test/support/loopback.ts';

function pacer(bytesPerSecond: number) {
  return new Transform({
    transform: (chunk, _encoding, done) =>
      void setTimeout((1000 * chunk.length) / bytesPerSecond).then(() => done(null, chunk)),
  });
}

/** Passes connections on to a URL's port. `silence` leaves those so far open and dead, as a failover can. */
export async function silencingRelay(target: string, { bytesPerSecond = 0 } = {}) {
  const url = new URL(target);
  const port = Number(url.port);
  const sockets: Socket[] = [];
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: LOOPBACK, noDelay: true });
    for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
    near.pipe(far);
    (bytesPerSecond ? far.pipe(pacer(bytesPerSecond)) : far).pipe(near);
  }).listen(0, LOOPBACK);
  await once(relay, 'listening');
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = String((relay.address() as AddressInfo).port);
  return { url: url.href, silence: () => sockets.forEach((socket) => socket.unpipe()) };
}
