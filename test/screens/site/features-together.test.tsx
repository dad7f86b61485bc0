import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { startWithServiceAccount } from '#test/support/scenes/api-keys.ts';
import { addMember, startWithGroup, takeGroupStep } from '#test/support/scenes/groups.ts';
import { LIST, startWithList } from '#test/support/scenes/lists.ts';
import { expectText, follow, renderApp } from '#test/support/screens/render-app.tsx';
import { inDays } from '#test/support/time-passing.ts';

test("an archived group's service account says why it stays locked, and offers no unlock", async () => {
  const { ada } = await startWithServiceAccount();
  await takeGroupStep(ada, 'archive');
  await renderApp(ada, '/manage-accounts/radar-ci');
  await expectText('radar-ci belongs to radar, which is archived. Restore the group first.');
  expect(screen.queryByText('Unlock Account')).toBeNull();
  expect(document.body).not.toHaveTextContent('Only a site admin can undo');
});

test('a last admin who is past their end date is told why they are still there', async () => {
  const { site, gus } = await startWithGroup();
  const ends_on = inDays(site, -2);
  await site.db.updateTable('memberships').set({ ends_on }).execute();
  await renderApp(gus, '/groups');
  await expectText(`kept as the last admin past ${ends_on}`);
});

test("the overview counts the messages that a moderator's own list holds", async () => {
  const { site, post } = await startWithList();
  const ada = await signedIn(site, SITE_ADMIN);
  await addMember(site, 'radar', 'ada', 'admin');
  post('First');
  post('Second');
  await renderApp(ada, '/overview');
  await expectText(`${LIST} holds 2 messages.`);
  await follow(/^radar-news/);
  await expectText(`${LIST} Message Queue`);
});
