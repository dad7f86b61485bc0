import { describe, expect, test } from 'vitest';
import { recoverSiteAdmin } from '#server/approvals/accounts/recover-admin.ts';
import { runChange } from '#server/core/change.ts';
import { artifactoryStandIn } from '#test/support/doubles/artifactory-stand-in.ts';
import { fileApplication, HELP_DESK, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import {
  createArtifactToken,
  createPersonalToken,
  presentToken,
} from '#test/support/scenes/access-tokens.ts';
import {
  makeKey,
  serviceAccountRequest,
  siteScript,
  startWithServiceAccount,
  statusOf,
} from '#test/support/scenes/api-keys.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  giveCertificate,
  groupRequest,
  heldBy,
  pendingRequestId,
} from '#test/support/scenes/groups.ts';
import { Feed } from '#test/support/scenes/scim.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { startSite } from '#test/support/site.ts';
import { inDays, mailsAbout } from '#test/support/time-passing.ts';

/** gus owns radar-ci, and mia is the admin of sonar. */
async function withOtherGroup(details: Parameters<typeof addGroup>[3] = {}) {
  const scene = await startWithServiceAccount();
  await addGroup(scene.site, 'sonar', 'mia', details);
  return scene;
}

const intoSonar = (role: string) => ({ user_group: 'sonar', username: 'radar-ci', join: [`sonar-${role}`] });

describe('no one gains through a service account', () => {
  test("in another group it gets only what that group's admins approve, and they are warned", async () => {
    const { site, gus, mia } = await withOtherGroup();
    expect((await changeMembership(gus, intoSonar('team'))).body).toMatchObject({
      applied: false,
      queued: true,
    });
    const [request] = (await mia.get('/requests/membership')).body.rows;
    expect(request).toMatchObject({
      submitter: 'gus',
      warnings: [expect.stringContaining('is a service account')],
    });
    expect((await gus.post(`/requests/membership/${request.id}/approved`)).status).toBe(403);
    await mia.post(`/requests/membership/${request.id}/approved`);
    expect(await heldBy(site, 'radar-ci', 'sonar')).toEqual(['sonar-team']);
  });

  test('a request for it is not approved once its filer is no longer an owner', async () => {
    const { site, gus, mia, ada } = await withOtherGroup();
    await changeMembership(gus, intoSonar('team'));
    await addMember(site, 'radar', 'ada', 'admin');
    await changeMembership(ada, { username: 'gus', leave: ['radar-admin'] });
    const { body } = await mia.post(`/requests/membership/${await pendingRequestId(mia)}/approved`);
    expect(body.error).toContain('may no longer ask this for radar-ci');
  });

  test('it is never an admin of another group, whoever asks', async () => {
    const { site, gus, mia, ada } = await withOtherGroup();
    for (const caller of [gus, mia, ada, await makeKey(site, gus, 'radar-ci')])
      expect((await changeMembership(caller, intoSonar('admin'))).body.error).toContain(
        'cannot be an admin of sonar',
      );
    const pasted = await mia.post('/usergroups/sonar/members', { people: 'radar-ci', role: 'admin' });
    expect(pasted.body.results[0].error).toContain('cannot be an admin of sonar');
  });

  test("it is never in another's hidden group, which its key cannot see", async () => {
    const { site, gus, mia } = await withOtherGroup({ visibility: 'sonar-admin' });
    expect((await changeMembership(mia, intoSonar('user'))).body.error).toContain(
      'cannot be in a hidden group',
    );
    expect((await (await makeKey(site, gus, 'radar-ci')).get('/usergroups/sonar')).status).toBe(404);
  });

  test("a group that becomes hidden loses other groups' service accounts, and keeps its own and the site's", async () => {
    const { site, ada } = await withOtherGroup();
    await siteScript(site, {});
    for (const id of ['radar', 'sonar']) {
      for (const username of ['radar-ci', 'feed']) await addMember(site, id, username, 'user');
      await ada.post(`/usergroups/${id}`, {
        name: 'Quiet',
        description: 'Quiet.',
        visibility: `${id}-admin`,
      });
    }
    expect([
      await heldBy(site, 'radar-ci'),
      await heldBy(site, 'radar-ci', 'sonar'),
      await heldBy(site, 'feed', 'sonar'),
    ]).toEqual([['radar-user'], [], ['sonar-user']]);
    expect(await mailsAbout(site, 'gus', 'radar-ci: The membership of sonar has ended')).toHaveLength(1);
  });

  test('it has no card, so it leaves a group that becomes DoD and cannot come back', async () => {
    const { site, gus } = await startWithServiceAccount();
    await addMember(site, 'radar', 'radar-ci', 'team');
    await giveCertificate(site, 'gus');
    await gus.post('/usergroups/radar', { name: 'Radar', description: 'Radar.', memberConstraint: 'DoD' });
    expect(await heldBy(site, 'radar-ci')).toEqual([]);
    expect(
      (await changeMembership(gus, { username: 'radar-ci', join: ['radar-user'] })).body.error,
    ).toContain('requires DoD');
  });

  test("a group's cannot have a site role, and the site's can", async () => {
    const { site, ada } = await startWithServiceAccount();
    const grant = (username: string) =>
      ada.call('PUT', `/accounts/${username}/roles`, { role: 'auditor', granted: true });
    expect((await grant('radar-ci')).body).toMatchObject({
      code: 409,
      error: expect.stringContaining('cannot have a site role'),
    });
    const feed = await siteScript(site, {});
    await grant('feed');
    expect((await feed.get('/audit')).status).toBe(200);
  });

  test('as an admin of its group it owns nothing, and asks staff for nothing', async () => {
    const { site, gus } = await startWithServiceAccount();
    await addMember(site, 'radar', 'radar-ci', 'admin');
    const script = await makeKey(site, gus, 'radar-ci');
    expect((await script.post('/service-accounts/radar-ci/close', { reason: 'Done.' })).status).toBe(403);
    for (const { body } of [
      await script.post('/requests/usergroup', groupRequest({ user_group: 'own' })),
      await script.post('/requests/serviceaccount', serviceAccountRequest({ service_account: 'second' })),
    ])
      expect(body).toMatchObject({ code: 403, error: expect.stringContaining('One of its owners can') });
  });
});

