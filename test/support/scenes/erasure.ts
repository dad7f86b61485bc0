import { checkChain } from '#server/store/audit/audit-chain.ts';
import type { ChainHead } from '#server/store/audit/audit-log.ts';
import type { Db } from '#server/store/tables.ts';
import type { Caller } from '#test/support/caller.ts';
import { everyRow } from '#test/support/databases/database.ts';
import type { Site } from '#test/support/site.ts';
import { administer } from './sync.ts';

export const erase = (admin: Caller, username: string, comment = 'They asked for it.') =>
  admin.post(`/accounts/${username}/erase`, { comment });

export async function closeAndErase(admin: Caller, username: string) {
  await administer(admin, 'close', username);
  const { status, text } = await erase(admin, username);
  if (status !== 200) throw new Error(`Could not erase ${username}: ${text}`);
}

export const chainFault = async ({ db, core }: Site, head?: ChainHead) =>
  (await checkChain(db, core.keys, head)).fault;

/** Each column, as `table.column`, in which the pattern is found. */
export async function columnsWith(db: Db, pattern: RegExp) {
  const cells = Object.entries(await everyRow(db)).flatMap(([table, rows]) =>
    rows.flatMap((row) =>
      Object.entries(row).map(([column, value]) => [`${table}.${column}`, String(value)]),
    ),
  );
  return [...new Set(cells.filter(([, value]) => pattern.test(value)).map(([column]) => column))].toSorted();
}
