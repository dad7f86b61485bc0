import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { LOOPBACK } from '#test/support/loopback.ts';

type Reply = (datagram: Buffer) => Promise<unknown>;

/** Answers datagrams on a free loopback port, until the test ends. */
export async function udpServer(answer: (datagram: Buffer, reply: Reply) => unknown) {
  const socket = createSocket('udp4');
  const received: Buffer[] = [];
  let isOpen = true;
  socket.on('message', (datagram, { port }) => {
    received.push(datagram);
    answer(
      datagram,
      (sent) =>
        new Promise((resolve) => (isOpen ? socket.send(sent, port, LOOPBACK, resolve) : resolve(null))),
    );
  });
  await once(socket.bind(0, LOOPBACK), 'listening');
  onTestFinished(() => {
    isOpen = false;
    socket.close();
  });
  return { port: socket.address().port, received };
}

/** Stands between the portal and the server on `port`. `pass` decides what becomes of each reply. */
export async function udpRelay(port: number, pass: (datagram: Buffer, reply: Reply) => unknown) {
  let back: Reply;
  const upstream = createSocket('udp4').on('message', (datagram) => void pass(datagram, back));
  await once(upstream.bind(0, LOOPBACK), 'listening');
  onTestFinished(() => void upstream.close());
  return udpServer((datagram, reply) => {
    back = reply;
    upstream.send(datagram, port, LOOPBACK);
  });
}
