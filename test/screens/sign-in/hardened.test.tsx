import { expect, test } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { mailedCode, MEMBER, signedIn } from '#test/support/personas.ts';
import { addSecurIdHolder, codeAt, PIN } from '#test/support/scenes/securid.ts';
import {
  expectFieldError,
  expectText,
  fillIn,
  follow,
  openTab,
  press,
  renderApp,
} from '#test/support/screens/render-app.tsx';
import { lastingDatabase, startSite } from '#test/support/site.ts';

const HARDENED = { settings: { HARDENED: 'on' } };

test('a link to /logout from elsewhere signs no one out until they agree', async () => {
  const mia = await signedIn(await startSite(HARDENED), MEMBER);
  await renderApp(mia, '/logout');
  await expectText('Log Out?');
  expect((await mia.get('/sessions/current')).body.username).toBe('mia');
  await press('Log out');
  await expectText('You have been logged out.');
  expect((await mia.get('/sessions/current')).body.username).toBeUndefined();
});

test('someone who is not signed in is not asked whether to stay so', async () => {
  await renderApp((await startSite(HARDENED)).visitor(), '/logout');
  await expectText('You have been logged out.');
});

test("the portal's own Logout asks nothing", async () => {
  await renderApp(await signedIn(await startSite(HARDENED), MEMBER), '/profile');
  await follow('Logout');
  await expectText('You have been logged out.');
});

test("nothing that was typed is put in the tab's storage, by an applicant or when a sign-in lapses", async () => {
  const site = await startSite(HARDENED);
  const page = await renderApp(site.visitor(), '/request-account');
  await fillIn({ Phone: '555-010-2030' });
  page.unmount();
  await renderApp(await signedIn(site, MEMBER), '/request-user-group');
  await fillIn({ Name: 'Sonar' });
  site.clock.advance({ minutes: 31 });
  await follow('Subscriptions');
  await expectText('You were signed out');
  expect(sessionStorage).toHaveLength(0);
});

test('someone with a weak PIN is told so at sign-in, and the form refuses another', async () => {
  const settings = { AUTH_METHODS: 'securid', DATABASE_URL: await lastingDatabase() };
  const ordinary = await startSite({ settings });
  const { seed, email } = await addSecurIdHolder(ordinary, MEMBER);
  const site = await startSite({ settings: { ...settings, HARDENED: 'on' }, time: ordinary.clock.now() });
  const page = await renderApp(site.visitor(), '/login');
  await openTab('Returning Users');
  await fillIn({ 'Username or Email': 'mia', PIN, 'One-Time Code': codeAt(site, seed) });
  await press('Sign In');
  await expectText('Your PIN is too easy to guess');
  page.unmount();

  await mailedCode(site, email, 'pin');
  const { pathname, hash } = linkIn(await site.lastMailTo(email));
  await renderApp(site.visitor(), pathname + hash);
  await fillIn({ 'New PIN': '24061987' });
  await press('Set PIN');
  await expectFieldError(
    'New PIN',
    `This PIN is too easy to guess. Avoid dates, runs such as 12345, repeated digits and patterns on the keypad.`,
  );
});
