import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { continueFollowUps } from '#server/approvals/groups/follow-ups/follow-ups.ts';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import {
  addServiceAccount,
  makeKey,
  requestServiceAccount,
  statusOf,
} from '#test/support/scenes/api-keys.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  giveCertificate,
  groupRequest,
  heldBy,
  startWithGroup,
  takeGroupStep,
} from '#test/support/scenes/groups.ts';
import { LIST, LIST_PATH, listRequest, OUTSIDER, startWithList } from '#test/support/scenes/lists.ts';
import { feedAs, GROUP_SCHEMA } from '#test/support/scenes/scim.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { crowd, exportFile, importFile } from '#test/support/scenes/transfer.ts';
import type { Site } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';

const LONG_SIGN_INS = { settings: { IDLE_MINUTES: '1440', SIGN_IN_HOURS: '168' } };
const ARCHIVED = 'The group radar is archived. A site admin can restore it.';

/** Mia is in the team of radar, with a level in Artifactory. */
async function start(...options: Parameters<typeof startWithGroup>) {
  const scene = await startWithGroup(...options);
  await addMember(scene.site, 'radar', 'mia', 'team', 'artifactsWrite');
  return { ...scene, ada: await signedIn(scene.site, SITE_ADMIN) };
}

const checked = async (caller: Caller, service = 'jira') =>
  (await caller.raw({ method: 'GET', url: `/auth/check?service=${service}` })).status;
const tokenFor = async (caller: Caller, name: string) =>
  (await createPersonalToken(caller, { groups: [name], expiry: 30 })).body.reference_token;
const subjectsTo = async (site: Site, username: string) =>
  (await site.mailTo(`${username}@example.org`)).map(({ subject }) => subject.replace(/^\[.*?\] /, ''));
const idsIn = async (caller: Caller, path: string) => (await caller.get(path)).body.rows.map(({ id }) => id);
const statusesOfRequests = async (site: Site) =>
  (await site.db.selectFrom('requests').select('status').orderBy('id').execute()).map(({ status }) => status);

