import { screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { addAccount } from '#test/support/personas.ts';
import { changeMembership, heldBy, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import { STAND_IN, startWithStandIn } from '#test/support/scenes/stand-ins.ts';
import {
  expectFieldError,
  expectLink,
  expectText,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
} from '#test/support/screens/render-app.tsx';
import { daysLater, inDays } from '#test/support/time-passing.ts';

test('a choice of mail is saved as it is made', async () => {
  const { mia } = await startWithGroup();
  await renderApp(mia, '/profile');
  await follow('Mail Settings');
  const choices = await screen.findByRole('radiogroup', { name: 'Your requests' });
  const digest = within(choices).getByRole('radio', { name: 'Daily digest' });
  await userEvent.click(digest);
  await waitFor(() => expect(digest).toBeChecked());
  expect((await mia.get('/notices')).body.choices['own-requests']).toBe('digest');
});

test('an admin names a stand-in, is told of a mistake at its field, and ends it', async () => {
  const { site, gus } = await startWithGroup();
  await addAccount(site, STAND_IN);
  await renderApp(gus, '/group-administration/radar');
  await press('Name a Stand-in');
  await fillIn({ 'Username or Email': 'sma', 'End Date': inDays(site, 7) });
  await press('Name Stand-in');
  await expectFieldError('Username or Email', 'No active account');
  await fillIn({ 'Username or Email': 'sam' });
  await press('Name Stand-in');
  await expectText('Sam Second (sam)');
  await press('End the stand-in sam');
  await pressInDialog('End');
  await expectText('No stand-in has been named.');
});

test('a stand-in finds the queue in the side bar, and decides from it', async () => {
  const { site, gus, mia, sam } = await startWithStandIn();
  await changeMembership(mia, { join: ['radar-user'] });
  const id = await pendingRequestId(gus);
  const { unmount } = await renderApp(sam, '/groups');
  await expectLink('See the Requests', '/list-membership-requests');
  await follow(/^Membership Requests/);
  await expectText('mia');
  unmount();
  await renderApp(sam, `/group-administration/radar/${id}`);
  await press('Approve');
  await pressInDialog('Approve');
  await expectText('Membership request of mia for radar approved.');
  expect(await heldBy(site, 'mia')).toEqual(['radar-user']);
});

test('a requester sees who can decide and, later, that the request lapsed', async () => {
  const { site, gus, mia } = await startWithStandIn(
    {},
    { settings: { REQUEST_LAPSE_DAYS: '5', BOT_CHALLENGE: 'off' } },
  );
  await changeMembership(mia, { join: ['radar-user'] });
  const page = `/my-requests/${await pendingRequestId(gus)}`;
  const { unmount } = await renderApp(mia, page);
  expect(await screen.findByRole('list', { name: 'Who can decide' })).toHaveTextContent(
    'Gus Grouper Sam Second Stand-in',
  );
  unmount();
  await daysLater(site, 5, mia);
  await renderApp(mia, page);
  await expectText('The request lapsed');
  await expectText('It was not decided within 5 days.');
});
