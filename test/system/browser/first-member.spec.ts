import { expect } from '@playwright/test';
import { expectPresentable, fillIn, follow, press, signIn, test } from '#test/support/browser/browser.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { TYPED_APPLICATION } from '#test/support/typed-application.ts';

test('a new site goes from its set-up link to an approved member signed in', async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  // An empty setting is the default: this journey solves challenges of the real size.
  const portal = await startPortal({ settings: { BOT_CHALLENGE_WORK: '' } });
  const admin = await newPerson(portal);
  const zoe = await newPerson(portal);

  await test.step('the first admin sets up from the printed link', async () => {
    await admin.goto(portal.setUpLink ?? '');
    await fillIn(admin, {
      'First Name': 'Ada',
      'Last Name': 'Okafor',
      Username: 'ada',
      Email: 'ada@example.org',
    });
    await expectPresentable(admin, 'set-up');
    await press(admin, 'Create Admin Account');
    const token = await admin.getByLabel('Authentication Token').inputValue();
    await follow(admin, 'Back to Sign-In');
    await signIn(admin, 'ada', token);
    await expect(admin.getByRole('heading', { name: 'User Profile: ada' })).toBeVisible();
    await follow(admin, 'New Account Requests');
    await expect(admin.getByText('There are no requests open at this time.')).toBeVisible();
    await expectPresentable(admin, 'queue-empty');
  });

  await test.step('a visitor applies', async () => {
    await zoe.goto('/');
    await expect(zoe.getByRole('heading', { name: 'Please Sign In' })).toBeVisible();
    await follow(zoe, 'Request an account');
    await press(zoe, 'Submit Request');
    await expect(zoe.getByLabel('First Name', { exact: true })).toBeFocused();
    await fillIn(zoe, TYPED_APPLICATION);
    await press(zoe, 'Submit Request');
    await expect(
      zoe.getByText('Submission Success: New Account Request successfully submitted.'),
    ).toBeVisible();
    await expectPresentable(zoe, 'request-account-success');
  });

  await test.step('the admin follows the mail and asks a question', async () => {
    await admin.goto(linkIn(await smtp.waitForMail('ada@example.org', "Zoë O'Farrell-Núñez")).href);
    await expect(admin.locator('mark')).toHaveText('[Warning] The email address has not been confirmed.');
    await expectPresentable(admin, 'request-new');
    await fillIn(admin, { Comment: 'Which contract is this for?' });
    await press(admin, 'Request More Information');
    await expect(admin.getByText('Additional info needed request sent')).toBeVisible();
  });

  await test.step('the visitor proves their address and answers', async () => {
    await zoe.goto(linkIn(await smtp.waitForMail('zoe@example.org', 'needs more information')).href);
    await fillIn(zoe, { Email: 'zoe@example.org' });
    await press(zoe, 'Send Code');
    await fillIn(zoe, {
      'Verification Code': codeIn(await smtp.waitForMail('zoe@example.org', 'verification code')),
    });
    await press(zoe, 'Verify');
    await expect(zoe.getByText('Which contract is this for?')).toBeVisible();
    await fillIn(zoe, { Response: 'Contract N-1234, with Jan as lead.' });
    await press(zoe, 'Submit Response');
    await expect(zoe.getByText('Your response has been received.')).toBeVisible();
  });

  await test.step('the admin approves', async () => {
    await admin.getByRole('navigation').getByRole('link', { name: 'New Account Requests' }).click();
    await expect(admin.getByRole('link', { name: 'New Account Requests 1 waiting' })).toBeVisible();
    await follow(admin, '[details]');
    await expect(admin.getByText('Contract N-1234, with Jan as lead.')).toBeVisible();
    await expect(admin.locator('mark')).toHaveCount(0);
    await press(admin, 'Approve');
    await admin.getByRole('alertdialog').getByRole('button', { name: 'Approve' }).click();
    await expect(admin.getByText("New account request APPROVED for Zoë O'Farrell-Núñez")).toBeVisible();
  });

  await test.step('the member generates a token from the mailed link and signs in', async () => {
    await zoe.goto(linkIn(await smtp.waitForMail('zoe@example.org', 'approved')).href);
    await expect(zoe.getByText('Make sure you store your authentication token')).toBeVisible();
    await press(zoe, 'Generate Token');
    await press(zoe, 'Copy');
    await expectPresentable(zoe, 'token-issued');
    const token = await zoe.evaluate(() => navigator.clipboard.readText());
    await follow(zoe, 'Back to Sign-In');
    await signIn(zoe, 'zoe', 'not the token');
    await expect(zoe.getByRole('alert')).toContainText('do not match an account');
    await expectPresentable(zoe, 'login-refused');
    await signIn(zoe, 'zoe', token);
    await expect(zoe.getByRole('heading', { name: 'User Profile: zoe' })).toBeVisible();
    await expect(zoe.getByText('Jan van der Berg')).toBeVisible();
    await follow(zoe, 'Logout');
    await expect(zoe.getByText('You have been logged out.')).toBeVisible();
  });
});
