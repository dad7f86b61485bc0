import { screen, waitFor, within } from '@testing-library/react';
import { describe, expect, test, vi } from 'vitest';
import { addAccount, MEMBER, signedIn } from '#test/support/personas.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectFieldError,
  expectLink,
  expectText,
  field,
  fillIn,
  openTab,
  press,
  renderApp,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';
import { type SiteOptions, startSite } from '#test/support/site.ts';

async function openLogin(options: SiteOptions = {}, path = '/login') {
  const site = await startSite(options);
  const { token } = await addAccount(site, MEMBER);
  return { site, token, ...(await renderApp(site.visitor(), path)) };
}

describe('signing in', () => {
  test('ends on the profile, and the token is never in the store', async () => {
    const { token, store } = await openLogin();
    const states: string[] = [];
    store.subscribe(() => states.push(JSON.stringify(store.getState())));
    await signInOnScreen('mia', token);
    await expectText('User Profile: mia');
    expect(states.join()).not.toContain(token);
  });

  test('ends on the wiki where the site has one', async () => {
    const leave = vi.spyOn(window.location, 'assign').mockImplementation(() => undefined);
    const { token } = await openLogin({ settings: { WIKI_URL: 'https://wiki.example.org/home' } });
    await signInOnScreen('mia', token);
    await waitFor(() => expect(leave).toHaveBeenCalledWith('https://wiki.example.org/home'));
  });

  test('returns to the page that was asked for, with its query', async () => {
    const { token } = await openLogin({}, '/profile?groups=radar-team,radar-notification-low&from=mail');
    await signInOnScreen('mia', token);
    await expectAddress('/profile?groups=radar-team,radar-notification-low&from=mail');
  });

  test('someone who is already signed in goes on to their profile', async () => {
    await renderApp(await signedIn(await startSite(), MEMBER), '/login');
    await expectAddress('/profile');
  });

  test('the agreement comes first, and accepting it is audited', async () => {
    const { site, token } = await openLogin({
      settings: { AGREEMENT_FILE: 'terms.txt' },
      assets: { 'terms.txt': 'Be <i>good</i>.' },
    });
    await expectText('Be <i>good</i>.');
    expect(screen.queryByText('Please Sign In')).toBeNull();
    await press('I Agree');
    await signInOnScreen('mia', token);
    await expectAddress('/profile');
    const records = await site.db.selectFrom('audit_log').select(['action', 'actor']).execute();
    expect(records).toContainEqual({ action: 'agreement.accepted', actor: 'mia' });
  });

  test('the tab and the method are remembered for the next visit', async () => {
    const { site, unmount } = await openLogin({ settings: { AUTH_METHODS: 'token,certificate' } });
    await openTab('Returning Users');
    expect(await field('Certificate Authentication')).toBeChecked();
    await tick('Token Authentication');
    await field('Authentication Token');
    unmount();
    await renderApp(site.visitor(), '/login');
    expect(await field('Token Authentication')).toBeChecked();
  });

  test('SecurID sends the PIN followed by the code, however it is spaced, and offers its own help links', async () => {
    const { calls } = await openLogin({ settings: { AUTH_METHODS: 'securid' } });
    await openTab('Returning Users');
    await expectLink('Set a new PIN', '/set-new-pin');
    await expectLink('Register your RSA client', '/register-rsa-client');
    await fillIn({ 'Username or Email': 'mia', PIN: '11112222', 'One-Time Code': '3333 4444' });
    await press('Sign In');
    await screen.findByRole('alert');
    expect(calls.find(({ path }) => path === '/securid/validate-securid-token')?.body).toMatchObject({
      id: 'mia',
      token: '1111222233334444',
    });
  });
});

