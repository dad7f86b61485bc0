import { createHash, createHmac } from 'node:crypto';
import { RADIUS_RULES, RADIUS_SECRET, type Rule } from './radius-script.ts';
import { udpServer } from './udp.ts';

const md5 = (...parts: (Buffer | string)[]) =>
  createHash('md5')
    .update(Buffer.concat(parts.map((part) => Buffer.from(part))))
    .digest();
const hmac = (packet: Buffer) => createHmac('md5', RADIUS_SECRET).update(packet).digest();
const attribute = (type: number, value: Buffer) => Buffer.from([type, value.length + 2, ...value]);

/** Undefined unless it is signed with the shared secret. */
export function readRequest(datagram: Buffer) {
  const packet = Buffer.from(datagram);
  const values = new Map<number, Buffer>();
  for (let at = 20; at < packet.length; at += packet[at + 1])
    values.set(packet[at], packet.subarray(at + 2, at + packet[at + 1]));
  const claimed = Buffer.from(values.get(80) ?? []);
  values.get(80)?.fill(0);
  if (!claimed.equals(hmac(packet))) return undefined;

  const hidden = values.get(2) ?? Buffer.alloc(0);
  const chain = Buffer.concat([packet.subarray(4, 20), hidden]);
  const clear = hidden.map(
    (byte, at) => byte ^ md5(RADIUS_SECRET, chain.subarray(at & ~15, (at & ~15) + 16))[at & 15],
  );
  return {
    username: String(values.get(1)),
    password: Buffer.from(clear).toString().replaceAll('\0', ''),
    state: values.get(24)?.toString(),
  };
}

/** Puts a valid Response Authenticator on whatever the reply holds. */
export function withResponseAuthenticator(reply: Buffer, request: Buffer) {
  const signed = Buffer.concat([reply.subarray(0, 4), request.subarray(4, 20), reply.subarray(20)]);
  md5(signed, RADIUS_SECRET).copy(signed, 4);
  return signed;
}

function replyTo(datagram: Buffer, holder: string) {
  const request = readRequest(datagram);
  if (!request) return undefined;
  const rule = RADIUS_RULES.find(
    ({ password, state }) =>
      request.username === holder && password === request.password && state === request.state,
  );
  return replyBy(rule, datagram);
}

/** What the rule says in answer to the request. With no rule, it is a rejection. */
export function replyBy(rule: Pick<Rule, 'challenge' | 'unsigned'> | undefined, datagram: Buffer) {
  const challenge = rule?.challenge;
  const reply = Buffer.concat([
    Buffer.from([challenge ? 11 : rule ? 2 : 3, datagram[1], 0, 0]),
    datagram.subarray(4, 20),
    ...(challenge
      ? [attribute(24, Buffer.from(challenge.state)), attribute(18, Buffer.from(challenge.message))]
      : []),
    ...(rule?.unsigned ? [] : [attribute(80, Buffer.alloc(16))]),
  ]);
  reply.writeUInt16BE(reply.length, 2);
  if (!rule?.unsigned) hmac(reply).copy(reply, reply.length - 16);
  return withResponseAuthenticator(reply, datagram);
}

/** For the tests that need only Node. It passes the same contract as FreeRADIUS. */
export function radiusStandIn(holder = 'mia') {
  return udpServer((datagram, send) => {
    const reply = replyTo(datagram, holder);
    if (reply) void send(reply);
  });
}
