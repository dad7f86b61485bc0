import type { Socket } from 'node:net';

/** The most that TLS hands over at a time. Any smaller piece is the end of what has arrived. */
const FULL_PIECE_BYTES = 16 * 1024;

/**
 * Lets other work run after each full piece that arrives. The library copies all that it has of an entry at every piece,
 * and Node reads dozens in a row, so a group of 100,000 would hold up every call for a quarter of a second or more.
 */
function paced(socket: Socket): Socket {
  return socket.on('data', ({ length }: Buffer) => {
    if (length < FULL_PIECE_BYTES) return;
    socket.pause();
    setImmediate(() => socket.resume());
  });
}

/** `connect`, with the sockets that it opens paced. */
export function pacing<Connect extends (...where: never[]) => Socket>(connect: Connect): Connect {
  return ((...where) => paced(connect(...where))) as Connect;
}
