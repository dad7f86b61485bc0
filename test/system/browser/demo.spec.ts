import { expect } from '@playwright/test';
import { REQUEST_KINDS } from '#model/requests/request-kinds.ts';
import { SIGN_IN_REFUSED } from '#model/sign-in/authentication.ts';
import { PEOPLE } from '#test/demo/people.ts';
import { follow, press, test } from '#test/support/browser/browser.ts';
import { runDemo } from '#test/support/programs/demo-process.ts';

test('the demo signs in each kind of person, has something in every queue, shows its mail and code, and has a service', async ({
  newPerson,
}) => {
  const demo = await runDemo();
  try {
    const panel = await newPerson(demo);
    await panel.goto('/demo');
    const codeOf = (name: string) => panel.frameLocator(`[title="The code of ${name}"]`).locator('body');
    await expect(codeOf('Sam Tanaka')).toHaveText(/current code \d{8}$/);
    await expect(codeOf('Priya Nair')).toHaveText(/^Current code \d{6}$/);
    await expect(
      panel.getByText('dkowalski@example.org [Gatehouse Demo] Your account is locked'),
    ).toBeVisible();
    await panel.screenshot({ path: 'test-results/screens/demo.wide-light.png', fullPage: true });

    const portal = await newPerson(demo);
    await portal.goto('/demo/chat');
    await expect(portal.getByText('(membership of radar) for pnair')).toBeVisible();
    await portal.goto('/login?redirect=/profile');
    await portal.getByText('Token Authentication').click();
    await portal.getByLabel('Username or Email').fill('mreyes');
    await portal.getByLabel('Authentication Token').fill('my-mistyped-token');
    await portal.getByRole('button', { name: 'Sign In', exact: true }).click();
    await expect(portal.getByText(SIGN_IN_REFUSED)).toBeVisible();
    await portal.getByText('Certificate Authentication').click();
    await portal.getByRole('button', { name: 'Certificate Login' }).click();
    await expect(portal.getByRole('heading', { name: 'User Profile' })).toBeVisible();

    await test.step('that sign-in opens in the workbench after a reload, without its token, and can be stepped back', async () => {
      await portal.reload();
      await portal.getByText('Open a run in the workbench').click();
      const opened = portal.waitForEvent('popup');
      await portal
        .getByRole('complementary', { name: 'Your runs' })
        .getByRole('link', { name: 'Login' })
        .click();
      const workbench = await opened;
      const screen = workbench.frameLocator('iframe').locator('body');
      await expect(screen).toContainText('The portal goes on to /profile.');
      await workbench.getByRole('button', { name: 'signIn fails 401' }).click();
      await expect(screen).toContainText(SIGN_IN_REFUSED);
      await expect(screen).toContainText('Gatehouse Demo Website');
      await press(workbench, 'Back');
      await expect(workbench.getByRole('region', { name: 'State' })).toContainText('signIn.checking');
      const kept = workbench.url() + (await portal.evaluate(() => JSON.stringify(sessionStorage)));
      expect(kept).toContain('credentials');
      expect(kept).not.toContain('my-mistyped-token');
      await workbench.close();
    });
    for (const { username, name } of PEOPLE.filter(({ shows }) => shows).toReversed()) {
      await portal.goto(
        (await panel.getByRole('link', { name: `Sign in as ${name}` }).getAttribute('href')) ?? '',
      );
      await expect(portal.getByRole('heading', { name: `User Profile: ${username}` })).toBeVisible();
    }
    for (const { queuePath } of Object.values(REQUEST_KINDS)) {
      await portal.goto(queuePath);
      await expect(portal.getByRole('link', { name: '[details]' }).first(), queuePath).toBeVisible();
    }

    await test.step('the Logbook signs Mia in through the portal, and hears of her sign-out', async () => {
      await portal.goto('/demo/sign-in/mreyes');
      const logbook = await portal.context().newPage();
      await logbook.goto(
        (await panel.getByRole('link', { name: 'Open the Logbook' }).getAttribute('href')) ?? '',
      );
      await follow(logbook, 'Sign in through Gatehouse');
      await expect(logbook.getByRole('heading', { name: 'Hello, Mia Reyes' })).toBeVisible();
      await expect(logbook.getByText('"radar-team"')).toBeVisible();
      await logbook.screenshot({ path: 'test-results/screens/logbook.wide-light.png', fullPage: true });
      await follow(portal, 'Logout');
      await expect(logbook.getByText('Gatehouse ended your session here.')).toBeVisible();

      await portal.goto('/demo/sign-in/mreyes');
      await follow(logbook, 'Sign in through Gatehouse');
      await follow(logbook, 'sign out of both from here');
      await expect(logbook.getByText('You have signed out.')).toBeVisible();
      await logbook.screenshot({ path: 'test-results/screens/logbook-signed-out.wide-light.png' });
      await follow(logbook, 'Sign in through Gatehouse');
      await expect(logbook.getByRole('heading', { name: 'Please Sign In' })).toBeVisible();
      // Its pages may still be loading, and would fail when the demo stops.
      await portal.context().close();
    });
  } finally {
    expect(await demo.stop()).toBe(0);
  }
});
