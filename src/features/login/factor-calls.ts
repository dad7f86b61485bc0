import { proofsApi } from '#client/proofs.ts';
import type { FactorAnswer, PasskeyAttempt } from '#machines/login.ts';
import type { Assertion } from '#model/sign-in/passkeys.ts';
import { offerPasskeys, promptForPasskey } from '#shared/proof/passkey-prompt.ts';
import type { Calls } from '#shared/sending/use-calls.ts';

// Loaded on demand, to keep the sign-in page's script small.

const { beginPasskeySignIn, signInWithPasskey, signInWithSecondFactor } = proofsApi.endpoints;

export async function sendPasskey(call: Calls['call'], attempt: PasskeyAttempt): Promise<unknown> {
  const passkey = attempt.passkey ?? (await promptForPasskey(() => call(beginPasskeySignIn, {})));
  return call(signInWithPasskey, { ...attempt, passkey });
}

export async function sendFactor(call: Calls['call'], { proof, ...step }: FactorAnswer): Promise<unknown> {
  if (proof.use === 'code') return call(signInWithSecondFactor, { ...step, code: proof.code });
  const passkey = await promptForPasskey(() => call(beginPasskeySignIn, { challenge: step.challenge }));
  return call(signInWithSecondFactor, { ...step, passkey });
}

export function autofillPasskey(call: Calls['call'], signal: AbortSignal): Promise<Assertion | undefined> {
  return offerPasskeys(() => call(beginPasskeySignIn, {}), signal);
}