describe('archiving', () => {
  test('the preview names what each member loses, and not a service that they keep in another way', async () => {
    const { site, gus } = await start();
    await addGroup(site, 'sonar', 'mia', { services: ['jira'] });
    await addServiceAccount(site, 'radar-ci', 'radar');
    await gus.post('/requests/mailinglist', listRequest());
    expect((await gus.get('/usergroups/radar/archive-preview')).body).toMatchObject({
      total: 2,
      rows: [
        { name: 'Gus Grouper', names: ['radar-admin'], services: ['artifactory', 'jira'] },
        { name: 'Mia Member', names: ['radar-team', 'radar-artifactsWrite'], services: ['artifactory'] },
      ],
      services: [
        { service: 'artifactory', members: 2 },
        { service: 'jira', members: 1 },
      ],
      service_accounts: ['radar-ci'],
      requests: 1,
    });
  });

  test("the last admin can archive, which ends the group's access and their powers, and tells its members", async () => {
    const { site, gus, mia, ada } = await start();
    const token = await tokenFor(mia, 'radar-team');
    expect((await changeMembership(gus, { leave: ['radar-admin'] })).body.error).toContain(
      'archive the group',
    );
    await takeGroupStep(gus, 'archive');

    expect([await checked(mia), (await presentToken(site, token)).status]).toEqual([403, 401]);
    expect((await gus.get('/sessions/current')).body.is_group_admin).toBe(false);
    expect((await mia.post('/memberships/search', {})).body.rows).toEqual([]);
    expect((await ada.get('/accounts/mia/access')).body.rows).toEqual([]);
    expect(await subjectsTo(site, 'mia')).toContain('The group radar has been archived');
    expect(await subjectsTo(site, 'ada')).toEqual([]);
    expect((await ada.get('/audit?action=group.archived')).body.rows).toMatchObject([
      { sentence: 'gus archived the group radar (A test).' },
    ]);
  });

  test('only staff find an archived group in a list, and a hidden one stays hidden', async () => {
    const { gus, mia, ada } = await start({ visibility: 'radar-admin' });
    await takeGroupStep(gus, 'archive');
    expect([await idsIn(ada, '/usergroups'), await idsIn(ada, '/usergroups?show=joinable')]).toEqual([
      [],
      [],
    ]);
    expect((await ada.get('/usergroups?show=archived')).body.rows).toMatchObject([
      { id: 'radar', archived_at: expect.any(String), permissions: [] },
    ]);
    expect((await mia.get('/usergroups?show=archived')).status).toBe(403);
    expect((await mia.get('/usergroups/radar')).status).toBe(404);
  });

  test('its requests are cancelled, and no new request, edit or import can name it or take its ID', async () => {
    const { site, gus, mia, ada } = await start({ open_access: true });
    await changeMembership(mia, { join: ['radar-ops'] });
    await gus.post('/requests/mailinglist', listRequest());
    await requestServiceAccount(ada);
    await takeGroupStep(gus, 'archive');
    expect(await statusesOfRequests(site)).toEqual(['cancelled', 'cancelled', 'cancelled']);

    for (const answer of [
      await changeMembership(ada, { join: ['radar-user'] }),
      await ada.post('/requests/mailinglist', listRequest()),
      await ada.post('/usergroups/radar', { name: 'Radar', description: 'Again.' }),
      await ada.post('/usergroups/radar/archive', {}),
    ])
      expect(answer.body).toMatchObject({ code: 409, error: ARCHIVED });
    expect((await mia.post('/requests/usergroup', groupRequest({ user_group: 'RADAR' }))).status).toBe(409);
    expect((await importFile(ada, 'memberships', 'group,username\nradar,ada')).text).toContain(ARCHIVED);
    expect((await importFile(ada, 'groups', 'id,name,admins\nradar,The radar project,ada')).text).toContain(
      ARCHIVED,
    );
    expect((await exportFile(ada, 'groups')) + (await exportFile(ada, 'memberships'))).not.toContain('radar');
  });

  test('its service accounts are locked, and restoring unlocks only those that it locked', async () => {
    const { site, gus, ada } = await start();
    for (const username of ['radar-ci', 'radar-old']) await addServiceAccount(site, username, 'radar');
    await administer(ada, 'lock', 'radar-old');
    const keys = [await makeKey(site, gus, 'radar-ci'), await makeKey(site, ada, 'radar-ci')];
    await takeGroupStep(gus, 'archive');
    expect(await Promise.all(keys.map(statusOf))).toEqual([401, 401]);
    await expect(administer(ada, 'unlock', 'radar-ci')).rejects.toThrow('Restore the group first');

    await takeGroupStep(ada, 'restore');
    // The key that gus made was revoked when he stopped being an owner.
    expect(await Promise.all(keys.map(statusOf))).toEqual([401, 200]);
    expect((await ada.get('/service-accounts/radar-old')).body.status).toBe('locked');
  });

  test('a service account that staff lock meanwhile stays locked after the restore', async () => {
    const { site, gus, ada } = await start();
    await addServiceAccount(site, 'radar-ci', 'radar');
    await takeGroupStep(gus, 'archive');
    await administer(ada, 'lock', 'radar-ci');
    expect((await ada.get('/accounts/radar-ci')).body.actions).not.toContain('lock');
    expect((await ada.get('/usergroups/radar/restore-preview')).body.service_accounts).toEqual([]);
    await takeGroupStep(ada, 'restore');
    expect((await ada.get('/service-accounts/radar-ci')).body.status).toBe('locked');
  });

  test("its lists stop, and start again with their members' choices", async () => {
    const { site, gus, mailman, seats, post } = await startWithList();
    await gus.post(LIST_PATH, { is_subscribed: false });
    await takeGroupStep(gus, 'archive');
    expect([await seats(), await seats('moderator'), await idsIn(gus, '/mailinglists')]).toEqual([
      [],
      [],
      [],
    ]);
    post('Anyone there?', { from: OUTSIDER });
    expect(mailman.lists.get(LIST)).toMatchObject({ mode: 'stopped', held: [] });

    await takeGroupStep(await signedIn(site, SITE_ADMIN), 'restore');
    expect([await seats(), mailman.lists.get(LIST)?.mode]).toEqual([['mia@example.org'], 'open']);
  });

  test('a feed does not see it, and cannot give its externalId to another group until it has deleted it', async () => {
    const { site, gus } = await start();
    const feed = await feedAs(site, 'site-admin');
    await feed.set('/Groups/radar', 'externalId', 'g1');
    await takeGroupStep(gus, 'archive');
    const makeAgain = () =>
      feed.send('POST', '/Groups', { schemas: [GROUP_SCHEMA], displayName: 'New', externalId: 'g1' });
    expect((await feed.get('/Groups/radar')).status).toBe(404);
    expect((await makeAgain()).body.detail).toContain('radar, which is archived');
    expect((await feed.send('DELETE', '/Groups/radar')).status).toBe(204);
    expect((await makeAgain()).status).toBe(201);
  });
});

