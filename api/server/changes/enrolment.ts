import { addHours } from 'date-fns';
import { proofLink } from '#model/codes.ts';
import { directoryPassword, hashSecret, randomSecret } from '#server/base/secrets.ts';
import type { AccountRow } from '#server/store/accounts.ts';
import { replaceAuthenticationToken } from '#server/store/authentication-tokens.ts';
import { deleteCodesFor, mintCode } from '#server/store/codes.ts';
import { deleteSignInsOf } from '#server/store/sign-ins.ts';
import type { Db } from '#server/store/tables.ts';
import { recordAccountEvent } from './account-history.ts';
import type { Change } from './change.ts';
import { clearSignInFailures } from './sign-in-failures.ts';

export const ENROLMENT_HOURS = 24;

/** The path at which the account's owner can generate a token. */
export async function mintEnrolmentLink(db: Db, account: AccountRow, now: Date): Promise<string> {
  const code = await mintCode(db, account.email, 'reset', addHours(now, ENROLMENT_HOURS));
  return proofLink('reset', { email: account.email, code });
}

/** Returns the new token, which is not kept. Whatever the old token or an outstanding code opened is shut. */
export async function generateAuthenticationToken(change: Change, account: AccountRow): Promise<string> {
  const token = randomSecret();
  await replaceAuthenticationToken(change.db, {
    account_id: account.id,
    token_hash: hashSecret(token),
    directory_password: directoryPassword(token),
    created_at: change.now.toISOString(),
  });
  await deleteSignInsOf(change.db, account.id);
  await deleteCodesFor(change.db, account.email);
  await clearSignInFailures(change.db, account);
  await recordAccountEvent(change, account, {
    action: 'token.generated',
    comment: 'A new authentication token was generated.',
  });
  return token;
}
