import { describe, expect, test } from 'vitest';
import { leaveAllGroups, leaveDodGroups } from '#server/changes/groups/membership-cascades.ts';
import { runChange } from '#server/core/change.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  giveCertificate,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { addList, LIST, listRequest } from '#test/support/scenes/lists.ts';

const DETAILS = { name: 'Radar', description: 'Changed.' };
const ids = (answer: { body: { rows: { id: string }[] } }) => answer.body.rows.map(({ id }) => id);

describe('the list of groups', () => {
  test('is sorted by id whatever its case, filtered and paged', async () => {
    const { site, mia } = await startWithGroup();
    await addGroup(site, 'Zephyr', 'gus');
    await addGroup(site, 'atlas', 'mia', { name: 'Cartografía' });
    expect(ids(await mia.get('/usergroups'))).toEqual(['atlas', 'radar', 'Zephyr']);
    expect(ids(await mia.get('/usergroups?show=joinable'))).toEqual(['radar', 'Zephyr']);
    expect(ids(await mia.get('/usergroups?term=GRAFIA'))).toEqual(['atlas']);
    expect((await mia.get('/usergroups?start_index=1&max_results=1')).body).toMatchObject({
      rows: [{ id: 'radar' }],
      has_more_results: true,
    });
  });

  test("tells of the caller's own pending request, and no one else's", async () => {
    const { gus, mia } = await startWithGroup();
    await changeMembership(mia, { join: ['radar-user'] });
    expect((await mia.get('/usergroups')).body.rows).toMatchObject([
      { has_pending_request: true, is_member: false, permissions: [] },
    ]);
    expect((await gus.get('/usergroups')).body.rows).toMatchObject([
      { has_pending_request: false, is_member: true },
    ]);
  });
});

test('to an outsider, every call about a hidden group answers as for one that does not exist', async () => {
  const { site, mia } = await startWithGroup({ visibility: 'radar-admin', open_access: true });
  await addList(site, LIST);
  const tryAll = async (id: string) => {
    const answers = [
      await mia.get(`/usergroups/${id}`),
      await mia.post(`/usergroups/${id}`, DETAILS),
      await mia.get(`/usergroups/${id}/dod-removals`),
      await mia.post(`/usergroups/${id}/permission-group/${id}-x`),
      await mia.get(`/requests/membership?user_group=${id}`),
      await mia.post('/memberships/search', { user_group: id, username: 'mia' }),
      await mia.post('/accounts/search', { term: 'g', group_id: id }),
      await changeMembership(mia, { user_group: id, join: [`${id}-user`] }),
      await mia.post(`/usergroups/${id}/members`, { people: 'mia' }),
      await mia.get(`/usergroups/${id}/mailinglists`),
      await mia.post('/requests/mailinglist', listRequest({ user_group: id, list_name: 'more' })),
      await mia.post(`/mailinglists/${id}-news@example.org`, { is_subscribed: true }),
    ];
    for (const part of ['', '/members', '/held', '/accepted-senders'])
      answers.push(await mia.get(`/mailinglists/${id}-news@example.org${part}`));
    return new Set(answers.map(({ body }) => `${body.code} ${body.error}`));
  };
  expect(await tryAll('radar')).toEqual(new Set(['404 Not found']));
  expect(await tryAll('sonar')).toEqual(new Set(['404 Not found']));
  for (const query of ['', '?show=joinable', '?term=radar'])
    expect(ids(await mia.get(`/usergroups${query}`))).toEqual([]);

  await addMember(site, 'radar', 'mia', 'user');
  expect(ids(await mia.get('/usergroups'))).toEqual(['radar']);
});

