import { waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { siteWithArtifactWriter } from '#test/support/scenes/self-service.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectLink,
  expectText,
  field,
  renderApp,
  tick,
} from '#test/support/screens/render-app.tsx';

const settings = {
  WIKI_URL: 'https://wiki.example.org/display/HOME',
  SERVICE_URLS:
    'bitbucket=https://code.example.org,jira=https://jira.example.org,jsm=https://jira.example.org/servicedesk',
};

async function arriveFrom(target: string) {
  const { mia } = await siteWithArtifactWriter({ settings });
  await renderApp(mia, `/login?redirect=${encodeURIComponent(target)}`);
}

test('a tick is sent at once, a refused one is undone, and an inherited one is fixed and names its group', async () => {
  const { mia } = await siteWithArtifactWriter();
  await renderApp(mia, '/subscriptions');
  const inherited = await field('Jira');
  expect(inherited).toBeChecked();
  expect(inherited).toBeDisabled();
  await waitFor(() => expect(inherited).toHaveAccessibleDescription(/issue tracker.* Inherited from radar/));

  stageFailure('PUT /subscriptions/mia', refusal(500, 'Broken'), true);
  await tick('Jenkins');
  await expectText('500 Broken');
  await waitFor(async () => expect(await field('Jenkins')).not.toBeChecked());
  await tick('Jenkins');
  await waitFor(async () => expect((await mia.get('/subscriptions/mia')).body.direct).toEqual(['jenkins']));
});

test.for([
  ['https://code.example.org/projects?x=1', 'Bitbucket'],
  ['https://wiki.example.org/display/RADAR', 'Confluence'],
  ['https://jira.example.org/servicedesk/customer', 'Jira Service Management'],
] as const)(
  'someone turned away from %s is told to subscribe to %s, and led back',
  async ([target, service]) => {
    await arriveFrom(target);
    await expectText(`you are not subscribed to ${service}.`);
    await tick(service);
    await expectLink(`Continue to ${service}`, target);
  },
);

test.for(['https://jira.example.org/servicedesks', 'https://other.invalid/'])(
  'someone signed in who lacks no subscription for %s goes to their profile',
  async (target) => {
    await arriveFrom(target);
    await expectAddress('/profile');
  },
);

test('a failed tick is reported by name, though another box is ticked meanwhile', async () => {
  const { mia } = await siteWithArtifactWriter();
  await renderApp(mia, '/subscriptions');
  stageFailure('PUT /subscriptions/mia', refusal(500, 'Broken'), true);
  await tick('Jenkins');
  await tick('Bitbucket');
  await waitFor(async () => expect((await mia.get('/subscriptions/mia')).body.direct).toEqual(['bitbucket']));
  await expectText('Jenkins: 500 Broken');
});
