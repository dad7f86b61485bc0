import { describe, expect, test } from 'vitest';
import { HELP_DESK, signedIn } from '#test/support/personas.ts';
import {
  addMember,
  changeMembership,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { listRequest } from '#test/support/scenes/lists.ts';
import { inDays } from '#test/support/time-passing.ts';

const DETAILS = { name: 'Radar', description: 'The simulator.' };

async function approve(admin, kind = 'membership') {
  const id = await pendingRequestId(admin, kind);
  expect((await admin.post(`/requests/${kind}/${id}/approved`)).status).toBe(200);
  return id;
}

/** Gus approves Mia's joining. Later Ida approves an extension, and adds Bitbucket to the group. */
async function withTwoAdmins() {
  const { site, gus, mia } = await startWithGroup();
  const ida = await signedIn(site, { username: 'ida' });
  await addMember(site, 'radar', 'ida', 'admin');
  await changeMembership(mia, { join: ['radar-team'], ends_on: inDays(site, 10) });
  const joining = await approve(gus);
  site.clock.advance({ minutes: 5 });
  await changeMembership(mia, { ends_on: inDays(site, 20) });
  const extension = await approve(ida);
  await ida.post('/usergroups/radar', { ...DETAILS, services: ['bitbucket'] });
  const rowFor = async (name: string) =>
    (await mia.get('/accounts/mia/access')).body.rows.find((row) => row.name === name);
  return { site, gus, ida, mia, joining, extension, rowFor };
}

describe('the access page', () => {
  test('dates a service from when the group got it, and names both events behind it', async () => {
    const { site, joining, rowFor } = await withTwoAdmins();
    expect(await rowFor('Bitbucket')).toMatchObject({
      by: 'ida',
      since: site.clock.now().toISOString(),
      steps: [
        { step: 'membership', by: 'gus', request: { id: joining } },
        { step: 'offer', by: 'ida', request: null },
      ],
    });
    expect(await rowFor('Jira')).toMatchObject({ by: 'gus', request: { id: joining } });
  });

  test('names who approved a list that is newer than the membership', async () => {
    const { site, gus, rowFor } = await withTwoAdmins();
    await gus.post('/requests/mailinglist', listRequest());
    const id = await approve(await signedIn(site, HELP_DESK), 'mailinglist');
    expect(await rowFor('radar-news@example.org')).toMatchObject({
      by: 'hal',
      request: { id },
      steps: [{ by: 'gus' }, { by: 'hal' }],
    });
  });

  test("names who set the end date, and never an earlier membership's", async () => {
    const { gus, mia, extension, rowFor } = await withTwoAdmins();
    expect(await rowFor('radar-team')).toMatchObject({
      by: 'gus',
      end_set: { by: 'ida', request: { id: extension } },
    });
    await changeMembership(mia, { leave: ['radar-team'] });
    await changeMembership(gus, { username: 'mia', join: ['radar-team'] });
    expect(await rowFor('radar-team')).toMatchObject({ ends_on: null, end_set: null });
  });
});

describe('a settled membership request', () => {
  test('shows the group and the end date as they were when it was decided', async () => {
    const { site, gus, joining } = await withTwoAdmins();
    expect((await gus.get(`/requests/membership/${joining}`)).body.membership).toMatchObject({
      present: null,
      granted_end: inDays(site, 10),
      group_then: { name: 'The radar project', services: ['artifactory', 'jira'] },
    });
  });

  test('shows nothing of a hidden group to someone who has left it', async () => {
    const { site, gus, mia } = await startWithGroup({ visibility: 'radar-admin' });
    await addMember(site, 'radar', 'mia', 'user');
    await changeMembership(mia, { join: ['radar-team'], leave: ['radar-user'] });
    const path = `/requests/mine/${await approve(gus)}`;
    expect((await mia.get(path)).body.membership).toHaveProperty('group_then');
    await changeMembership(mia, { leave: ['radar-team'] });
    expect((await mia.get(path)).body.membership).not.toHaveProperty('group_then');
  });
});

test("both sides are told the date granted, when the group's limit shortens the one asked for", async () => {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(gus, { username: 'mia', join: ['radar-user'], ends_on: inDays(site, 5) });
  await changeMembership(mia, { ends_on: inDays(site, 90) });
  await gus.post('/usergroups/radar', { ...DETAILS, max_membership_days: 30 });

  const [{ id, warnings }] = (await gus.get('/requests/membership')).body.rows;
  expect(warnings).toEqual([expect.stringContaining('became 30 days')]);
  expect((await mia.get('/requests/membership')).body.rows[0].warnings, 'Only deciders see them').toEqual([]);
  expect((await gus.get(`/requests/membership/${id}`)).body.membership).toEqual({
    present: { direct: ['radar-user'], ends_on: inDays(site, 5) },
    granted_end: inDays(site, 30),
  });
  await approve(gus);
  expect((await site.lastMailTo('mia@example.org')).text.replaceAll('\n', ' ')).toContain(
    `ends on ${inDays(site, 30)}, and not on ${inDays(site, 90)}`,
  );
});

test('deleting a permission group cancels the requests that name it, and no others', async () => {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(mia, { join: ['radar-user', 'radar-ops'] });
  await changeMembership(await signedIn(site, { username: 'pat' }), { join: ['radar-user'] });
  await gus.post('/requests/mailinglist', listRequest({ permission_group: 'radar-ops' }));
  expect((await gus.get('/usergroups/radar/pending-lists')).body.rows).toHaveLength(1);

  await gus.call('DELETE', '/usergroups/radar/permission-group/radar-ops');
  expect((await gus.get('/requests/membership')).body.rows).toMatchObject([{ username: 'pat' }]);
  expect((await gus.get('/usergroups/radar/pending-lists')).body.rows).toEqual([]);
  expect((await site.lastMailTo('mia@example.org')).text).toContain('radar-ops, which has been deleted');
});

describe('many end dates', () => {
  test('are mailed when a limit sets them, and can be moved together', async () => {
    const { site, gus, mia } = await startWithGroup();
    await signedIn(site, { username: 'pat' });
    await changeMembership(gus, { username: 'pat', join: ['radar-user'], ends_on: inDays(site, 3) });
    await addMember(site, 'radar', 'mia', 'user');
    await gus.post('/usergroups/radar', { ...DETAILS, max_membership_days: 30 });
    expect((await site.lastMailTo('mia@example.org')).text).toContain(`now ends on ${inDays(site, 30)}`);

    const move = { from: inDays(site, 30), ends_on: inDays(site, 300) };
    expect((await gus.post('/usergroups/radar/end-dates', move)).body.fields.ends_on).toContain(
      'at most 30 days',
    );
    await gus.post('/usergroups/radar', { ...DETAILS, max_membership_days: 300 });
    await changeMembership(mia, { ends_on: inDays(site, 100) });
    expect((await gus.post('/usergroups/radar/end-dates', move)).body.moved).toBe(2);

    expect((await gus.get('/usergroups/radar/end-dates')).body.rows).toEqual([
      { ends_on: inDays(site, 3), members: 1 },
      { ends_on: inDays(site, 300), members: 2 },
    ]);
    expect((await site.lastMailTo('mia@example.org')).text).toContain(`now ends on ${inDays(site, 300)}`);
    expect((await gus.get('/requests/membership')).body.rows, 'Her extension is overtaken').toEqual([]);
  });

  test('do not bring back a membership that has ended', async () => {
    const { site, gus } = await startWithGroup();
    const from = inDays(site, 1);
    await changeMembership(gus, { username: 'mia', join: ['radar-user'], ends_on: from });
    site.clock.advance({ hours: 24 });
    await gus.signIn('gus', gus.account.token);
    expect((await gus.post('/usergroups/radar/end-dates', { from, ends_on: '' })).status).toBe(409);
  });
});