describe('what an owner made follows that owner', () => {
  /** gus and mia both own radar-ci. gus has made it one credential of each kind, and mia a key. */
  async function withCredentials() {
    const settings = { ...(await directoryAt()), BOT_CHALLENGE: 'off' };
    const scene = await startWithServiceAccount({}, { settings, adapters: { directory: undefined } });
    const { site, gus, mia, ada } = scene;
    await addMember(site, 'radar', 'mia', 'admin');
    const holder = { service_account: 'radar-ci', expiry: 30 };
    const [his, hers] = [await makeKey(site, gus, 'radar-ci'), await makeKey(site, mia, 'radar-ci')];
    const token = (await createPersonalToken(gus, holder)).body.reference_token;
    await gus.post('/directory-passwords', { ...holder, name: 'git' });
    async function working() {
      const works = {
        'his key': (await statusOf(his)) === 200,
        'his token': (await presentToken(site, token)).status === 200,
        'his password': (await findPasswords()).length > 0,
        'her key': (await statusOf(hers)) === 200,
      };
      return Object.keys(works).filter((name) => works[name]);
    }
    const findPasswords = () => site.db.selectFrom('directory_passwords').select('id').execute();
    expect(await working()).toHaveLength(4);
    return { site, gus, mia, ada, working };
  }
  type Scene = Awaited<ReturnType<typeof withCredentials>>;

  test.for<[string, (scene: Scene) => Promise<unknown>]>([
    ['leaves', ({ gus }) => changeMembership(gus, { leave: ['radar-admin'] })],
    [
      'is demoted',
      ({ mia }) => changeMembership(mia, { username: 'gus', leave: ['radar-admin'], join: ['radar-team'] }),
    ],
    ['is closed', ({ ada }) => ada.post('/requests/close', { username: 'gus', reason: 'He left.' })],
    [
      'resets a stolen token',
      async ({ site }) => {
        const bearer = await mailedCode(site, 'gus@example.org', 'reset');
        await site.visitor().post('/accounts/credentials/reset', { revoke_access_tokens: true }, { bearer });
      },
    ],
  ])('when he %s, it is revoked for good, and the other owners are told', async ([, happen]) => {
    const scene = await withCredentials();
    await happen(scene);
    await addMember(scene.site, 'radar', 'gus', 'admin');
    expect(await scene.working()).toEqual(['her key']);
    const [mail, ...others] = await mailsAbout(scene.site, 'mia', 'radar-ci: Credentials were revoked');
    expect(mail.text).toContain('The API key "Deploys", made by gus');
    expect(others).toEqual([]);
  });

  test('when he resets his token and revokes nothing, he is told what was made in his name', async () => {
    const { site, working } = await withCredentials();
    const bearer = await mailedCode(site, 'gus@example.org', 'reset');
    await site.visitor().post('/accounts/credentials/reset', {}, { bearer });
    expect(await working()).toHaveLength(4);
    const [mail] = await mailsAbout(site, 'gus', 'What you made for service accounts still works');
    expect(mail.text.match(/(?<=- The )[\w ]+(?= ".*" of radar-ci)/g)).toEqual([
      'API key',
      'access token',
      'directory password',
    ]);
  });

  test('when he is locked it stops, and an unlock brings back what could be suspended', async () => {
    const { ada, working } = await withCredentials();
    await ada.post('/accounts/gus/lock', { comment: 'Lost laptop.' });
    expect(await working()).toEqual(['her key']);
    await ada.post('/accounts/gus/unlock');
    expect(await working()).toEqual(['his key', 'his token', 'her key']);
  });

  test('Artifactory cannot suspend a token, so his lock revokes the one that he made there', async () => {
    const jfrog = await artifactoryStandIn(['radar-ci']);
    const { site, gus, ada } = await startWithServiceAccount({}, { settings: jfrog.settings });
    await addMember(site, 'radar', 'radar-ci', 'user', 'artifactsRead');
    const holder = { service_account: 'radar-ci' };
    await createArtifactToken(gus, holder);
    const { token_id: hers } = (await createArtifactToken(ada, holder)).body;
    expect([...jfrog.tokens.values()]).toMatchObject([{ username: 'radar-ci' }, { username: 'radar-ci' }]);
    await ada.post('/accounts/gus/lock', { comment: 'Lost laptop.' });
    await site.worker.catchUp();
    expect([...jfrog.tokens.keys()]).toEqual([hers]);
  });

  test('at his end date his key and token stop, before any sweep', async () => {
    const { site, mia, working } = await withCredentials();
    await changeMembership(mia, { username: 'gus', ends_on: inDays(site, 1) });
    site.clock.advance({ hours: 24 });
    expect(await working()).toEqual(['his password', 'her key']);
    await site.worker.catchUp();
    expect(await working()).toEqual(['her key']);
  });

  test('it stays when he loses something else, or is still an owner as a site admin', async () => {
    const { site, gus, ada, working } = await withCredentials();
    await addGroup(site, 'sonar', 'mia');
    await addMember(site, 'sonar', 'gus', 'admin');
    await changeMembership(gus, { user_group: 'sonar', leave: ['sonar-admin'] });
    await ada.call('PUT', '/accounts/gus/roles', { role: 'site-admin', granted: true });
    await changeMembership(gus, { leave: ['radar-admin'] });
    expect(await working()).toHaveLength(4);
    await ada.call('PUT', '/accounts/gus/roles', { role: 'site-admin', granted: false });
    expect(await working()).toEqual(['her key']);
  });

  test("a site admin's recovery revokes the keys that were made in their name, and not the command's", async () => {
    const site = await startSite();
    const ada = await signedIn(site, SITE_ADMIN);
    const feed = await siteScript(site, { role: 'site-admin' });
    const keys = [await makeKey(site, ada, 'ada'), await makeKey(site, ada, 'feed'), feed];
    await runChange(site.core, { actor: null, source: 'test' }, (change) => recoverSiteAdmin(change, 'ada'));
    expect(await Promise.all(keys.map(statusOf))).toEqual([401, 401, 200]);
  });
});

