import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

/**
 * At a stop, Node closes only the connections that are between calls just then. It would wait for
 * those that a browser opened ahead of need, and for those that are kept alive after a call in hand.
 */
export function drainConnectionsOnClose(app: FastifyInstance): void {
  const sockets = new Set<Socket>();
  let closing = false;
  const track = (socket: Socket): void => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  };
  // Under TLS a handshake counts as bytes read, so the decrypted socket is watched as well.
  app.server.on('connection', track).on('secureConnection', track);
  app.addHook('preClose', async () => {
    closing = true;
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  });
  app.addHook('onResponse', (_request, _reply, done) => {
    if (closing) app.server.closeIdleConnections();
    done();
  });
}
