import { addMinutes, addSeconds } from 'date-fns';
import { joinDigitGroups } from '#model/pasted-text.ts';
import type { Credentials } from '#model/sign-in/authentication.ts';
import type { CallBase } from '#server/auth/call.ts';
import {
  backOff,
  type Claimant,
  claimantNamed,
  refuse,
  refuseLocked,
  type SignedIn,
  type SignInCall,
  signInIf,
  type Verdict,
  wrongCredentials,
} from '#server/auth/sign-in-attempt.ts';
import { forbidden, Refusal } from '#server/base/refusal.ts';
import { endTurn, takeTurn } from '#server/changes/sign-in/sign-in-failures.ts';
import type { Change } from '#server/core/change.ts';
import { tooManyAttempts } from '#server/core/rate-limit.ts';
import { accountById, type AccountRow } from '#server/store/accounts/accounts.ts';
import {
  findSecurIdCredential,
  isEnrolled,
  mintSecurIdChallenge,
  saveSecurIdCredential,
  type SecurIdCredentialRow,
  spendSecurIdChallenge,
  spendTimeStep,
} from '#server/store/sign-in/securid.ts';
import { checkPasscode, type Finding, hasWeakPin } from './check-passcode.ts';

const CHALLENGE_MINUTES = 3;
/** A new PIN takes three challenges, and one that is refused takes more. */
const MOST_CHALLENGES = 6;
const WEAK_PIN = 'Your PIN is too easy to guess, and this site no longer accepts it. Please set a new PIN.';

interface Attempt extends Claimant {
  /** As it was when the check began. */
  credential: SecurIdCredentialRow | undefined;
  challengesSoFar: number;
  isPinWeak?: boolean;
}

function usesSecurId(account: AccountRow | undefined): account is AccountRow {
  return account?.authentication_type === 'securid' && account.status !== 'closed';
}

async function beginAttempt(change: Change, claimant: Claimant, challengesSoFar: number): Promise<Attempt> {
  const wait = await backOff(change, claimant);
  if (wait) throw wait;
  if (!(await takeTurn(change, claimant.target)))
    throw tooManyAttempts(addSeconds(change.now, 5), change.now, 'sign-ins at once');
  const credential = await findSecurIdCredential(change.db, claimant.account?.id ?? 0);
  return { ...claimant, credential, challengesSoFar };
}

/** The check ran outside any transaction, so the account and its credential are read again. */
async function judge(change: Change, attempt: Attempt, finding: Finding): Promise<Verdict> {
  const { db, now } = change;
  const account = attempt.account && (await accountById(db, attempt.account.id));
  const credential = await findSecurIdCredential(db, account?.id ?? 0);
  // An enrolment writes the PIN with the seed, and each hash has its own salt.
  const isReplaced = credential?.pin_hash !== attempt.credential?.pin_hash;
  if (finding.outcome === 'reject' || !usesSecurId(account) || isReplaced)
    return wrongCredentials(change, attempt);

  if ('step' in finding && !(await spendTimeStep(db, account.id, finding.step))) {
    return wrongCredentials(change, attempt);
  }
  if (attempt.isPinWeak && account.status === 'active')
    return refuse(change, account, 'weak PIN', forbidden(WEAK_PIN));

  if (finding.outcome === 'challenge') {
    if (attempt.challengesSoFar >= MOST_CHALLENGES) return wrongCredentials(change, attempt);
    const challenge = await mintSecurIdChallenge(db, {
      account_id: account.id,
      state: finding.state.toString('base64'),
      round: attempt.challengesSoFar + 1,
      expires_at: addMinutes(now, CHALLENGE_MINUTES).toISOString(),
    });
    change.audit({ action: 'sign-in.challenged', subject: account.username });
    return new Refusal(401, finding.message || 'Enter the next code that your authenticator shows.', {
      challenge,
    });
  }

  // They have a token of the RADIUS server's. Should the site ever drop that server, a mailbox must not enrol another.
  if (!isEnrolled(credential))
    await saveSecurIdCredential(db, account.id, { sealed_seed: null, last_step: 0 });
  return account.status === 'locked' ? refuseLocked(change, account) : account;
}

type AnyCall = CallBase<unknown, unknown>;

/** Opens the change in which the verdict is reached and acted on: a sign-in, or fresh proof. */
type Conclude<Result> = (verdict: (change: Change) => Promise<Verdict>) => Promise<Result>;

/** An outage throws from `check`, before anything is counted. */
async function finishAttempt<Result>(
  call: AnyCall,
  attempt: Attempt,
  check: () => Promise<Finding>,
  conclude: Conclude<Result>,
): Promise<Result> {
  try {
    const finding = await check();
    return await conclude((change) => judge(change, attempt, finding));
  } finally {
    await endTurn(call.db, attempt.target);
  }
}

export async function tryPasscode<Result>(
  call: AnyCall,
  { id, token }: Credentials,
  conclude: Conclude<Result>,
): Promise<Result> {
  const attempt = await call.change(async (change) =>
    beginAttempt(change, await claimantNamed(change.db, id), 0),
  );
  const { account, credential } = attempt;
  const username = usesSecurId(account) ? account.username : undefined;
  const passcode = joinDigitGroups(token);
  const check = (): Promise<Finding> => checkPasscode(call, { username, credential }, passcode);
  return finishAttempt(call, { ...attempt, isPinWeak: hasWeakPin(call.site, passcode) }, check, conclude);
}

export async function tryAnswer<Result>(
  call: AnyCall,
  { challenge, answer }: { challenge: string; answer: string },
  conclude: Conclude<Result>,
): Promise<Result> {
  const { radius } = call.adapters;
  const lapsed = new Refusal(401, 'This sign-in took too long. Please start again.', {
    stoppedBy: { guard: 'challenge', reason: 'unknown or expired SecurID challenge' },
  });
  if (!radius) throw lapsed;
  const { attempt, request } = await call.change(async (change) => {
    const asked = await spendSecurIdChallenge(change.db, challenge, change.now);
    if (!asked) throw lapsed;
    const account = await accountById(change.db, asked.account_id);
    return {
      attempt: await beginAttempt(change, { account, target: account }, asked.round),
      request: { username: account.username, password: answer, state: Buffer.from(asked.state, 'base64') },
    };
  });
  return finishAttempt(call, attempt, () => radius.authenticate(request), conclude);
}

export function signInBySecurId(call: SignInCall, credentials: Credentials): Promise<SignedIn> {
  return tryPasscode(call, credentials, (verdict) => signInIf(call, 'securid', verdict));
}

export function answerChallenge(
  call: SignInCall,
  given: { challenge: string; answer: string },
): Promise<SignedIn> {
  return tryAnswer(call, given, (verdict) => signInIf(call, 'securid', verdict));
}
