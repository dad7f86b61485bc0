import { TLSSocket } from 'node:tls';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import type { PresentedCard } from '#server/auth/call.ts';
import type { Settings } from '#server/base/settings.ts';

const ONE_PEM_CERTIFICATE = /^-----BEGIN CERTIFICATE-----([\sA-Za-z\d+/=]+)-----END CERTIFICATE-----\s*$/;

function isAmong(networks: string[], address: string | undefined): boolean {
  if (!address || !ipaddr.isValid(address)) return false;
  // An IPv4 peer of a dual-stack listener arrives as ::ffff:a.b.c.d, and may be listed in either form.
  const spellings = [ipaddr.parse(address), ipaddr.process(address)];
  return networks.some((network) => {
    const [base = '', prefix] = network.split('/');
    const range = ipaddr.parse(base);
    const bits = Number(prefix ?? range.toByteArray().length * 8);
    return spellings.some((peer) => peer.kind() === range.kind() && peer.match(range, bits));
  });
}

/** Empty unless the header is exactly one certificate, which the verifier then reports as unreadable. */
function decodeHeader(header: string): Buffer {
  const pem = header.replaceAll(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
  return Buffer.from(ONE_PEM_CERTIFICATE.exec(pem)?.[1] ?? '', 'base64');
}

/**
 * A certificate is public, so a header that holds one proves nothing unless it comes from the proxy that
 * saw the handshake. That is judged by the socket's own peer, and never by a forwarded address.
 */
export function presentedCard(
  { socket, headers }: FastifyRequest,
  settings: Settings,
): PresentedCard | undefined {
  const forwarded = headers['x-client-cert'];
  if (
    typeof forwarded === 'string' &&
    forwarded !== '' &&
    isAmong(settings.CERT_PROXIES, socket.remoteAddress)
  ) {
    const isVerified = headers['x-client-verify'] === 'SUCCESS';
    return { der: decodeHeader(forwarded), refusedBy: isVerified ? undefined : "the site's proxy" };
  }
  if (!(socket instanceof TLSSocket)) return undefined;
  // It is null once the socket has closed, and empty where the client sent no certificate.
  const peer: { raw?: Buffer } | null = socket.getPeerCertificate();
  const refusedBy = socket.authorized ? undefined : `the site's TLS (${String(socket.authorizationError)})`;
  return peer?.raw && { der: peer.raw, refusedBy };
}
