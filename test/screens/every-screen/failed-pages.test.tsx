import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { fileApplication, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { LIST, startWithList } from '#test/support/scenes/lists.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import { expectText, press, renderApp } from '#test/support/screens/render-app.tsx';

test.each([
  ['group', '/group-administration/radar', '/usergroups/radar', 'The radar project'],
  ['account', '/manage-accounts/mia', '/accounts/mia', 'Mia Member (mia)'],
  ['mailing list', `/mailing-lists/${LIST}`, '/mailinglists/:id', 'Member Administration'],
  ['request', '/list-account-requests/1', '/requests/new/1', 'New Account Request: zoe'],
])(
  'a page whose %s cannot be read has a heading and a title, and can be tried again',
  async (subject, path, call, loaded) => {
    const { site } = await startWithList();
    await fileApplication(site);
    stageFailure(`GET ${call}`, refusal(503, 'Down.'), true);
    await renderApp(await signedIn(site, SITE_ADMIN), path);
    await screen.findByRole('heading', { level: 1, name: `The ${subject} could not be loaded` });
    expect(document.title).toContain('could not be loaded');
    await press('Try again');
    await expectText(loaded);
  },
);

test.each([
  ['a new list waits for staff', '/group-administration/radar', '/usergroups/radar/pending-lists'],
  ['an unlock request is pending', '/manage-accounts/mia', '/requests/unlock'],
  ['you stand in for an admin', '/groups', '/stand-ins/mine'],
])('a page that could not check whether %s says so', async (subject, path, call) => {
  const { site } = await startWithList();
  stageFailure(`GET ${call}`, refusal(503, 'Down.'));
  await renderApp(await signedIn(site, SITE_ADMIN), path);
  await expectText(`Could not check whether ${subject}.`);
});
