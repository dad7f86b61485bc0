import { constants } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

export interface TlsIdentity {
  cert: Buffer;
  key: Buffer;
}

interface CardListenerOptions extends TlsIdentity {
  /** Named to the browser, which then offers only their certificates. */
  ca: string[] | undefined;
  host: string;
  port: number;
}

/** Serves the app on a second port, which asks for a card. Returns what stops it, once the calls in hand are answered. */
export async function listenForCards(
  app: FastifyInstance,
  { host, port, ...tls }: CardListenerOptions,
): Promise<() => Promise<void>> {
  const sockets = new Set<Socket>();
  const answering = new Set<Promise<unknown>>();
  const server = createServer(
    {
      ...tls,
      requestCert: true,
      // A preflight has no card, and a bad one deserves a reason. The call is refused instead.
      rejectUnauthorized: false,
      // With no resumed sessions and no kept connections, a card that has been pulled signs no one in.
      secureOptions: constants.SSL_OP_NO_TICKET,
      requestTimeout: 60_000,
    },
    (request, response) => {
      const answered = new Promise((resolve) => response.once('close', resolve));
      answering.add(answered);
      void answered.then(() => answering.delete(answered));
      response.setHeader('connection', 'close');
      app.routing(request, response);
    },
  );
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  // A bad signature in the card's chain leaves an error in OpenSSL's queue, which Node would take for a failed
  // read and reset the connection. Asking for the certificate empties the queue.
  server.on('secureConnection', (socket) => void socket.getPeerCertificate());
  await once(server.listen({ host, port }), 'listening');
  return async () => {
    server.close();
    await Promise.all(answering);
    // What is left is waiting on a person to choose a certificate, or was opened ahead of need.
    for (const socket of sockets) socket.destroy();
  };
}
