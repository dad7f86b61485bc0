import { expect } from '@playwright/test';
import { signIn, test } from '#test/support/browser/browser.ts';
import { adminAndMember } from '#test/support/portal-people.ts';
import { RECIPES, startProtectedService } from '#test/support/programs/protected-service.ts';

test(`behind Caddy, a deep link survives sign-in, and a signed-out page's fetch gets a bare 401`, async ({
  smtp,
  startPortal,
  newPerson,
}) => {
  const jira = await startProtectedService(RECIPES.Caddy);
  try {
    const portal = await startPortal({ settings: { ...jira.settings, BOT_CHALLENGE_WORK: '2' } });
    const { zoe } = await adminAndMember(portal, smtp);
    await zoe.call('PUT', '/subscriptions/zoe', { service: 'jira', subscribed: true });
    const page = await newPerson(portal);
    const link = `${jira.url}/ui/?tab=1#/builds/42`;
    await page.goto(link, { waitUntil: 'commit' });
    await signIn(page, 'zoe', zoe.token);
    await expect(page.getByText('Hello zoe, at /ui/?tab=1')).toBeVisible();
    expect(page.url()).toBe(link);

    await page.context().clearCookies();
    const answer = await page.evaluate(async () => {
      const { status, headers } = await fetch('/api', { headers: { accept: 'text/html' } });
      return [status, headers.get('www-authenticate')];
    });
    expect(answer).toEqual([401, null]);
  } finally {
    await jira.remove();
  }
});
