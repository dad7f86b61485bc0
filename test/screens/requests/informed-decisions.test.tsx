import { fireEvent, screen, waitFor } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { CONTACT_DETAILS, HELP_DESK, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { applyAs, confirmationSecret, siteWithApplication } from '#test/support/scenes/arrange.ts';
import {
  addMember,
  changeMembership,
  giveCertificate,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { listRequest } from '#test/support/scenes/lists.ts';
import {
  fileEmailChange,
  siteWithArtifactWriter,
  siteWithMember,
} from '#test/support/scenes/self-service.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectFieldError,
  expectText,
  field,
  fillIn,
  press,
  pressInDialog,
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';
import { inDays } from '#test/support/time-passing.ts';

const region = (name: string) => screen.findByRole('region', { name });

test('Select all leaves out a warned request, whose warning shows if it is ticked by hand', async () => {
  const { site, desk } = await siteWithApplication();
  await applyAs(site, 'bea');
  await site.visitor().post('/mail/confirm', { secret: await confirmationSecret(site, 'bea@example.org') });
  await renderApp(desk, '/list-account-requests');
  await tick('Select all');
  expect(await field('Select bea')).toBeChecked();
  expect(await field('Select zoe')).not.toBeChecked();
  expect(screen.getByText('Warning').closest('tr')).toHaveTextContent('zoe');
  await tick('Select zoe');
  await press('Approve 2 Selected');
  expect(await screen.findByRole('alertdialog')).toHaveTextContent(
    'The email address has not been confirmed.',
  );
});

test('the membership form says that an earlier date applies at once, while a higher role waits', async () => {
  const { site, mia } = await siteWithArtifactWriter();
  await renderApp(mia, '/change-membership/radar');
  await select('Role', 'Admin');
  fireEvent.change(await field('End Date'), { target: { value: inDays(site, 20) } });
  expect(await region('Applies at once')).toHaveTextContent(`End on ${inDays(site, 20)}`);
  expect(await region("Waits for an admin's approval")).toHaveTextContent('Role: from Team to Admin');
  await expectText('even if the rest is denied');
});

test("a membership request shows its decider the member's present role and end date", async () => {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(gus, { username: 'mia', join: ['radar-team'], ends_on: inDays(site, 5) });
  await changeMembership(mia, { ends_on: inDays(site, 9) });
  await renderApp(gus, `/group-administration/radar/${await pendingRequestId(gus)}`);
  expect(await region('Requested change')).toHaveTextContent(
    new RegExp(
      `Present roleteamPresent end date${inDays(site, 5)}End date if approved today${inDays(site, 9)}`,
      'i',
    ),
  );
});

test("a group's form previews and confirms a new limit, and keeps what another admin saved meanwhile", async () => {
  const { site, gus } = await startWithGroup();
  await giveCertificate(site, 'gus');
  await renderApp(gus, '/edit-usergroup-details/radar');
  await fillIn({ 'Longest Membership (days)': '30' });
  await expectText(`1 membership would now end on ${inDays(site, 30)}`);
  await gus.post('/usergroups/radar', { name: 'Radar', description: 'Ours.', memberConstraint: 'DoD' });
  await press('Save Changes');
  await pressInDialog('Save Changes');
  await expectText('The group radar has been updated.');
  expect((await gus.get('/usergroups/radar')).body).toMatchObject({
    description: 'Ours.',
    memberConstraint: 'DoD',
    max_membership_days: 30,
  });
});

test('a field that someone else changed keeps what was typed, and a second save replaces theirs', async () => {
  const { desk, mia } = await siteWithMember();
  await renderApp(mia, '/update-profile');
  await fillIn({ Project: 'Sonar' });
  await desk.post('/accounts/mia', { ...CONTACT_DETAILS, project: 'Lidar', reason: 'New work' });
  await press('Save Profile');
  await expectFieldError('Project', 'Someone else has changed this to "Lidar".');
  await press('Save Profile');
  await expectText('Profile updated successfully.');
  expect((await mia.get('/accounts/mia')).body).toMatchObject({ project: 'Sonar', reason: 'New work' });
});

test("a group's page shows a pending list, and moves many end dates at once", async () => {
  const { site, gus } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'user');
  await gus.post('/requests/mailinglist', listRequest());
  await renderApp(gus, '/group-administration/radar');
  await expectText('radar-news@example.org waits for staff.');
  await press('Move End Dates');
  await select('Present End Date', 'No end date (2 memberships)');
  fireEvent.change(await field('End Date'), { target: { value: inDays(site, 60) } });
  await press('Move');
  await expectText('The end date of 2 memberships has been moved.');
  await expectText(`ends ${inDays(site, 60)}`);
});

test("an account's page shows a pending email change, and revokes a token and a sign-in", async () => {
  const { site, desk, mia } = await siteWithMember();
  await createPersonalToken(mia, { description: 'Nightly' });
  await fileEmailChange(site, mia, 'mia', 'new@example.org');
  await renderApp(desk, '/manage-accounts/mia');
  await expectText('An email change to new@example.org is pending.');
  await press('Revoke the token Nightly');
  await pressInDialog('Revoke');
  await expectText('This account has no live access token.');
  await press('End all sign-ins of mia');
  await pressInDialog('End');
  await expectText('This account is not signed in anywhere.');
});

test('a site admin is asked before locking their own account', async () => {
  const { site } = await siteWithMember();
  const ada = await signedIn(site, SITE_ADMIN);
  const { calls } = await renderApp(ada, '/manage-accounts/ada');
  await fillIn({ Reason: 'Wrong page' });
  await press('Lock Account');
  await expectText('Lock your own account?');
  expect(JSON.stringify(calls)).not.toContain('/ada/lock');
});

test('staff who file an email change are told that its owner sees the reason', async () => {
  await renderApp((await siteWithMember()).desk, '/change-email/mia');
  expect(await field('Reason')).toHaveAccessibleDescription(expect.stringContaining('mia sees this reason'));
});

test.for([
  ['/accounts/mia/lock', 'none of this access works'],
  ['/requests/close', 'This account is closed.'],
])('after %s, the access page does not show access as live or yet to come', async ([path, words]) => {
  const { site } = await siteWithArtifactWriter();
  const desk = await signedIn(site, HELP_DESK);
  await desk.post(path, { username: 'mia', comment: 'Left', reason: 'Left' });
  await renderApp(desk, '/manage-accounts/mia/access');
  await expectText(words);
});

test('the audit export takes a filter that is typed but not yet applied', async () => {
  const { site } = await siteWithMember();
  const ada = await signedIn(site, SITE_ADMIN);
  // This browser would go to the file, and not save it.
  const download = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => undefined);
  onTestFinished(() => download.mockRestore());
  await renderApp(ada, '/audit');
  await fillIn({ Username: 'mia' });
  await press('Export CSV');
  await waitFor(() => expect(download).toHaveBeenCalled());
  expect((await ada.get('/audit?action=audit.exported')).body.rows).toMatchObject([
    { details: { person: 'mia' } },
  ]);
  expect(window.location.search).toBe('?person=mia');
});

test('an export with the filters that are applied already does not reset the screen, so its failure is shown', async () => {
  const { site } = await siteWithMember();
  await renderApp(await signedIn(site, SITE_ADMIN), '/audit?person=mia');
  stageFailure('POST /audit/export', refusal(503, 'The database is busy.'));
  await press('Export CSV');
  await expectText('The database is busy.');
});

test.for([
  [false, 401],
  [true, 200],
])('with the offer unticked %s, an access token gets %i after a reset', async ([unticks, status]) => {
  const { site, mia } = await siteWithMember();
  const token = (await createPersonalToken(mia)).body.reference_token;
  await mailedCode(site, 'mia@example.org', 'reset');
  const { pathname, hash } = linkIn(await site.lastMailTo('mia@example.org'));
  await renderApp(site.visitor(), pathname + hash);
  if (unticks) await tick('Also revoke my access tokens');
  await press('Generate Token');
  await field('Authentication Token');
  expect((await presentToken(site, token)).status).toBe(status);
});
