import { expect, type Page } from '@playwright/test';
import {
  createAdmin,
  expectPresentable,
  fillIn,
  follow,
  press,
  signIn,
  test,
} from '#test/support/browser/browser.ts';
import { approveOnScreen, chooseMethod, proveAddress } from '#test/support/browser/method-steps.ts';
import { PASSCODES, radiusSettings } from '#test/support/doubles/radius-script.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { startFreeRadius } from '#test/support/programs/freeradius.ts';
import { oathtoolCode, outputOf } from '#test/support/programs/programs.ts';

/**
 * The only admin decides their own request, which ends their sign-in. Returns the address at which that caught them:
 * the queue or, in a browser that is slow to draw the queue, still the request.
 */
async function changeOwnMethodToSecurId(page: Page) {
  await fillIn(page, { 'Binding ID': '3f2a-9c41' });
  await press(page, 'Submit Request');
  await expect(page.getByText('[Authentication method change request is pending]')).toBeVisible();
  await page.goto('/list-authentication-change-requests/1');
  await approveOnScreen(page);
  await expect(page.getByRole('heading', { name: 'Please Sign In' })).toBeVisible();
  const leftAt = new URL(page.url()).searchParams.get('redirect') ?? '';
  expect(leftAt).toMatch(/^\/list-authentication-change-requests(\/1)?$/);
  return leftAt;
}

async function signInWithPasscode(page: Page, id: string, pin: string, code: string) {
  await fillIn(page, { 'Username or Email': id, PIN: pin, 'One-Time Code': code });
  await press(page, 'Sign In');
}

async function expectSignedInAt(page: Page, address: string) {
  await expect(page.getByRole('link', { name: 'Logout' })).toBeVisible();
  await expect(page).toHaveURL(address);
}

test('on a site without tokens, the first admin enrols by QR code and signs in with codes from oathtool', async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  const portal = await startPortal({
    settings: {
      AUTH_METHODS: 'securid,certificate',
      SECURID_WINDOWS_URL: 'https://downloads.example.org/windows',
      SECURID_MAC_URL: 'https://downloads.example.org/mac',
    },
  });
  const ada = await newPerson(portal);
  let leftAt = '';
  let seed = '';

  await test.step('the set-up link leads to a token sign-in, and on to a change of method', async () => {
    await ada.goto(portal.setUpLink ?? '');
    await fillIn(ada, {
      'First Name': 'Ada',
      'Last Name': 'Okafor',
      Username: 'ada',
      Email: 'ada@example.org',
    });
    await press(ada, 'Create Admin Account');
    const token = await ada.getByLabel('Authentication Token').inputValue();
    await follow(ada, 'Back to Sign-In');
    await signIn(ada, 'ada', token);
    await follow(ada, 'Change Authentication Method');
    await expect(ada.getByLabel('Binding ID')).toBeVisible();
    leftAt = await changeOwnMethodToSecurId(ada);
  });

  await test.step('the approval mail leads to a QR code that a scanner reads', async () => {
    await ada.goto(
      linkIn(await smtp.waitForMail('ada@example.org', 'authentication change is approved')).href,
    );
    await expect(ada.getByRole('button', { name: 'Show QR Code' })).toBeVisible();
    await press(ada, 'Show QR Code');
    const picture = await ada.getByRole('img', { name: 'QR code' }).screenshot();
    seed =
      new URL(outputOf('zbarimg', ['--quiet', '--raw', '--nodbus', '-'], picture)).searchParams.get(
        'secret',
      ) ?? '';
    await expectPresentable(ada, 'enrolment-scan');
    await fillIn(ada, { 'New PIN': '11112222', 'One-Time Code': oathtoolCode(seed) });
    await press(ada, 'Finish');
    await expect(ada.getByText('Your Authenticator Is Ready')).toBeVisible();
    await follow(ada, 'Back to Sign-In');
  });

  await test.step('a forgotten PIN is replaced, and a code then works once', async () => {
    await follow(ada, 'Set a new PIN');
    await proveAddress(ada, smtp, 'ada@example.org');
    await fillIn(ada, { 'New PIN': '00112233' });
    await expectPresentable(ada, 'set-new-pin');
    await press(ada, 'Set PIN');
    await expect(ada.getByText('Your PIN has been updated.')).toBeVisible();
    await follow(ada, 'Back to Sign-In');

    const code = oathtoolCode(seed, 30);
    await signInWithPasscode(ada, 'ada', '00112233', code);
    await expectSignedInAt(ada, leftAt);
    await follow(ada, 'Logout');
    await follow(ada, 'Log in again');
    await signInWithPasscode(ada, 'ada', '00112233', code);
    await expect(ada.getByRole('alert')).toContainText('do not match an account');
  });

  await test.step('another computer is registered', async () => {
    await follow(ada, 'Register your RSA client');
    await proveAddress(ada, smtp, 'ada@example.org');
    await fillIn(ada, { 'Binding ID': '77aa' });
    await expectPresentable(ada, 'register-rsa-client');
    await press(ada, 'Submit Request');
    await expect(ada.getByText('You will be contacted when your account is updated.')).toBeVisible();
  });
});

test.describe('with FreeRADIUS', () => {
  let radius: Awaited<ReturnType<typeof startFreeRadius>>;
  test.beforeAll(async () => {
    radius = await startFreeRadius();
  });
  test.afterAll(() => radius?.stop());

  test('someone with no PIN is led through its challenges', async ({ startPortal, newPerson }) => {
    const portal = await startPortal({ settings: radiusSettings(radius.port) });
    const mia = await newPerson(portal);
    await mia.goto('/change-auth-type');
    await signIn(mia, 'mia', await createAdmin(portal, 'mia'));
    const leftAt = await changeOwnMethodToSecurId(mia);

    await mia.goto('/set-new-pin');
    await expect(mia.getByRole('link', { name: 'help@example.org' })).toBeVisible();
    await expectPresentable(mia, 'set-new-pin-elsewhere');
    await follow(mia, 'Back to Sign-In');
    await chooseMethod(mia, 'SecurID Authentication');
    await expectPresentable(mia, 'login-radius');
    await signInWithPasscode(mia, 'mia', '', PASSCODES.withoutPin);
    await expect(mia.getByText('Enter a new PIN.')).toBeVisible();
    await expectPresentable(mia, 'login-challenge');
    for (const [prompt, answer] of [
      ['Enter a new PIN.', PASSCODES.newPin],
      ['Enter the PIN again.', PASSCODES.newPin],
      ['Enter a new passcode.', PASSCODES.right],
    ]) {
      await expect(mia.getByText(prompt)).toBeVisible();
      await expect(mia.getByLabel('Your Answer')).toBeEmpty();
      await fillIn(mia, { 'Your Answer': answer });
      await press(mia, 'Continue');
    }
    await expectSignedInAt(mia, leftAt);
  });
});
