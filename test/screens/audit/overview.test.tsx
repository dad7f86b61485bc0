import { screen, waitFor, within } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addAccount, AUDITOR, HELP_DESK, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import { startReview, startWithMembers } from '#test/support/scenes/reviews.ts';
import { stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectLink,
  expectText,
  field,
  follow,
  press,
  renderApp,
  select,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';

async function expectUsernames(...usernames: string[]) {
  await waitFor(() => {
    const links = screen.getByRole('table', { name: 'Accounts' }).querySelectorAll('a');
    expect([...links].map((link) => link.textContent)).toEqual(usernames);
  });
}

/** Returns what reads the next file that the page saves. */
function watchDownloads() {
  const files: Blob[] = [];
  vi.spyOn(URL, 'createObjectURL').mockImplementation((file) => `blob:${files.push(file as Blob)}`);
  vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => undefined);
  onTestFinished(() => void vi.restoreAllMocks());
  return async () => {
    await waitFor(() => expect(files).toHaveLength(1));
    return (await (files.pop() as Blob).text()).trim().split('\r\n');
  };
}

test('an auditor filters the accounts through the address, and exports what is listed and the memberships', async () => {
  const { site } = await startWithGroup();
  await addAccount(site, { username: 'shut', status: 'locked' });
  const saved = watchDownloads();
  await renderApp(await signedIn(site, AUDITOR), '/manage-accounts?status=active');
  await expectUsernames('gus', 'aud', 'mia');
  await select('Service', 'jira');
  await press('Export CSV');
  await expectAddress('/manage-accounts?status=active&service=jira');
  await expectUsernames('gus');
  expect((await saved()).map((line) => line.split(',')[0])).toEqual(['username', 'gus']);

  await press('Export All Memberships');
  expect((await saved())[1]).toBe('radar,gus,admin,,');
  await follow('Clear');
  await expectUsernames('gus', 'aud', 'mia', 'shut');
  expect(await field('Status')).toHaveValue('');
});

test("a group's admin exports its members as filtered", async () => {
  const { site, gus } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'team');
  const saved = watchDownloads();
  await renderApp(gus, '/group-administration/radar?role=team');
  await press('Export CSV');
  expect((await saved()).slice(1)).toEqual(['radar,mia,Mia,Member,mia@example.org,person,active,team,,']);
});

test("the help desk's overview leads to what it counts, and offers nothing that they may not open", async () => {
  const site = await startSite();
  const id = await applyAs(site, 'zoe');
  await addAccount(site, { username: 'shut', status: 'locked' });
  await renderApp(await signedIn(site, HELP_DESK), '/overview');
  await expectLink('New account: zoe', `/list-account-requests/${id}`);

  const accounts = await screen.findByRole('region', { name: 'Accounts' }, { timeout: 20_000 });
  await press('Show as Table', accounts);
  const row = await within(accounts).findByRole('row', { name: 'Token 1 1 0' });
  expect(within(row).getAllByRole('link')[1]).toHaveAttribute(
    'href',
    '/manage-accounts?kind=person&status=locked&method=token',
  );
  expect(screen.queryByText('Failing services')).toBeNull();

  await follow('1 Staff without a second factor');
  await expectUsernames('hal');
  expect(screen.queryByText(/^Export/)).toBeNull();
});

test('a service that a change has not got through to is counted, and is the only one on its list', async () => {
  const site = await startSite();
  await applyAs(site, 'zoe');
  const [now, last_error] = [site.clock.now().toISOString(), 'Connection refused'];
  const job = { type: 'reconcile-account', payload: '{}', created_at: now, run_at: now, failed_at: now };
  await site.db
    .insertInto('jobs')
    .values({ ...job, integration: 'ldap', last_error })
    .execute();
  await renderApp(await signedIn(site, SITE_ADMIN), '/overview');
  await follow('1 Failing services');
  await expectText(last_error);
  await screen.findByRole('region', { name: /LDAP/ });
  expect(screen.queryByRole('region', { name: 'Mail' })).toBeNull();
  await follow('Show all');
  await screen.findByRole('region', { name: 'Mail' });
});

test('the overview lists the open reviews that wait for me, the oldest first, and no others', async () => {
  const { site, ada } = await startWithMembers();
  const spring = await startReview(site, ada);
  await (await startReview(site, ada, { name: 'Decided' })).decide(ada, 'gus', 'keep');
  await (await startReview(site, ada, { name: 'Closed' })).close();
  await startReview(site, ada, { name: 'Summer', due_on: inDays(site, 3) });
  await renderApp(ada, '/overview');
  const table = await screen.findByRole('table', { name: 'Reviews that wait for me' });
  const [, ...rows] = within(table).getAllByRole('row');
  expect(
    rows.map((row) =>
      within(row)
        .getAllByRole('cell')
        .map((cell) => cell.textContent),
    ),
  ).toEqual([
    ['Spring', '1', inDays(site, 14)],
    ['Summer', '1', inDays(site, 3)],
  ]);
  await expectLink('Spring', `/access-reviews/${spring.id}`);
});

test('reviews and lists that could not be read do not pass for an empty desk', async () => {
  stageFailure('GET /reviews/waiting');
  stageFailure('GET /mailinglists');
  await renderApp(await signedIn(await startSite(), SITE_ADMIN), '/overview');
  await expectText('The access reviews that wait for you could not be read.');
  await expectText('Your mailing lists could not be checked for held messages.');
});
