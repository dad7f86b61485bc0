import { expect } from '@playwright/test';
import {
  createAdmin,
  expectPresentable,
  fillIn,
  follow,
  press,
  signIn,
  test,
} from '#test/support/browser/browser.ts';
import { KEEP_TRANSLATING } from '#test/support/browser/translation.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { application } from '#test/support/personas.ts';

test('of HEAD, GET, loading a mailed link and pressing its button, only the press spends it', async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  const portal = await startPortal();
  await portal.visitor().postSolved('/requests/new', application());
  const link = linkIn(await smtp.waitForMail('zoe@example.org', 'Confirm')).href;
  for (const method of ['HEAD', 'GET']) expect((await fetch(link, { method })).status).toBe(200);
  const scanner = await newPerson(portal);
  await scanner.goto(link, { waitUntil: 'networkidle' });

  const zoe = await newPerson(portal);
  await zoe.goto(link);
  await press(zoe, 'Confirm Email');
  await expect(zoe.getByRole('heading', { name: 'Email Confirmed' })).toBeVisible();

  await press(scanner, 'Confirm Email');
  await expect(scanner.getByRole('alert')).toContainText('already been used');
  await expectPresentable(scanner, 'confirm-spent');
});

test('a sign-in works after a failed one, a visit to token reset and the Back button', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal();
  const token = await createAdmin(portal);
  const page = await newPerson(portal);
  await page.goto('/login');
  await signIn(page, 'ada', 'wrong');
  await expect(page.getByRole('alert')).toContainText('do not match an account');
  await follow(page, 'Reset your authentication token');
  await expect(page.getByText('Security check passed')).toBeVisible();
  await page.goBack();
  await signIn(page, 'ada', token);
  await expect(page).toHaveURL('/profile');
});

test('the challenge is solved where the browser withholds Web Crypto, as it does on plain HTTP', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal({ settings: { BOT_CHALLENGE_WORK: '20' } });
  const token = await createAdmin(portal);
  const page = await newPerson(portal);
  await page.route('**/solver-worker-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `delete Crypto.prototype.subtle;${await response.text()}` });
  });
  const fallback = page.context().waitForEvent('request', (request) => request.url().includes('/sha2-'));
  await page.goto('/login');
  await signIn(page, 'ada', token);
  await fallback;
  await expect(page).toHaveURL('/profile');
});

test("a site's brand, logo, stylesheet and agreement dress the sign-in page", async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal({
    settings: {
      BRAND: 'Harbour',
      LOGO_FILE: 'logo.svg',
      CSS_THEME: 'harbour',
      AGREEMENT_FILE: 'terms.txt',
      AUTH_METHODS: 'token,certificate,securid',
      WIKI_URL: 'https://wiki.example.org',
    },
    assets: {
      'logo.svg':
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4" fill="teal"/></svg>',
      'harbour.css': ':root { --gatehouse-colors-brand-600: #0f766e; }',
      'terms.txt': 'This system is for <b>authorised</b> use only.\n\nActivity on it is recorded.',
    },
  });
  const page = await newPerson(portal);
  await page.goto('/login');
  await expect(page).toHaveTitle('Harbour Website');
  await expect(page.getByText('for <b>authorised</b> use only')).toBeVisible();
  await expect(page.getByRole('button', { name: 'I Agree' })).toHaveCSS(
    'background-color',
    'rgb(15, 118, 110)',
  );
  await expect(page.getByRole('banner').locator('img')).toHaveAttribute('src', '/assets/logo.svg');
  await expectPresentable(page, 'login-agreement');

  await press(page, 'I Agree');
  await page.getByRole('tab', { name: 'Returning Users' }).click();
  await page.getByText('SecurID Authentication').click();
  await fillIn(page, { PIN: '1234' });
  await press(page, 'Sign In');
  await expectPresentable(page, 'login-securid');

  await page.goto('/request-account');
  await page.getByText('SecurID', { exact: true }).click();
  await press(page, 'Where do I find this information?');
  await expectPresentable(page, 'request-account-securid');
  for (const path of ['login-help.html', 'not-authorized', 'logout', 'no.such@page']) {
    await page.goto(`/${path}`);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expectPresentable(page, path);
  }
});

test('dark mode follows the system until a person chooses, and then keeps their choice', async ({
  startPortal,
  newPerson,
}) => {
  const page = await newPerson(await startPortal());
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/login');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await press(page, 'Switch to light mode');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Switch to dark mode' })).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
});

test('a translated page generates and shows a token, and its words still change', async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  const portal = await startPortal({ settings: { BOT_CHALLENGE_WORK: '20' } });
  await createAdmin(portal);
  await portal
    .visitor()
    .postSolved('/mail/verifywithbotchallenge', { email: 'ada@example.org', purpose: 'reset' });
  const ada = await newPerson(portal);
  await ada.addInitScript(KEEP_TRANSLATING);
  await ada.goto(linkIn(await smtp.waitForMail('ada@example.org', 'code')).href);
  await expect(ada.locator('h1 font font')).toHaveText('Generate Authentication Token');
  await press(ada, 'Generate Token');
  const token = await ada.getByLabel('Authentication Token').inputValue();
  expect((await portal.visitor().signIn('ada', token)).status).toBe(200);
  await press(ada, 'Copy');
  await expect(ada.getByRole('button', { name: 'Copied', exact: true })).toBeVisible();
});
