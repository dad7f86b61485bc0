import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Tables } from '#server/store/tables.ts';

export type AuthenticationTokenRow = Tables['authentication_tokens'];

const tokenOf = prepared<{ accountId: number }, AuthenticationTokenRow>((db, blank) =>
  db
    .selectFrom('authentication_tokens')
    .select(['account_id', 'token_hash', 'directory_password', 'created_at'])
    .where('account_id', '=', blank('accountId')),
);

export function findAuthenticationToken(
  db: Db,
  accountId: number,
): Promise<AuthenticationTokenRow | undefined> {
  return tokenOf.first(db, { accountId });
}

export async function replaceAuthenticationToken(db: Db, token: AuthenticationTokenRow): Promise<void> {
  await db
    .insertInto('authentication_tokens')
    .values(token)
    .onConflict((conflict) => conflict.column('account_id').doUpdateSet(token))
    .execute();
}