describe('restoring', () => {
  test('members get back what they held, and not their tokens or requests', async () => {
    const { site, gus, mia, ada } = await start();
    const token = await tokenFor(mia, 'radar-team');
    await changeMembership(mia, { join: ['radar-ops'] });
    expect((await ada.post('/usergroups/radar/restore', {})).body.error).toBe(
      'The group radar is not archived.',
    );
    await takeGroupStep(gus, 'archive');
    await takeGroupStep(ada, 'restore');
    expect((await mia.get('/tokens/groups')).body.rows).toContain('radar-artifactsWrite');
    expect([await checked(mia), (await presentToken(site, token)).status]).toEqual([200, 401]);
    expect(await statusesOfRequests(site)).toEqual(['cancelled']);
    expect(await subjectsTo(site, 'mia')).toContain('The group radar has been restored');
  });

  test.for(['with', 'without'])(
    'no one returns whose end date passed, not even its last admin, %s a sweep',
    async (sweep) => {
      const { site, gus, mia, ada } = await start({}, LONG_SIGN_INS);
      await changeMembership(ada, { username: 'gus', ends_on: inDays(site, 1) });
      await takeGroupStep(gus, 'archive');
      for (const hours of [12, 12]) {
        await Promise.all([gus, mia, ada].map((caller) => caller.get('/usergroups')));
        site.clock.advance({ hours });
        if (sweep === 'with') await site.worker.catchUp();
      }
      expect(site.mailbox.sent.map(({ subject }) => subject).join()).not.toMatch(/ends on|has ended/);
      expect((await ada.get('/usergroups/radar/restore-preview')).body).toMatchObject({
        rows: [{ username: 'mia' }],
        has_admin: false,
      });
      await takeGroupStep(ada, 'restore');
      expect([await checked(gus), await checked(mia)]).toEqual([403, 200]);
      expect(await subjectsTo(site, 'ada')).toEqual(['The group radar has no admin']);
    },
  );

  test('nor does a closed account, someone without a card in a DoD group, or a service that was retired', async () => {
    const { site, gus, mia, ada } = await start({ memberConstraint: 'DoD' });
    await addAccount(site, { username: 'ned' });
    await addMember(site, 'radar', 'ned', 'user');
    for (const username of ['gus', 'ned']) await giveCertificate(site, username);
    await takeGroupStep(gus, 'archive');
    await administer(ada, 'close', 'ned');
    expect((await ada.call('DELETE', '/services/jira')).status).toBe(200);
    await takeGroupStep(ada, 'restore');
    expect((await gus.post('/memberships/search', { user_group: 'radar' })).body.rows).not.toContainEqual(
      expect.objectContaining({ username: 'ned' }),
    );
    expect([await checked(gus, 'artifactory'), await checked(mia, 'artifactory')]).toEqual([200, 403]);
    expect((await gus.get('/usergroups/radar')).body.services).toEqual(['artifactory']);
  });
});

test('no one was an admin on a day that the group spent archived', async () => {
  const { site, gus, ada } = await start();
  await changeMembership(gus, { username: 'mia', join: ['radar-admin'] });
  await takeGroupStep(gus, 'archive');
  const days = [0, 1, 2].map((later) => inDays(site, later));
  site.clock.advance({ days: 2 });
  await ada.signIn('ada', ada.account.token);
  await takeGroupStep(ada, 'restore');
  const admins = async (day: string) =>
    (await ada.get(`/audit/admins?group=radar&day=${day}`)).body.rows.map(({ username }) => username);
  expect(await Promise.all(days.map(admins))).toEqual([['mia'], [], ['mia']]);
});