test("a group's admin holds that role's permissions in it, and not HIDDEN_GROUP", async () => {
  const { gus, mia } = await startWithGroup();
  expect((await gus.get('/usergroups/radar')).body.permissions.toSorted()).toEqual([
    'ADJUDICATE_MEMBERSHIP_REQUEST',
    'EDIT_USER_GROUP',
    'EDIT_USER_GROUP_PERMISSION',
    'LIST_MEMBERSHIP_REQUESTS',
    'SUBMIT_MAILING_LIST_REQUEST',
    'SUBMIT_SERVICE_ACCOUNT_REQUEST',
    'VIEW_MEMBERSHIP',
    'VIEW_MEMBERSHIP_REQUEST',
  ]);
  expect((await mia.get('/usergroups/radar')).body.permissions).toEqual([]);
});

describe('an update', () => {
  test('only adds services and permission groups, and keeps what it does not mention', async () => {
    const { gus } = await startWithGroup({ open_access: true });
    await gus.post('/usergroups/radar', {
      ...DETAILS,
      id: 'other',
      services: ['jenkins'],
      groups: ['radar-qa'],
    });
    await gus.post('/usergroups/radar', { ...DETAILS, groups: ['radar-qa'] });
    expect((await gus.get('/usergroups/radar')).body).toMatchObject({
      ...DETAILS,
      id: 'radar',
      open_access: true,
      services: ['artifactory', 'jenkins', 'jira'],
      groups: ['radar-ops', 'radar-qa'],
    });
  });

  test('cannot make an open group DoD, add a reserved name or empty a field', async () => {
    const { gus } = await startWithGroup({ open_access: true });
    const refused = async (sent: object) =>
      Object.keys((await gus.post('/usergroups/radar', { ...DETAILS, ...sent })).body.fields);
    expect(await refused({ memberConstraint: 'DoD' })).toEqual(['memberConstraint']);
    expect(await refused({ groups: ['radar-team'] })).toEqual(['groups']);
    expect(await refused({ description: '' })).toEqual(['description']);
    expect((await gus.get('/usergroups/radar')).body.name).toBe('The radar project');
  });

  test('changes visibility only for a holder of HIDDEN_GROUP', async () => {
    const { site, gus } = await startWithGroup({ visibility: 'radar-admin' });
    for (const visibility of ['site-approved', 'public', ''])
      expect((await gus.post('/usergroups/radar', { ...DETAILS, visibility })).status, visibility).toBe(200);
    expect((await gus.get('/usergroups/radar')).body.visibility).toBe('radar-admin');
    await (
      await signedIn(site, SITE_ADMIN)
    ).post('/usergroups/radar', { ...DETAILS, visibility: 'site-approved' });
    expect((await gus.get('/usergroups/radar')).body.visibility).toBe('site-approved');
  });
});

describe('turning a group DoD', () => {
  test('admits no SecurID account, and keeps none', async () => {
    const { site, gus } = await startWithGroup();
    await giveCertificate(site, 'gus');
    await addAccount(site, { username: 'sid', authenticationType: 'securid' });
    await addMember(site, 'radar', 'sid', 'team');
    await gus.post('/usergroups/radar', { ...DETAILS, memberConstraint: 'DoD' });
    expect(await heldBy(site, 'sid')).toEqual([]);
    expect((await changeMembership(gus, { username: 'sid', join: ['radar-user'] })).body.error).toBe(
      'The group radar requires DoD PKI authentication, which sid does not use.',
    );
  });

  test('is refused if no admin would stay, or only a locked one', async () => {
    const { site, gus } = await startWithGroup();
    await addAccount(site, { username: 'lou', authenticationType: 'certificate', status: 'locked' });
    await addMember(site, 'radar', 'lou', 'admin');
    expect((await gus.get('/usergroups/radar/dod-removals')).body).toMatchObject({
      total: 1,
      an_admin_stays: false,
    });
    expect((await gus.post('/usergroups/radar', { ...DETAILS, memberConstraint: 'DoD' })).status).toBe(409);
    expect(await heldBy(site, 'gus')).toEqual(['radar-admin']);
  });

  test('removes and mails exactly those whom the preview named, and denies their like in the queue', async () => {
    const { site, gus, mia } = await startWithGroup();
    await giveCertificate(site, 'gus');
    await addAccount(site, { username: 'cat', authenticationType: 'certificate' });
    await addAccount(site, { username: 'tom' });
    await addGroup(site, 'sonar', 'tom');
    for (const username of ['cat', 'tom']) await addMember(site, 'radar', username, 'team', 'ops');
    await changeMembership(mia, { join: ['radar-user'] });
    expect((await gus.get('/usergroups/radar/dod-removals')).body).toMatchObject({
      rows: [{ username: 'tom' }],
      an_admin_stays: true,
    });

    await gus.post('/usergroups/radar', { ...DETAILS, memberConstraint: 'DoD' });
    expect(await heldBy(site, 'tom')).toEqual([]);
    expect(await heldBy(site, 'tom', 'sonar')).toEqual(['sonar-admin']);
    expect(await heldBy(site, 'cat')).toEqual(['radar-team', 'radar-ops']);
    expect((await site.lastMailTo('tom@example.org')).subject).toContain('removed from radar');
    expect(await site.mailTo('cat@example.org')).toEqual([]);
    expect((await gus.get('/requests/membership')).body.rows).toEqual([]);
    expect((await site.lastMailTo('mia@example.org')).text).toContain('now requires DoD');
    expect((await changeMembership(gus, { username: 'tom', join: ['radar-user'] })).status).toBe(409);
  });
});

