import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { addAccount } from '#test/support/personas.ts';
import { addMember, changeMembership, heldBy, startWithGroup } from '#test/support/scenes/groups.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  field,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  select,
  signInOnScreen,
  tick,
} from '#test/support/screens/render-app.tsx';

const SUBMIT = 'Submit Membership Request';
const submissions = (calls: { path: string; body: unknown }[]) =>
  calls.filter(({ path }) => /^\/requests\/membership\/(new|update)/.test(path));

test('a link with ?groups= survives the sign-in, preselects both, and submits nothing', async () => {
  const { site, mia } = await startWithGroup();
  const link = '/request-membership/radar?groups=radar-team,radar-notification-low&from=mail';
  const { calls } = await renderApp(site.visitor(), link);
  await signInOnScreen('mia', mia.account.token);
  await expectAddress(link);
  expect(await field('Role')).toHaveValue('radar-team');
  expect(await field('Jira notifications')).toHaveValue('radar-notification-low');
  expect(submissions(calls)).toEqual([]);

  await press(SUBMIT);
  await expectFieldError('Reason', 'Reason is required.');
  await fillIn({ Reason: 'I joined the team.' });
  await press(SUBMIT);
  await expectText('Request to join radar sent.');
  await expectText('Request pending');
});

test('?groups= never lowers a level, and ignores services and unknown names', async () => {
  const { site, mia } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'team', 'notification-low');
  await renderApp(
    mia,
    '/change-membership/radar?groups=radar-user,radar-notification-high,radar-notification-medium,radar-ops,radar-jiraAdmin,sonar-admin',
  );
  const words = await screen.findByRole('region', { name: 'What will change' });
  expect([...words.querySelectorAll('li')].map((item) => item.textContent)).toEqual([
    'Jira notifications: from Low to High',
    'Join radar-ops',
  ]);
});

test('only the difference is sent, and what was applied is not called sent', async () => {
  const { site, mia } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'team', 'artifactsWrite', 'jiraAdmin', 'ops', 'notification-low');
  const { calls } = await renderApp(mia, '/change-membership/radar/mia');
  await select('Role', 'User');
  await select('Artifactory', 'None');
  await tick('radar-ops');
  await expectText('Role: from Team to UserArtifactory: from Write to NoneLeave radar-ops');
  await press(SUBMIT);
  await expectText('Your membership of radar has been updated.');
  expect(submissions(calls)).toMatchObject([
    {
      path: '/requests/membership/update',
      body: {
        join: ['radar-user'],
        leave: ['radar-team', 'radar-artifactsWrite', 'radar-ops'],
        updateIntent: 'update',
      },
    },
  ]);
});

test('leaving asks first, and the last admin is told to name a successor', async () => {
  const { site, gus } = await startWithGroup();
  await renderApp(gus, '/change-membership/radar');
  await press('leave group');
  await expectText('Are you sure you want to leave this group?');
  await pressInDialog('Leave');
  await expectText('Name a successor first');

  await addMember(site, 'radar', 'mia', 'admin');
  await press('leave group');
  await pressInDialog('Leave');
  await expectText('You left the radar user group.');
  expect(screen.queryByText('Membership Requests')).toBeNull();
});

test('an admin removes a member from the member link, whose double slash is collapsed', async () => {
  const { site, gus } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'user');
  await renderApp(gus, '/request-membership/radar//mia');
  await expectAddress('/request-membership/radar/mia');
  await press('remove from group');
  await expectText('Are you sure you wish to remove mia from radar?');
  await pressInDialog('Remove');
  await expectText('mia has been removed from radar');
  expect(await heldBy(site, 'mia')).toEqual([]);
});

test('an admin finds a person and adds them as a user, with the fixed reason', async () => {
  const { site, gus } = await startWithGroup();
  const { calls } = await renderApp(gus, '/add-user-to-group/radar');
  await expectText('Add User To Group radar');
  await fillIn({ Search: 'member' });
  await press('Search');
  await follow('Add mia');
  await expectText('Add mia To Group radar');
  await press('Add User');
  await expectText('mia has been added to radar.');
  expect(submissions(calls)).toMatchObject([{ body: { reason: 'group-admin add', updateIntent: 'join' } }]);
  expect(await heldBy(site, 'mia')).toEqual(['radar-user']);
});

test('adding a closed account fails in words, and an unknown one is not found', async () => {
  const { site, gus } = await startWithGroup();
  await addAccount(site, { username: 'old', status: 'closed' });
  const { unmount } = await renderApp(gus, '/add-user-to-group/radar/old');
  await press('Add User');
  await expectText('The account for username old is closed.');
  unmount();
  await renderApp(gus, '/add-user-to-group/radar/nobody');
  await expectText('Not Found.');
});

test('a group admin has a count and a queue, reads the change in words, and returns to where they came from', async () => {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(mia, { join: ['radar-team', 'radar-artifactsWrite'] });
  await renderApp(gus, '/group-administration/radar');
  await screen.findByRole('link', { name: 'Membership Requests 1 waiting' });
  await follow('[details]');
  await expectText('Join the group as TeamArtifactory: from None to Write');
  expect(document.body).not.toHaveTextContent('Harbour Road');
  await press('Approve');
  await expectText('Approve this membership request?');
  await pressInDialog('Approve');
  await expectAddress('/group-administration/radar');
  await expectText('Membership request of mia for radar approved.');
  expect(await heldBy(site, 'mia')).toEqual(['radar-team', 'radar-artifactsWrite']);
});

test('someone whose request is pending is led to where they can cancel it', async () => {
  const { mia } = await startWithGroup();
  await changeMembership(mia, { join: ['radar-team'] });
  await renderApp(mia, '/request-membership/radar');
  await follow('View or cancel the request');
  await press('Cancel Request');
  await pressInDialog('Cancel Request');
  await expectText('The request has been cancelled.');
});
