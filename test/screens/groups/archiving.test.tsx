import { screen } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addMember, heldBy, startWithGroup, takeGroupStep } from '#test/support/scenes/groups.ts';
import { LIST, LIST_PATH, startWithList } from '#test/support/scenes/lists.ts';
import { network } from '#test/support/screens/network.ts';
import {
  expectAddress,
  expectText,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  select,
} from '#test/support/screens/render-app.tsx';

const listed = async (name: string) => (await screen.findByRole('list', { name })).textContent;

test("a group's admin takes a service off and then archives the group, each after seeing who loses what", async () => {
  const { site, gus } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'team', 'artifactsWrite');
  await renderApp(gus, '/group-administration/radar');
  await press('Remove Artifactory');
  expect(await listed('Who loses what')).toContain('Mia Member (mia)Loses radar-artifactsWrite, Artifactory');
  await pressInDialog('Remove Service');
  await expectText('Artifactory has been taken off radar.');
  expect(await heldBy(site, 'mia')).toEqual(['radar-team']);

  await press('Archive');
  expect(await listed('Who loses what')).toContain('Mia Member (mia)Loses radar-team, Jira');
  await pressInDialog('Archive Group');
  await expectAddress('/groups');
  await expectText('The group radar has been archived.');
  await expectText('You are not a member of any available group.');
});

test('a step that another tab has taken says so, and can only be closed', async () => {
  const { gus } = await startWithGroup();
  await renderApp(gus, '/group-administration/radar');
  await press('Remove Jira');
  await listed('Who loses what');
  await gus.call('DELETE', '/usergroups/radar/services/jira');
  await pressInDialog('Remove Service');
  await screen.findByRole('button', { name: 'Close' });
  expect(screen.getByRole('alertdialog')).toHaveTextContent('The group radar does not offer jira.');
  expect(screen.queryByRole('button', { name: 'Remove Service' })).toBeNull();
});

test('a site admin finds an archived group and restores it', async () => {
  const { site, gus } = await startWithGroup();
  await takeGroupStep(gus, 'archive');
  await renderApp(await signedIn(site, SITE_ADMIN), '/groups');
  await follow('radar');
  await press('Restore');
  expect(await listed('Who regains what')).toContain('Gus Grouper (gus)Regains radar-admin');
  await pressInDialog('Restore Group');
  await expectText('The group radar has been restored.');
  await expectText('Membership Requests');
});

test('an old link to an archived group says so, and offers a member no way in', async () => {
  const { gus, mia } = await startWithGroup();
  await takeGroupStep(gus, 'archive');
  await renderApp(mia, '/request-membership/radar');
  await expectText('A site admin can restore it.');
  expect(screen.queryByRole('button', { name: /Restore|Submit/ })).toBeNull();
});

test('an edit that moves people cannot be saved without its preview', async () => {
  const { gus } = await startWithList();
  await renderApp(gus, `/mailing-lists/${LIST}/edit`);
  const unavailable = () => HttpResponse.json({ code: 503, error: 'Unavailable.' }, { status: 503 });
  network.use(http.get(/update-preview/, unavailable, { once: true }));
  await select('Permission Group', 'radar-admin');
  const retry = await screen.findByRole('button', { name: 'Try again' });
  expect(screen.getByRole('button', { name: 'Save Changes' })).toBeDisabled();
  retry.click();
  await listed('Who leaves');
  expect(screen.getByRole('button', { name: 'Save Changes' })).toBeEnabled();
});

test('a moderator sees who leaves before saving a list, and can retire it', async () => {
  const { gus } = await startWithList();
  await renderApp(gus, `/mailing-lists/${LIST}/edit`);
  await fillIn({ Description: 'For the leads.' });
  await select('Permission Group', 'radar-admin');
  expect(await listed('Who leaves')).toBe('Mia Membermia@example.org');
  await press('Save Changes');
  await expectText('has been updated.');
  expect((await gus.get(LIST_PATH)).body).toMatchObject({
    description: 'For the leads.',
    permission_group: 'radar-admin',
  });

  await follow('Edit or retire');
  await press('Retire');
  expect(await listed('Who leaves')).toBe('Gus Groupergus@example.org');
  await pressInDialog('Retire List');
  await expectText('There are no mailing lists associated with this group.');
});
