import { isUtf8 } from 'node:buffer';
import { IMPORT_TOO_LARGE, LARGEST_IMPORT_BYTES } from '#model/transfer.ts';
import { invalidInput, Refusal } from '#server/base/refusal.ts';

const SAVE_AGAIN = 'Save it as "CSV UTF-8".';

export function unreadable(cause: string): Refusal {
  return invalidInput({ file: cause });
}

export function refuseOversize(bytes: number): void {
  if (bytes > LARGEST_IMPORT_BYTES) throw new Refusal(413, IMPORT_TOO_LARGE);
}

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

const lineAt = (text: string, index: number): number => text.slice(0, index).split(/\r\n|\r|\n/).length;

function decodeAny(bytes: Buffer): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  const asUtf8 = bytes.toString('utf8');
  if (isUtf8(bytes)) return asUtf8;
  // Read as Windows-1252, the part that is UTF-8 would turn into other letters.
  if (/[\u0080-\uFFFC]/.test(asUtf8)) {
    const line = lineAt(asUtf8, asUtf8.indexOf('\uFFFD'));
    throw unreadable(`The file mixes UTF-8 with another encoding, first on line ${line}. ${SAVE_AGAIN}`);
  }
  // Unless it streams, some versions of Node decode this as Latin-1, and lose ’ and Š.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

/** UTF-8, UTF-16 or Windows-1252, whichever the bytes are. */
export function decodeFile(bytes: Buffer): string {
  refuseOversize(bytes.length);
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4))) {
    throw unreadable(`The file is a workbook or an archive, not CSV. ${SAVE_AGAIN}`);
  }
  const text = decodeAny(bytes);
  const nul = text.indexOf('\0');
  if (nul >= 0) {
    throw unreadable(`Line ${lineAt(text, nul)} is not text in UTF-8, UTF-16 or Windows-1252. ${SAVE_AGAIN}`);
  }
  return text.replace(/^\uFEFF+/, '');
}
