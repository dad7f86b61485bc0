import { act, screen } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { proofLink } from '#model/sign-in/codes.ts';
import {
  addAccount,
  fileApplication,
  mailedCode,
  MEMBER,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';
import { setRenewalDue } from '#test/support/scenes/self-service.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectFieldError,
  expectLink,
  expectText,
  field,
  fillIn,
  follow,
  press,
  renderApp,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

const SECURID = { settings: { AUTH_METHODS: 'securid' } };

describe('logging out', () => {
  test('is not repeated by Back after the next sign-in', async () => {
    const mia = await signedIn(await startSite(), MEMBER);
    const { calls } = await renderApp(mia, '/logout');
    await follow('Log in again');
    await signInOnScreen('mia', mia.account.token);
    await follow('Subscriptions');
    await expectText('Tick the services');
    act(() => window.history.go(-2));
    await expectText('User Profile: mia');
    expect(calls.filter(({ path }) => path === '/sessions/logout')).toHaveLength(1);
  });

  test('is no place to be sent after signing in', async () => {
    const site = await startSite();
    const { token } = await addAccount(site, MEMBER);
    await renderApp(site.visitor(), '/login?redirect=/Logout/');
    await signInOnScreen('mia', token);
    await expectText('User Profile: mia');
  });
});

test('the sign-in page says why a sign-in ended', async () => {
  const site = await startSite();
  const mia = await signedIn(site, MEMBER);
  site.clock.advance({ minutes: 31 });
  await renderApp(mia, '/profile');
  await expectText('You were signed out because you were idle for too long.');
});

describe('a deep link', () => {
  const LINK = '/groups?term=radar';
  const LOGIN = `/login?redirect=${encodeURIComponent(LINK)}`;

  test("survives the top bar's Login, and a token reset in another tab", async () => {
    const site = await startSite();
    const { email } = await addAccount(site, MEMBER);
    const browser = site.visitor();
    const { unmount } = await renderApp(browser, LINK);
    await field('Username or Email');
    await expectLink('Login', LOGIN);
    unmount();
    await renderApp(browser, proofLink('reset', { email, code: await mailedCode(site, email, 'reset') }));
    await press('Generate Token');
    const token = ((await field('Authentication Token')) as HTMLTextAreaElement).value;
    await follow('Back to Sign-In');
    await signInOnScreen('mia', token);
    await expectAddress(LINK);
    expect(JSON.stringify(Object.values(localStorage))).not.toContain('radar');
  });

  test.for([LINK, LOGIN])('survives a renewal, from %s', async (address) => {
    const site = await startSite();
    const mia = await signedIn(site, MEMBER);
    await setRenewalDue(site, 'mia', 0);
    await renderApp(mia, address);
    await tick('I certify that I have read the roles and responsibilities.');
    await press('Renew Account');
    await expectAddress(LINK);
  });

  test('is followed when another tab has signed in meanwhile', async () => {
    await renderApp(await signedIn(await startSite(), MEMBER), LOGIN);
    await expectAddress(LINK);
  });
});

test('the status check of an account that was since closed says so', async () => {
  const site = await startSite();
  await (await signedIn(site, SITE_ADMIN)).post(`/requests/new/${await fileApplication(site)}/approved`);
  const email = 'zoe@example.org';
  await renderApp(
    site.visitor(),
    proofLink('status', { email, code: await mailedCode(site, email, 'status') }),
  );
  await field('Verification Code');
  await setAccountStatus(site, 'zoe', 'closed');
  await press('Verify');
  await expectText('Your account is closed');
  await expectLink('Request an account', '/request-account');
});

test('setting a PIN before enrolment leads to the enrolment', async () => {
  const site = await startSite(SECURID);
  const { email } = await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
  await renderApp(site.visitor(), proofLink('pin', { email, code: await mailedCode(site, email, 'pin') }));
  await fillIn({ 'New PIN': '1111 2222' });
  await press('Set PIN');
  await expectLink('Set up your authenticator', '/set-up-authenticator');
});

test('a second RSA registration is told only that the first is pending', async () => {
  const site = await startSite(SECURID);
  const { email } = await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
  const body = { email, bindingId: 'ab12', reason: 'A new laptop.' };
  await site
    .visitor()
    .post('/securid/register-rsa-client', body, { bearer: await mailedCode(site, email, 'rsa') });
  await renderApp(site.visitor(), proofLink('rsa', { email, code: await mailedCode(site, email, 'rsa') }));
  await fillIn({ 'Binding ID': 'cd34' });
  await press('Submit Request');
  expect(await screen.findByRole('alert')).toHaveTextContent(
    /^An authentication change request .* already pending/,
  );
});

test('a site without tokens leads its first admin to the token form', async () => {
  await renderApp((await startSite(SECURID)).visitor(), '/login?redirect=%2Fgroups');
  await follow('Sign in as the first admin');
  await field('Authentication Token');
  await expectAddress('/login?method=token&redirect=%2Fgroups');
});

test('a set-up link that is of no more use says so in place of the form', async () => {
  const site = await startSite();
  await addAccount(site, SITE_ADMIN);
  await renderApp(site.visitor(), '/setup#secret=used');
  await expectText('This site is already set up. Please sign in.');
  expect(screen.queryByLabelText('Username')).toBeNull();
});

test('the group form offers its prefix, and no DoD on a site without certificates', async () => {
  await renderApp(await signedIn(await startSite(), MEMBER), '/request-user-group');
  await fillIn({ Identifier: 'sonar', 'Additional Permission Groups': 'sonar-qa' });
  await press('Start a name with sonar-');
  expect(await field('Additional Permission Groups')).toHaveValue('sonar-qa, sonar-');
  expect(screen.queryByText(/DoD/)).toBeNull();
});

test('Add User offers only those who are not members yet', async () => {
  const { gus } = await startWithGroup();
  await renderApp(gus, '/add-user-to-group/radar?term=example');
  await expectLink('Add mia', '/add-user-to-group/radar/mia');
  await expectLink('Already a member: gus', '/change-membership/radar/gus');
  expect(screen.queryByRole('link', { name: 'Add gus' })).toBeNull();
});

test('a name can be corrected to what an import accepts', async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  await renderApp(await signedIn(site, SITE_ADMIN), '/manage-accounts/mia');
  await press('Correct Name');
  await fillIn({ 'Last Name': 'Reyes, Jr.' });
  await press('Save Name');
  await expectText('The name of mia has been corrected.');
});

test('a list address that is too long is told its limit', async () => {
  const { gus } = await startWithGroup();
  await renderApp(gus, '/mailing-lists/new/radar');
  await fillIn({ 'List Name': 'x'.repeat(59) });
  await press('Submit Request');
  await expectFieldError(
    'List Name',
    'The address is too long. After radar-, a name can have 58 characters (59/58).',
  );
});

test('the limit on tokens is no communication error', async () => {
  const { gus } = await startWithGroup();
  await renderApp(gus, '/tokens/services');
  stageFailure('POST /tokens', refusal(409, 'That is the limit.'));
  await press('New Token');
  await fillIn({ 'Token Name': 'Laptop' });
  await press('Create Token');
  expect(await screen.findByRole('alert')).toHaveTextContent(/^That is the limit/);
});
