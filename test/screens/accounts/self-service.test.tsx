import { screen, waitFor } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { CONTACT_DETAILS, mailedCode } from '#test/support/personas.ts';
import { addMember, changeMembership, startWithGroup } from '#test/support/scenes/groups.ts';
import { fileEmailChange, setRenewalDue, siteWithMember } from '#test/support/scenes/self-service.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectFieldError,
  expectLink,
  expectText,
  field,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  tick,
} from '#test/support/screens/render-app.tsx';
import { proveAddress } from '#test/support/screens/verify-on-screen.ts';

describe('the profile form', () => {
  test('refuses an emptied field, keeps the draft through a failure, and then saves', async () => {
    const { mia } = await siteWithMember();
    await renderApp(mia, '/update-profile');
    await expectLink('[change email]', '/change-email');
    await fillIn({ 'City/Town/Locality': '' });
    await press('Save Profile');
    await expectFieldError('City/Town/Locality', 'Please enter a city');
    await fillIn({ 'City/Town/Locality': 'Tromsø' });
    stageFailure('POST /accounts/mia', refusal(500, 'Broken'), true);
    await press('Save Profile');
    await expectText('Broken');
    await press('Save Profile');
    await expectText('Profile updated successfully.');
    await expectText('Tromsø, VA');
    await expectAddress('/profile');
  });

  test('starts from what is stored now, not from what the profile page showed', async () => {
    const { mia, desk } = await siteWithMember();
    await renderApp(mia, '/profile');
    await expectText('Radar');
    await desk.post('/accounts/mia', { ...CONTACT_DETAILS, reason: 'Work', project: 'Sonar' });
    await follow('Update Profile');
    expect(await field('Project')).toHaveValue('Sonar');
  });
});

describe('an email change', () => {
  const CERTIFY = 'I certify that the account information is accurate.';
  async function submit(email: string) {
    await fillIn({ 'New Email': email, 'Confirm New Email': email });
    await press('Submit Request');
  }

  test('checks its fields, then whether the address is in use, then asks, and leaves a pending note', async () => {
    const { mia } = await siteWithMember();
    await renderApp(mia, '/change-email');
    await fillIn({ 'New Email': 'MIA@example.org', 'Confirm New Email': 'm@example.org' });
    await press('Submit Request');
    await expectFieldError('New Email', 'Please enter an email address different from your current one.');
    await expectFieldError('Confirm New Email', "Email addresses don't match");
    await expectFieldError('Reason', 'Please enter a reason to change email');
    await expectFieldError(CERTIFY, 'Please certify that your account information is accurate');

    await fillIn({ Reason: 'New job' });
    await tick(CERTIFY);
    await submit('hal@example.org');
    await expectFieldError('New Email', 'This email is already in use in the system.');
    await submit('mia@gmail.com');
    await pressInDialog('Request Change');
    await expectFieldError('New Email', 'gmail.com is a free-mail domain.');
    await submit('m@example.org');
    await pressInDialog('Request Change');
    await expectText('[Email change is pending]');
    await follow('Update Profile');
    await expectText('[Request is pending]');
  });

  test("by a surrogate is for the other account, and returns to that account's page", async () => {
    const { desk } = await siteWithMember();
    await renderApp(desk, '/change-email/mia');
    await fillIn({ Reason: 'She phoned' });
    await tick(CERTIFY);
    await submit('m@example.org');
    await pressInDialog('Request Change');
    await expectAddress('/manage-accounts/mia');
    expect((await desk.get('/requests/profilechange')).body.rows).toMatchObject([
      { username: 'mia', submitter: 'hal' },
    ]);
  });

  test('is cancelled from My Requests, after which another can be filed', async () => {
    const { site, mia } = await siteWithMember();
    await fileEmailChange(site, mia, 'mia', 'm@example.org');
    await renderApp(mia, '/my-requests');
    await follow('[details]');
    await expectText('mia submitted the request');
    await press('Cancel Request');
    await pressInDialog('Cancel Request');
    await expectText('The request has been cancelled.');
    await expectText('Cancelled');
    await follow('My Profile');
    await expectLink('Change Email', '/change-email');
  });
});