test.for([
  { methods: 'token', links: ['/reset-authentication-token'] },
  { methods: 'token,certificate', links: ['/register-certificate', '/reset-authentication-token'] },
  {
    methods: 'certificate,securid',
    links: ['/register-certificate', '/set-up-authenticator', '/register-rsa-client', '/set-new-pin'],
  },
])('a site with $methods offers help for each, whichever is chosen', async ({ methods, links }) => {
  await openLogin({ settings: { AUTH_METHODS: methods } });
  await openTab('Returning Users');
  const offered = within(await screen.findByRole('tabpanel', { name: 'Returning Users' })).getAllByRole(
    'link',
  );
  expect(offered.map((link) => link.getAttribute('href'))).toEqual([
    ...links,
    '/request-unlock',
    ...(methods.includes('token') ? [] : ['/login?method=token']),
  ]);
});

describe('a refused sign-in', () => {
  test('is not sent while a field is empty, and the first such field takes the focus', async () => {
    const { calls } = await openLogin();
    await openTab('Returning Users');
    await press('Sign In');
    await expectFieldError('Username or Email', 'Please enter a username or email');
    const first = await field('Username or Email');
    await waitFor(() => expect(first).toHaveFocus());
    expect(calls.map(({ path }) => path)).not.toContain('/sessions');
  });

  test('shows the generic text with its code, keeps what was typed, and the next try has a fresh challenge', async () => {
    const { token } = await openLogin();
    await signInOnScreen('mia', 'wrong');
    await expectText(
      'The username/email and token you entered do not match an account. Please try again. Error code 401',
    );
    expect(await field('Username or Email')).toHaveValue('mia');
    await signInOnScreen('mia', token);
    await expectAddress('/profile');
  });

  test.for([
    { method: 'token', code: 422, links: ['/reset-authentication-token'] },
    { method: 'token', code: 423, links: ['/request-unlock'] },
    { method: 'token', code: 401, links: [] },
    { method: 'certificate', code: 401, links: ['/request-unlock'] },
    { method: 'certificate', code: 404, links: ['/request-account', '/register-certificate'] },
  ])('by $method with code $code links to $links', async ({ method, code, links }) => {
    await openLogin({ settings: { AUTH_METHODS: method } });
    stageFailure(
      method === 'token' ? 'POST /sessions' : 'POST /cert/sessions',
      refusal(code, 'The server says no.'),
    );
    await openTab('Returning Users');
    await (method === 'token' ? signInOnScreen('mia', 'any') : press('Certificate Login'));
    const alert = await screen.findByRole('alert');
    expect(alert).toHaveTextContent('The server says no.');
    expect(
      within(alert)
        .queryAllByRole('link')
        .map((link) => link.getAttribute('href')),
    ).toEqual(links);
  });

  test('with no error text reads "Unknown server error"', async () => {
    await openLogin({ settings: { AUTH_METHODS: 'certificate' } });
    stageFailure('POST /cert/sessions', { status: 500, body: {} });
    await openTab('Returning Users');
    await press('Certificate Login');
    await expectText('Unknown server error');
  });

  test('for want of a network says so', async () => {
    await openLogin();
    stageFailure('POST /sessions');
    await signInOnScreen('mia', 'any');
    await expectText(
      'There was an error while communicating with the server. If the problem persists, please contact an administrator.',
    );
  });

  test('for a lapsed challenge says so at the challenge, and only there', async () => {
    const { site, token } = await openLogin();
    await openTab('Returning Users');
    await expectText('Security check passed');
    site.clock.advance({ hours: 1 });
    await signInOnScreen('mia', token);
    expect(await screen.findByRole('alert')).toHaveTextContent(
      /^Invalid Security Challenge Response\. Please try again\.$/,
    );
  });

  test('for a challenge that did not load can be tried again', async () => {
    stageFailure('GET /accounts/botchallengeendpoint', refusal(503, 'Down'), true);
    await openLogin();
    await openTab('Returning Users');
    await expectText('There was an error loading the security challenge.');
    await press('Try again');
    await expectText('Security check passed');
  });
});
