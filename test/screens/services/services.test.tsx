import { screen, waitFor } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { AUDITOR, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addGroup, addMember, heldBy, startWithGroup } from '#test/support/scenes/groups.ts';
import { CALLBACK, GITEA, put, subscribe } from '#test/support/scenes/single-sign-on.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  field,
  fillIn,
  follow,
  press,
  pressInDialog,
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';
import type { SiteOptions } from '#test/support/site.ts';

/** mia has Write in Gitea, through the group sonar. */
async function siteWithGitea(options?: SiteOptions) {
  const { site, gus, mia } = await startWithGroup({}, options);
  const ada = await signedIn(site, SITE_ADMIN);
  await put(ada, '/services/gitea', GITEA);
  await addGroup(site, 'sonar', 'gus', { services: ['gitea'] });
  await addMember(site, 'sonar', 'mia', 'user', 'giteaWrite');
  return { site, ada, gus, mia, gitea: async () => (await ada.get('/services/gitea')).body };
}

describe('the catalogue', () => {
  test('a new service is saved as it was typed, cannot replace another, and the editor sees it at once', async () => {
    const { ada } = await siteWithGitea();
    await renderApp(ada, '/add-service');
    await fillIn({ ID: 'gitea', Name: 'Grafana', Address: 'https://charts.example.org' });
    await tick('chart');
    await press('Add Level');
    await fillIn({ 'Level 1 Name': 'Editor', 'Level 1 Suffix': 'grafanaEditor' });
    await press('Insert a level before level 1');
    await fillIn({ 'Level 1 Name': 'Viewer' });
    await press('Add Service');
    await expectFieldError('Level 1 Suffix', 'Please enter a suffix');
    await fillIn({ 'Level 1 Suffix': 'grafanaViewer' });
    await press('Add Service');
    await expectFieldError('ID', 'There is a service with the ID gitea already.');
    await fillIn({ ID: 'grafana', Name: '' });
    await press('Add Service');
    await expectFieldError('Name', 'Please enter a name');
    expect(await field('ID')).toBeValid();
    await fillIn({ Name: 'Grafana' });
    await press('Add Service');
    await expectAddress('/manage-services/grafana');
    expect((await ada.get('/services/grafana')).body).toMatchObject({
      icon: 'chart',
      url: 'https://charts.example.org',
      levels: [
        { label: 'Viewer', suffix: 'grafanaViewer' },
        { label: 'Editor', suffix: 'grafanaEditor' },
      ],
    });
    await follow('Subscriptions');
    expect(await field('Grafana')).toBeEnabled();
  });

  test('a level goes only after the preview of who loses it is confirmed', async () => {
    const { site, ada } = await siteWithGitea();
    await renderApp(ada, '/manage-services/gitea/edit');
    expect(await field('Level 2 Suffix')).toBeDisabled();
    await press('Remove level 2');
    await press('Save Changes');
    await expectText('Its holders step down to Read');
    await expectText('Mia Member (mia)Loses sonar-giteaWrite');
    await pressInDialog('Cancel');
    expect(await heldBy(site, 'mia', 'sonar')).toContain('sonar-giteaWrite');
    await press('Save Changes');
    await pressInDialog('Save Changes');
    await expectText('Gitea has been saved.');
    expect(await heldBy(site, 'mia', 'sonar')).toEqual(['sonar-user', 'sonar-giteaRead']);
  });

  test("going group-only is previewed, and someone else's edit is never overwritten", async () => {
    const { ada, gitea } = await siteWithGitea();
    await subscribe(ada, 'ada');
    await renderApp(ada, '/manage-services/gitea/edit');
    await tick('Only through a group');
    await put(ada, '/services/gitea', { label: 'Forgejo' });
    await press('Save Changes');
    await expectText('1 person loses access.');
    await pressInDialog('Save Changes');
    await expectText('Someone else has changed this service');
    expect(await field('Only through a group')).toBeChecked();
    expect(await gitea()).toMatchObject({ label: 'Forgejo', subscription: 'open' });
  });

  test('a service is retired after its preview, and can be brought back', async () => {
    const { ada, gitea } = await siteWithGitea();
    await renderApp(ada, '/manage-services/gitea/edit');
    await press('Retire Service');
    await expectText('1 group stops offering it.');
    await pressInDialog('Retire Service');
    await follow('Bring Back');
    expect((await gitea()).is_offered).toBe(false);
    await press('Bring Back');
    await expectText('Gitea has been saved.');
    expect((await gitea()).is_offered).toBe(true);
  });

  test('an auditor sees which services are retired or left out, and is offered no change', async () => {
    const { site, ada } = await siteWithGitea({ settings: { SERVICES: 'jira,artifactory' } });
    await ada.call('DELETE', '/services/jira');
    await renderApp(await signedIn(site, AUDITOR), '/manage-services');
    const rowOf = async (label: string) => (await screen.findByText(label, { selector: 'a' })).closest('tr');
    expect(await rowOf('Jira')).toHaveTextContent('Retired');
    expect(await rowOf('Jenkins')).toHaveTextContent('Left out');
    expect(screen.queryByText('Add Service')).toBeNull();
    await follow('Gitea');
    await expectText('It is off.');
    expect(screen.queryByText(/Edit Service|Set Up/)).toBeNull();
  });
});

