import { screen, waitFor } from '@testing-library/react';
import { addHours, format } from 'date-fns';
import { expect, test } from 'vitest';
import { createArtifactToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { siteWithArtifactWriter, siteWithMember } from '#test/support/scenes/self-service.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectFieldError,
  expectLink,
  asksBeforeLeaving,
  expectText,
  field,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';

const FAILURE =
  'There was an error communicating with the server. If the problem persists, please contact an administrator.';

const shownToken = async () => ((await field('Access Token')) as HTMLTextAreaElement).value;

test('a new token is shown once, and is never in the store, the address or a call', async () => {
  const { site, mia } = await siteWithArtifactWriter();
  const { store, calls } = await renderApp(mia, '/tokens/artifactory');
  const everStored: string[] = [];
  store.subscribe(() => everStored.push(JSON.stringify(store.getState())));
  await expectText('You have no existing tokens.');
  await press('New Token');
  await fillIn({ 'Token Name': 'CI', Expiry: '12' });
  await select('Unit', 'Hours');
  await tick('radar');
  expect(await field('Read')).toBeChecked();
  expect(screen.queryByText('Admin')).toBeNull();
  await tick('Write');
  await press('Create Token');
  const token = await shownToken();
  expect((await presentToken(site, token)).status).toBe(200);
  expect(calls.find(({ method }) => method === 'POST')?.body).toEqual({
    name: 'CI',
    groups: ['radar-artifactsWrite'],
    duration: 12 * 3600,
  });
  expect(asksBeforeLeaving(), 'a reload asks first, until the token is copied').toBe(true);
  await press('Copy');
  expect(asksBeforeLeaving()).toBe(false);
  await press('Done');
  await expectText('radar-artifactsWrite');
  expect(everStored.join()).toContain('radar-artifactsWrite');
  expect(
    [everStored, document.body.innerHTML, window.location.href, JSON.stringify(calls)].join(),
  ).not.toContain(token);
});

test("the form follows the site's limits in either unit, and shows when the token would expire", async () => {
  const settings = {
    ARTIFACT_TOKEN_MAX_DAYS: '30',
    ARTIFACT_TOKEN_DEFAULT_DAYS: '7',
    ARTIFACT_TOKEN_REVOCABLE_HOURS: '6',
  };
  await renderApp((await siteWithArtifactWriter({ settings })).mia, '/tokens/artifactory');
  await press('New Token');
  await expectText(`Expires on ${format(addHours(new Date(), 7 * 24), 'y-MM-dd')}`);
  await expectText('Tokens with an initial expiry under 6 hours cannot be revoked');
  await press('Create Token');
  await expectFieldError('Token Name', 'Token name is required.');
  await expectText('Please select at least one group.');
  for (const expiry of ['0', '1.5', '', '31']) {
    await fillIn({ Expiry: expiry });
    await expectFieldError('Expiry', 'Please enter a whole number between 1 and 30.');
  }
  await select('Unit', 'Hours');
  await waitFor(() => expect(document.body).toHaveTextContent(/Expires on \d{4}-\d\d-\d\d \d\d:\d\d/));
  await fillIn({ Expiry: '721' });
  await expectFieldError('Expiry', 'Please enter a whole number between 1 and 720.');
  await press('Cancel');
  await expectText('You have no existing tokens.');
});

test('the list marks expired and unrevocable tokens, and a revocation is confirmed and can fail', async () => {
  const { site, mia } = await siteWithArtifactWriter({
    settings: { ARTIFACT_TOKEN_REVOCABLE_HOURS: '6', IDLE_MINUTES: '90' },
  });
  await createArtifactToken(mia, { name: 'Brief', duration: 3600 });
  const { token_id } = (await createArtifactToken(mia, { name: 'Daily' })).body;
  site.clock.advance({ hours: 1 });
  await renderApp(mia, '/tokens/artifactory');
  expect((await screen.findByText('EXPIRED')).closest('tr')).toHaveTextContent(/^Brief.*Not revocable$/);
  stageFailure(`DELETE /artifactory/tokens/${token_id}`, refusal(500, 'Broken'), true);
  await press('Revoke Daily');
  await pressInDialog('Revoke');
  await expectText(FAILURE);
  await press('Revoke Daily');
  await pressInDialog('Revoke');
  await waitFor(() => expect(screen.queryByText('Daily')).toBeNull());
});

test('no account, no groups and a failure to load each have their own words', async () => {
  const { mia } = await siteWithMember();
  await renderApp(mia, '/tokens/artifactory');
  await expectText(
    'You need an Artifactory account to create access tokens. Please create a Jira case in the WEB project for assistance.',
  );
  await mia.call('PUT', '/subscriptions/mia', { service: 'artifactory', subscribed: true });
  await follow('Artifactory');
  stageFailure('GET /artifactory/memberships', undefined, true);
  await press('New Token');
  await expectText(FAILURE);
  await press('Try again');
  await expectText('There are no groups for which you may create a token.');
});

test('other services link to their own token pages, for the services that the site offers', async () => {
  const settings = {
    SERVICES: 'bitbucket,confluence',
    SERVICE_URLS:
      'bitbucket=https://example.org/code/,confluence=https://wiki.example.org,jira=https://jira.example.org',
  };
  await renderApp((await siteWithMember({ settings })).mia, '/tokens/services');
  const servlet = 'https://example.org/code/plugins/servlet/access-tokens';
  await expectLink('Create a Bitbucket token', `${servlet}/manage`);
  await expectLink(
    'Create a Confluence token',
    'https://wiki.example.org/plugins/personalaccesstokens/usertokens.action',
  );
  expect(screen.queryByText('Jira')).toBeNull();
  await fillIn({ 'Project Key': 'rad' });
  await expectLink('Create a token for RAD', `${servlet}/projects/RAD/manage`);
  await fillIn({ 'Project Key': '../x' });
  expect(screen.queryByText(/Create a token for/)).toBeNull();
});

test('a personal token is made on the same page, for the groups ticked', async () => {
  const { site, mia } = await siteWithArtifactWriter();
  await renderApp(mia, '/tokens/services');
  await press('New Token');
  await fillIn({ 'Token Name': 'Script', 'Expiry in Days': '2' });
  await tick('radar-user');
  await press('Create Token');
  expect((await presentToken(site, await shownToken())).body).toMatchObject({
    kind: 'personal',
    groups: ['radar-user'],
  });
});

test('a new token can be cancelled when its groups could not be read', async () => {
  const { mia } = await siteWithArtifactWriter();
  stageFailure('GET /artifactory/memberships', refusal(503, 'Down.'));
  await renderApp(mia, '/tokens/artifactory');
  await press('New Token');
  await expectText('Try again');
  await press('Cancel');
  await expectText('You have no existing tokens.');
});
