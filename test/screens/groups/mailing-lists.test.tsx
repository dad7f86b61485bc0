import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { describe, expect, test } from 'vitest';
import { HELP_DESK, signedIn } from '#test/support/personas.ts';
import { addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import {
  addList,
  LIST,
  LIST_PATH,
  listRequest,
  OUTSIDER,
  startWithList,
} from '#test/support/scenes/lists.ts';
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
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';

const QUEUE = `/mailing-lists/${LIST}/queue`;
const SUBSCRIBED = `Subscribed to ${LIST}`;

async function choose(subject: string, action: string) {
  await userEvent.click(within(await screen.findByRole('article', { name: subject })).getByLabelText(action));
}

describe('requesting a list', () => {
  test('a name that is taken is refused at its field, as a request that could not be processed', async () => {
    const { gus } = await startWithList();
    await renderApp(gus, '/mailing-lists/new/radar');
    await fillIn({ 'List Name': 'news', Description: 'News.', Reason: 'Needed.' });
    await press('Submit Request');
    await expectFieldError('List Name', 'Your request could not be processed: ');
  });

  test('the form names what is wrong, and sends the defaults', async () => {
    const { gus } = await startWithGroup();
    const { calls } = await renderApp(gus, '/group-administration/radar');
    await expectText('There are no mailing lists associated with this group.');
    await follow('request a mailing list');
    await press('Submit Request');
    await expectFieldError('List Name', 'Please enter a list name');
    await expectFieldError('Description', 'Please enter a description');
    await expectFieldError('Reason', 'Please enter a reason');
    await fillIn({ 'List Name': 'a b', Description: 'News.', Reason: 'Needed.' });
    await expectFieldError('List Name', 'radar-a b@example.org must be a valid email');
    await fillIn({ 'List Name': 'News' });
    await select('Permission Group', 'radar-ops');
    stageFailure('POST /requests/mailinglist', refusal(500, 'It broke.'), true);
    await press('Submit Request');
    await expectText('Your request could not be processed: It broke.');
    await press('Submit Request');
    await expectText('Mailing list request submitted.');
    await expectAddress('/group-administration/radar');
    expect(calls.find(({ path }) => path === '/requests/mailinglist')?.body).toMatchObject({
      list_id: LIST,
      permission_group: 'radar-ops',
      posting_permissions: 'closed',
      automatic_subscription: 'true',
    });
  });

  test('staff see what is asked for, and deny it', async () => {
    const { site, gus } = await startWithGroup();
    await gus.post('/requests/mailinglist', listRequest({ automatic_subscription: 'false' }));
    await renderApp(await signedIn(site, HELP_DESK), '/list-mailing-list-requests');
    await follow('[details]');
    await expectText('Subscription ModeOpt-in');
    await press('Deny');
    await expectText(`Mailing list request for ${LIST} denied.`);
  });
});

describe('the lists', () => {
  test('a member chooses digests, unsubscribes, and comes back as immediate', async () => {
    const { mia, seats } = await startWithList();
    const expectSeats = (...others: string[]) =>
      waitFor(async () => expect(await seats()).toEqual(['gus@example.org', ...others]));
    await renderApp(mia, '/mailing-lists');
    await expectText('radar-teamOpt-outOpen');
    expect(screen.queryByText('Actions')).toBeNull();
    await tick('Digest');
    await expectSeats('mia@example.org digest');
    await tick(SUBSCRIBED);
    await expectSeats();
    expect(screen.queryByLabelText('Digest')).toBeNull();
    await tick(SUBSCRIBED);
    await expectSeats('mia@example.org');
  });

  test('a choice that fails is taken back, and says why', async () => {
    const { mia } = await startWithList();
    await renderApp(mia, '/mailing-lists');
    stageFailure('POST /mailinglists/:id', refusal(500, 'It broke.'));
    await tick(SUBSCRIBED);
    await expectText('It broke.');
    expect(await field(SUBSCRIBED)).toBeChecked();
  });

  test.for(['/mailing-lists/new/radar', `/mailing-lists/${LIST}`, QUEUE])(
    'a member is sent from %s to their lists',
    async (path) => {
      const { site, mia } = await startWithList();
      await addMember(site, 'radar', 'mia', 'user');
      await renderApp(mia, path);
      await expectText('There are no mailing lists associated with your groups.');
      await expectAddress('/mailing-lists');
      await expectText('You do not have permission to open that page.');
    },
  );

  test('a moderator sees how many are held, and finds and unsubscribes a member', async () => {
    const { gus, post, seats } = await startWithList();
    post('One');
    await renderApp(gus, '/mailing-lists');
    await expectLink('View held messages 1 waiting', QUEUE);
    await follow('Manage members');
    await expectText(`${LIST} Member Administration`);
    await fillIn({ 'Search by name or email': 'member' });
    await press('Search');
    await waitFor(() => expect(screen.getByRole('table')).not.toHaveTextContent('gus@'));
    await tick('mia@example.org is subscribed');
    await waitFor(async () => expect(await seats()).toEqual(['gus@example.org']));
  });

  test("a failure to read a group's lists leaves the rest of its page", async () => {
    const { gus } = await startWithGroup();
    stageFailure('GET /usergroups/:id/mailinglists');
    await renderApp(gus, '/group-administration/radar');
    await expectText('Could not retrieve mailing lists for group radar.');
    await expectText('gus@example.org');
  });
});

describe('the held queue', () => {
  test('deferred messages are not sent, and each of the others gets its result', async () => {
    const { gus, post, mailman } = await startWithList();
    for (const subject of ['Wanted', 'Later', 'Taken']) post(subject);
    const { calls } = await renderApp(gus, QUEUE);
    await expectText('3 messages');
    await choose('Wanted', 'Always accept from this address');
    await choose('Taken', 'Accept');
    await mailman.server.decideHeld(LIST, 3, 'discard');
    await press('Submit All');
    await expectText(`Accepted, now and from now on: Wanted (${OUTSIDER})`);
    await expectText('Already decided elsewhere, so nothing was done: Taken');
    await screen.findByText('1 message');
    expect(calls.find(({ method }) => method === 'POST')?.body).toEqual([
      { messageId: expect.any(String), action: 'always-accept', sender: OUTSIDER },
      { messageId: expect.any(String), action: 'accept', sender: OUTSIDER },
    ]);
    await press(`Undo for ${OUTSIDER}`);
    await expectText('No address is always accepted.');
  });

  test('choices survive the turn of a page, and are submitted together', async () => {
    const { gus, post } = await startWithList();
    for (let number = 1; number <= 31; number++) post(`Post ${number}`);
    await renderApp(gus, QUEUE);
    const discardFirstShown = async () => fireEvent.click((await screen.findAllByLabelText('Discard'))[0]);
    await discardFirstShown();
    fireEvent.click((await screen.findAllByText('Next'))[0]);
    await expectText('also decides 1 message that you marked on other pages');
    await discardFirstShown();
    await press('Submit All');
    await expectText('29 messages');
  });

  test('"discard deferred" discards what was shown, and not what arrived since', async () => {
    const { gus, post } = await startWithList();
    post('Shown');
    await renderApp(gus, QUEUE);
    await tick('Discard messages marked Defer');
    post('Arrived since');
    await press('Submit All');
    await screen.findByRole('article', { name: 'Arrived since' });
    expect(await field('Discard messages marked Defer')).not.toBeChecked();
    expect((await gus.get(`${LIST_PATH}/held`)).body).toMatchObject([{ subject: 'Arrived since' }]);
  });

  test('with Mailman down it shows the error, and not the empty queue that it read before', async () => {
    const { gus, takeDown } = await startWithList();
    await renderApp(gus, QUEUE);
    await expectText('There are currently no messages in this queue.');
    await follow('Mailing Lists', screen.getByRole('main'));
    takeDown();
    await follow('View held messages');
    await expectText("We could not retrieve this mailing list's held messages.");
    expect(screen.queryByText('There are currently no messages in this queue.')).toBeNull();
  });

  test('with no Mailman it says so', async () => {
    const { site, gus } = await startWithGroup();
    await addList(site, LIST);
    await renderApp(gus, QUEUE);
    await expectText('No list server is connected.');
    expect(screen.queryByText('There are currently no messages in this queue.')).toBeNull();
  });
});