describe("no one's own request is decided through a key that they control", () => {
  const CONTROLLED = { code: 403, error: expect.stringContaining('controls this API key') };

  async function withOwnRequest() {
    const site = await startSite();
    const ada = await signedIn(site, SITE_ADMIN);
    const feed = await siteScript(site, { role: 'help-desk' });
    await ada.post('/requests/usergroup', groupRequest());
    return { site, ada, feed, id: await pendingRequestId(ada, 'usergroup') };
  }

  test("not through their own key, nor the site's, singly or in a batch", async () => {
    const { site, ada, feed, id } = await withOwnRequest();
    for (const script of [feed, await makeKey(site, ada, 'ada')]) {
      expect((await script.post(`/requests/usergroup/${id}/approved`)).body).toMatchObject(CONTROLLED);
      const batch = { kind: 'usergroup', action: 'approve', requests: [{ id, expected_status: 'pending' }] };
      expect((await script.post('/requests/decisions', batch)).body.results).toMatchObject([
        { error: CONTROLLED.error },
      ]);
      expect((await script.get(`/requests/usergroup/${id}`)).body.actions).toEqual([]);
    }
  });

  test('a service account is not someone else who could decide, so a lone admin still decides in person', async () => {
    const { ada, id } = await withOwnRequest();
    expect((await ada.post(`/requests/usergroup/${id}/approved`)).status).toBe(200);
  });

  test("it decides other people's requests", async () => {
    const { site, feed } = await withOwnRequest();
    expect((await feed.post(`/requests/new/${await fileApplication(site)}/approved`)).status).toBe(200);
  });

  test("a group's key does not decide for someone who has since become its owner", async () => {
    const { site, gus, mia } = await startWithServiceAccount();
    await addMember(site, 'radar', 'radar-ci', 'admin');
    await changeMembership(mia, { join: ['radar-team', 'radar-ops'] });
    await addMember(site, 'radar', 'mia', 'admin');
    const script = await makeKey(site, gus, 'radar-ci');
    expect(
      (await script.post(`/requests/membership/${await pendingRequestId(gus)}/approved`)).body,
    ).toMatchObject(CONTROLLED);
  });

  /** With a key that ada made for it, the site's feed asks for another address for hal, of the help desk. */
  async function withFeedsRequest() {
    const site = await startSite();
    const [ada, hal] = [await signedIn(site, SITE_ADMIN), await signedIn(site, HELP_DESK)];
    await siteScript(site, { role: 'site-admin' });
    const script = await makeKey(site, ada, 'feed');
    const feed = new Feed(script);
    await feed.set((await feed.user('hal')).path, 'emails', [{ value: 'other@example.org' }]);
    await ada.call('DELETE', `/accounts/feed/api-keys/${script.id}`);
    const id = await pendingRequestId(ada, 'profilechange');
    return { site, ada, hal, id, path: `/requests/profilechange/${id}` };
  }

  test("someone who files through a service account's key does not decide in person, though they revoke the key", async () => {
    const { site, ada, id, path } = await withFeedsRequest();
    const sam = await signedIn(site, { username: 'sam', role: 'site-admin' });
    const error = expect.stringContaining('you made one of its API keys');
    expect((await ada.post(`${path}/approved`)).body).toMatchObject({ code: 403, error });
    const batch = {
      kind: 'profilechange',
      action: 'approve',
      requests: [{ id, expected_status: 'pending' }],
    };
    expect((await ada.post('/requests/decisions', batch)).body.results).toMatchObject([{ error }]);
    expect((await sam.post(`${path}/approved`)).status).toBe(200);
  });

  test('if no one but its subject could decide instead, they do, and the request says so', async () => {
    const { ada, hal, path } = await withFeedsRequest();
    expect((await hal.post(`${path}/approved`)).status).toBe(403);
    expect((await ada.post(`${path}/approved`)).status).toBe(200);
    expect((await ada.get(path)).text).toContain('ada decided their own request');
  });

  test('what one key asks of staff, no other key decides', async () => {
    const { site, ada, path } = await withFeedsRequest();
    const second = await siteScript(site, { username: 'second', role: 'help-desk' });
    for (const script of [second, await makeKey(site, ada, 'ada')])
      expect((await script.post(`${path}/approved`)).body.error).toContain('a person who is signed in');
  });

  test("a site admin does not lift their own end date with the key of the site's service account", async () => {
    const { site, ada } = await startWithServiceAccount();
    await signedIn(site, { username: 'bea', role: 'site-admin' });
    const script = await siteScript(site, { role: 'site-admin' });
    const setEnd = (caller, ends_on: string) => caller.call('PUT', '/accounts/bea/end-date', { ends_on });
    expect((await setEnd(ada, inDays(site, 9))).status).toBe(200);
    expect((await setEnd(script, '')).body.error).toContain('no one changes their own');
  });

  test("a locked site admin who knows the command's key cannot unlock themselves with it", async () => {
    const { site, feed } = await withOwnRequest();
    const sam = await signedIn(site, { username: 'sam', role: 'site-admin' });
    await sam.post('/accounts/ada/lock', { comment: 'Suspended.' });
    await sam.call('PUT', '/accounts/feed/roles', { role: 'site-admin', granted: true });
    expect((await feed.post('/accounts/ada/unlock')).body.error).toBe(
      'ada is an owner of feed, so its key cannot unlock them.',
    );
  });
});