describe("a service's single sign-on", () => {
  test('is set up from pasted addresses, and each secret is shown once and never stored', async () => {
    const { ada, gitea } = await siteWithGitea();
    const { store } = await renderApp(ada, '/manage-services/gitea');
    const states: string[] = [];
    store.subscribe(() => states.push(JSON.stringify(store.getState())));
    const takeSecret = async () => {
      const { value } = (await field('Client Secret')) as HTMLTextAreaElement;
      await press('Done');
      return value;
    };
    await press('Set Up Single Sign-on');
    await fillIn({ 'Redirect URIs': `${CALLBACK}\nhttps://*.example.org/` });
    await press('Turn On');
    await expectFieldError('Redirect URIs', '* is no wildcard here: https://*.example.org/');
    await fillIn({ 'Redirect URIs': ` ${CALLBACK}, ${CALLBACK}?a=1,2\r\n\r\n${CALLBACK}/b,${CALLBACK}/c,` });
    await press('Turn On');
    const first = await takeSecret();
    await press('Replace Secret');
    await pressInDialog('Replace Secret');
    const second = await takeSecret();

    expect(first).toMatch(/^gatehouse_sso_/);
    expect(second).not.toBe(first);
    expect(states.join() + document.body.innerHTML).not.toContain('gatehouse_sso_');
    expect((await gitea()).client.redirect_uris).toEqual(
      ['', '?a=1,2', '/b', '/c'].map((end) => CALLBACK + end),
    );
    await press('Copy Discovery URL');
    await waitFor(async () =>
      expect(await navigator.clipboard.readText()).toBe((await gitea()).provider.discovery_url),
    );
  });

  test('previews claims and obstacles, is edited, and is turned off', async () => {
    const { ada, gitea } = await siteWithGitea();
    await ada.post('/services/gitea/client', { redirect_uris: [CALLBACK] });
    await renderApp(ada, '/manage-services/gitea');
    const preview = async (Username: string) => {
      await fillIn({ Username });
      await press('Preview');
    };
    await preview('nobody');
    await expectFieldError('Username', 'No account has this username.');
    await preview('ada');
    await expectText('cannot sign in to Gitea now: they are not subscribed.');
    await preview('gus');
    await expectText('Gus Grouper can sign in to Gitea.');
    const claims = () => screen.getByLabelText('Claims');
    expect(claims()).toHaveTextContent('radar-admin');

    await press('Edit Settings');
    await tick('Send only the groups that offer this service');
    await press('Save Settings');
    await waitFor(() => expect(claims()).not.toHaveTextContent('radar-admin'));
    await press('Turn Off');
    await pressInDialog('Turn Off');
    await expectText('It is off.');
    expect((await gitea()).client).toBeNull();
  });
});

test('among 30 services, a group can offer a new one, and its form has a level for each that has any', async () => {
  const { site, ada, gus } = await siteWithGitea();
  for (let count = 10; count <= 30; count++)
    await put(ada, `/services/tool${count}`, { label: `Tool ${count}` });
  const { unmount } = await renderApp(gus, '/edit-usergroup-details/radar');
  await tick('Gitea');
  await tick('Tool 30');
  expect(screen.getByText('Services').closest('fieldset')?.querySelectorAll('input')).toHaveLength(30);
  await press('Save Changes');
  await expectText('The group radar has been updated.');
  unmount();

  await renderApp(gus, '/change-membership/radar');
  await select('Gitea', 'Write');
  expect(screen.queryByLabelText('Tool 30')).toBeNull();
  await fillIn({ Reason: 'For my work.' });
  await press(/^(Save|Submit)/);
  await waitFor(async () => expect(await heldBy(site, 'gus')).toContain('radar-giteaWrite'));
  expect((await gus.get('/subscriptions/gus')).body.nested).toContain('tool30');
});
