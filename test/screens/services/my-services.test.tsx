import { screen, waitFor } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { AUDITOR, HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { openServiceSession } from '#test/support/scenes/service-session.ts';
import { CALLBACK, GITEA, put, subscribe } from '#test/support/scenes/single-sign-on.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { refusal, stageFailure } from '#test/support/screens/network.ts';
import {
  expectLink,
  expectText,
  field,
  fillIn,
  press,
  pressInDialog,
  renderApp,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

async function siteWithDirectory() {
  const site = await startSite({ settings: await directoryAt(), adapters: { directory: undefined } });
  return { site, ada: await signedIn(site, SITE_ADMIN), mia: await signedIn(site, MEMBER) };
}

/** mia is signed in to a Gitea whose address the site has not given. */
async function siteWithSession() {
  const { site, ada, mia } = await siteWithDirectory();
  await put(ada, '/services/gitea', { ...GITEA, url: '' });
  await ada.post('/services/gitea/client', { redirect_uris: [CALLBACK] });
  await subscribe(mia, 'mia');
  await openServiceSession(mia, 'gitea', CALLBACK);
  return { site, mia, sessions: async () => (await mia.get('/accounts/mia/service-sessions')).body.rows };
}

describe('My Services', () => {
  test('a service becomes a link once it is subscribed to, and one that needs a group says so', async () => {
    const { ada, mia } = await siteWithDirectory();
    await put(ada, '/services/gitea', GITEA);
    await put(ada, '/services/vault', { label: 'Vault', subscription: 'group' });
    await renderApp(mia, '/my-services');
    await expectText('none that you can join offers it');
    expect(screen.queryByLabelText('Subscribe to Vault')).toBeNull();
    expect(screen.queryByText('Gitea', { selector: 'a' })).toBeNull();
    await press('Subscribe to Gitea');
    await expectLink('Gitea', GITEA.url);
    await expectLink('My Services', '/my-services');
  });

  test('a session can be ended, and with no session and no address the side bar has no entry', async () => {
    const { mia, sessions } = await siteWithSession();
    await renderApp(mia, '/my-services');
    await expectLink('My Services', '/my-services');
    await press(/^End the Gitea session/);
    await pressInDialog('End');
    await waitFor(() => expect(screen.queryByText('My Services', { selector: 'a' })).toBeNull());
    expect(await sessions()).toEqual([]);
  });
});

describe('directory passwords', () => {
  test('one is shown once and never stored, is listed, and is revoked', async () => {
    const { mia } = await siteWithDirectory();
    const { store } = await renderApp(mia, '/tokens/services');
    const states: string[] = [];
    store.subscribe(() => states.push(JSON.stringify(store.getState())));
    await press('New Password');
    await fillIn({ 'Password Name': 'Laptop' });
    await press('Create Password');
    expect(await field('Directory Password')).toHaveDisplayValue(/^gatehouse_dir_/);
    await press('Done');
    await press('Revoke the directory password Laptop');
    await pressInDialog('Revoke');
    await expectText('This account has no live directory password.');
    expect(states.join() + document.body.innerHTML).not.toContain('gatehouse_dir_');
  });

  test('the token is taken out of the directory only after a warning of what stops working', async () => {
    const { mia } = await siteWithDirectory();
    const token = async () => (await mia.get('/accounts/mia/directory-passwords')).body.token;
    await renderApp(mia, '/tokens/services');
    await tick('My authentication token also works as a directory password');
    await expectText('as an LDAP password, such as in git');
    expect(await token()).toBe('on');
    await pressInDialog('Turn Off');
    await waitFor(async () => expect(await token()).toBe('off'));
  });

  test('a site without a directory offers none', async () => {
    await renderApp(await signedIn(await startSite(), MEMBER), '/tokens/services');
    await expectText('Personal tokens');
    expect(screen.queryByText('Directory passwords')).toBeNull();
  });
});

test("staff see a person's sessions and directory passwords, and only those who may end them are offered that", async () => {
  const { site, mia, sessions } = await siteWithSession();
  await mia.post('/directory-passwords', { name: 'Laptop', expiry: 30 });
  const { unmount } = await renderApp(await signedIn(site, AUDITOR), '/manage-accounts/mia');
  await expectText('Laptop');
  await expectText('Giteafrom 127.0.0.1');
  expect(screen.queryByLabelText(/^(End|Revoke) the/)).toBeNull();
  unmount();

  await renderApp(await signedIn(site, HELP_DESK), '/manage-accounts/mia');
  await screen.findByLabelText('Revoke the directory password Laptop');
  await press(/^End the Gitea session/);
  await pressInDialog('End');
  await expectText('No service is signed in to now.');
  expect(await sessions()).toEqual([]);
});

test("a person's sessions stay on the screen while their failed read is tried again", async () => {
  const { site } = await siteWithSession();
  stageFailure('GET /accounts/mia/service-sessions', refusal(503, 'Down.'), true);
  await renderApp(await signedIn(site, HELP_DESK), '/manage-accounts/mia');
  const panel = await screen.findByRole('region', { name: 'Service sessions' });
  await press('Try again', panel);
  await screen.findByLabelText(/^End the Gitea session/);
  expect(panel).toBeInTheDocument();
});
