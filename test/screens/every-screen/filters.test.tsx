import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { changeMembership, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import {
  expectAddress,
  expectText,
  field,
  fillIn,
  press,
  renderApp,
  select,
} from '#test/support/screens/render-app.tsx';

const GROUP_PAGE = '/group-administration/radar';
const QUEUE_SEARCH = 'Name, username or email';

/** Mia and then bea wait to join radar, and cy was denied. */
async function openGroupWithRequests() {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(await signedIn(site, { username: 'cy' }), { join: ['radar-user'] });
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/denied`);
  for (const person of [mia, await signedIn(site, { username: 'bea' })])
    await changeMembership(person, { join: ['radar-user'] });
  await renderApp(gus, GROUP_PAGE);
}

function expectListed(table: string, usernames: string[]) {
  return waitFor(() => {
    const cells = screen.getByRole('table', { name: table }).querySelectorAll('[data-heading=Username]');
    expect([...cells].map((cell) => cell.textContent.trim())).toEqual(usernames);
  });
}

test("a group's queue is sorted, searched and shows decided requests, as the site's queues are", async () => {
  await openGroupWithRequests();
  await expectListed('Membership Requests', ['mia', 'bea']);
  await select('Order', 'Username');
  await press('Search');
  await expectListed('Membership Requests', ['bea', 'mia']);
  await select('Show', 'Denied');
  await press('Search');
  await expectListed('Membership Requests', ['cy']);
  await select('Show', 'Cancelled');
  await press('Search');
  await expectText('There are no cancelled requests.');
});

test("the filters of a group's queue and of its members leave each other alone", async () => {
  await openGroupWithRequests();
  await fillIn({ [QUEUE_SEARCH]: 'bea' });
  await press('Search');
  await expectListed('Membership Requests', ['bea']);
  await expectListed('Members', ['gus']);
  await fillIn({ 'Filter members': 'nobody' });
  await press('Filter');
  await expectAddress(`${GROUP_PAGE}?requests_term=bea&term=nobody`);
  await within(screen.getByRole('region', { name: 'Members' })).findByText('No results found.');
  await expectListed('Membership Requests', ['bea']);
});

test.each([
  ['/groups', 'Filter groups', 'Search'],
  ['/list-account-requests', QUEUE_SEARCH, 'Search'],
  [GROUP_PAGE, 'Filter members', 'Filter'],
  ['/audit', 'Username', 'Filter'],
])('on %s, Back takes the filter out of its field too', async (path, label, button) => {
  const { site } = await startWithGroup();
  await renderApp(await signedIn(site, SITE_ADMIN), path);
  await fillIn({ [label]: 'zzz' });
  await press(button);
  await waitFor(() => expect(window.location.search).toContain('zzz'));
  window.history.back();
  await expectAddress(path);
  await waitFor(async () => expect(await field(label)).toHaveValue(''));
});
