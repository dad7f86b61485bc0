import type { Page } from '@playwright/test';
import { ok } from '#test/demo/cast.ts';
import { ADMIN } from '#test/demo/people.ts';
import { fillIn, press } from '#test/support/browser/browser.ts';
import { openServiceSession } from '#test/support/scenes/service-session.ts';
import { type Scene, withSwitch } from './scene.ts';
import { SITE_NAME, type Visit, withStates } from './visit.ts';

const CALLBACK = 'https://forge.example.org/oauth2/callback';
const SIGN_ON = 'redirect=/oidc/interaction/sample';

/** A service with single sign-on that the member is signed in to, one that needs a group, and a retired one. */
async function addServices({ cast, wording: { text, word }, lead, member, group }: Scene) {
  const admin = await cast.as(ADMIN);
  const forge = { id: word('forge', 32), label: text('service', 'Forge', 60) };
  const vault = { id: 'vault', label: 'Vault' };
  await ok(
    admin.call('PUT', `/services/${forge.id}`, {
      label: forge.label,
      description: text('service-description', 'Source-code hosting, with reviews and a package registry.'),
      icon: 'git',
      url: `https://forge.example.org/${word('explore', 900)}`,
      levels: [
        { suffix: word('forgeRead', 31), label: text('level', 'Read', 60) },
        { suffix: 'forgeWrite', label: 'Write' },
      ],
    }),
  );
  const description = 'Secrets for builds and deployments.';
  await ok(
    admin.call('PUT', '/services/vault', { ...vault, description, icon: 'shield', subscription: 'group' }),
  );
  await ok(admin.call('PUT', '/services/chatter', { label: 'Chatter', icon: 'chat' }));
  await ok(admin.call('DELETE', '/services/chatter'));
  await ok(admin.post(`/services/${forge.id}/client`, { redirect_uris: [CALLBACK], command_line: true }));

  const offer = async (id: string, service: string) => {
    const details = await ok(admin.get(`/usergroups/${id}`));
    await ok(admin.post(`/usergroups/${id}`, { ...details, groups: [], services: [service] }));
  };
  await offer(group, forge.id);
  await offer('radar', vault.id);
  await ok(
    (await cast.as(lead.username)).post('/requests/membership/update', {
      user_group: group,
      username: member.username,
      join: [`${group}-forgeWrite`],
      reason: 'She maintains the mirror.',
    }),
  );
  await openServiceSession(await cast.as(member.username), forge.id, CALLBACK);
  return forge;
}

function staffVisits({ member }: Scene, forge: { id: string; label: string }): Visit[] {
  const address = `/manage-services/${forge.id}`;
  const setUp = (page: Page) => press(page, 'Set Up Single Sign-on');
  const vault = { address: '/manage-services/vault', title: 'Vault' };
  return [
    { name: 'catalogue', address: '/manage-services', title: 'Services', shows: 'Retired' },
    { name: 'catalogue-add', address: '/add-service', title: 'Add Service' },
    ...withStates(
      { name: 'catalogue-service', address, title: forge.label },
      {
        claims: {
          async act(page) {
            await fillIn(page, { Username: member.username });
            await press(page, 'Preview');
          },
          shows: 'preferred_username',
        },
        replace: { act: (page) => press(page, 'Replace Secret'), dialog: 'stops working at once' },
        'turn-off': { act: (page) => press(page, 'Turn Off'), dialog: 'Turn off single sign-on' },
        'set-up': { ...vault, act: setUp, shows: 'Redirect URIs' },
        secret: {
          ...vault,
          async act(page) {
            await setUp(page);
            await fillIn(page, { 'Redirect URIs': 'https://vault.example.org/callback' });
            await press(page, 'Turn On');
          },
          shows: 'Copy it now',
        },
        retired: { address: '/manage-services/chatter', title: 'Chatter', shows: 'This service is retired' },
      },
    ),
    ...withStates(
      { name: 'catalogue-edit', address: `${address}/edit`, title: `Edit Service: ${forge.id}` },
      {
        losses: {
          async act(page) {
            await press(page, 'Remove level 2');
            await press(page, 'Save Changes');
          },
          dialog: 'step down to',
        },
        retire: { act: (page) => press(page, 'Retire Service'), dialog: 'people lose access' },
      },
    ),
  ];
}

