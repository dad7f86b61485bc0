import { act, fireEvent, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import {
  application,
  fileApplication,
  HELP_DESK,
  mailedCode,
  MEMBER,
  signedIn,
} from '#test/support/personas.ts';
import { cardSettings } from '#test/support/scenes/cards.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  field,
  fillIn,
  follow,
  press,
  renderApp,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';
import { TYPED_APPLICATION } from '#test/support/typed-application.ts';

const TYPED_GROUP = { Identifier: 'sonar', Name: 'Sonar', Description: 'The sonar.', Reason: 'New work.' };

test('a date that the browser cannot read is refused, and not taken for none', async () => {
  const { site, gus } = await startWithGroup();
  await renderApp(gus, '/add-user-to-group/radar/mia');
  const date = await field('End Date');
  // All that a browser tells of 04/31/2027.
  Object.defineProperty(date, 'validity', { value: { badInput: true } });
  fireEvent.keyUp(date);
  await press('Add User');
  await expectFieldError('End Date', 'This date is incomplete or does not exist');
  expect(await site.db.selectFrom('memberships').selectAll().execute()).toHaveLength(1);
});

test('a form is never filed as the account that another window has signed in as', async () => {
  const { site, gus, mia } = await startWithGroup();
  await renderApp(mia, '/request-user-group');
  await fillIn(TYPED_GROUP);
  await mia.signIn('gus', gus.account.token);
  await press('Submit Request');
  await expectText('You are now signed in as gus');
  expect(await site.db.selectFrom('requests').selectAll().execute()).toEqual([]);
});

test('Back finds an unsent form as it was left, and a link finds it empty', async () => {
  await renderApp(await signedIn(await startSite(), MEMBER), '/request-user-group');
  await fillIn({ Name: 'Sonar' });
  await follow('My Profile');
  await expectText('User Profile: mia');
  act(() => window.history.back());
  await waitFor(async () => expect(await field('Name')).toHaveValue('Sonar'));
  await follow('Cancel');
  await follow(/new group/i);
  expect(await field('Name')).toHaveValue('');
});

test('an application and its method outlast the page, until it is filed', async () => {
  const site = await startSite({ settings: cardSettings() });
  const browser = site.visitor();
  let page = await renderApp(browser, '/request-account');
  await tick('SecurID');
  await fillIn({ ...TYPED_APPLICATION, 'Binding ID': 'ab12' });
  page.unmount();
  page = await renderApp(browser, '/request-account');
  await press('Submit Request');
  await expectText('Submission Success');
  const { body } = await (await signedIn(site, HELP_DESK)).get('/requests/new/1');
  expect(body).toMatchObject({ username: 'zoe', authenticationType: 'securid', bindingId: 'ab12' });
  page.unmount();
  await renderApp(browser, '/request-account');
  expect(await field('Username')).toHaveValue('');
});

test('an application whose answer was lost can be sent again, and is filed once', async () => {
  const site = await startSite();
  await fileApplication(site);
  const statusOf = async (changes = {}) =>
    (await site.visitor().postSolved('/requests/new', application(changes))).status;
  expect(await statusOf()).toBe(200);
  expect([await statusOf({ email: 'other@example.org' }), await statusOf({ last_name: 'Other' })]).toEqual([
    409, 409,
  ]);
  expect(await site.db.selectFrom('requests').selectAll().execute()).toHaveLength(1);
});

test('a code that was mailed before a reload can still be entered', async () => {
  const site = await startSite();
  await fileApplication(site);
  const code = await mailedCode(site, 'zoe@example.org', 'status');
  await renderApp(site.visitor(), '/check-account-request-status');
  await press('I already have a code');
  await expectFieldError('Email', 'Please enter a valid email.');
  await fillIn({ Email: 'zoe@example.org' });
  await press('I already have a code');
  await fillIn({ 'Verification Code': `\u202D${code}\u202C` });
  await press('Verify');
  await expectText('Your request is pending');
});

test('a later page that has no rows any more leads to the rows that are left', async () => {
  const site = await startSite();
  await fileApplication(site);
  await renderApp(await signedIn(site, HELP_DESK), '/list-account-requests?start=30');
  await expectAddress('/list-account-requests');
  await expectText('zoe@example.org');
});

test('signing out leaves nothing that was typed in the tab', async () => {
  const browser = await signedIn(await startSite(), MEMBER);
  const page = await renderApp(browser, '/request-account');
  await fillIn({ Phone: '555-010-2030' });
  page.unmount();
  expect(sessionStorage.getItem('gatehouse.application')).toContain('555-010-2030');
  await renderApp(browser, '/logout');
  await expectText('You have been logged out.');
  expect(sessionStorage).toHaveLength(0);
});
