import { fireEvent, screen, waitFor } from '@testing-library/react';
import { describe, expect, test, vi } from 'vitest';
import { REQUEST_KINDS } from '#model/requests/request-kinds.ts';
import { addAccount, fileApplication, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';
import { setRenewalDue, siteWithMember } from '#test/support/scenes/self-service.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectLink,
  expectText,
  field,
  follow,
  openTab,
  renderApp,
  signInOnScreen,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

describe('routes', () => {
  test.for([
    ['/', '/login'],
    ['/reset-website-token', '/reset-authentication-token'],
    ['/profile?a=1&b=2', '/login?redirect=%2Fprofile%3Fa%3D1%26b%3D2'],
  ] as const)('a visitor at %s is taken to %s', async ([from, to]) => {
    await renderApp((await startSite()).visitor(), from);
    await expectAddress(to);
  });

  test.for(['/no/such.page', '/list-account-requests/99', '/list-account-requests/abc'])(
    '%s is not found, and the address stays',
    async (path) => {
      await renderApp(await signedIn(await startSite(), SITE_ADMIN), path);
      await expectText('Not Found. The requested resource was not found.');
      await expectLink('Go to my profile', '/profile');
      await expectAddress(path);
    },
  );

  test.for(['/list-account-requests', '/list-account-requests/1', '/manage-accounts/denied'])(
    'a member at %s is taken to their profile, with no admin section',
    async (path) => {
      await renderApp(await signedIn(await startSite(), MEMBER), path);
      await expectText('User Profile: mia');
      expect(screen.queryByText('Administration')).toBeNull();
    },
  );

  test('when the session cannot be read, the page says not authorized and keeps the way back', async () => {
    stageFailure('GET /sessions/current', refusal(500, 'Broken'));
    await renderApp((await startSite()).visitor(), '/profile');
    await expectText('Not Authorized. It appears you are not authorized to perform that action.');
    await expectLink('Go to sign-in', '/login?redirect=%2Fprofile');
  });

  test('following a link to the present address reloads the screen and the counts', async () => {
    const site = await startSite();
    await renderApp(await signedIn(site, SITE_ADMIN), '/list-account-requests');
    await expectText('There are no requests open at this time.');
    await fileApplication(site);
    await follow('New Account Requests');
    await expectText('zoe@example.org');
    expect(await screen.findByRole('link', { name: 'New Account Requests 1 waiting' })).toHaveAttribute(
      'aria-current',
      'page',
    );
  });
});

test("a group's admin has their queue in the side bar, and no admin section", async () => {
  await renderApp((await startWithGroup()).gus, '/profile');
  await expectLink('Membership Requests', REQUEST_KINDS.membership.queuePath);
  expect(screen.queryByText('Administration')).toBeNull();
});

test("the staff's side bar opens the group of the present screen, and a folded one says what waits in it", async () => {
  const site = await startSite();
  await fileApplication(site);
  await renderApp(await signedIn(site, SITE_ADMIN), '/import-export');
  await expectLink('Audit Log', '/audit');
  expect(screen.queryByRole('link', { name: /^New Account Requests/ })).toBeNull();
  fireEvent.click(await screen.findByRole('button', { name: 'Requests 1 waiting', expanded: false }));
  await expectLink('New Account Requests 1 waiting', '/list-account-requests');
  expect(screen.queryByRole('link', { name: 'Audit Log' })).toBeNull();
});

describe('the configuration', () => {
  test('names the site in the title and links its wiki', async () => {
    const site = await startSite({ settings: { BRAND: 'Harbour', WIKI_URL: 'https://wiki.example.org/' } });
    await renderApp(await signedIn(site, MEMBER), '/profile');
    await expectLink('Wiki', 'https://wiki.example.org/');
    await waitFor(() => expect(document.title).toBe('User Profile: mia · Harbour Website'));
  });

  test('that fails to load is logged, and certificate and token are then offered', async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    stageFailure('GET /configuration');
    await renderApp((await startSite()).visitor(), '/login');
    await openTab('Returning Users');
    expect(await field('Certificate Authentication')).toBeChecked();
    expect(screen.getAllByRole('radio')).toHaveLength(2);
    expect(log.mock.calls[0]?.[0]).toContain('defaults apply');
  });
});

