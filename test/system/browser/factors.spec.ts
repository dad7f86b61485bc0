import { expect, type Page } from '@playwright/test';
import {
  confirm,
  createAdmin,
  expectPresentable,
  fillIn,
  press,
  signIn,
  test,
} from '#test/support/browser/browser.ts';
import { oathtoolCode } from '#test/support/programs/programs.ts';

/** Chromium's virtual authenticator, which checks its user and keeps passkeys. */
async function plugInAuthenticator(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('WebAuthn.enable');
  const { authenticatorId } = await session.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return {
    recognisesUser: (isUserVerified: boolean) =>
      session.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified }),
  };
}

async function signOut(page: Page) {
  await page.context().clearCookies();
  await page.goto('/login?redirect=/security');
}

const heading = (page: Page, name: string) =>
  expect(page.getByRole('heading', { name, exact: true })).toBeVisible();

test('a newcomer on the default address adds a passkey, and signs in by autofill, by the button and as a second factor', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal();
  const token = await createAdmin(portal);
  const page = await newPerson({ url: portal.url.replace('127.0.0.1', 'localhost') });
  await page.goto(`${portal.url}/security`);
  await signIn(page, 'ada', token);
  await page
    .getByRole('region', { name: 'Passkeys' })
    .getByRole('link', { name: /at localhost/ })
    .click();
  await expect(page).toHaveURL(/localhost.*login/);
  await signIn(page, 'ada', token);
  await heading(page, 'Security');

  const authenticator = await plugInAuthenticator(page);
  await press(page, 'Add a Passkey');
  await fillIn(page, { Name: 'Work laptop' });
  await authenticator.recognisesUser(false);
  await press(page, 'Create Passkey');
  await expect(page.getByRole('alert')).toContainText('was cancelled or timed out, so nothing was changed');
  await expectPresentable(page, 'passkey-cancelled');
  await authenticator.recognisesUser(true);
  await press(page, 'Create Passkey');
  await expect(page.getByRole('table', { name: 'Passkeys' })).toContainText('Work laptop');

  // The virtual authenticator picks the suggestion in the username field by itself.
  await signOut(page);
  await page.getByLabel('Username or Email').focus();
  await heading(page, 'Security');
  await press(page, 'Use My Passkey');
  await expect(page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem')).toHaveCount(10);
  await press(page, 'I Have Saved Them');

  await page.addInitScript(
    () => (PublicKeyCredential.isConditionalMediationAvailable = () => Promise.resolve(false)),
  );
  await signOut(page);
  await press(page, 'Use a passkey');
  await heading(page, 'Security');
  await signOut(page);
  await signIn(page, 'ada', token);
  await heading(page, 'Your second factor');
  await press(page, 'Use a passkey');
  await heading(page, 'Security');
});

test('on a hardened site an admin enrols an app at sign-in, and later confirms with it in the middle of a change', async ({
  startPortal,
  newPerson,
}) => {
  const settings = { HARDENED: 'on', IDLE_MINUTES: '120' };
  const portal = await startPortal({ settings });
  const token = await createAdmin(portal);
  const page = await newPerson(portal);
  await page.goto('/security');
  await signIn(page, 'ada', token);
  await heading(page, 'Set Up a Second Factor');
  await press(page, 'Use an Authenticator App');
  const seed = (await page.locator('code').innerText()).replaceAll(' ', '');
  await fillIn(page, { Code: oathtoolCode(seed, 0, 6) });
  await press(page, 'Finish');
  const recoveryCode = await page
    .getByRole('list', { name: 'Recovery codes' })
    .getByRole('listitem')
    .first()
    .innerText();
  await press(page, 'I Have Saved Them');
  await heading(page, 'Security');

  await signOut(page);
  await signIn(page, 'ada', token);
  await fillIn(page, { Code: recoveryCode });
  await press(page, 'Continue');
  await expect(page.getByText('9 left')).toBeVisible();

  await portal.kill();
  const later = await startPortal({ settings, hoursAhead: 1 });
  await page.goto(`${later.url}/change-email`);
  await fillIn(page, {
    'New Email': 'ada@lab.example.org',
    'Confirm New Email': 'ada@lab.example.org',
    Reason: 'A new lab.',
  });
  await page.getByText('I certify').click();
  await page.locator('[type=submit]').click();
  await confirm(page, 'Request');
  await heading(page, 'Confirm that it is you');
  await fillIn(page, { Code: oathtoolCode(seed, 3600, 6) });
  await press(page, 'Continue');
  await expect(page.getByText('[Email change is pending]')).toBeVisible();
});