/** The demo has no directory. The portal's side of a directory password needs only to be told that there is one. */
const withDirectory = (scene: Scene) => withSwitch(scene, 'has_directory');

function memberVisits(scene: Scene): Visit[] {
  const newPassword = (page: Page) => press(page, 'New Password');
  const pressFirst = (name: RegExp) => (page: Page) => page.getByRole('button', { name }).first().click();
  return [
    ...withStates(
      {
        name: 'my-services',
        address: '/my-services',
        title: 'My Services',
        shows: 'Where you are signed in',
      },
      { end: { act: pressFirst(/^End the/), dialog: 'Its tokens stop working' } },
    ),
    {
      name: 'sign-on-needs-group',
      address: `/subscriptions?${SIGN_ON}&service=vault`,
      title: 'Subscriptions',
      shows: 'join a group that offers it',
    },
    {
      name: 'sign-on-again',
      address: `/login?${SIGN_ON}&again=1`,
      title: SITE_NAME,
      shows: 'Please sign in again.',
    },
    ...withStates(
      {
        name: 'directory-password',
        address: '/tokens/services',
        title: 'Service Tokens',
        stage: withDirectory(scene),
        act: newPassword,
      },
      {
        issued: {
          async act(page) {
            await newPassword(page);
            await fillIn(page, {
              'Password Name': scene.wording.text('directory-password', 'git on my laptop'),
            });
            await press(page, 'Create Password');
          },
          shows: 'Copy it now',
        },
        list: { act: undefined, shows: 'Made' },
        revoke: { act: pressFirst(/^Revoke the directory password/), dialog: 'can no longer sign in' },
        token: {
          act: (page) => page.getByText('My authentication token also').click(),
          dialog: 'it stops working',
        },
      },
    ),
  ];
}

/** The server draws these, so each needs a page load, which `stage` brings about. No screen can follow them. */
function providerVisits({ site }: Scene, forge: { id: string; label: string }): Visit[] {
  const device = { address: '/oidc/device', title: 'Sign in a command-line tool' };
  async function enterCode(page: Page, code: string) {
    await page.getByLabel('Code').fill(code);
    await press(page, 'Continue');
  }
  async function enterNewCode(page: Page) {
    const { body } = await site.visitor().raw({
      method: 'POST',
      url: '/oidc/device/auth',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: `client_id=${forge.id}-cli&scope=openid`,
    });
    await enterCode(page, body.user_code);
  }
  const visits: Visit[] = [
    {
      name: 'provider-error',
      address: '/oidc/auth?client_id=unknown',
      title: 'This request could not be completed',
      refusals: [400],
    },
    { name: 'provider-sign-out', address: '/oidc/logout', title: 'Sign out?' },
    ...withStates(
      { name: 'provider-device', ...device },
      {
        unknown: { act: (page) => enterCode(page, 'BBBB-BBBB'), shows: 'That code is not known' },
        question: { act: enterNewCode, title: `Let this tool use ${forge.label} as you?` },
      },
    ),
  ];
  return visits.map((visit) => ({ ...visit, stage: () => undefined }));
}

export async function serviceVisits(scene: Scene): Promise<Visit[]> {
  const forge = await addServices(scene);
  const { name, username } = scene.member;
  const account: Visit = {
    name: 'directory-password-staff',
    address: `/manage-accounts/${username}`,
    title: `${name} (${username})`,
    stage: withDirectory(scene),
    shows: 'Service sessions',
  };
  return [
    ...memberVisits(scene).map((visit) => ({ ...visit, as: username })),
    ...[...staffVisits(scene, forge), account].map((visit) => ({ ...visit, as: ADMIN })),
    ...providerVisits(scene, forge).map((visit) => ({ ...visit, as: username })),
  ];
}