describe('the anti-forgery token', () => {
  test('is fetched once, after the HTTP session, and sent on all but the exempt calls', async () => {
    const { calls } = await renderApp(await signedIn(await startSite(), MEMBER), '/profile');
    await expectText('mia@example.org');
    expect(calls.filter(({ headers }) => !headers['x-xsrf-token']).map(({ path }) => path)).toEqual([
      '/configuration',
      '/sessions/httpsession',
      '/xsrf',
    ]);
  });

  test('is renewed once when it is stale, and the person notices nothing', async () => {
    stageFailure('GET /accounts/mia', refusal(400, 'Bad Request'), true);
    const { calls } = await renderApp(await signedIn(await startSite(), MEMBER), '/profile');
    await expectText('mia@example.org');
    expect(calls.filter(({ path }) => path === '/xsrf')).toHaveLength(2);
  });

  test('that stays stale is told as an expired session', async () => {
    stageFailure('GET /accounts/mia', refusal(400, 'Bad Request'));
    await renderApp(await signedIn(await startSite(), MEMBER), '/profile');
    await expectText('Unable to get profile. Your session has expired. Please refresh to log in again.');
  });
});

test('an answer with an error field is a failure, whatever its status', async () => {
  stageFailure('GET /accounts/mia', { status: 200, body: { error: 'No such luck' } });
  await renderApp(await signedIn(await startSite(), MEMBER), '/profile');
  await expectText('Unable to get profile. No such luck');
});

describe('the end of a sign-in', () => {
  test('by lapsing leads to the sign-in page, and leaves nothing in the store', async () => {
    const site = await startSite();
    const { store } = await renderApp(await signedIn(site, MEMBER), '/profile');
    await expectText('mia@example.org');
    site.clock.advance({ minutes: 31 });
    await follow('My Profile');
    await expectAddress('/login?redirect=%2Fprofile');
    expect(JSON.stringify(store.getState())).not.toContain('mia');
  });

  test('is warned of on the renewal page too', async () => {
    const { site, mia } = await siteWithMember({ settings: { SIGN_IN_HOURS: '1', IDLE_MINUTES: '90' } });
    await setRenewalDue(site, 'mia', 0);
    await renderApp(mia, '/renew-account');
    await expectText('Your renewal is due.');
    site.clock.advance({ minutes: 59 });
    fireEvent(document, new Event('visibilitychange'));
    await expectText('Your sign-in is about to end');
  });

  test('is not announced unless the server has confirmed it', async () => {
    stageFailure('GET /sessions/logout');
    await renderApp(await signedIn(await startSite(), MEMBER), '/logout');
    await expectText('You are still signed in');
  });

  test("leaves none of an admin's data for the next person who signs in and goes back", async () => {
    const site = await startSite();
    const id = await fileApplication(site);
    const { token } = await addAccount(site, MEMBER);
    const { store } = await renderApp(await signedIn(site, SITE_ADMIN), `/list-account-requests/${id}`);
    await expectText('zoe@example.org');
    await follow('Logout');
    await expectText('Logged Out You have been logged out.');
    expect(JSON.stringify(store.getState())).not.toMatch(/zoe|Ada/);

    const everShown: string[] = [];
    const observer = new MutationObserver(() => everShown.push(document.body.textContent));
    observer.observe(document.body, { subtree: true, childList: true });
    await follow('Log in again');
    await signInOnScreen('mia', token);
    await expectText('User Profile: mia');
    window.history.pushState(null, '', `/list-account-requests/${id}`);
    window.dispatchEvent(new PopStateEvent('popstate'));
    await expectAddress('/profile');
    observer.disconnect();
    expect(everShown.join()).toContain('User Profile: mia');
    expect(everShown.join()).not.toMatch(/zoe|Ada/);
  });
});
