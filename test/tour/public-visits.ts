import type { Page } from '@playwright/test';
import { type CodePurpose, proofLink } from '#model/sign-in/codes.ts';
import { emailOf } from '#test/demo/people.ts';
import { fillIn, press } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import { answerWith, SITE_NAME, UNAVAILABLE, type Visit, withStates } from './visit.ts';

const RESET = { address: '/reset-authentication-token', title: 'Reset Authentication Token' };
const CERTIFICATE = { address: '/register-certificate', title: 'Register Certificate' };
const SECURID_HELP = 'Where do I find this information?';

const verify = (page: Page) => press(page, 'Verify');

async function askForUnlock(page: Page) {
  await verify(page);
  await fillIn(page, { Reason: 'I am back.' });
  await press(page, 'Submit Request');
}

export async function publicVisits({ cast, member, locked, questioned, denied }: Scene): Promise<Visit[]> {
  const mailedLink = async (purpose: CodePurpose, email: string) =>
    proofLink(purpose, { email, code: await cast.mailedCode(email, purpose) });
  const unlockLink = await mailedLink('unlock', locked.email);
  return [
    { name: 'root', address: '/', leadsTo: '/login', title: SITE_NAME },
    { name: 'login-help', address: '/login-help.html', title: 'Login Help' },
    ...withStates(
      { name: 'login', address: '/login', title: SITE_NAME },
      { returning: { act: (page) => page.getByRole('tab', { name: 'Returning Users' }).click() } },
    ),
    { name: 'logout', address: '/logout', title: 'Logged Out' },
    {
      name: 'set-up',
      address: '/setup',
      title: 'Set Up the First Admin',
      stage: (page) => answerWith(page, '/setup/check', 200, { code: 200 }),
    },
    { name: 'set-up-used', address: '/setup', title: 'This link cannot be used', refusals: [403] },
    ...withStates(
      { name: 'request-account', address: '/request-account', title: 'Request an Account' },
      {
        errors: {
          act: (page) => page.locator('[type=submit]').click(),
          shows: 'Please enter your first name',
        },
        help: {
          async act(page) {
            await page.getByRole('radiogroup').getByText('SecurID').click();
            await press(page, SECURID_HELP);
          },
          dialog: SECURID_HELP,
        },
      },
    ),
    ...withStates(
      { name: 'status', address: '/check-account-request-status', title: 'Check Account Request Status' },
      {
        question: {
          address: await mailedLink('status', questioned.email),
          act: verify,
          title: 'More information is needed',
        },
        denied: {
          address: await mailedLink('status', denied.email),
          act: verify,
          title: 'Your request was denied',
        },
      },
    ),
    ...withStates(
      { name: 'unlock', address: '/request-unlock', title: 'Request Account Unlock' },
      {
        code: { address: unlockLink, shows: 'Verification Code' },
        // A good code for a locked account is answered with a 403.
        form: { address: unlockLink, refusals: [403], act: verify, shows: 'Tell the staff why' },
        error: {
          address: unlockLink,
          stage: (page) => answerWith(page, '/requests/unlock', 503, UNAVAILABLE),
          act: askForUnlock,
          refusals: [403, 503],
          title: 'Your request was not sent',
        },
      },
    ),
    { name: 'confirm', address: '/confirm', title: 'Confirm Your Email' },
    ...withStates(
      { name: 'reset', ...RESET },
      {
        warning: { address: await mailedLink('reset', member.email), title: 'Generate Authentication Token' },
        moved: { address: '/reset-website-token', leadsTo: RESET.address },
      },
    ),
    ...withStates(
      { name: 'certificate', ...CERTIFICATE },
      { moved: { address: '/register-cac', leadsTo: CERTIFICATE.address } },
    ),
    { name: 'rsa-client', address: '/register-rsa-client', title: 'Register RSA Client' },
    { name: 'pin', address: '/set-new-pin', title: 'Set New PIN' },
    ...withStates(
      { name: 'authenticator', address: '/set-up-authenticator', title: 'Set Up Your Authenticator' },
      { link: { address: await mailedLink('authenticator', emailOf('stanaka')), shows: 'For the account' } },
    ),
    { name: 'not-authorized', address: '/not-authorized', title: 'Not Authorized' },
    { name: 'not-found', address: '/no-such-page', title: 'Not Found' },
  ];
}
