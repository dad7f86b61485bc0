import { IMPORT_TOO_LARGE, LARGEST_IMPORT_BYTES } from '#model/transfer.ts';
import { invalidInput, Refusal } from '#server/base/refusal.ts';
import { decodeText } from '#server/base/text/decode-text.ts';

export function unreadable(cause: string): Refusal {
  return invalidInput({ file: cause });
}

export function refuseOversize(bytes: number): void {
  if (bytes > LARGEST_IMPORT_BYTES) throw new Refusal(413, IMPORT_TOO_LARGE);
}

const notCsv = (cause: string): Refusal => unreadable(`${cause} Save it as "CSV UTF-8".`);

export function decodeFile(bytes: Buffer): string {
  refuseOversize(bytes.length);
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4))) {
    throw notCsv('The file is a workbook or an archive, not CSV.');
  }
  return decodeText(bytes, notCsv);
}
