import { addHours, addMinutes } from 'date-fns';
import { type Credentials, SIGN_IN_REFUSED } from '#model/authentication.ts';
import { Refusal } from '#server/base/refusal.ts';
import { equalInConstantTime, hashSecret } from '#server/base/secrets.ts';
import type { Change } from '#server/changes/change.ts';
import { tooManyAttempts } from '#server/changes/rate-limit.ts';
import { countSignInFailure, readSignInFailures } from '#server/changes/sign-in-failures.ts';
import { isNoisy, nextAttemptAt } from '#server/policy/sign-in-back-off.ts';
import { type AccountRow, findAccountByEmail, findAccountByUsername } from '#server/store/accounts.ts';
import { findAuthenticationToken } from '#server/store/authentication-tokens.ts';

export const ACCOUNT_LOCKED = 'This account is locked.';

function refuse(change: Change, account: AccountRow | undefined, why: string, refusal: Refusal): Refusal {
  change.audit({ action: 'sign-in.refused', subject: account?.username, details: { why } });
  return refusal;
}

/** Returns its refusal instead of throwing it, so that the failure count and the audit record commit. */
export async function checkToken(change: Change, { id, token }: Credentials): Promise<AccountRow | Refusal> {
  const { db, now, settings } = change;
  const account = await (id.includes('@') ? findAccountByEmail(db, id) : findAccountByUsername(db, id));
  const target = account ?? { typed: id };

  const failures = await readSignInFailures(change, target);
  const allowedAt = nextAttemptAt(failures.account, failures.source);
  if (allowedAt && allowedAt > now) return tooManyAttempts(allowedAt, now);

  // No account has id 0. Asking anyway makes an unknown name take as long as a known one.
  const stored = await findAuthenticationToken(db, account?.id ?? 0);
  const matches = equalInConstantTime(stored?.token_hash ?? '', hashSecret(token));
  if (
    !account ||
    !stored ||
    !matches ||
    account.authentication_type !== 'token' ||
    account.status === 'closed'
  ) {
    await countSignInFailure(change, target);
    const refusal = isNoisy(failures.source)
      ? tooManyAttempts(addMinutes(now, 1), now)
      : new Refusal(401, SIGN_IN_REFUSED);
    return refuse(change, account, 'wrong credentials', refusal);
  }

  if (account.status === 'locked') return refuse(change, account, 'locked', new Refusal(423, ACCOUNT_LOCKED));
  const maxAge = settings.TOKEN_MAX_AGE_DAYS;
  if (maxAge !== undefined && addHours(stored.created_at, maxAge * 24) < now) {
    const expired = new Refusal(422, 'Your authentication token has expired. Please generate a new one.');
    return refuse(change, account, 'token too old', expired);
  }
  return account;
}
