import type { Credentials } from '#model/sign-in/authentication.ts';
import {
  backOff,
  claimantNamed,
  refuse,
  refuseLocked,
  type SignedIn,
  type SignInCall,
  signInIf,
  type Verdict,
  wrongCredentials,
} from '#server/auth/sign-in-attempt.ts';
import { invalidInput, Refusal } from '#server/base/refusal.ts';
import { equalInConstantTime, hashSecret } from '#server/base/secrets.ts';
import type { Change } from '#server/core/change.ts';
import { isTokenTooOld, mayUseToken } from '#server/store/access/token-sign-in.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { findAuthenticationToken } from '#server/store/sign-in/authentication-tokens.ts';
import { askForSecondFactor } from './second-factor.ts';

async function checkToken(change: Change, { id, token }: Credentials): Promise<Verdict> {
  const { db, now, settings } = change;
  const claimant = await claimantNamed(db, id);
  const { account } = claimant;

  // No account has id 0. Asking anyway makes an unknown name take as long as a known one.
  const stored = await findAuthenticationToken(db, account?.id ?? 0);
  const matches = equalInConstantTime(stored?.token_hash ?? '', hashSecret(token));
  if (
    !account ||
    !stored ||
    !matches ||
    account.status === 'closed' ||
    !(await mayUseToken(change, account))
  ) {
    // Only a wrong token waits. A right one cannot have been guessed, and a stranger must not keep its owner out.
    return (await backOff(change, claimant)) ?? wrongCredentials(change, claimant);
  }

  if (account.status === 'locked') return refuseLocked(change, account);
  if (isTokenTooOld(stored.created_at, settings, now)) {
    const expired = new Refusal(422, 'Your authentication token has expired. Please generate a new one.');
    return refuse(change, account, 'token too old', expired);
  }
  return (await askForSecondFactor(change, account, stored)) ?? account;
}

export function signInByToken(call: SignInCall, credentials: Credentials): Promise<SignedIn> {
  return signInIf(call, 'token', (change) => checkToken(change, credentials));
}

/** As fresh proof, from someone who is signed in. */
export async function acceptOwnToken(change: Change, account: AccountRow, token: string): Promise<Verdict> {
  const stored = await findAuthenticationToken(change.db, account.id);
  if (equalInConstantTime(stored?.token_hash ?? '', hashSecret(token))) return account;
  return refuse(
    change,
    account,
    'wrong credentials',
    invalidInput({ token: 'This is not your authentication token.' }),
  );
}
