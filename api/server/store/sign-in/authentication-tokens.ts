import { SECOND_FACTOR_FACTS, type SecondFactorFacts } from '#server/store/access/second-factor.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Tables } from '#server/store/tables.ts';

export type AuthenticationTokenRow = Tables['authentication_tokens'];

/** With what decides whether it is enough by itself, which saves each sign-in a query. */
type StoredToken = Pick<AuthenticationTokenRow, 'token_hash' | 'created_at'> & SecondFactorFacts;

const tokenOf = prepared<{ accountId: number }, StoredToken>((db, blank) =>
  db
    .selectFrom('authentication_tokens')
    .innerJoin('accounts', 'accounts.id', 'account_id')
    .select(['token_hash', 'authentication_tokens.created_at', 'authentication_type', ...SECOND_FACTOR_FACTS])
    .where('account_id', '=', blank('accountId')),
);

export function findAuthenticationToken(db: Db, accountId: number): Promise<StoredToken | undefined> {
  return tokenOf.first(db, { accountId });
}

export async function replaceAuthenticationToken(db: Db, token: AuthenticationTokenRow): Promise<void> {
  await db
    .insertInto('authentication_tokens')
    .values(token)
    .onConflict((conflict) => conflict.column('account_id').doUpdateSet(token))
    .execute();
}
