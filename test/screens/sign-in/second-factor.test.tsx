import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { FRESH_PROOF_NEEDED } from '#model/sign-in/proofs.ts';
import { addAccount, mailedCode, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { cardSettings, holding, signedInWithCard } from '#test/support/scenes/cards.ts';
import { addApp, addPasskey, appCode, securityOf, signInWithPasskey } from '#test/support/scenes/factors.ts';
import { siteWithMember } from '#test/support/scenes/self-service.ts';
import {
  asksBeforeLeaving,
  expectAddress,
  expectFieldError,
  expectText,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

test('a browser without passkeys says so, and the token still signs in', async () => {
  const { site, mia } = await siteWithMember();
  await renderApp(site.visitor(), '/login?redirect=/security');
  await press('Use a passkey');
  await expectText('This browser cannot use passkeys here.');
  await signInOnScreen('mia', mia.account.token);
  await expectAddress('/security');
});

test('a wrong code is shown at its field, and a second step that took too long leads back to the form', async () => {
  const site = await startSite();
  const mia = await signedIn(site, MEMBER);
  const app = await addApp(site, mia);
  await renderApp(site.visitor(), '/login');
  await signInOnScreen('mia', mia.account.token);
  await fillIn({ Code: app.code(9) });
  await press('Continue');
  await expectFieldError('Code', 'This is not the current code.');
  site.clock.advance({ minutes: 5 });
  await press('Continue');
  await expectText('This sign-in has expired');
  expect(await screen.findByLabelText('Authentication Token')).toBeVisible();
});

test('cancelling fresh proof changes nothing, and says so', async () => {
  const { site, mia } = await siteWithMember();
  await addApp(site, mia);
  site.clock.advance({ minutes: 5 });
  await renderApp(mia, '/security');
  await press('Turn Off');
  await pressInDialog('Turn Off');
  await press('Cancel', await screen.findByRole('dialog'));
  await expectText(FRESH_PROOF_NEEDED);
  expect((await securityOf(mia, 'mia')).second_factor).toBe('on');
});

test('going back from a page that waits for fresh proof gives its call up', async () => {
  const { site, mia } = await siteWithMember();
  await addApp(site, mia);
  site.clock.advance({ minutes: 5 });
  await renderApp(mia, '/profile');
  await follow('Security');
  await press('Replace App');
  await expectText('Confirm that it is you');
  window.history.back();
  await expectAddress('/profile');
  await expect.poll(() => screen.queryByText('Confirm that it is you')).toBeNull();
});

test('someone who signs in from the page of the required factor is led on once they have enrolled, and a reload asks before it loses the codes', async () => {
  const site = await startSite({ settings: { SECOND_FACTOR: 'everyone' } });
  const { token } = await addAccount(site, MEMBER);
  await renderApp(site.visitor(), '/set-up-second-factor');
  await signInOnScreen('mia', token);
  await press('Use an Authenticator App');
  const seed = (await screen.findByText(/^[A-Z2-7 ]{32,}$/, { selector: 'code' })).textContent.replaceAll(
    ' ',
    '',
  );
  await fillIn({ Code: appCode(site, seed) });
  expect(asksBeforeLeaving()).toBe(false);
  await press('Finish');
  await expect.poll(asksBeforeLeaving, { timeout: 20_000 }).toBe(true);
  await press('I Have Saved Them');
  await expectAddress('/profile');
  expect(asksBeforeLeaving()).toBe(false);
});

test('a card account confirms with its card, and its call then goes ahead', async () => {
  const site = await startSite({ settings: cardSettings({ HARDENED: 'on' }) });
  const cora = await signedInWithCard(site, MEMBER);
  const elsewhere = holding(site.visitor(), cora.account.card);
  await elsewhere.post('/cert/sessions');
  site.clock.advance({ minutes: 5 });
  await renderApp(holding(cora, cora.account.card), '/security');
  await press(/^End the sign-in/);
  await press('Use my smart card');
  await expect.poll(async () => (await elsewhere.get('/sessions/current')).body.username).toBeUndefined();
});

test('someone who has lost everything asks for a reset, and staff see what they had, and approve', async () => {
  const { site, mia, desk } = await siteWithMember();
  await addPasskey(site, mia, { name: 'Stolen phone', as_second_factor: true });
  const code = await mailedCode(site, 'mia@example.org', 'factors');
  const { unmount } = await renderApp(
    site.visitor(),
    `/request-factor-reset#email=mia@example.org&code=${code}`,
  );
  await fillIn({ Reason: 'It was stolen.' });
  await press('Submit Request');
  await expectText('Request Received');
  unmount();

  await renderApp(desk, '/list-factor-reset-requests/1');
  await expectText('Stolen phone');
  await press('Approve');
  await expectText('Have you checked with the owner');
});

test('removing a passkey takes the sign-in that it opened off the list', async () => {
  const { site, mia } = await siteWithMember();
  await signInWithPasskey(site.visitor(), await addPasskey(site, mia));
  await renderApp(mia, '/security');
  const otherSignIn = await screen.findByRole('button', { name: /^End the sign-in from/ });
  await press('Remove the passkey Laptop');
  await pressInDialog('Remove');
  await expect.poll(() => otherSignIn.isConnected).toBe(false);
});

test("an account's page shows at once that a new role requires a second factor", async () => {
  const site = await startSite({ settings: { SECOND_FACTOR: 'staff' } });
  await addAccount(site, MEMBER);
  const ada = await signedIn(site, SITE_ADMIN);
  await addApp(site, ada);
  await renderApp(ada, '/manage-accounts/mia');
  await expectText('Second factorOff');
  await tick('Auditor');
  await pressInDialog('Grant Role');
  await expectText('Required, and not set up yet');
});
