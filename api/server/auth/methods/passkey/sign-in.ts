import { METHODS } from '#model/sign-in/methods.ts';
import type { Assertion } from '#model/sign-in/passkeys.ts';
import { unsupportedMethod } from '#server/auth/require-method.ts';
import {
  refuse,
  refuseLocked,
  type SignedIn,
  type SignInCall,
  signInIf,
  type Verdict,
} from '#server/auth/sign-in-attempt.ts';
import { Refusal } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import { mayUseToken } from '#server/store/access/token-sign-in.ts';
import { accountById, type AccountRow } from '#server/store/accounts/accounts.ts';
import { findPasskey, type PasskeyRow, updatePasskey } from '#server/store/sign-in/passkeys.ts';
import { spendPasskeyChallenge, staleChallenge } from './challenges.ts';
import { checkAssertion, type Signature } from './webauthn.ts';

/** A synced passkey has a counter on each of its devices, and some keys keep none. */
function looksCopied(passkey: PasskeyRow, counter: number): boolean {
  const last = Number(passkey.counter);
  return !passkey.is_synced && last > 0 && counter <= last;
}

/**
 * Spends the signature, and returns the passkey's owner. A passkey cannot be guessed, so refusals make no one wait.
 * With `expected`, the person is known already, so a refusal is a 400 and leaves them where they are.
 */
export async function acceptPasskey(
  change: Change,
  signature: Signature | undefined,
  expected?: AccountRow,
): Promise<Verdict> {
  const { db, now } = change;
  const status = expected ? 400 : 401;
  const passkey = signature && (await findPasskey(db, signature.credentialId));
  if (!signature || !passkey || (expected && passkey.account_id !== expected.id)) {
    const whose = expected ? 'this account' : 'an account here';
    const message = `This passkey does not belong to ${whose}. It may have been removed.`;
    return refuse(change, expected, 'unknown passkey', new Refusal(status, message));
  }
  const owner = await accountById(db, passkey.account_id);
  if (!(await spendPasskeyChallenge(change, signature.challenge)))
    return refuse(change, owner, 'stale passkey challenge', staleChallenge(status, owner.username));
  if (looksCopied(passkey, signature.counter)) {
    const message =
      'This passkey seems to have been copied, so it was refused. Sign in another way, and remove it.';
    return refuse(change, owner, "passkey's counter went back", new Refusal(status, message));
  }
  await updatePasskey(db, passkey.id, { counter: signature.counter, last_used_at: now.toISOString() });
  return owner;
}

/** A passkey adds to the account's method, and so works only while that method would. */
async function admit(change: Change, account: AccountRow): Promise<Verdict> {
  const method = account.authentication_type;
  const isOffered =
    method === 'token' ? await mayUseToken(change, account) : change.site.supportedAuthentications[method];
  if (!isOffered || !METHODS[method].takesPasskeys)
    return refuse(change, account, 'method not offered', unsupportedMethod(method));
  return account.status === 'active' ? account : refuseLocked(change, account);
}

export async function signInByPasskey(call: SignInCall, assertion: Assertion): Promise<SignedIn> {
  const signature = await checkAssertion(call, assertion);
  return signInIf(call, 'passkey', async (change) => {
    const owner = await acceptPasskey(change, signature);
    return owner instanceof Refusal ? owner : admit(change, owner);
  });
}
