import { once } from 'node:events';
import { connect } from 'node:net';
import type { Call } from './reads.ts';

export type Headers = Record<string, string>;

export function encode({ method, url, body }: Call, headers: Headers) {
  const json = body ? JSON.stringify(body) : '';
  const content = body && { 'content-type': 'application/json', 'content-length': Buffer.byteLength(json) };
  const lines = Object.entries({ host: 'localhost', ...headers, ...content }).map((pair) => pair.join(': '));
  return Buffer.from([`${method} ${url} HTTP/1.1`, ...lines, '', json].join('\r\n'));
}

/**
 * One kept-alive connection that sends ready-made bytes. Node's own client costs more than the floor's
 * whole answer, which would flatter everything that is compared with the floor.
 */
export async function openLine(origin: string) {
  const { hostname: host, port } = new URL(origin);
  const socket = connect({ host, port: Number(port), noDelay: true });
  await once(socket, 'connect');
  let waiting: { resolve: () => void; reject: (error: Error) => void } | undefined;
  let head = '';
  let missing = 0;

  socket.on('data', (chunk: Buffer) => {
    if (missing === 0) {
      const bodyStart = chunk.indexOf('\r\n\r\n') + 4;
      head = chunk.toString('latin1', 0, bodyStart);
      missing = bodyStart + Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
    }
    missing -= chunk.length;
    if (missing > 0) return;
    if (head.startsWith('HTTP/1.1 200')) waiting?.resolve();
    else waiting?.reject(new Error(`A measured call was refused:\n${chunk.toString()}`));
  });
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('close', () => waiting?.reject(new Error('The server closed the connection.')));

  return {
    /** Milliseconds until the last byte of the answer, which must be a 200. */
    async time(request: Buffer) {
      const start = performance.now();
      await new Promise<void>((resolve, reject) => {
        waiting = { resolve, reject };
        socket.write(request);
      });
      return performance.now() - start;
    },
    close: () => void socket.destroy(),
  };
}
