import { expect } from '@playwright/test';
import {
  createAdmin,
  expectPresentable,
  fillIn,
  follow,
  press,
  signIn,
} from '#test/support/browser/browser.ts';
import { test } from '#test/support/browser/card-browser.ts';
import {
  approveOnScreen,
  chooseMethod,
  expectProfile,
  proveAddress,
  signInWithCard,
} from '#test/support/browser/method-steps.ts';
import { expiredCard, impostorCard, ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { CARD_ROUTES } from '#test/support/programs/card-site.ts';
import { TYPED_APPLICATION } from '#test/support/typed-application.ts';

for (const route of CARD_ROUTES) {
  test(`Chromium gets an account with a card, and is refused with bad ones (${route})`, async ({
    cardSite,
    startPortal,
    personWithCard,
    smtp,
  }) => {
    const site = await cardSite(route);
    const portal = await startPortal({ settings: site.settings });
    const card = await makeCard(ISSUER, { citizenship: ['GB'] });
    const zoe = await personWithCard(site, card);
    const admin = await personWithCard(site, await makeCard(ISSUER, { subject: 'CN=OKAFOR.ADA.2223334445' }));
    const token = await createAdmin(portal);
    // The screens are the same on both routes.
    const look: typeof expectPresentable = route === 'direct' ? expectPresentable : () => Promise.resolve();

    await test.step('an unknown card is led to the account request', async () => {
      await signInWithCard(zoe);
      await expect(zoe.getByRole('alert')).toContainText('No account is registered to this certificate.');
      await look(zoe, 'login-card-unknown');
      await zoe.getByRole('alert').getByRole('link', { name: 'Request an account' }).click();
      await fillIn(zoe, TYPED_APPLICATION);
      await press(zoe, 'Submit Request');
      await expect(zoe.getByText('New Account Request successfully submitted.')).toBeVisible();
    });

    await test.step('the admin sees the card, and approves', async () => {
      await admin.goto('/list-account-requests/1');
      await chooseMethod(admin, 'Token Authentication');
      await signIn(admin, 'ada', token);
      await expect(admin.getByRole('region', { name: 'Requested certificate' }).locator('mark')).toHaveText(
        'GB',
      );
      await look(admin, 'request-new-card');
      await approveOnScreen(admin);
      await expect(admin.getByText('New account request APPROVED')).toBeVisible();
    });

    await test.step('the card signs in until it is revoked', async () => {
      await signInWithCard(zoe);
      await expectProfile(zoe, 'zoe');
      await look(zoe, 'profile-card');
      await follow(zoe, 'Logout');
      await expect(zoe.getByText('You have been logged out.')).toBeVisible();
      await site.revoke(card);
      await signInWithCard(zoe);
      await expect(zoe.getByRole('alert')).toContainText('This certificate has been revoked.');
    });

    await test.step('a replacement card is registered with a mailed code', async () => {
      const renewed = await personWithCard(site, await makeCard(ISSUER));
      await renewed.goto('/register-cac');
      await proveAddress(renewed, smtp, 'zoe@example.org');
      await fillIn(renewed, { Reason: 'My card was stolen.' });
      await look(renewed, 'register-certificate');
      await press(renewed, 'Register Certificate');
      await expect(
        renewed.getByText('Request submitted. You will be notified when it is approved.'),
      ).toBeVisible();
      await look(renewed, 'register-certificate-queued');
      await follow(admin, 'Authentication Change Requests');
      await expect(admin.getByRole('cell', { name: 'zoe', exact: true })).toBeVisible();
      await look(admin, 'queue-authchange');
      await follow(admin, '[details]');
      await expect(admin.getByText('Filed while signed out')).toBeVisible();
      await look(admin, 'request-authchange');
      await approveOnScreen(admin);
      await expect(admin.getByText('Authentication Change Request approved.')).toBeVisible();
      await signInWithCard(renewed);
      await expectProfile(renewed, 'zoe');
    });

    await test.step('the signed-in admin asks for a card, with the cookie and the anti-forgery token', async () => {
      await admin.goto('/change-auth-type');
      await press(admin, 'Submit Request');
      await expect(admin.getByText('Change authentication method request sent.')).toBeVisible();
    });

    await test.step('bad cards are told why', async () => {
      for (const [bad, why] of [
        [await impostorCard(), 'not issued by an authority that this site trusts'],
        // Chromium offers neither of these: one is out of date, and the other is from no authority that was named.
        [await expiredCard(), 'No certificate was presented'],
        [await makeCard(undefined), 'No certificate was presented'],
      ] as const) {
        const page = await personWithCard(site, bad);
        await signInWithCard(page);
        await expect(page.getByRole('alert')).toContainText(why);
        await page.context().close();
      }
    });
  });
}
