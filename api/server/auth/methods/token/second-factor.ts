import { addMinutes } from 'date-fns';
import { APP_DIGITS, WRONG_APP_CODE } from '#model/sign-in/factors.ts';
import type { Assertion } from '#model/sign-in/passkeys.ts';
import type { Factor } from '#model/sign-in/proofs.ts';
import type { PasskeyCall } from '#server/auth/methods/passkey/challenges.ts';
import { acceptPasskey } from '#server/auth/methods/passkey/sign-in.ts';
import { checkAssertion } from '#server/auth/methods/passkey/webauthn.ts';
import {
  refuse,
  type SignedIn,
  type SignInCall,
  signInIf,
  type Verdict,
} from '#server/auth/sign-in-attempt.ts';
import { invalidInput, Refusal } from '#server/base/refusal.ts';
import { stepOfCode } from '#server/base/secrets/one-time-codes.ts';
import { recordFactorNews } from '#server/changes/sign-in/factor-news.ts';
import { appCodesWaitUntil, countWrongCode, forgetWrongCodes } from '#server/changes/sign-in/wrong-codes.ts';
import type { Change, Reader } from '#server/core/change.ts';
import { tooManyAttempts } from '#server/core/rate-limit.ts';
import { needsSecondFactor, type SecondFactorFacts } from '#server/store/access/second-factor.ts';
import { accountById, type AccountRow } from '#server/store/accounts/accounts.ts';
import {
  countRecoveryCodes,
  factorsOf,
  findApp,
  setAppStep,
  spendRecoveryCode,
} from '#server/store/sign-in/factors.ts';
import { accountAtSecondStep, mintSecondStep, spendSecondStep } from '#server/store/sign-in/second-steps.ts';

const SECOND_STEP_MINUTES = 5;

function refuseCode(change: Change, account: AccountRow, why: string, message: string): Promise<Refusal> {
  return refuse(
    change,
    account,
    why,
    invalidInput({ code: message }, { guard: 'code', reason: why, user: account.username }),
  );
}

async function acceptAppCode(change: Change, account: AccountRow, code: string): Promise<Verdict> {
  const { db, keys, now } = change;
  const allowedAt = await appCodesWaitUntil(change, account);
  if (allowedAt) return tooManyAttempts(allowedAt, now, 'wrong second-factor codes');
  const app = await findApp(db, account.id);
  const step = app && (await stepOfCode(keys, app, code, now, APP_DIGITS));
  if (!app || step === undefined) {
    await countWrongCode(change, account);
    return refuseCode(change, account, 'wrong code', WRONG_APP_CODE);
  }
  if (step <= app.last_step)
    return refuseCode(
      change,
      account,
      'used code',
      'This code has already been used. Wait for the next one.',
    );
  await setAppStep(db, account.id, step);
  await forgetWrongCodes(change, account);
  return account;
}

/** It cannot be guessed, so it neither waits nor makes anyone wait. */
async function acceptRecoveryCode(change: Change, account: AccountRow, code: string): Promise<Verdict> {
  if (!(await spendRecoveryCode(change.db, account.id, code))) {
    const message = 'This is neither a 6-digit code nor one of your unused recovery codes.';
    return refuseCode(change, account, 'wrong recovery code', message);
  }
  const left = await countRecoveryCodes(change.db, account.id);
  await recordFactorNews(change, account, 'A recovery code was used', {
    action: 'recovery-code.used',
    comment: `A recovery code was used, which leaves ${left}.`,
    details: { left },
  });
  return account;
}

export interface ShownFactor {
  factor: Factor;
  /** Spends it, if it is the account's. */
  accept: (change: Change, account: AccountRow) => Promise<Verdict>;
}

/** Call it outside the transaction, as it checks a passkey's signature. */
export async function shownFactor(
  call: PasskeyCall,
  { passkey, code }: { passkey?: Assertion; code?: string },
): Promise<ShownFactor> {
  if (passkey) {
    const signature = await checkAssertion(call, passkey);
    return { factor: 'passkey', accept: (change, account) => acceptPasskey(change, signature, account) };
  }
  if (!code) throw invalidInput({ code: 'Please enter a code' });
  return code.length === APP_DIGITS
    ? { factor: 'app', accept: (change, account) => acceptAppCode(change, account, code) }
    : { factor: 'recovery-code', accept: (change, account) => acceptRecoveryCode(change, account, code) };
}

/** For a right token. Someone who has no factor yet is signed in, and can do nothing but enrol. */
export async function askForSecondFactor(
  change: Change,
  account: AccountRow,
  facts: SecondFactorFacts,
): Promise<Refusal | undefined> {
  const { db, now, site } = change;
  if (!needsSecondFactor(site, facts)) return undefined;
  const factors = await factorsOf(db, account.id);
  if (factors.length === 0) return undefined;
  const challenge = await mintSecondStep(db, account.id, addMinutes(now, SECOND_STEP_MINUTES));
  change.audit({ action: 'sign-in.challenged', subject: account.username });
  return new Refusal(401, 'This account also needs its second factor.', { challenge, factors });
}

/** A lock, a close and a new token each delete the step, so its account is still active. */
export async function accountAwaitingFactor({ db, now }: Reader, challenge: string): Promise<AccountRow> {
  const accountId = await accountAtSecondStep(db, challenge, now);
  if (accountId === undefined)
    throw new Refusal(401, 'This sign-in has expired or was already finished. Please start again.', {
      stoppedBy: { guard: 'challenge', reason: 'unknown or expired second step' },
    });
  return accountById(db, accountId);
}

export function signInBySecondFactor(
  call: SignInCall,
  challenge: string,
  shown: ShownFactor,
): Promise<SignedIn> {
  return signInIf(call, `token+${shown.factor}`, async (change) => {
    const verdict = await shown.accept(change, await accountAwaitingFactor(change, challenge));
    if (!(verdict instanceof Refusal)) await spendSecondStep(change.db, challenge);
    return verdict;
  });
}
