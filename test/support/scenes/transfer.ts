import type { Caller } from '#test/support/caller.ts';

export const ACCOUNTS_HEADER = 'username,first_name,last_name,email';

export function base64(file: string | Buffer) {
  return Buffer.from(file).toString('base64');
}

export function importFile(caller: Caller, records: string, file: string | Buffer, options: object = {}) {
  return caller.post(`/imports/${records}`, { file: base64(file), ...options });
}

export async function exportFile(caller: Caller, records: string) {
  let text = '';
  let after: string | undefined;
  do {
    const { body } = await caller.post(`/exports/${records}`, { after });
    text += body.csv;
    after = body.next;
  } while (after);
  return text;
}

/** A file of the accounts user0, user1 and so on. */
export function crowd(size: number) {
  const rows = Array.from({ length: size }, (_, n) => `user${n},Pat,Person,user${n}@example.org`);
  return [ACCOUNTS_HEADER, ...rows].join('\n');
}
