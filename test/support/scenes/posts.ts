import { randomUUID } from 'node:crypto';

type Headers = Record<string, string | undefined>;

/** A MIME message. An undefined header is left out. */
export function message(headers: Headers, body: string | Buffer = 'Hello.') {
  const all: Headers = { 'Message-ID': `<${randomUUID()}@sender.test>`, 'MIME-Version': '1.0', ...headers };
  const lines = Object.entries(all).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${value}\r\n`,
  );
  return Buffer.concat([Buffer.from(`${lines.join('')}\r\n`), Buffer.from(body), Buffer.from('\r\n')]);
}

export const MULTIPART = { 'Content-Type': 'multipart/mixed; boundary=edge' };

/** The body of a `MULTIPART` message. Each attachment is a name and a size in bytes. */
export function withAttachments(text: string, attachments: Record<string, number>) {
  const parts = Object.entries(attachments).map(
    ([name, bytes]) =>
      `Content-Type: application/octet-stream\r\nContent-Disposition: attachment; filename="${name}"\r\n` +
      `Content-Transfer-Encoding: base64\r\n\r\n${Buffer.alloc(bytes).toString('base64').replaceAll(/.{76}/g, '$&\r\n')}`,
  );
  return `${[`Content-Type: text/plain\r\n\r\n${text}`, ...parts].map((part) => `--edge\r\n${part}\r\n`).join('')}--edge--`;
}

const inCharset = (charset: string, bytes: number[]) => ({
  headers: { 'Content-Type': `text/plain; charset="${charset}"`, 'Content-Transfer-Encoding': '8bit' },
  body: Buffer.concat([Buffer.from('Readable '), Buffer.from(bytes)]),
});

/** By subject. Each has the word "Readable" in its body. */
export const AWKWARD_POSTS: Record<string, { headers: Headers; body: string | Buffer }> = {
  'cp-850': inCharset('cp-850', [0x82, 0x9c]),
  'ks_c_5601-1987': inCharset('ks_c_5601-1987', [0xc7, 0xd1, 0xb1, 0xdb]),
  'x-nonsense': inCharset('x-nonsense', [0xff, 0xfe]),
  'not really UTF-8': inCharset('utf-8', [0xe9, 0xe8]),
  'no Message-ID': { headers: { 'Message-ID': undefined }, body: 'Readable' },
  'a type with no subtype': { headers: { 'Content-Type': 'text' }, body: 'Readable' },
  'an unknown kind of text': {
    headers: { 'Content-Type': 'text/enriched; charset=utf-8' },
    body: 'Readable',
  },
  'broken base64': {
    headers: MULTIPART,
    body: '--edge\r\n\r\nReadable\r\n--edge\r\nContent-Type: ;;/\r\nContent-Transfer-Encoding: base64\r\n\r\n=*?\r\n--edge--',
  },
  huge: { headers: MULTIPART, body: withAttachments('Readable', { 'big.bin': 1_500_000, 'after.txt': 10 }) },
};