describe('a group larger than one batch', () => {
  const CROWD = 105;

  /** Zoe joins last, so the first batch does not reach her. */
  async function startWithCrowd() {
    const scene = await start();
    const { site, ada } = scene;
    await importFile(ada, 'accounts', crowd(CROWD), { dry_run: false });
    const rows = Array.from({ length: CROWD }, (_, n) => `radar,user${n},radar-artifactsRead`);
    await importFile(ada, 'memberships', ['group,username,permission_groups', ...rows].join('\n'), {
      dry_run: false,
    });
    const zoe = await signedIn(site, { username: 'zoe' });
    await addMember(site, 'radar', 'zoe', 'user', 'artifactsRead');
    const token = await tokenFor(zoe, 'radar-artifactsRead');
    const tokensLeft = async () => (await site.db.selectFrom('access_tokens').select('id').execute()).length;
    return { ...scene, zoe, token, tokensLeft };
  }

  test('loses its access at once, and a restore that comes before the tidying revives no token', async () => {
    const { site, gus, ada, zoe, token, tokensLeft } = await startWithCrowd();
    await takeGroupStep(gus, 'archive');
    expect([await tokensLeft(), await checked(zoe), (await presentToken(site, token)).status]).toEqual([
      1, 403, 401,
    ]);
    await takeGroupStep(ada, 'restore');
    expect([await tokensLeft(), await checked(zoe), (await presentToken(site, token)).status]).toEqual([
      0, 200, 401,
    ]);
  });

  test('is told once, though a batch is interrupted', async () => {
    const { site, gus, tokensLeft } = await startWithCrowd();
    await takeGroupStep(gus, 'archive');
    // The second batch has two mails for Zoe: of her token, and of the group.
    const stumble = sql`create unique index stumble on jobs (type) where is_bulk = 1 and payload like '%zoe@%'`;
    await stumble.execute(site.db);
    await expect(continueFollowUps(site.core, 'radar')).rejects.toThrow(/unique/i);
    await sql`drop index stumble`.execute(site.db);
    await site.worker.catchUp();
    const told = site.mailbox.sent
      .filter(({ subject }) => subject.includes('has been archived'))
      .map(({ to }) => to);
    expect([told.length, new Set(told).size, await tokensLeft()]).toEqual([CROWD + 3, CROWD + 3, 0]);
  });

  test('gets no level or token back with a service that is added again at once', async () => {
    const { site, gus, token, tokensLeft } = await startWithCrowd();
    await gus.call('DELETE', '/usergroups/radar/services/artifactory');
    expect([await tokensLeft(), (await presentToken(site, token)).status]).toEqual([0, 401]);
    const again = { name: 'Radar', description: 'Radar.', services: ['artifactory'] };
    expect((await gus.post('/usergroups/radar', again)).status).toBe(200);
    expect(await heldBy(site, 'zoe')).toEqual(['radar-user']);
    expect(await subjectsTo(site, 'zoe')).toContainEqual(expect.stringContaining('Artifactory'));
  });
});

describe('taking a service off', () => {
  test('the preview leaves out those who keep it and hold no level', async () => {
    const { site, gus } = await start();
    await addGroup(site, 'sonar', 'mia');
    const preview = async (service: string) =>
      (await gus.get(`/usergroups/radar/services/${service}/removal-preview`)).body;
    expect(await preview('jira')).toMatchObject({
      total: 1,
      rows: [{ username: 'gus', names: [], services: ['jira'] }],
    });
    expect(await preview('artifactory')).toMatchObject({
      total: 2,
      rows: [{ username: 'gus' }, { username: 'mia', names: ['radar-artifactsWrite'], services: [] }],
      services: [{ service: 'artifactory', members: 1 }],
    });
    expect(await preview('jenkins')).toMatchObject({
      code: 409,
      error: 'The group radar does not offer jenkins.',
    });
  });

  test('its levels, their tokens and requests for them go for good, and all else stays', async () => {
    const { site, gus, mia, ada } = await start();
    const tokens = [await tokenFor(mia, 'radar-artifactsRead'), await tokenFor(mia, 'radar-team')];
    await changeMembership(mia, { join: ['radar-artifactsAdmin'] });
    await gus.call('DELETE', '/usergroups/radar/services/artifactory');
    expect([await checked(mia, 'artifactory'), await checked(mia)]).toEqual([403, 200]);
    expect(await statusesOfRequests(site)).toEqual(['cancelled']);
    expect(
      (await subjectsTo(site, 'mia')).filter((subject) => subject.includes('no longer offers')),
    ).toHaveLength(1);
    expect((await ada.get('/audit?action=membership.changed')).body.rows).toMatchObject([
      { subject: 'mia', details: { before: ['radar-team', 'radar-artifactsWrite'], after: ['radar-team'] } },
    ]);

    await gus.post('/usergroups/radar', { name: 'Radar', description: 'Radar.', services: ['artifactory'] });
    expect(await heldBy(site, 'mia')).toEqual(['radar-team']);
    expect(await Promise.all(tokens.map(async (token) => (await presentToken(site, token)).status))).toEqual([
      401, 200,
    ]);
  });
});
