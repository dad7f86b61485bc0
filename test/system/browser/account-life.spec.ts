import { expect, type Page } from '@playwright/test';
import {
  confirm,
  expectPresentable,
  fillIn,
  follow,
  press,
  signIn,
  test as base,
} from '#test/support/browser/browser.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { adminAndMember, approveNewest } from '#test/support/portal-people.ts';
import type { ServerProcess } from '#test/support/programs/server-process.ts';
import { presentToken } from '#test/support/scenes/access-tokens.ts';

const settings = {
  RENEWAL_WIKI_URL: 'https://wiki.example.org/roles',
  SERVICE_URLS:
    'bitbucket=https://code.example.org,confluence=https://wiki.example.org,jira=https://jira.example.org',
};
const ZOE = 'zoe@example.org';

/** A site with the admin Ada and the member Zoë, and a browser for each. */
const test = base.extend<{
  portal: ServerProcess;
  people: Awaited<ReturnType<typeof adminAndMember>>;
  ada: Page;
  zoe: Page;
}>({
  portal: async ({ startPortal }, provide) => provide(await startPortal({ settings })),
  people: async ({ portal, smtp }, provide) => provide(await adminAndMember(portal, smtp)),
  ada: async ({ portal, newPerson }, provide) => provide(await newPerson(portal)),
  zoe: async ({ portal, newPerson }, provide) => provide(await newPerson(portal)),
});

async function openAs(page: Page, path: string, id: string, token: string) {
  await page.goto(path);
  await signIn(page, id, token);
  await expect(page.getByRole('link', { name: 'Logout' })).toBeVisible();
}

const tick = (page: Page, label: string) => page.locator('label').getByText(label, { exact: true }).click();
const expectText = (page: Page, text: string) => expect(page.getByText(text).first()).toBeVisible();

test('a locked member asks for an unlock, is approved and signs in', async ({ people, ada, zoe, smtp }) => {
  await openAs(zoe, '/profile', 'zoe', people.zoe.token);

  await test.step('the admin finds the account and locks it', async () => {
    await openAs(ada, '/manage-accounts', 'ada', people.ada.token);
    await ada.getByRole('searchbox').fill('nunez');
    await press(ada, 'Search');
    await follow(ada, 'zoe');
    await fillIn(ada, { Reason: 'Her laptop was stolen.' });
    await press(ada, 'Lock Account');
    await expectText(ada, 'The account for zoe has been locked.');
    await expect(ada.getByRole('row', { name: /zoe/ })).toContainText('Locked');
  });

  await test.step('the member is signed out, and asks for an unlock', async () => {
    await follow(zoe, 'Subscriptions');
    await signIn(zoe, 'zoe', people.zoe.token);
    await follow(zoe, 'Request an unlock');
    await fillIn(zoe, { Email: ZOE });
    await press(zoe, 'Send Code');
    await fillIn(zoe, { 'Verification Code': codeIn(await smtp.waitForMail(ZOE, 'verification code')) });
    await press(zoe, 'Verify');
    await fillIn(zoe, { Reason: 'The laptop has been wiped.' });
    await press(zoe, 'Submit Request');
    await expectText(zoe, 'Your unlock account request has been received.');
    await expectPresentable(zoe, 'unlock-received');
  });

  await test.step('the admin sees why it was locked, and approves', async () => {
    await ada.goto(linkIn(await smtp.waitForMail('ada@example.org', 'unlocking')).href);
    await expectText(ada, 'Her laptop was stolen.');
    await press(ada, 'Approve');
    await confirm(ada, 'Approve');
    await expectText(ada, 'Account unlocked for zoe.');
  });

  await zoe.goto(linkIn(await smtp.waitForMail(ZOE, 'unlocked')).href);
  await signIn(zoe, 'zoe', people.zoe.token);
  await expectText(zoe, 'User Profile: zoe');
});

test('a member updates their profile, changes their email and signs in with it', async ({
  people,
  ada,
  zoe,
  smtp,
}) => {
  const address = 'zoe@harbour.example.org';

  await openAs(zoe, '/update-profile', 'zoe', people.zoe.token);
  await fillIn(zoe, { 'Company or Government Symbol': 'Harbour Systems' });
  await press(zoe, 'Save Profile');
  await expectText(zoe, 'Harbour Systems');

  await follow(zoe, 'Change Email');
  await fillIn(zoe, { 'New Email': address, 'Confirm New Email': address, Reason: 'A new employer.' });
  await press(zoe, 'Submit Request');
  await expect(zoe.getByRole('checkbox')).toBeFocused();
  await expectPresentable(zoe, 'change-email');
  await zoe.keyboard.press('Space');
  await press(zoe, 'Submit Request');
  await confirm(zoe, 'Request Change');
  await expectText(zoe, '[Email change is pending]');
  await follow(zoe, '[Email change is pending]');
  await expect(zoe.getByRole('row', { name: /Email Change/ })).toContainText('Pending');
  await zoe.goto(linkIn(await smtp.waitForMail(ZOE, 'was requested')).href);
  await expect(zoe.getByRole('button', { name: 'Cancel Request' })).toBeVisible();

  await zoe.goto(linkIn(await smtp.waitForMail(address, 'Confirm')).href);
  await press(zoe, 'Confirm Email');
  await expectText(zoe, 'Email Confirmed');

  await openAs(ada, '/list-email-change-requests', 'ada', people.ada.token);
  await follow(ada, '[details]');
  await expectText(ada, 'zoe confirmed the address');
  await press(ada, 'Approve');
  await confirm(ada, 'Approve');
  await expectText(ada, 'Email change request approved.');

  await follow(zoe, 'Logout');
  await follow(zoe, 'Log in again');
  await signIn(zoe, address, people.zoe.token);
  await expectText(zoe, address);
});

