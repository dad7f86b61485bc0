import { expect, test } from 'vitest';
import { everyRow } from '#test/support/databases/database.ts';
import { artifactoryStandIn } from '#test/support/doubles/artifactory-stand-in.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createArtifactToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { addGroup, addMember, changeMembership } from '#test/support/scenes/groups.ts';
import { siteWithArtifactWriter, subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import { administer, arrivalsOf } from '#test/support/scenes/sync.ts';

const TOKENS = '/artifactory/tokens';

async function start(settings = {}) {
  const jfrog = await artifactoryStandIn(['mia']);
  const started = await siteWithArtifactWriter({ settings: { ...jfrog.settings, ...settings } });
  return { ...started, jfrog, ada: await signedIn(started.site, SITE_ADMIN) };
}

test('a token is made in Artifactory for its groups, listed with them, never stored, and revoked', async () => {
  const { site, jfrog, mia } = await start();
  const { token_id, reference_token } = (await createArtifactToken(mia, { duration: 3600 })).body;
  expect(reference_token).toBe(`ref-${token_id}`);
  expect(jfrog.tokens.get(token_id)).toMatchObject({
    username: 'mia',
    scope: 'applied-permissions/groups:radar-artifactsread',
    expires_in: 3600,
  });
  expect((await mia.get(TOKENS)).body.rows).toMatchObject([
    { token_id, description: 'CI', groups: ['radar-artifactsRead'], revocable: true },
  ]);
  expect(JSON.stringify(await everyRow(site.db))).not.toContain(reference_token);
  expect((await presentToken(site, reference_token)).status).toBe(401);

  expect((await mia.call('DELETE', `${TOKENS}/${token_id}`)).status).toBe(200);
  expect(jfrog.tokens.size).toBe(0);
});

test("the list has only the caller's tokens, newest first, and another's cannot be revoked", async () => {
  const { jfrog, mia } = await start();
  const others = ['gus', 'amia', 'x/users/mia'].map((username) => jfrog.issue({ username }));
  jfrog.issue({ username: 'mia', description: 'Old build' }, 1000);
  jfrog.issue({ username: 'mia', description: 'Laptop' }, 2000);
  expect((await mia.get(`${TOKENS}?max_results=1`)).body).toMatchObject({
    rows: [{ description: 'Laptop', expiry: 0, expired: false }],
    has_more_results: true,
  });
  expect((await mia.get(`${TOKENS}?term=BUILD`)).body.rows).toMatchObject([{ description: 'Old build' }]);
  expect((await mia.get(TOKENS)).body.rows).toHaveLength(2);
  for (const id of [...others, encodeURIComponent('../tokens')])
    expect((await mia.call('DELETE', `${TOKENS}/${id}`)).status).toBe(404);
  expect(jfrog.tokens.size).toBe(5);
});

test('someone whom Artifactory does not know gets no token, though it would issue one', async () => {
  const { site, jfrog, gus } = await start();
  await addMember(site, 'radar', 'gus', 'admin', 'artifactsRead');
  for (const answer of [await gus.get(TOKENS), await createArtifactToken(gus)])
    expect(answer.body).toMatchObject({
      code: 400,
      error: expect.stringContaining('You need an Artifactory account'),
    });
  expect(jfrog.tokens.size).toBe(0);
});

test('a scope that is not held, or is too long for Artifactory, is refused at its field', async () => {
  const { site, jfrog, mia } = await start();
  const ids = Array.from({ length: 11 }, (_, index) => `g${index}`.padEnd(32, 'x'));
  for (const id of ids) {
    await addGroup(site, id, 'gus');
    await addMember(site, id, 'mia', 'user', 'artifactsRead');
  }
  const tooLong = await createArtifactToken(mia, { groups: ids.map((id) => `${id}-artifactsRead`) });
  expect(tooLong.body.fields.groups).toContain('500 characters');
  expect((await createArtifactToken(mia, { groups: ['radar-artifactsAdmin'] })).status).toBe(403);
  expect(jfrog.tokens.size).toBe(0);
});

test("Artifactory's refusal of the admin token is a 503, and does not pass for a lapsed sign-in", async () => {
  const { ada, mia } = await start({ ARTIFACTORY_TOKEN: 'wrong' });
  expect((await mia.get(TOKENS)).status).toBe(503);
  expect((await ada.get('/sync/integrations/artifactory/health')).body).toEqual({
    healthy: false,
    detail: expect.stringContaining('GATEHOUSE_ARTIFACTORY_TOKEN'),
  });
});

test('a group that Artifactory has in mixed case is named so in the scope', async () => {
  const { jfrog, mia } = await start();
  jfrog.groups = ['radar-artifactsRead', 'radar-artifactswrite'];
  const { body } = await createArtifactToken(mia, {
    groups: ['radar-artifactsRead', 'radar-artifactsWrite'],
  });
  expect(jfrog.tokens.get(body.token_id)?.scope).toBe(
    'applied-permissions/groups:radar-artifactsRead,radar-artifactswrite',
  );
});

test('only an outage says to try again, and the log has the reason for a refusal', async () => {
  const { site, jfrog, mia } = await start();
  jfrog.longestLife = 60;
  expect((await createArtifactToken(mia)).body).toMatchObject({
    code: 503,
    error: expect.stringContaining('tell an administrator'),
  });
  expect(site.logLines.join()).toContain('403: Expiry too long');
  jfrog.isDown = true;
  expect((await createArtifactToken(mia)).body.error).toContain('try again in a few minutes');
});

test('losing a group revokes the tokens made in Artifactory for it, and tells of each token once', async () => {
  const { site, jfrog, mia } = await start();
  const scoped = (scope: string, username = 'mia') => jfrog.issue({ username, scope });
  const kept = [
    scoped('applied-permissions/user'),
    scoped('applied-permissions/groups:radar-artifactsread,radar-artifactswriters'),
    scoped('applied-permissions/groups:radar-artifactswrite', 'gus'),
  ];
  scoped('applied-permissions/groups:"all staff","radar-artifactswrite" system:metrics:r');
  scoped('member-of-groups:radar-artifactsWrite');
  await createArtifactToken(mia, { groups: ['radar-artifactsWrite'] });
  expect((await mia.get(TOKENS)).body.rows).toContainEqual(
    expect.objectContaining({ groups: ['all staff', 'radar-artifactswrite'] }),
  );
  await changeMembership(mia, { leave: ['radar-artifactsWrite'], join: ['radar-artifactsRead'] });
  const subjects = await subjectsMailedTo(site, 'mia@example.org');
  expect(subjects.filter((subject) => subject === 'An access token was revoked')).toHaveLength(3);
  expect([...jfrog.tokens.keys()]).toEqual(kept);
});

test.for([true, false])(
  'a token made in Artifactory after the loss is spared only if the group is back: %s',
  async (isBack) => {
    const { site, jfrog, mia } = await start();
    const order = { username: 'mia', scope: 'applied-permissions/groups:radar-artifactswrite' };
    jfrog.issue(order, 1000);
    await changeMembership(mia, { leave: ['radar-artifactsWrite'] });
    if (isBack) await addMember(site, 'radar', 'mia', 'team', 'artifactsWrite');
    const since = jfrog.issue(order, Math.floor(site.clock.now().getTime() / 1000) + 60);
    await site.worker.catchUp();
    expect([...jfrog.tokens.keys()]).toEqual(isBack ? [since] : []);
  },
);

test('a downgrade revokes only the tokens scoped to what was lost, and says so', async () => {
  const { site, jfrog, mia } = await start();
  const kept = (await createArtifactToken(mia)).body.token_id;
  await createArtifactToken(mia, { groups: ['radar-artifactsWrite'] });
  await changeMembership(mia, { leave: ['radar-artifactsWrite'], join: ['radar-artifactsRead'] });
  expect(await subjectsMailedTo(site, 'mia@example.org')).toContain('An access token was revoked');
  expect([...jfrog.tokens.keys()]).toEqual([kept]);
});

test.for(['lock', 'close'] as const)(
  'a %s revokes all their tokens, wherever made, past one that cannot be',
  async (action) => {
    const { site, jfrog, ada, mia } = await start();
    const stubborn = jfrog.issue({ username: 'mia', expires_in: 4 * 3600 });
    const another = jfrog.issue({ username: 'gus' });
    jfrog.issue({ username: 'mia' });
    await createArtifactToken(mia, { duration: 3600 });
    await administer(ada, action, 'mia');
    await site.worker.catchUp();
    expect([...jfrog.tokens.keys()]).toEqual([stubborn, another]);
    expect(await arrivalsOf(ada, 'mia')).toEqual({ artifactory: 'failed' });
  },
);

test('a lock during an outage still revokes after the unlock, but spares a token made since', async () => {
  const { site, jfrog, ada, mia } = await start();
  await createArtifactToken(mia);
  jfrog.issue({ username: 'mia' }, 1000);
  jfrog.isDown = true;
  await administer(ada, 'lock', 'mia');
  await site.worker.catchUp();
  await administer(ada, 'unlock', 'mia');
  expect(await arrivalsOf(ada, 'mia')).toEqual({ artifactory: 'waiting' });

  jfrog.isDown = false;
  site.clock.advance({ minutes: 1 });
  const since = jfrog.issue({ username: 'mia' }, Math.floor(site.clock.now().getTime() / 1000));
  await site.worker.catchUp();
  expect([...jfrog.tokens.keys()]).toEqual([since]);
});

test('a token whose group is lost while Artifactory makes it is withheld and revoked', async () => {
  const { site, jfrog, gus, mia } = await start();
  jfrog.beforeCreate = () => changeMembership(gus, { username: 'mia', leave: ['radar-artifactsWrite'] });
  expect((await createArtifactToken(mia)).status).toBe(403);
  expect(jfrog.tokens.size).toBe(1);
  await site.worker.catchUp();
  expect(jfrog.tokens.size).toBe(0);
});
