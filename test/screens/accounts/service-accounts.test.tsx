import { screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { AUDITOR, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { makeKey, scriptWith, startWithServiceAccount, statusOf } from '#test/support/scenes/api-keys.ts';
import { addGroup, addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

async function keyOnScreen() {
  await expectText('It will not be shown again');
  const typedIn = [...document.querySelectorAll<HTMLInputElement>('input, textarea')].map(
    ({ value }) => value,
  );
  return /gatehouse_key_[\da-f]{64}/.exec([document.body.textContent, ...typedIn].join(' '))?.[0] ?? '';
}

test('a person makes a read-only key, which stays out of the store, and revokes it', async () => {
  const { site, mia } = await startWithGroup();
  const { store } = await renderApp(mia, '/tokens/services');
  await press('New Key');
  await fillIn({ 'Key Name': 'Reports' });
  await tick('Read-only');
  await press('Create Key');
  const script = scriptWith(site, await keyOnScreen());
  expect(await statusOf(script)).toBe(200);
  expect(JSON.stringify(store.getState())).not.toContain(script.key);
  await press('Done');
  expect(await screen.findByRole('table', { name: 'API keys' })).toHaveTextContent('ReportsRead-only');
  await press('Revoke the API key Reports');
  await pressInDialog('Revoke');
  await expectText('This account has no API key.');
});

test("a group's admin asks for a service account, and a taken username is told at its field", async () => {
  const { gus } = await startWithGroup();
  await renderApp(gus, '/group-administration/radar');
  await follow('request a service account');
  await fillIn({ Username: 'mia', Name: 'Radar builds', Purpose: 'Nightly builds.' });
  await press('Submit Request');
  await expectFieldError('Username', 'already taken');
  await fillIn({ Username: 'radar-ci' });
  await press('Submit Request');
  await expectText('The request for radar-ci was sent.');
});

test('a site admin makes one for the site, with a role, and its first key', async () => {
  const site = await startSite();
  await renderApp(await signedIn(site, SITE_ADMIN), '/service-accounts');
  await follow('New Service Account');
  await fillIn({ Username: 'reports', Name: 'Weekly reports' });
  await select('Site Role', 'Auditor');
  await press('Create Service Account');
  await press('New Key');
  await fillIn({ 'Key Name': 'Cron' });
  await press('Create Key');
  expect((await scriptWith(site, await keyOnScreen()).get('/audit')).status).toBe(200);
});

test('a role that was chosen can be taken back', async () => {
  const ada = await signedIn(await startSite(), SITE_ADMIN);
  await renderApp(ada, '/add-service-account');
  await fillIn({ Username: 'reports', Name: 'Weekly reports' });
  await select('Site Role', 'Auditor');
  await select('Site Role', 'None');
  await press('Create Service Account');
  await expectAddress('/service-accounts/reports');
  expect((await ada.get('/service-accounts/reports')).body.roles).toEqual([]);
});

test('an owner asks another group to admit it, and comes back to its page', async () => {
  const { site, gus, mia } = await startWithServiceAccount();
  await addGroup(site, 'sonar', 'mia');
  await renderApp(gus, '/service-accounts/radar-ci');
  await press('Add to a Group');
  await fillIn({ 'Group ID': 'sonnar' });
  await press('Continue');
  await expectFieldError('Group ID', 'No group has this ID.');
  await fillIn({ 'Group ID': 'Sonar' });
  await press('Continue');
  await fillIn({ Reason: 'It reads the libraries.' });
  await press(/^Submit/);
  await expectText('The request for radar-ci was sent to the admins of sonar.');
  await expectAddress('/service-accounts/radar-ci');
  expect((await mia.get('/requests/membership')).body.rows).toMatchObject([{ username: 'radar-ci' }]);
});

test("a token made on its page is the service account's, with its groups to choose from", async () => {
  const { site, gus } = await startWithServiceAccount();
  await addMember(site, 'radar', 'radar-ci', 'user');
  await renderApp(gus, '/service-accounts/radar-ci/tokens');
  await press('New Token', await screen.findByRole('region', { name: 'Personal tokens' }));
  await fillIn({ 'Token Name': 'Deploys' });
  await tick('radar-user');
  expect(screen.queryByLabelText('radar-admin')).toBeNull();
  await press('Create Token');
  await press('Done');
  expect((await gus.get('/tokens?service_account=radar-ci')).body.rows).toMatchObject([
    { description: 'Deploys' },
  ]);
});

test('an auditor sees it and its keys, and is offered nothing to press', async () => {
  const { site, gus } = await startWithServiceAccount();
  await makeKey(site, gus, 'radar-ci');
  await renderApp(await signedIn(site, AUDITOR), '/service-accounts/radar-ci');
  await expectText('made by gus');
  expect(within(screen.getByRole('main')).queryAllByRole('button')).toEqual([]);
});
