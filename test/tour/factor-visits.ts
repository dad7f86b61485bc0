import type { Page } from '@playwright/test';
import { proofLink } from '#model/sign-in/codes.ts';
import { FRESH_PROOF_NEEDED } from '#model/sign-in/proofs.ts';
import { DESK, emailOf } from '#test/demo/people.ts';
import { confirm, press, signIn } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import { answerWith, SITE_NAME, type Visit, withStates } from './visit.ts';

const SEED = 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP';
const OFFER = '/second-factor/app/offer';

const pressFirst = (name: RegExp) => (page: Page) => page.getByRole('button', { name }).first().click();

/** Answers are staged wherever the real one would depend on how long ago the person signed in. */
export async function factorVisits({ cast, member }: Scene): Promise<Visit[]> {
  const email = emailOf('pnair');
  const resetLink = proofLink('factors', { email, code: await cast.mailedCode(email, 'factors') });
  return [
    {
      name: 'login-second-factor',
      address: '/login?method=token',
      title: SITE_NAME,
      act: (page) => signIn(page, 'pnair', cast.tokenOf('pnair') ?? ''),
      shows: 'Your second factor',
      refusals: [401],
    },
    { name: 'factor-reset', address: resetLink, title: 'Request a Factor Reset' },
    { name: 'security-off', as: member.username, address: '/security', title: 'Security' },
    ...withStates(
      { name: 'security', as: 'pnair', address: '/security', title: 'Security' },
      {
        rename: { act: pressFirst(/^Rename the passkey/), dialog: 'Rename the passkey' },
        'remove-passkey': { act: pressFirst(/^Remove the passkey/), dialog: 'It can no longer sign in' },
        'remove-app': { act: (page) => press(page, 'Remove App'), dialog: 'Remove your authenticator app?' },
        'turn-off': { act: (page) => press(page, 'Turn Off'), dialog: 'Turn off your second factor?' },
        'new-codes': { act: (page) => press(page, 'Make New Codes'), dialog: 'Make new recovery codes?' },
        'fresh-proof': {
          async act(page) {
            await answerWith(page, OFFER, 403, { code: 403, error: FRESH_PROOF_NEEDED });
            await press(page, 'Replace App');
          },
          dialog: 'The 6 digits',
          refusals: [403],
        },
        app: {
          async act(page) {
            await answerWith(page, OFFER, 200, { seed: SEED, uri: `otpauth://totp/pnair?secret=${SEED}` });
            await press(page, 'Replace App');
          },
          title: 'Set Up an Authenticator App',
        },
        codes: {
          async act(page) {
            const recovery_codes = Array.from(
              { length: 10 },
              (_, n) => `3fa9c2d${n}-77b0e415-c08d61aa-5e92f7b3`,
            );
            await answerWith(page, '/second-factor/recovery-codes', 200, { recovery_codes });
            await press(page, 'Make New Codes');
            await confirm(page, 'Make New Codes');
          },
          title: 'Save Your Recovery Codes',
        },
      },
    ),
    {
      name: 'second-factor-required',
      as: member.username,
      address: '/set-up-second-factor',
      title: 'Set Up a Second Factor',
      stage: (page) =>
        answerWith(page, '/sessions/current', 200, {
          username: member.username,
          permissions: ['second-factor-due'],
        }),
    },
    {
      name: 'account-reset-factors',
      as: DESK,
      address: '/manage-accounts/pnair',
      title: 'Priya Nair (pnair)',
      act: (page) => press(page, 'Reset Factors'),
      dialog: 'Reset the factors of pnair?',
    },
  ];
}
