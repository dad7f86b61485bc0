import { expect, test } from 'vitest';
import { wantedFamily } from '#server/jobs/directory/wanted.ts';
import { artifactoryStandIn } from '#test/support/doubles/artifactory-stand-in.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import {
  addMember,
  changeMembership,
  groupRequest,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { CALLBACK, GITEA, put, subscribe } from '#test/support/scenes/single-sign-on.ts';
import { lastingDatabase, type SiteOptions, startSite } from '#test/support/site.ts';

const check = (caller, service = 'gitea') =>
  caller.raw({ method: 'GET', url: `/auth/check?service=${service}`, headers: {} });
const withLevels = (...suffixes: string[]) => ({
  label: 'Other',
  levels: suffixes.map((suffix) => ({ suffix, label: 'Level' })),
});

/** The service `gitea`, which `radar` offers. */
async function start(options?: SiteOptions) {
  const scene = await startWithGroup({}, options);
  const ada = await signedIn(scene.site, SITE_ADMIN);
  expect((await put(ada, '/services/gitea', GITEA)).status).toBe(200);
  await scene.gus.post('/usergroups/radar', { name: 'Radar', description: 'Radar.', services: ['gitea'] });
  return { ...scene, ada };
}

test('a new service works wherever the built-in ones do', async () => {
  const { site, ada, gus, mia } = await start();
  expect((await check(mia)).status).toBe(403);
  await changeMembership(mia, { join: ['radar-user', 'radar-GITEAwrite'] });
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`);

  expect((await check(mia)).headers['x-auth-groups']).toBe('radar-giteaRead,radar-giteaWrite,radar-user');
  expect((await mia.get('/subscriptions/mia')).body.nested_through.gitea).toEqual(['radar']);
  expect((await wantedFamily(site.core, 'gitea')).get('gitea')).toEqual({
    description: 'Subscribers of Gitea',
    members: ['gus', 'mia'],
  });
  expect((await wantedFamily(site.core, 'radar')).get('radar-gitearead')?.members).toEqual(['mia']);
  expect((await mia.get('/accounts/mia/access?term=gitea')).body.rows).toMatchObject([
    { name: 'radar-giteaWrite', implies: ['radar-giteaRead'] },
    { name: 'Gitea', through: 'radar' },
  ]);
  expect((await mia.get('/configuration')).body).toMatchObject({
    supported_services: expect.stringMatching(/,gitea$/),
    service_urls: { gitea: GITEA.url },
  });

  const file = Buffer.from('id,name,admins,services\nsonar,Sonar,gus,Gitea').toString('base64');
  expect((await ada.post('/imports/groups', { file, dry_run: false })).body.added).toBe(1);
  expect((await ada.post('/exports/groups')).body.csv).toContain('sonar,Sonar,Sonar,gus,gitea');
});

test('a service that only a group grants cannot be ticked, by its user or by staff', async () => {
  const { ada, mia } = await start();
  await put(ada, '/services/bitbucket', { label: 'Bitbucket', subscription: 'group' });
  for (const caller of [mia, ada])
    expect((await subscribe(caller, 'mia', true, 'bitbucket')).body.error).toContain(
      'only with the membership',
    );
  expect((await ada.get('/services/bitbucket')).body.levels.map(({ suffix }) => suffix)).toEqual([
    'bitbucketRead',
    'bitbucketWrite',
    'bitbucketAdmin',
  ]);
});

test.for([
  ['RADAR', {}, 409, 'The group radar has this ID'],
  ['sonar', {}, 409, 'An open request'],
  ['site', {}, 400, 'reserved'],
  ['role', {}, 400, 'reserved'],
  ['constructor', {}, 400, 'reserved'],
  ['radar-ops', {}, 400, 'letters, numbers, and underscores'],
  ['other', withLevels('OPS'), 409, 'radar-ops exists or is requested'],
  ['other', withLevels('Divers'), 409, 'Sonar-divers exists or is requested'],
  ['other', withLevels('Admin'), 409, 'reserved'],
  ['other', withLevels('jenkinsAdmin'), 409, 'reserved'],
  ['other', withLevels('GITEAREAD'), 409, 'Gitea has the suffix giteaRead'],
  ['other', withLevels('one', 'ONE'), 400, 'twice'],
  ['other', { label: 'gitea' }, 409, 'has this name'],
  ['other', { url: 'javascript:alert(1)' }, 400, 'https://'],
  ['gitea', withLevels('giteaWrite', 'giteaRead'), 409, 'cannot change places'],
  ['gitea', { expected_version: 0 }, 409, 'already'],
  ['gitea', { expected_version: 1 }, 409, 'Someone else has changed'],
] as const)('the service %s with %j is refused', async ([id, edit, status, text]) => {
  const { ada, mia } = await start();
  await mia.post('/requests/usergroup', groupRequest({ user_group: 'Sonar', groups: ['Sonar-divers'] }));
  const before = (await ada.get('/services')).body;
  expect((await put(ada, `/services/${id}`, { label: 'Other', ...edit })).body).toMatchObject({
    code: status,
    error: expect.stringContaining(text),
  });
  expect((await ada.get('/services')).body).toEqual(before);
});

test("a service's id and suffixes cannot be taken by a group, even once it is retired", async () => {
  const { ada, gus } = await start();
  await ada.call('DELETE', '/services/gitea');
  expect((await gus.post('/requests/usergroup', groupRequest({ user_group: 'GITEA' }))).body.error).toContain(
    'reserved',
  );
  expect((await gus.post('/usergroups/radar/permission-group/radar-giteaadmin')).body.error).toContain(
    'reserved',
  );
});

test('retiring a level is previewed, steps its holders down, and revokes tokens that name it', async () => {
  const { site, ada, gus, mia } = await start();
  await addMember(site, 'radar', 'mia', 'user', 'giteaWrite');
  await addMember(site, 'radar', 'gus', 'admin', 'giteaAdmin');
  const token = (await createPersonalToken(gus, { groups: ['radar-giteaWrite'] })).body.reference_token;
  const levels = GITEA.levels.filter(({ label }) => label !== 'Write');
  expect((await ada.post('/services/gitea/losses', { levels })).body).toMatchObject({
    people: 1,
    groups: 0,
    rows: [{ username: 'mia', loses: ['radar-giteaWrite'] }],
  });

  await put(ada, '/services/gitea', { ...GITEA, levels });
  expect([await heldBy(site, 'mia'), await heldBy(site, 'gus')]).toEqual([
    ['radar-user', 'radar-giteaRead'],
    ['radar-admin', 'radar-giteaAdmin'],
  ]);
  expect((await check(mia)).headers['x-auth-groups']).toBe('radar-giteaRead,radar-user');
  await put(ada, '/services/gitea', GITEA);
  expect((await presentToken(site, token)).status).toBe(401);
});

test('retiring a level revokes a token made in Artifactory by someone who held it through a higher one', async () => {
  const jfrog = await artifactoryStandIn(['mia']);
  const { site, ada } = await start({ settings: jfrog.settings });
  await addMember(site, 'radar', 'mia', 'user', 'artifactsAdmin');
  const scoped = (level: string) =>
    jfrog.issue({ username: 'mia', scope: `applied-permissions/groups:radar-artifacts${level}` }, 1000);
  const kept = [scoped('read'), scoped('admin')];
  scoped('write');
  await put(ada, '/services/artifactory', withLevels('artifactsRead', 'artifactsAdmin'));
  await site.worker.catchUp();
  expect([...jfrog.tokens.keys()]).toEqual(kept);
});

test('an import takes an id for that service alone, and refuses a spelling that two services share', async () => {
  const { ada } = await start();
  await put(ada, '/services/git_ea', { label: 'Second forge' });
  await put(ada, '/services/legacy', { label: 'Old tools, Jira' });
  const imported = async (services: string) => {
    const file = Buffer.from(`id,name,admins,services\nsonar,Sonar,gus,${services}`).toString('base64');
    return (await ada.post('/imports/groups', { file, dry_run: false })).body;
  };
  expect(JSON.stringify((await imported('Git-ea')).problems)).toContain('could be any of: git_ea, gitea');
  await imported('Gitea JIRA');
  expect((await ada.get('/usergroups/sonar')).body.services).toEqual(['jira', 'gitea']);
});

test("a new service's id cannot be another's name", async () => {
  const { ada } = await start();
  await put(ada, '/services/jira', { label: 'Tracker' });
  expect((await put(ada, '/services/tracker', { label: 'Other' })).body.fields).toEqual({
    id: 'The service jira has this name.',
  });
});

test('a change to groups only takes the service from those who are in no such group', async () => {
  const { site, ada, gus, mia } = await start();
  await subscribe(mia, 'mia');
  await subscribe(ada, 'ada');
  await addMember(site, 'radar', 'ada', 'user');
  expect((await ada.post('/services/gitea/losses', { subscription: 'group' })).body).toMatchObject({
    people: 1,
    rows: [{ username: 'mia', loses: ['gitea'] }],
  });
  await put(ada, '/services/gitea', { label: 'Gitea', subscription: 'group' });
  expect(await Promise.all([mia, ada, gus].map(async (caller) => (await check(caller)).status))).toEqual([
    403, 200, 200,
  ]);
});

test('retiring a service is previewed and takes it from everyone, and bringing it back gives it to no one', async () => {
  const { site, ada, gus, mia } = await start();
  await subscribe(ada, 'ada');
  await addMember(site, 'radar', 'mia', 'user', 'giteaAdmin');
  await mia.post('/requests/usergroup', groupRequest({ user_group: 'sonar', services: ['gitea', 'jira'] }));
  await changeMembership(mia, { join: ['radar-team'] });
  expect((await ada.post('/services/gitea/losses', { retire: true })).body).toMatchObject({
    people: 3,
    groups: 1,
    rows: [
      { username: 'ada', loses: ['gitea'] },
      { username: 'gus' },
      { username: 'mia', loses: ['gitea', 'radar-giteaAdmin'] },
    ],
  });

  expect((await ada.call('DELETE', '/services/gitea')).status).toBe(200);
  expect([(await check(gus)).status, await heldBy(site, 'mia')]).toEqual([400, ['radar-user']]);
  expect((await ada.post('/services/gitea/client', { redirect_uris: [CALLBACK] })).body.error).toBe(
    'Gitea is retired.',
  );
  await ada.post(`/requests/usergroup/${await pendingRequestId(ada, 'usergroup')}/approved`);
  expect((await mia.get('/usergroups/sonar')).body.services).toEqual(['jira']);

  await put(ada, '/services/gitea', { label: 'Gitea' });
  expect(await Promise.all([mia, ada, gus].map(async (caller) => (await check(caller)).status))).toEqual([
    403, 403, 403,
  ]);
});

test('the two settings still decide which built-in services are offered, and where', async () => {
  const { ada } = await start({
    settings: { SERVICES: 'jira', SERVICE_URLS: 'jira=https://jira.example.org' },
  });
  expect((await put(ada, '/services/jenkins', { label: 'Jenkins' })).body.error).toContain(
    'GATEHOUSE_SERVICES',
  );
  expect(
    (await put(ada, '/services/jira', { label: 'Jira', url: 'https://other.example.org' })).body.error,
  ).toContain('GATEHOUSE_SERVICE_URLS');
  expect((await put(ada, '/services/jira', { label: 'Tracker' })).status).toBe(200);
  expect((await ada.get('/configuration')).body).toMatchObject({
    supported_services: 'jira,gitea',
    service_urls: { jira: 'https://jira.example.org' },
  });
});

test('another node shows an edit within a second, and its changes obey it at once', async () => {
  const settings = { DATABASE_URL: await lastingDatabase() };
  const other = await startSite({ settings });
  const { ada, gus } = await start({ settings });
  const there = other.visitor();
  other.clock.advance({ seconds: 1 });
  expect((await there.get('/configuration')).body.supported_services).toContain('gitea');

  await there.signIn('gus', gus.account.token);
  await put(ada, '/services/other', withLevels('divers'));
  expect((await there.post('/usergroups/radar/permission-group/radar-divers')).body.error).toContain(
    'reserved',
  );
});

test.for(['https://gitea.example.org/#x', 'https://*.example.org/back', '/callback', ''])(
  'the redirect address %j is refused',
  async (address) => {
    const { ada } = await start();
    const { status, body } = await ada.post('/services/gitea/client', { redirect_uris: [address] });
    expect([status, Object.keys(body.fields)[0]]).toEqual([400, expect.stringContaining('redirect_uris')]);
  },
);

test('a request for a level is cancelled when the level is retired, and no other is', async () => {
  const { site, ada, gus, mia } = await start();
  await changeMembership(mia, { join: ['radar-user', 'radar-giteaAdmin'] });
  await changeMembership(await signedIn(site, { username: 'ned' }), {
    join: ['radar-user', 'radar-giteaRead'],
  });
  await put(ada, '/services/gitea', { ...GITEA, levels: GITEA.levels.slice(0, 2) });
  expect((await gus.get('/requests/membership')).body.rows).toMatchObject([{ username: 'ned' }]);
  expect((await site.lastMailTo('mia@example.org')).text).toContain(
    'radar-giteaAdmin, which has been retired',
  );
});

test('after a level is retired, the level below is still explained by whoever granted the higher one', async () => {
  const { ada, gus, mia } = await start();
  await changeMembership(gus, { username: 'mia', join: ['radar-user', 'radar-giteaAdmin'] });
  await put(ada, '/services/gitea', { ...GITEA, levels: GITEA.levels.slice(0, 2) });
  expect((await mia.get('/accounts/mia/access?term=giteaWrite')).body.rows).toMatchObject([
    { name: 'radar-giteaWrite', by: 'gus' },
  ]);
});

test("single sign-on settings that were read before someone else's save do not overwrite it", async () => {
  const { ada } = await start();
  const first = { redirect_uris: [CALLBACK] };
  expect((await ada.post('/services/gitea/client', { ...first, expected: false })).status).toBe(200);
  const { client: expected } = (await ada.get('/services/gitea')).body;
  expect((await put(ada, '/services/gitea/client', { ...first, narrow_groups: true, expected })).status).toBe(
    200,
  );

  for (const [method, seen] of [
    ['PUT', expected],
    ['POST', expected],
    ['POST', false],
  ])
    expect((await ada.call(method, '/services/gitea/client', { ...first, expected: seen })).status).toBe(409);
  expect((await ada.get('/services/gitea')).body.client).toEqual({ ...expected, narrow_groups: true });
});
