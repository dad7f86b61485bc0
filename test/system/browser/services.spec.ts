import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { test as base, expectPresentable, follow, press, signIn } from '#test/support/browser/browser.ts';
import { adminAndMember, approveNewest } from '#test/support/portal-people.ts';
import { pathOf } from '#test/support/programs/programs.ts';
import { startProtectedService } from '#test/support/programs/protected-service.ts';
import { startSlapd } from '#test/support/programs/slapd.ts';
import { createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { administer } from '#test/support/scenes/sync.ts';

const test = base.extend<{
  ldap: Awaited<ReturnType<typeof startSlapd>>;
  jira: Awaited<ReturnType<typeof startProtectedService>>;
}>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async ldap({}, provide) {
    const ldap = await startSlapd();
    await provide(ldap);
    await ldap.remove();
  },
  // oxlint-disable-next-line no-empty-pattern -- As above.
  async jira({}, provide) {
    const jira = await startProtectedService();
    await provide(jira);
    await jira.remove();
  },
});

async function curl(url: string, ...options: string[]) {
  const fixed = ['--silent', '--noproxy', '*', '--write-out', '\n%{http_code}'];
  return (await promisify(execFile)(pathOf('curl'), [...fixed, ...options, url])).stdout;
}

test('an approval opens the directory, the browser and curl, and a lock ends all three', async ({
  ldap,
  jira,
  smtp,
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal({
    settings: { ...ldap.settings, ...jira.settings },
  });
  const { ada, zoe } = await adminAndMember(portal, smtp);
  const page = await newPerson(portal);
  const path = '/browse?jql=a%20%26%20b&page=2';
  const link = `${jira.url}${path}#/builds/42`;

  await test.step('a browser goes through sign-in and Subscriptions, and back with its query and fragment', async () => {
    await page.goto(link);
    await signIn(page, 'zoe', zoe.token);
    await expect(page.getByText('you are not subscribed to Jira')).toBeVisible();
    await page.getByText('Jira', { exact: true }).click();
    await follow(page, 'Continue to Jira');
    await expect(page.getByText(`Hello zoe, at ${path}`)).toBeVisible();
    expect(page.url()).toBe(link);
  });

  await test.step('a subscriber comes straight back from sign-in, or from losing the check cookie', async () => {
    await page.context().clearCookies();
    await page.reload();
    await signIn(page, 'zoe', zoe.token);
    await expect(page.getByText(`Hello zoe, at ${path}`)).toBeVisible();
    expect(page.url()).toBe(link);
    await page.context().clearCookies({ name: 'gatehouse-check' });
    await page.goto(`${jira.url}/again?n=1`);
    await expect(page.getByText('Hello zoe, at /again?n=1')).toBeVisible();
    await page.goto(`${jira.url}/radar/`);
    await expect(page.getByRole('heading', { name: 'Not Authorized' })).toBeVisible();
  });

  await test.step('an approved member binds, and shows in the group', async () => {
    const request = { user_group: 'radar', reason: 'A new project.' };
    await ada.post('/requests/usergroup', {
      ...request,
      name: 'Radar',
      description: 'The simulator.',
      services: ['jira'],
    });
    await approveNewest(ada, 'usergroup');
    await zoe.post('/requests/membership/new', { ...request, join: ['radar-team'] });
    await approveNewest(ada, 'membership');
    await expect.poll(() => ldap.groupsOf('zoe')).toEqual(['jira', 'radar-team', 'radar-user']);
    expect(ldap.binds('zoe', zoe.token)).toBe(true);
    await page.goto(`${jira.portalUrl}/change-membership/radar/zoe`);
    await expect(page.getByText('LDAP directory: up to date')).toBeVisible();
    await expectPresentable(page, 'membership-arrived');
  });

  const tokenFor = async (name: string) =>
    (await createPersonalToken(zoe, { groups: [name] })).body.reference_token;
  const [team, user] = [await tokenFor('radar-team'), await tokenFor('radar-user')];
  const radar = `${jira.loopbackUrl}/radar/file?group=radar-user`;
  await test.step('curl fetches with a scoped token, and is refused outside its scope', async () => {
    const hello = 'Hello zoe, at /radar/file?group=radar-user\n200';
    expect(await curl(radar, '--oauth2-bearer', team, '--header', 'X-Auth-User: ada')).toBe(hello);
    expect(await curl(radar, '--anyauth', '--user', `zoe:${team}`)).toBe(hello);
    expect(await curl(radar, '--oauth2-bearer', user)).toMatch(/\n403$/);
    expect(JSON.stringify(jira.received)).not.toMatch(/gatehouse(-check)?=|authorization/);
  });

  await test.step('a lock ends all three', async () => {
    await administer(ada, 'lock', 'zoe');
    expect(await curl(radar, '--oauth2-bearer', team)).toMatch(/\n401$/);
    await page.goto(jira.url + path);
    await expect(page.getByRole('tab', { name: 'Returning Users' })).toBeVisible();
    await expect.poll(() => [ldap.binds('zoe', zoe.token), ldap.groupsOf('zoe')]).toEqual([false, []]);
  });
});

test('an admin sees an outage, and sees the change arrive after it', async ({
  ldap,
  smtp,
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal({ settings: { ...ldap.settings } });
  const { ada, zoe } = await adminAndMember(portal, smtp);
  await expect.poll(() => ldap.binds('zoe', zoe.token)).toBe(true);
  await ldap.stop();
  await administer(ada, 'lock', 'zoe');

  const page = await newPerson(portal);
  await page.goto('/manage-accounts/zoe');
  await signIn(page, 'ada', ada.token);
  await expect(page.getByText('LDAP directory: not confirmed yet')).toBeVisible();
  await expectPresentable(page, 'account-waiting');
  await page.getByRole('button', { name: 'Site', exact: true }).click();
  await follow(page, 'Sync Status');
  const panel = page.getByRole('region', { name: 'LDAP directory' });
  await expect(panel).toContainText('Not working');
  await expectPresentable(page, 'sync-status-outage');
  await press(page, 'Retry now');

  await ldap.start();
  await ada.post('/sync/integrations/ldap/retry');
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  await press(page, 'Check again');
  await expect(panel).toContainText('Healthy');
  expect(ldap.binds('zoe', zoe.token)).toBe(false);
});
