import { isUtf8 } from 'node:buffer';

/** Without a mark, UTF-16 shows in the zero half of each Latin letter. */
function utf16Order(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf-16le';
  if (mark === 'feff') return 'utf-16be';
  const start = bytes.subarray(0, 512);
  const zerosAt = (parity: number): number =>
    start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zerosAt(1) > start.length / 8) return 'utf-16le';
  return zerosAt(0) > start.length / 8 ? 'utf-16be' : undefined;
}

/** Counts without splitting, as a file can have millions of lines. */
function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = 0; at < index; at++) {
    if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) line += 1;
  }
  return line;
}

function decodeAny(bytes: Buffer, refuse: (cause: string) => Error): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  const asUtf8 = bytes.toString('utf8');
  if (isUtf8(bytes)) return asUtf8;
  // Read as Windows-1252, the part that is UTF-8 would turn into other letters.
  if (/[\u0080-\uFFFC]/.test(asUtf8)) {
    const line = lineAt(asUtf8, asUtf8.indexOf('\uFFFD'));
    throw refuse(`The file mixes UTF-8 with another encoding, first on line ${line}.`);
  }
  // Unless it streams, some versions of Node decode this as Latin-1, and lose ’ and Š.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

/** UTF-8, UTF-16 or Windows-1252, whichever the bytes are. Detection libraries miss UTF-16 that has no mark. */
export function decodeText(bytes: Buffer, refuse: (cause: string) => Error): string {
  const text = decodeAny(bytes, refuse);
  const nul = text.indexOf('\0');
  if (nul >= 0) throw refuse(`Line ${lineAt(text, nul)} is not text in UTF-8, UTF-16 or Windows-1252.`);
  return text.replace(/^\uFEFF+/, '');
}
