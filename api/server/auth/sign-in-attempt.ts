import { addMinutes } from 'date-fns';
import { SIGN_IN_REFUSED } from '#model/sign-in/authentication.ts';
import type { ProvedBy } from '#model/sign-in/proofs.ts';
import { Refusal } from '#server/base/refusal.ts';
import { lockIfGuessedAt } from '#server/changes/sign-in/lock-out.ts';
import {
  countSignInFailure,
  readSignInFailures,
  type SignInTarget,
} from '#server/changes/sign-in/sign-in-failures.ts';
import { earlierSignIn, startSignIn } from '#server/changes/sign-in/sign-in.ts';
import { auditRefusal } from '#server/core/audit-refusal.ts';
import type { Change } from '#server/core/change.ts';
import { tooManyAttempts } from '#server/core/rate-limit.ts';
import { isNoisy, nextAttemptAt } from '#server/policy/sign-in-back-off.ts';
import { hasAccountEnded } from '#server/store/access/account-end.ts';
import { type AccountRow, findAccountNamed } from '#server/store/accounts/accounts.ts';
import type { Db } from '#server/store/tables.ts';
import type { CallBase } from './call.ts';

export const ACCOUNT_LOCKED = 'This account is locked.';

/** A refusal is returned and not thrown, so that the failure count and the audit record commit. */
export type Verdict = AccountRow | Refusal;

export type SignInCall = CallBase<{ agreementAccepted: boolean }, unknown>;
export interface SignedIn {
  code: 200;
  username: string;
}

/** Whom an attempt is for. */
export interface Claimant {
  account: AccountRow | undefined;
  target: SignInTarget;
}

/** A service account never signs in, so it counts as unknown, and no one can lock it by guessing. */
export async function claimantNamed(db: Db, id: string): Promise<Claimant> {
  const named = await findAccountNamed(db, id);
  const account = named?.kind === 'person' ? named : undefined;
  return { account, target: account ?? { typed: id } };
}

export async function refuse(
  change: Change,
  account: AccountRow | undefined,
  why: string,
  refusal: Refusal,
): Promise<Refusal> {
  await auditRefusal(change, { action: 'sign-in.refused', subject: account?.username, details: { why } });
  return refusal;
}

export function refuseLocked(change: Change, account: AccountRow): Promise<Refusal> {
  return refuse(change, account, 'locked', new Refusal(423, ACCOUNT_LOCKED));
}

/** The refusal, while earlier failures make the claimant wait. */
export async function backOff(change: Change, { target }: Claimant): Promise<Refusal | undefined> {
  const failures = await readSignInFailures(change, target);
  const allowedAt = nextAttemptAt(failures.account, failures.source);
  return allowedAt && allowedAt > change.now
    ? tooManyAttempts(allowedAt, change.now, 'failed sign-ins')
    : undefined;
}

export async function wrongCredentials(change: Change, { account, target }: Claimant): Promise<Refusal> {
  const { source } = await readSignInFailures(change, target);
  await countSignInFailure(change, target);
  const refusal = isNoisy(source)
    ? tooManyAttempts(addMinutes(change.now, 1), change.now, 'failed sign-ins from the source')
    : new Refusal(401, SIGN_IN_REFUSED);
  await refuse(change, account, 'wrong credentials', refusal);
  if (account) await lockIfGuessedAt(change, account);
  return refusal;
}

/** How every method ends: the verdict and the sign-in share one transaction. */
export async function signInIf(
  call: SignInCall,
  provedBy: ProvedBy,
  judge: (change: Change) => Promise<Verdict>,
): Promise<SignedIn> {
  const { input, browser } = call;
  const earlier = await earlierSignIn(call.db, browser.cookie);
  const outcome = await call.change(async (change) => {
    const account = await judge(change);
    if (account instanceof Refusal) return account;
    if (hasAccountEnded(account, change.now)) return refuseLocked(change, account);
    const cookie = await startSignIn(change, account, provedBy, {
      earlier,
      agreementAccepted: input.agreementAccepted,
    });
    return { cookie, username: account.username };
  });
  if (outcome instanceof Refusal) throw outcome;
  browser.setCookie(outcome.cookie);
  return { code: 200, username: outcome.username };
}
