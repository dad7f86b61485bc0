import type { Configuration } from '#model/configuration.ts';
import { PIN_LENGTH } from '#model/sign-in/securid.ts';
import { isWeakPin } from '#model/sign-in/weak-pins.ts';
import type { RadiusReply } from '#server/adapters/radius/packet.ts';
import type { CallBase } from '#server/auth/call.ts';
import { stepOfCode } from '#server/base/secrets/one-time-codes.ts';
import { pinMatches } from '#server/base/secrets/pins.ts';
import type { SecurIdCredentialRow } from '#server/store/sign-in/securid.ts';

/** What the verifier makes of a passcode. `step` is the built-in verifier's, and has yet to be spent. */
export type Finding = RadiusReply | { outcome: 'accept'; step: number } | { outcome: 'reject' };

const REJECT = { outcome: 'reject' } as const;

/**
 * Sent for a name that has no SecurID account, so that the wait and an outage look the same for every name,
 * and so that no one can try passcodes here for the RADIUS server's other users. No username starts like it.
 */
const NOBODY = { username: '_unknown', password: '-' };

/** A stored PIN cannot be read, so one from before the site was hardened is judged when it is next typed. */
export function hasWeakPin({ is_hardened, securid_verifier }: Configuration, passcode: string): boolean {
  return is_hardened && securid_verifier !== 'radius-with-pin' && isWeakPin(passcode.slice(0, PIN_LENGTH));
}

/** Both parts are always checked, so that neither can be guessed apart from the other. */
export async function checkPasscode(
  { site, keys, clock, adapters: { radius } }: CallBase<unknown, unknown>,
  holder: { username: string | undefined; credential: SecurIdCredentialRow | undefined },
  passcode: string,
): Promise<Finding> {
  const { username, credential } = holder;
  const holdsPin = site.securid_verifier !== 'radius-with-pin';
  const isPinRight =
    !holdsPin || (await pinMatches(keys, credential?.pin_hash, passcode.slice(0, PIN_LENGTH)));
  const code = holdsPin ? passcode.slice(PIN_LENGTH) : passcode;

  if (radius) {
    const reply = await radius.authenticate(username ? { username, password: code } : NOBODY);
    return username && isPinRight ? reply : REJECT;
  }
  const step = credential && (await stepOfCode(keys, credential, code, clock()));
  return username && isPinRight && step !== undefined ? { outcome: 'accept', step } : REJECT;
}
