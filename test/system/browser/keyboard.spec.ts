import { expect, type Page } from '@playwright/test';
import { createAdmin, fillIn, test } from '#test/support/browser/browser.ts';
import { atKeyboard, type Keyboard } from '#test/support/browser/keyboard.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { approveNewest } from '#test/support/portal-people.ts';
import { TYPED_APPLICATION } from '#test/support/typed-application.ts';

async function signIn(person: Keyboard, id: string, token: string) {
  await person.type({ 'Username or Email': id, 'Authentication Token': token });
  await person.page.keyboard.press('Enter');
}

async function confirmApproval({ page, press, operate }: Keyboard) {
  await press('Approve');
  await expect(page.locator('[role=alertdialog]:focus-within')).toBeVisible();
  await operate(page.getByRole('alertdialog').getByRole('button', { name: 'Approve' }));
}

/** Scrolls until the link is `top` pixels down the window, and goes back to it with Shift+Tab. */
async function expectFocusInSight(page: Page, name: string, top: number) {
  const control = page.getByRole('main').getByRole('link', { name });
  await control.focus();
  await page.keyboard.press('Tab');
  await control.evaluate((node, y) => window.scrollBy(0, node.getBoundingClientRect().top - y), top);
  await page.keyboard.press('Shift+Tab');
  await expect(control).toBeFocused();
  const isUppermost = await control.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  expect(isUppermost).toBe(true);
}

test('a control that takes the focus is hidden by neither the top bar nor a confirmation', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal();
  const token = await createAdmin(portal);
  const ada = await atKeyboard(await newPerson(portal));
  const { page } = ada;
  await page.setViewportSize({ width: 360, height: 600 });
  await page.goto('/login?method=token');
  await signIn(ada, 'ada', token);
  await expectFocusInSight(page, 'Mail Settings', 10);

  await ada.press('Correct Name');
  await fillIn(page, { 'First Name': 'Adah', Reason: 'It was misspelt.' });
  await ada.press('Submit Request');
  await ada.expectSpoken('has been sent to staff');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expectFocusInSight(page, 'Mail Settings', 80);
});

test('when a confirmed action fails, the focus goes back to its button', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal({ settings: { BOT_CHALLENGE: 'off' } });
  const token = await createAdmin(portal);
  const script = portal.visitor();
  await script.signIn('ada', token);
  await script.post('/services/jira/client', { redirect_uris: ['https://jira.example.org/back'] });
  const ada = await atKeyboard(await newPerson(portal));
  const { page } = ada;
  await page.goto('/login?method=token&redirect=/manage-services/jira');
  await signIn(ada, 'ada', token);
  const dialog = page.getByRole('alertdialog');
  await page.route('**/rest/services/jira/client', async (route) => {
    await expect(dialog).toHaveCount(0);
    await route.fulfill({ status: 409, json: { code: 409, error: 'Not now.' } });
  });

  await ada.press('Turn Off');
  await ada.operate(dialog.getByRole('button', { name: 'Turn Off' }));
  await ada.expectSpoken('Not now.');
  await expect(page.getByRole('button', { name: 'Turn Off' })).toBeFocused();
});