test('a year later, a member can do nothing until they renew', async ({
  portal,
  people,
  startPortal,
  newPerson,
  smtp,
}) => {
  await portal.stop();
  const zoe = await newPerson(await startPortal({ settings, hoursAhead: 366 * 24 }));
  expect(linkIn(await smtp.waitForMail(ZOE, 'renewal is due now')).pathname).toBe('/renew-account');

  await openAs(zoe, '/subscriptions', 'zoe', people.zoe.token);
  await zoe.goto('/tokens/services');
  await expect(zoe).toHaveURL('/renew-account');
  await press(zoe, 'Renew Account');
  await expectText(zoe, 'Please certify that you have read the requirements.');
  await expect(zoe.getByRole('navigation')).toHaveCount(0);
  await expectPresentable(zoe, 'renewal');
  await tick(zoe, 'I certify that I have read the roles and responsibilities.');
  await press(zoe, 'Renew Account');
  await expect(zoe).toHaveURL('/tokens/services');
  await expectText(zoe, 'Your account has been renewed for another year.');
});

test('a token is created, copied, used and revoked, and another expires', async ({
  portal,
  people,
  ada,
  zoe,
  startPortal,
  newPerson,
}) => {
  const group = {
    user_group: 'radar',
    name: 'Radar',
    description: 'Radar.',
    reason: 'New.',
    services: ['artifactory'],
  };
  await people.zoe.post('/requests/usergroup', group);
  await approveNewest(people.ada, 'usergroup');
  await people.zoe.post('/requests/membership/update', {
    user_group: 'radar',
    join: ['radar-artifactsWrite'],
  });

  await test.step('a service turns the member away, and they subscribe', async () => {
    await openAs(zoe, '/profile', 'zoe', people.zoe.token);
    await zoe.goto('/login?redirect=https://code.example.org/projects');
    await expectText(zoe, 'you are not subscribed to Bitbucket');
    await expectText(zoe, 'Inherited from radar');
    await expectPresentable(zoe, 'subscriptions');
    await tick(zoe, 'Bitbucket');
    await expectText(zoe, 'Continue to Bitbucket');
    await follow(zoe, 'Other Services');
    await fillIn(zoe, { 'Project Key': 'rad' });
    await expectPresentable(zoe, 'tokens-services');
  });

  await test.step('an admin sees the group and the subscriptions', async () => {
    await openAs(ada, '/manage-accounts/zoe', 'ada', people.ada.token);
    await expectText(ada, 'radar-admin, radar-artifactsWrite');
    await expectText(ada, 'Subscribed to Bitbucket.');
  });

  await follow(zoe, /^Artifactory$/);
  await expectText(zoe, 'Artifactory Tokens');
  await press(zoe, 'New Token');
  await fillIn(zoe, { 'Token Name': 'Nightly build' });
  await tick(zoe, 'radar');
  await tick(zoe, 'Write');
  await expectPresentable(zoe, 'token-create');
  await press(zoe, 'Create Token');
  await press(zoe, 'Copy');
  await expectPresentable(zoe, 'token-copy');
  const token = await zoe.evaluate(() => navigator.clipboard.readText());
  expect((await presentToken(portal, token)).body.groups).toContain('radar-artifactsWrite');
  await press(zoe, 'Done');
  await expect(zoe.getByRole('row', { name: /Nightly build/ })).not.toContainText('Never');
  const order = { name: 'One-off upload', duration: 3600, groups: ['radar-artifactsRead'] };
  const brief = (await people.zoe.post('/artifactory/tokens', order)).body.reference_token;

  const { stdout, stderr } = await portal.stop();
  expect(stdout + stderr).not.toContain(token.slice(-64));
  const later = await startPortal({ settings, hoursAhead: 2 });
  const zoeLater = await newPerson(later);
  await openAs(zoeLater, '/tokens/artifactory', 'zoe', people.zoe.token);
  await expect(zoeLater.getByRole('row', { name: /One-off upload/ })).toContainText('EXPIRED');
  await expectPresentable(zoeLater, 'tokens');
  expect((await presentToken(later, brief)).status).toBe(401);
  expect((await presentToken(later, token)).status).toBe(200);
  await press(zoeLater, 'Revoke Nightly build');
  await confirm(zoeLater, 'Revoke');
  await expect(zoeLater.getByText('Nightly build')).toHaveCount(0);
  expect((await presentToken(later, token)).status).toBe(401);
});
