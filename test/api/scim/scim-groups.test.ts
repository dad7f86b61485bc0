import { CompiledQuery } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { GroupDetails } from '#model/groups/groups.ts';
import { BIG_GROUP, populate, sizesFor } from '#test/bench/population.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { siteScript } from '#test/support/scenes/api-keys.ts';
import {
  addMember,
  changeMembership,
  giveCertificate,
  groupRequest,
  heldBy,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import {
  auditedActions,
  feedAs,
  GROUP_SCHEMA,
  memberList,
  scimError,
  startWithFeed,
} from '#test/support/scenes/scim.ts';
import { subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import { type SiteOptions, startSite } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';

const RADAR = '/Groups/radar';
const add = (...ids: string[]) => ({ op: 'add', path: 'members', value: memberList(...ids) });
const remove = (...ids: string[]) => ({ op: 'remove', path: 'members', value: memberList(...ids) });

/** The group radar, made on the portal, with its admin gus. mia and pat are not in it. */
async function feedWithRadar(details: Partial<GroupDetails> = {}) {
  const { site, gus, mia } = await startWithGroup(details);
  await addAccount(site, { username: 'pat' });
  const feed = await feedAs(site, 'site-admin');
  const [gusId, miaId, patId] = (await feed.get('/Users')).body.Resources.map(({ id }) => id);
  return { site, feed, gus, mia, ids: { gus: gusId, mia: miaId, pat: patId } };
}

describe('creating', () => {
  test('any displayName gives an ID that is valid, and that no group, service or request has', async () => {
    const { feed, mia } = await feedWithRadar();
    await mia.post('/requests/usergroup', groupRequest({ user_group: 'Sonar', name: 'Asked for' }));
    const ids = {
      'Équipe R&D – Paris': 'equipe_r_d_paris',
      RADAR: 'radar2',
      Sonar: 'sonar2',
      Jira: 'jira2',
      Admin: 'admin2',
      '2030 Interns': 'group_2030_interns',
      開発: 'group',
      'The Joint Range Instrumentation Working Group': 'the_joint_range_instrumentation_',
    };
    for (const [displayName, id] of Object.entries(ids))
      expect(await feed.addGroup(displayName)).toMatchObject({ id, displayName });
  });

  test('it has no admin, so a site admin decides its requests', async () => {
    const { site, feed, mia } = await feedWithRadar();
    const ada = await signedIn(site, SITE_ADMIN);
    await feed.addGroup('Sonar');
    expect((await mia.get('/usergroups/sonar')).body).toMatchObject({
      has_admin: false,
      open_access: false,
      services: [],
    });
    await changeMembership(mia, { user_group: 'sonar', join: ['sonar-user'] });
    expect((await ada.get('/requests/membership')).body.rows).toMatchObject([{ username: 'mia' }]);
  });

  test('a displayName or an externalId that a group has is refused, on a rename too', async () => {
    const { feed } = await feedWithRadar();
    const sonar = await feed.addGroup('Sonar', { externalId: 'g1' });
    for (const answer of [
      await feed.send('POST', '/Groups', { displayName: 'the RADAR project' }),
      await feed.send('POST', '/Groups', { displayName: 'Lidar', externalId: 'g1' }),
      await feed.set(sonar.path, 'displayName', 'The radar project'),
      await feed.set(RADAR, 'externalId', 'g1'),
    ])
      expect(answer).toMatchObject(scimError(409, 'uniqueness', /already belongs to the group/));
    expect((await feed.get('/Groups')).body.totalResults).toBe(2);
  });

  test('a group that exists is adopted by its name, and keeps its settings', async () => {
    const { feed, gus, mia } = await feedWithRadar({ visibility: 'radar-admin' });
    const before = (await gus.get('/usergroups/radar')).body;
    expect(await feed.find('/Groups', 'displayName eq "the radar project"')).toMatchObject([{ id: 'radar' }]);
    await feed.send('PUT', RADAR, { displayName: 'Radar', externalId: 'g1' });
    expect((await gus.get('/usergroups/radar')).body).toEqual({ ...before, name: 'Radar' });
    expect((await mia.get('/usergroups/radar')).status).toBe(404);
  });
});

describe('members', () => {
  test('a remove with a list of one takes that one and no one else', async () => {
    const { site, feed, ids } = await feedWithRadar();
    await feed.patch(RADAR, add(ids.mia, ids.pat));
    await feed.patch(RADAR, remove(ids.mia));
    await feed.patch(RADAR, remove());
    expect(await feed.memberIds(RADAR)).toEqual([ids.gus, ids.pat]);
    expect(await subjectsMailedTo(site, 'mia@example.org')).toEqual([
      'Your membership of radar',
      'You were removed from radar',
    ]);
  });

  test('adding a member again lowers nothing, and removing an outsider is no error', async () => {
    const { site, feed, ids } = await feedWithRadar();
    await addMember(site, 'radar', 'mia', 'team', 'artifactsWrite');
    const recorded = await auditedActions(site);
    expect((await feed.patch(RADAR, add(ids.mia, ids.gus), remove(ids.pat, 'no-such-id'))).status).toBe(204);
    await feed.set(RADAR, 'members', memberList(ids.gus, ids.mia, ids.mia));
    expect(await heldBy(site, 'mia')).toEqual(['radar-team', 'radar-artifactsWrite']);
    expect(await auditedActions(site)).toEqual(recorded);
  });

  test('the operations of a patch count in their order', async () => {
    const { feed, ids } = await feedWithRadar();
    await feed.patch(RADAR, add(ids.mia), { op: 'remove', path: 'members' }, add(ids.gus, ids.pat));
    expect(await feed.memberIds(RADAR)).toEqual([ids.gus, ids.pat]);
    await feed.patch(RADAR, add(ids.mia), {
      op: 'remove',
      path: `members[value eq "${ids.mia}" or value eq "${ids.pat}"]`,
    });
    expect(await feed.memberIds(RADAR)).toEqual([ids.gus]);
  });

  test('an unknown member refuses the whole call', async () => {
    const { feed, ids } = await feedWithRadar();
    const refusal = scimError(400, 'invalidValue', /No user has the id nobody/);
    const members = memberList(ids.mia, 'nobody');
    expect(await feed.send('PUT', RADAR, { displayName: 'Other', members })).toMatchObject(refusal);
    expect(await feed.send('POST', '/Groups', { displayName: 'Other', members })).toMatchObject(refusal);
    expect((await feed.get('/Groups')).body.Resources).toMatchObject([
      { displayName: 'The radar project', members: [{ value: ids.gus }] },
    ]);
  });

  test('a closed account cannot be added, and is passed over in a whole list', async () => {
    const { feed, ids } = await feedWithRadar();
    await feed.send('DELETE', `/Users/${ids.pat}`);
    expect(await feed.patch(RADAR, add(ids.pat))).toMatchObject(scimError(409, undefined, /pat is closed/));
    await feed.set(RADAR, 'members', memberList(ids.gus, ids.mia, ids.pat));
    expect(await feed.memberIds(RADAR)).toEqual([ids.gus, ids.mia]);
  });

  test('the last admin stays, however the removal is put, and two cannot leave together', async () => {
    const { site, feed, ids } = await feedWithRadar();
    await addMember(site, 'radar', 'pat', 'admin');
    for (const operation of [
      remove(ids.gus, ids.pat),
      { op: 'remove', path: 'members' },
      { op: 'replace', path: 'members', value: memberList(ids.mia) },
    ])
      expect(await feed.patch(RADAR, operation)).toMatchObject(
        scimError(409, undefined, /last admin of radar/),
      );
    expect((await feed.patch(RADAR, remove(ids.gus))).status).toBe(204);
    expect(await feed.memberIds(RADAR)).toEqual([ids.pat]);
  });

  test('a DoD group takes only card holders', async () => {
    const { site, feed, ids } = await feedWithRadar({ memberConstraint: 'DoD' });
    for (const username of ['gus', 'mia']) await giveCertificate(site, username);
    expect(await feed.patch(RADAR, add(ids.mia, ids.pat))).toMatchObject(
      scimError(409, undefined, /DoD .* pat/),
    );
    expect(await feed.memberIds(RADAR)).toEqual([ids.gus]);
    expect((await feed.patch(RADAR, add(ids.mia))).status).toBe(204);
  });

  test("the group's longest duration applies, and a membership that has ended starts afresh", async () => {
    const { site, feed, gus, ids } = await feedWithRadar({ max_membership_days: 30 });
    await addMember(site, 'radar', 'mia', 'team');
    await site.db
      .updateTable('memberships')
      .set({ ends_on: inDays(site, 0) })
      .where('role', '=', 'team')
      .execute();
    expect(await feed.memberIds(RADAR)).toEqual([ids.gus]);
    await feed.patch(RADAR, add(ids.mia));
    const { rows } = (await gus.post('/memberships/search', { user_group: 'radar', username: 'mia' })).body;
    expect(rows).toMatchObject([{ role: 'user', ends_on: inDays(site, 30) }]);
  });

  test('a request that the feed has overtaken does not stay open', async () => {
    const { feed, gus, mia, ids } = await feedWithRadar();
    const waiting = async () => (await gus.get('/requests/membership')).body.rows.length;
    for (const [role, operation] of [
      ['user', add(ids.mia)],
      ['team', remove(ids.mia)],
    ] as const) {
      await changeMembership(mia, { join: [`radar-${role}`] });
      expect(await waiting()).toBe(1);
      await feed.patch(RADAR, operation);
      expect(await waiting()).toBe(0);
    }
  });

  test('a service account is no user and no member, and a whole list leaves it in place', async () => {
    const { site, feed, ids } = await feedWithRadar();
    const { public_id } = (await siteScript(site, { username: 'builder' })).account;
    await addMember(site, 'radar', 'builder', 'user');
    expect(await feed.find('/Users', 'userName eq "builder"')).toEqual([]);
    expect((await feed.send('DELETE', `/Users/${public_id}`)).status).toBe(404);
    await feed.patch(RADAR, remove(public_id));
    expect(
      (await feed.send('PUT', RADAR, { displayName: 'Radar', members: memberList(ids.gus) })).body.members,
    ).toHaveLength(1);
    expect(await heldBy(site, 'builder')).toEqual(['radar-user']);
  });
});

test('deleting archives the group, tells its members, and frees its name but not its ID', async () => {
  const { site, feed, mia } = await feedWithRadar({ open_access: true });
  await changeMembership(mia, { join: ['radar-team'] });
  await feed.set(RADAR, 'externalId', 'g1');
  await feed.send('DELETE', RADAR);
  expect((await changeMembership(mia, { join: ['radar-user'] })).status).toBe(409);
  expect((await mia.get('/usergroups/radar')).body).toMatchObject({
    archived_at: expect.any(String),
    is_member: false,
    has_pending_request: false,
  });
  expect(await subjectsMailedTo(site, 'gus@example.org')).toContain('The group radar has been archived');
  expect((await feed.patch(RADAR, add())).status).toBe(404);
  expect((await feed.send('DELETE', RADAR)).status).toBe(404);
  expect((await feed.addGroup('The radar project', { externalId: 'g1' })).id).toBe('the_radar_project');
});

describe('a large group', () => {
  async function largeSite(options?: SiteOptions) {
    const site = await startSite(options);
    await populate(site.core, sizesFor(2000));
    return { site, feed: await feedAs(site, 'site-admin'), path: `/Groups/${BIG_GROUP}` };
  }

  test('takes a one-member patch without reading the other members', async () => {
    const { site, feed, path } = await largeSite({ settings: { DATABASE_URL: 'sqlite::memory:' } });
    const { id } = await feed.addUser();
    const executed = vi.spyOn(Object.getPrototypeOf(site.db.getExecutor()), 'executeQuery');
    onTestFinished(() => executed.mockRestore());

    /** The rows that came back, and the steps that walk the memberships of a whole group or site. */
    async function readsOf(operation: object) {
      executed.mockClear();
      expect((await feed.patch(path, operation)).status).toBe(204);
      const queries = executed.mock.calls.map(([query]) => query as CompiledQuery);
      const rows = executed.mock.settledResults.flatMap(({ value }) => value.rows).length;
      const steps: string[] = [];
      for (const { sql, parameters } of queries) {
        const plan = await site.db.executeQuery(
          CompiledQuery.raw(`explain query plan ${sql}`, [...parameters]),
        );
        steps.push(...plan.rows.map(({ detail }) => detail));
      }
      const isWalk = (step: string) =>
        /^SCAN (memberships|accounts)|^SEARCH memberships .*\(group_id=\?( AND account_id>\?)?\)/.test(step);
      return { rows, walks: steps.filter(isWalk) };
    }

    for (const operation of [
      add(id),
      add(id),
      remove(id),
      add(id),
      { op: 'remove', path: `members[value eq "${id}"]` },
    ]) {
      const { rows, walks } = await readsOf(operation);
      expect(walks).toEqual([]);
      expect(rows).toBeLessThan(20);
    }
    // The same watch does see a patch that has to read them all.
    const whole = await readsOf({
      op: 'replace',
      path: 'members',
      value: memberList(...(await feed.memberIds(path))),
    });
    expect([whole.walks.length > 0, whole.rows > 800]).toEqual([true, true]);
  });

  test('is replaced whole, by a body that is past the usual limit', async () => {
    const { site, feed, path } = await largeSite();
    const people = await site.db
      .selectFrom('accounts')
      .select(['id', 'public_id'])
      .where('kind', '=', 'person')
      .orderBy('id')
      .execute();
    const wanted = people.filter(({ id }) => id <= 5 || id > 1400).map(({ public_id }) => public_id);
    const members = wanted.map((value) => ({ value, display: 'x'.repeat(2000) }));
    const { body } = await feed.send('PUT', path, { displayName: 'Everyone', members });
    expect(body.members.map(({ value }) => value)).toEqual(wanted);
  });
});

test('a patch answers with the group only if it names attributes', async () => {
  const { feed } = await startWithFeed();
  const { id, path, schemas } = await feed.addGroup('Sonar');
  const { body } = await feed.set(`${path}?attributes=displayName`, 'displayName', 'Lidar');
  expect(body).toEqual({ schemas, id, displayName: 'Lidar' });
});

test("a removal whose value is misspelt empties no group, and the group's schema may be a path", async () => {
  const { feed } = await startWithFeed();
  const [noor, omar] = [await feed.addUser(), await feed.addUser({ userName: 'omar@example.org' })];
  const { path } = await feed.addGroup('Crew', { members: memberList(noor.id, omar.id) });
  expect(await feed.patch(path, { op: 'remove', path: 'members', values: noor.id })).toMatchObject(
    scimError(400, 'invalidSyntax', /has no values/),
  );
  for (const unset of [{ value: null }, { values: null }])
    expect((await feed.patch(path, { op: 'remove', path: 'members', ...unset })).status).toBe(400);
  expect(await feed.memberIds(path)).toHaveLength(2);
  await feed.set(path, GROUP_SCHEMA, { members: memberList(omar.id) });
  expect(await feed.memberIds(path)).toEqual([omar.id]);
});
