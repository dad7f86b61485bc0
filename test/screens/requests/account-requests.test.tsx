import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import {
  AUDITOR,
  fileApplication,
  HELP_DESK,
  type Persona,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import {
  expectAddress,
  expectFieldError,
  expectLink,
  expectText,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

async function openRequest(persona: Persona = HELP_DESK, application = {}) {
  const site = await startSite();
  const id = await fileApplication(site, application);
  const staff = await signedIn(site, persona);
  await renderApp(staff, `/list-account-requests/${id}`);
  await screen.findByRole('region', { name: 'History' });
  const status = async () => (await staff.get(`/requests/new/${id}`)).body.status;
  return { site, id, status };
}

test('approving asks first, then returns to the queue with feedback that can be dismissed', async () => {
  const { status } = await openRequest();
  await press('Approve');
  await expectText('Are you sure you want to approve this request?');
  await pressInDialog('Cancel');
  expect(await status()).toBe('pending');

  await press('Approve');
  await pressInDialog('Approve');
  await expectText("New account request APPROVED for Zoë O'Farrell-Núñez");
  await expectAddress('/list-account-requests');
  await expectText('There are no requests open at this time.');
  await press('Dismiss');
  expect(screen.queryByText(/APPROVED/)).toBeNull();
});

test('a denied request is found by search, and can be approved but not denied again', async () => {
  const { status } = await openRequest();
  await press('Deny');
  await expectText("New account request DENIED for Zoë O'Farrell-Núñez");
  await follow('Denied Account Requests');
  await expectText('A denied request can still be approved');
  expect(screen.queryByText(/DENIED/)).toBeNull();
  await fillIn({ 'Name, username or email': 'nobody' });
  await press('Search');
  await expectText('No denied requests found.');
  await fillIn({ 'Name, username or email': 'NUNEZ' });
  await press('Search');
  await follow('[details]');
  await press('Approve');
  expect(screen.queryByText('Deny')).toBeNull();
  await pressInDialog('Approve');
  await expectText('APPROVED');
  expect(await status()).toBe('approved');
});

test('a question needs a comment within the limit, and returns to the request', async () => {
  const { id, status } = await openRequest();
  await press('Request More Information');
  await expectFieldError('Comment', 'Please enter a comment describing the information needed');
  await fillIn({ Comment: 'x'.repeat(1001) });
  await expectFieldError('Comment', 'Must be less than 1000 characters (1001/1000)');
  await fillIn({ Comment: 'Which contract?' });
  await expectText('15/1000');
  await press('Request More Information');
  await expectText('Additional info needed request sent');
  await expectText('hal asked for more information');
  await expectAddress(`/list-account-requests/${id}`);
  expect(await status()).toBe('incomplete');
});

test('only the history entries that contain [Warning] are highlighted', async () => {
  await openRequest(HELP_DESK, { email: 'zoe@gmail.com' });
  await fillIn({ Comment: 'Phoned the supervisor.' });
  await press('Add Comment');
  await expectText('hal commented');
  expect([...document.querySelectorAll('mark')].map((mark) => mark.textContent)).toEqual([
    '[Warning] gmail.com is a free-mail domain.',
    '[Warning] The email address has not been confirmed.',
  ]);
});

test('an approval from a stale screen does not overrule a denial, and says who decided and whom to contact', async () => {
  const { site, id, status } = await openRequest();
  await (await signedIn(site, SITE_ADMIN)).post(`/requests/new/${id}/denied`);
  await press('Approve');
  await pressInDialog('Approve');
  await expectText(
    'This request has already been denied by ada. If the problem persists, contact help@example.org',
  );
  await expectLink('help@example.org', 'mailto:help@example.org');
  await expectText('ada denied the request');
  expect(await status()).toBe('denied');
});

test('an auditor sees a request, and no way to decide it', async () => {
  await openRequest(AUDITOR);
  await expectText('Jan van der Berg');
  expect(within(screen.getByRole('main')).queryAllByRole('button')).toEqual([]);
});

test('the queue pages by 30, and keeps the page in the address', async () => {
  const site = await startSite();
  for (let number = 1; number <= 31; number++)
    await fileApplication(site, { username: `user${number}`, email: `user${number}@example.org` });
  await renderApp(await signedIn(site, HELP_DESK), '/list-account-requests?start=30');
  await expectText('user31@example.org');
  expect(screen.getAllByText('Next').map((button) => button.hasAttribute('disabled'))).toEqual([true, true]);
  screen.getAllByText('Previous')[0]?.click();
  await waitFor(() => expect(screen.getAllByText('[details]')).toHaveLength(30));
  await expectAddress('/list-account-requests');
  expect(screen.getAllByText('Previous')[0]).toBeDisabled();
});
