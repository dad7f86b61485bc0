import { screen } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { AUDITOR, MEMBER, type Persona, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { siteWithArtifactWriter } from '#test/support/scenes/self-service.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { stageFailure } from '#test/support/screens/network.ts';
import { expectAddress, expectText, press, renderApp } from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

async function openWithFailedMail(persona: Persona) {
  const site = await startSite();
  site.mailbox.failure = new PermanentFailure('No such <b>mailbox</b>');
  await applyAs(site, 'zoe');
  await site.worker.catchUp();
  await renderApp(await signedIn(site, persona), '/sync-status');
  return site;
}

test('an admin sees the health, the failed job and its error as text, and retries it', async () => {
  const site = await openWithFailedMail(SITE_ADMIN);
  await expectText('Not working');
  await expectText('0 waiting, 1 failed');
  expect(await screen.findByRole('table', { name: 'Jobs' })).toHaveTextContent(
    /zoe@example.org.*No such <b>mailbox<\/b>/,
  );
  site.mailbox.failure = undefined;
  await press('Retry now');
  await expectText('1 waiting, 0 failed');
  expect(await site.mailTo('zoe@example.org')).toHaveLength(1);
  await press('Check again');
  await expectText('Nothing is waiting');
  await expectText('Healthy');
});

test('a job that finishes between the two reads still leaves the list by itself', async () => {
  const site = await startSite();
  await applyAs(site, 'zoe');
  stageFailure('GET /sync/integrations', { status: 200, body: { rows: [] } });
  await renderApp(await signedIn(site, SITE_ADMIN), '/sync-status');
  await screen.findByRole('table', { name: 'Jobs' });
  await site.worker.catchUp();
  await expectText('Nothing is waiting');
});

test('an auditor is offered no retry', async () => {
  await openWithFailedMail(AUDITOR);
  await expectText('0 waiting, 1 failed');
  expect(screen.queryByText('Retry now')).toBeNull();
});

test('a member is sent to their profile', async () => {
  await openWithFailedMail(MEMBER);
  await expectAddress('/profile');
});

test('a membership says that its change has not reached the directory', async () => {
  const { mia } = await siteWithArtifactWriter({ settings: await directoryAt() });
  await renderApp(mia, '/change-membership/radar/mia');
  await expectText('LDAP directory: not confirmed yet');
});

test('a signed-in subscriber whom the proxy turned away is sent back once, and not in a loop', async () => {
  const target = 'https://jira.example.test/browse?a=1';
  const { mia } = await siteWithArtifactWriter({
    settings: { SERVICE_URLS: 'jira=https://jira.example.test' },
  });
  const assign = vi.spyOn(window.location, 'assign').mockImplementation(() => undefined);
  onTestFinished(() => assign.mockRestore());
  const login = `/login?redirect=${encodeURIComponent(target)}&from=proxy`;
  const { unmount } = await renderApp(mia, login);
  await vi.waitFor(() => expect(assign).toHaveBeenCalledWith(target), 10_000);
  unmount();
  await renderApp(mia, login);
  await expectAddress('/profile');
  expect(assign).toHaveBeenCalledTimes(1);
});
