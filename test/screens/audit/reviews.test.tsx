import { fireEvent, screen, waitFor } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { changeMembership, heldBy } from '#test/support/scenes/groups.ts';
import { startReview, startWithMembers } from '#test/support/scenes/reviews.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectFieldError,
  expectText,
  field,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  tick,
} from '#test/support/screens/render-app.tsx';
import { inDays } from '#test/support/time-passing.ts';

const keys = (typed: string) => userEvent.keyboard(typed, { delay: null });

test('a group admin decides by keyboard, and a removal asks first', async () => {
  const { site, ada, gus } = await startWithMembers();
  const review = await startReview(site, ada);
  await renderApp(gus, '/profile');
  await follow(/^Access Reviews\s*2/);
  await follow('Spring');
  (await screen.findByRole('button', { name: 'Keep mia in radar' })).focus();
  await keys('k');
  await expectText('1 left for you');
  expect(screen.getByRole('button', { name: 'Keep lee in radar' })).toHaveFocus();

  await keys('r');
  await fillIn({ Comment: 'Has left.' });
  expect(await heldBy(site, 'lee')).toEqual(['radar-user']);
  await keys('{Enter}');
  await expectText('Removed by gus');
  await expectText('Nothing is left for you to decide.');
  expect(await review.item('lee')).toMatchObject({ decision: 'remove', comment: 'Has left.' });
});

test('a bulk decision passes over what changed behind the screen, and shows that it did', async () => {
  const { site, ada, gus } = await startWithMembers();
  const review = await startReview(site, ada);
  await renderApp(gus, `/access-reviews/${review.id}`);
  await screen.findByRole('button', { name: 'Keep 2 as Suggested' });
  await changeMembership(ada, { username: 'lee', join: ['radar-ops'] });
  await press('Keep 2 as Suggested');
  await expectText('Not saved for lee in radar. The access of lee has changed since you saw it.');
  await expectText('Changed At the start: radar-user');
  expect(screen.queryByRole('button', { name: /as Suggested/ })).toBeNull();

  await tick('Select lee in radar');
  await press('Set End Date');
  await pressInDialog('Set End Date');
  await expectFieldError('End Date', 'Please enter an end date.');
  await fillIn({ 'End Date': inDays(site, 30) });
  await pressInDialog('Set End Date');
  await expectText('Nothing is left for you to decide.');
  expect(await review.item('lee')).toMatchObject({ decision: 'keep', end_set: inDays(site, 30) });
});

test("the second half of a double click keeps no one, though it lands on the next row's button", async () => {
  const { site, ada, gus } = await startWithMembers();
  const review = await startReview(site, ada);
  await renderApp(gus, `/access-reviews/${review.id}`);
  await press('Keep mia in radar');
  fireEvent.click(screen.getByRole('button', { name: 'Keep lee in radar' }), { detail: 2 });
  await expectText('1 left for you');
  expect((await review.item('lee')).decision).toBeNull();
});

test('a refusal is still shown when its row has left the list', async () => {
  const { site, ada, gus } = await startWithMembers();
  const review = await startReview(site, ada);
  await renderApp(gus, `/access-reviews/${review.id}?show=waiting`);
  await screen.findByRole('button', { name: 'Keep lee in radar' });
  await ada.post(`/reviews/${review.id}/decisions`, {
    items: [{ id: (await review.item('lee')).id, decision: 'remove' }],
  });
  await press('Keep lee in radar');
  await waitFor(() => expect(screen.queryByRole('row', { name: /lee/ })).toBeNull());
  expect(screen.getByRole('alert')).toHaveTextContent(/Not saved for lee in radar.*already been removed/);
  await press('Dismiss');
  expect(screen.queryByRole('alert')).toBeNull();
});

test('a decision that comes after the close is said to be lost', async () => {
  const { site, ada, gus } = await startWithMembers();
  const review = await startReview(site, ada);
  await renderApp(gus, `/access-reviews/${review.id}`);
  await screen.findByRole('button', { name: 'Keep lee in radar' });
  await review.close();
  await press('Keep lee in radar');
  await expectText('It was closed on');
  expect(screen.getByRole('alert')).toHaveTextContent('Not saved for lee in radar. This review is closed');
});

test('what was typed for a refused decision is there at the next try', async () => {
  const { site, ada, gus } = await startWithMembers();
  const review = await startReview(site, ada);
  await renderApp(gus, `/access-reviews/${review.id}`);
  await press('Set an end date for lee in radar');
  await fillIn({ 'End Date': inDays(site, -1), Comment: 'Until the trial.' });
  await pressInDialog('Set End Date');
  await expectText('Not saved for lee in radar.');
  await press('Set an end date for lee in radar');
  expect(await field('Comment')).toHaveValue('Until the trial.');
});

test('the focus stays in the screen when its button goes, and an error there says what failed, once', async () => {
  const { site, ada } = await startWithMembers();
  await startReview(site, ada, { repeat_months: 3 });
  stageFailure('GET /reviews', refusal(503, 'Down.'), true);
  stageFailure('GET /review-schedules', refusal(503, 'Down.'), true);
  await renderApp(ada, '/access-reviews');
  await expectText('Down.');
  expect(screen.getAllByRole('alert')).toHaveLength(1);
  await press('Try again');
  const schedules = await screen.findByRole('region', { name: 'Schedules' });
  await press('Try again', schedules);
  await waitFor(() => expect(schedules).toHaveFocus());

  await press('Stop Spring');
  await pressInDialog('Stop');
  await waitFor(() => expect(schedules).not.toBeInTheDocument());
  await waitFor(() => expect(screen.getByRole('main')).toHaveFocus());
});

test('a report says so when its rows have been changed', async () => {
  const { site, ada } = await startWithMembers();
  const review = await startReview(site, ada);
  await review.close();
  await site.db.updateTable('review_items').set({ outcome: 'kept' }).execute();
  await renderApp(ada, `/access-reviews/${review.id}/report`);
  await expectText('has been changed since it was closed');
});

test('a group admin with no review has no entry for them', async () => {
  const { gus } = await startWithMembers();
  await renderApp(gus, '/access-reviews');
  await expectText('No access review concerns your groups');
  await waitFor(() => expect(screen.getByRole('link', { name: /^Membership Requests/ })).toBeVisible());
  expect(screen.queryByRole('link', { name: /^Access Reviews/ })).toBeNull();
});