test('the way from an application to a membership needs only a keyboard, and is told to a screen reader', async ({
  startPortal,
  newPerson,
  smtp,
}) => {
  const portal = await startPortal();
  const adminToken = await createAdmin(portal);
  const zoe = await atKeyboard(await newPerson(portal));
  const ada = await atKeyboard(await newPerson(portal));

  await test.step('a visitor skips to the content, and applies', async () => {
    await zoe.page.goto('/');
    await zoe.follow('Skip to content');
    await expect(zoe.page.getByRole('main')).toBeFocused();
    await zoe.follow('Request an account');
    await zoe.expectScreen('Request an Account');
    await zoe.press('Submit Request');
    const first = zoe.page.getByLabel('First Name', { exact: true });
    await expect(first).toBeFocused();
    await expect(first).toHaveAccessibleDescription(/first name/i);
    await zoe.type(TYPED_APPLICATION);
    await zoe.press('Submit Request');
    await zoe.expectScreen('Submission Success');
  });

  await test.step('the admin changes tabs with an arrow, hears a refusal and signs in', async () => {
    await ada.page.goto('/login');
    await ada.operate(ada.page.getByRole('tab', { name: 'New Users' }), 'ArrowRight');
    await ada.type({ 'Username or Email': 'ada', 'Authentication Token': 'wrong' });
    await ada.press('Sign In');
    await ada.expectSpoken('do not match an account');
    await expect(ada.page.getByRole('button', { name: 'Sign In' })).toBeFocused();
    await signIn(ada, 'ada', adminToken);
    await ada.expectScreen('User Profile: ada');
  });

  await test.step('a dialog holds the focus, and gives it back on Escape', async () => {
    await ada.follow(/^New Account Requests/);
    await ada.expectScreen('New Account Requests');
    await ada.follow(/details/);
    await ada.press('Approve');
    for (let tabs = 0; tabs < 4; tabs++) {
      await expect(ada.page.locator('[role=alertdialog]:focus-within')).toBeVisible();
      await ada.page.keyboard.press('Tab');
    }
    await ada.page.keyboard.press('Escape');
    await expect(ada.page.getByRole('button', { name: 'Approve', exact: true })).toBeFocused();
    await expect(ada.page.getByRole('alertdialog')).toHaveCount(0);
  });

  await test.step('the admin approves', async () => {
    await confirmApproval(ada);
    await ada.expectSpoken('New account request APPROVED');
    await ada.expectScreen('New Account Requests');
  });

  await test.step('the member gets a token and signs in', async () => {
    await zoe.page.goto(linkIn(await smtp.waitForMail('zoe@example.org', 'approved')).href);
    await zoe.press('Generate Token');
    await zoe.expectScreen('Your Authentication Token');
    await zoe.press('Copy');
    await zoe.expectSpoken('Copied');
    const token = await zoe.page.evaluate(() => navigator.clipboard.readText());
    await zoe.follow('Back to Sign-In');
    await expect(zoe.page).toHaveTitle('Gatehouse Website');
    await signIn(zoe, 'zoe', token);
    await zoe.expectScreen('User Profile: zoe');
  });

  await test.step('the member asks to join a group', async () => {
    const staff = portal.visitor();
    await staff.signIn('ada', adminToken);
    const group = {
      user_group: 'radar',
      name: 'Radar',
      description: 'Radar.',
      reason: 'New.',
      services: ['jira'],
    };
    await staff.post('/requests/usergroup', group);
    await approveNewest(staff, 'usergroup');

    await zoe.follow('Groups');
    await zoe.expectScreen('Groups');
    await zoe.follow(/^Request Membership/);
    await zoe.operate(zoe.page.getByLabel('Role'), 'ArrowDown');
    await zoe.type({ Reason: 'I maintain the signal model.' });
    await zoe.press('Submit Membership Request');
    await zoe.expectSpoken('radar');
    await zoe.expectScreen('Groups');
  });

  await test.step('the admin approves that too', async () => {
    await ada.follow(/^Membership Requests/);
    await ada.expectScreen('Membership Requests');
    await ada.follow(/details/);
    await confirmApproval(ada);
    await ada.expectSpoken('approved');
    await ada.expectScreen('Membership Requests');
  });

  await test.step('each screen of the side bar has a title of its own, and so has signing out', async () => {
    const titles = [await ada.page.title()];
    const entries = await ada.page
      .getByRole('navigation')
      .getByRole('link')
      .filter({ hasNotText: 'Membership Requests' })
      .all();
    expect(entries.length).toBeGreaterThan(15);
    for (const entry of entries) {
      await entry.press('Enter');
      await expect.poll(async () => titles.includes(await ada.page.title())).toBe(false);
      await expect(ada.page.getByRole('main')).toBeFocused();
      titles.push(await ada.page.title());
    }
    await ada.follow('Logout');
    await ada.expectScreen('Logged Out');
  });
});
