export const RADIUS_SECRET = 'a secret shared with the test server';

export interface Rule {
  password: string;
  state?: string;
  /** Without it, the rule accepts. */
  challenge?: { state: string; message: string };
  unsigned?: true;
}

export const PASSCODES = {
  right: '1111222233334444',
  codeAlone: '33334444',
  long: '0123456789'.repeat(5),
  /** Its code has six digits, as some of RSA's tokens give. */
  outOfStep: '11112222555566',
  nextCode: '77778888',
  withoutPin: '99990000',
  newPin: '24682468',
  endless: '1111222212121212',
  unsignedReply: '1111222200000000',
};

/** How both the stand-in and FreeRADIUS treat the user mia. They reject all else. */
export const RADIUS_RULES: Rule[] = [
  { password: PASSCODES.right },
  { password: PASSCODES.codeAlone },
  { password: PASSCODES.long },
  { password: PASSCODES.unsignedReply, unsigned: true },
  {
    password: PASSCODES.outOfStep,
    challenge: { state: 'RSA|next', message: 'Wait for the token to change, then enter the new code.' },
  },
  { password: PASSCODES.nextCode, state: 'RSA|next' },
  { password: PASSCODES.withoutPin, challenge: { state: 'RSA|SECURID_NEWPIN', message: 'Enter a new PIN.' } },
  {
    password: PASSCODES.newPin,
    state: 'RSA|SECURID_NEWPIN',
    challenge: { state: 'RSA|SECURID_NEWPIN_CONFIRM', message: 'Enter the PIN again.' },
  },
  {
    password: PASSCODES.newPin,
    state: 'RSA|SECURID_NEWPIN_CONFIRM',
    challenge: { state: 'RSA|passcode', message: 'Enter a new passcode.' },
  },
  { password: PASSCODES.right, state: 'RSA|passcode' },
  { password: PASSCODES.endless, challenge: { state: 'again', message: 'Once more.' } },
  { password: PASSCODES.endless, state: 'again', challenge: { state: 'again', message: 'Once more.' } },
];

export function radiusSettings(port: number, overrides: Record<string, string> = {}) {
  return {
    AUTH_METHODS: 'token,securid',
    RADIUS_URL: `radius://127.0.0.1:${port}`,
    RADIUS_SECRET,
    ...overrides,
  };
}