test('a request for a hidden group that the person has left still opens, without the group', async () => {
  const { site, gus, mia } = await startWithGroup({ visibility: 'radar-admin' });
  await addMember(site, 'radar', 'mia', 'user');
  await changeMembership(mia, { join: ['radar-team'], leave: ['radar-user'] });
  await changeMembership(gus, { username: 'mia', leave: ['radar-user'] });
  await renderApp(mia, '/my-requests');
  await follow('[details]');
  await expectText('Requested change');
  await waitFor(() => expect(screen.queryByText('Loading…')).toBeNull());
  expect(document.body).not.toHaveTextContent(/Not Found|All about radar/);
});

test.for([
  '/change-email/hal',
  '/manage-accounts',
  '/manage-accounts/hal',
  '/renew-account',
  '/tokens/artifactory',
])('a member with no business at %s is taken to their profile', async (path) => {
  await renderApp((await siteWithMember({ settings: { SERVICES: 'jira' } })).mia, path);
  await expectAddress('/profile');
  await expectLink('Tokens', '/tokens/services');
});

describe('the renewal', () => {
  const CERTIFY = 'I certify that I have read the roles and responsibilities.';

  test('that falls due on an open screen takes over, in a shell of its own, until it is made', async () => {
    const { site, mia } = await siteWithMember({
      settings: { RENEWAL_WIKI_URL: 'https://wiki.example.org/roles' },
    });
    const { calls } = await renderApp(mia, '/subscriptions');
    await field('Jira');
    await setRenewalDue(site, 'mia', 0);
    await tick('Jira');
    await expectLink('Read the roles and responsibilities', 'https://wiki.example.org/roles');
    expect(screen.queryByRole('navigation')).toBeNull();
    await press('Renew Account');
    await expectFieldError(CERTIFY, 'Please certify that you have read the requirements.');
    await tick(CERTIFY);
    stageFailure('POST /requests/renewal', refusal(500, 'Broken'), true);
    await press('Renew Account');
    await expectText('Broken');
    await press('Renew Account');
    await expectText('Your account has been renewed for another year.Subscriptions');
    expect(calls.find(({ path }) => path === '/requests/renewal')?.body).toEqual({
      username: 'mia',
      reason: 'Certifying',
    });
  });

  test('is offered on the profile in its last 30 days, and can be put off', async () => {
    const { site, mia } = await siteWithMember();
    await setRenewalDue(site, 'mia', 30);
    await renderApp(mia, '/profile');
    await follow('Renew now');
    await expectLink('Not now', '/profile');
  });
});

describe('an unlock request', () => {
  test('goes on past "locked" from its mailed link, and keeps the reason through an error', async () => {
    const { site, desk } = await siteWithMember();
    await desk.post('/accounts/mia/lock', { comment: 'Inactive' });
    await mailedCode(site, 'mia@example.org', 'unlock');
    const { pathname, hash } = linkIn(await site.lastMailTo('mia@example.org'));
    await renderApp(site.visitor(), pathname + hash);
    await press('Verify');
    await press('Submit Request');
    await expectFieldError('Reason', 'Reason is required');
    await fillIn({ Reason: 'I am back' });
    stageFailure('POST /requests/unlock', refusal(503, 'The database is down.'), true);
    await press('Submit Request');
    await expectText('The database is down.');
    await press('Try again');
    await press('Submit Request');
    await expectText(
      'Your unlock account request has been received. The approval process may take a few days.',
    );
    expect((await desk.get('/requests/unlock')).body.rows).toMatchObject([{ reason: 'I am back' }]);
  });

  test('cannot be submitted for an account that is not locked', async () => {
    const { site } = await siteWithMember();
    await renderApp(site.visitor(), '/request-unlock');
    await proveAddress(site, 'mia@example.org');
    await fillIn({ Reason: 'Just in case' });
    await press('Submit Request');
    await expectText('Unlock request cannot be submitted at this time.');
  });
});