describe('an additional permission group', () => {
  test('is added once, under the same rules as in the form', async () => {
    const { gus } = await startWithGroup();
    const add = async (name: string) => (await gus.post(`/usergroups/radar/permission-group/${name}`)).body;
    expect(await add('radar-qa')).toEqual({ code: 200 });
    expect(await add('radar-QA')).toMatchObject({
      code: 409,
      error: 'The group radar-QA already exists and cannot be created.',
    });
    expect(await add('radar-artifactsAdmin')).toMatchObject({ code: 400 });
    expect(await add('sonar-qa')).toMatchObject({ code: 400 });
  });

  test('is taken from its holders when it is deleted, and does not come back with its name', async () => {
    const { site, gus } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'team', 'ops');
    expect((await gus.call('DELETE', '/usergroups/radar/permission-group/radar-ops')).status).toBe(200);
    await gus.post('/usergroups/radar/permission-group/radar-ops');
    expect(await heldBy(site, 'mia')).toEqual(['radar-team']);
  });

  test("is the only thing that can be deleted: not a role, and not another group's", async () => {
    const { site, gus } = await startWithGroup();
    await addGroup(site, 'sonar', 'mia');
    for (const name of ['radar-admin', 'sonar-ops']) {
      expect((await gus.call('DELETE', `/usergroups/radar/permission-group/${name}`)).status).toBe(404);
    }
  });
});

describe('a cascade from the account', () => {
  test("that takes a group's last admin tells staff, who then get its requests", async () => {
    const { site, gus, mia } = await startWithGroup();
    const ada = await signedIn(site, SITE_ADMIN);
    await runChange(site.core, { actor: null, source: 'test' }, (change) =>
      leaveAllGroups(change, gus.account),
    );
    expect((await site.lastMailTo('ada@example.org')).subject).toContain('radar has no admin');
    expect((await ada.get('/usergroups/radar')).body.has_admin).toBe(false);
    await changeMembership(mia, { join: ['radar-admin'] });
    expect((await site.lastMailTo('ada@example.org')).subject).toContain("Mia Member's membership of radar");
    await ada.post(`/requests/membership/${await pendingRequestId(ada)}/approved`);
    expect((await ada.get('/usergroups/radar')).body.has_admin).toBe(true);
  });

  test('that leaves certificates ends only DoD memberships', async () => {
    const { site, mia } = await startWithGroup({ memberConstraint: 'DoD' });
    await addGroup(site, 'sonar', 'mia');
    await addMember(site, 'radar', 'mia', 'user');
    await runChange(site.core, { actor: null, source: 'test' }, (change) =>
      leaveDodGroups(change, mia.account),
    );
    expect((await mia.post('/memberships/search')).body.rows).toMatchObject([{ user_group: 'sonar' }]);
  });
});
