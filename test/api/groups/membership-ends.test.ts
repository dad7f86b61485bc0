import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import {
  addMember,
  changeMembership,
  groupRequest,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { exportFile, importFile } from '#test/support/scenes/transfer.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

writeThroughThread();

const endOf = async (viewer: Caller, username = 'mia', user_group = 'radar') =>
  (await viewer.post('/memberships/search', { user_group, username })).body.rows[0].ends_on;
const approve = async (admin: Caller) =>
  admin.post(`/requests/membership/${await pendingRequestId(admin)}/approved`);
const editGroup = (admin: Caller, edit: object) =>
  admin.post('/usergroups/radar', { name: 'Radar', description: 'Radar.', ...edit });

async function startWithGuest(days: number) {
  const scene = await startWithGroup();
  const ends_on = inDays(scene.site, days);
  await changeMembership(scene.gus, {
    username: 'mia',
    join: ['radar-user', 'radar-artifactsRead'],
    ends_on,
  });
  return { ...scene, ends_on };
}

test('a member is reminded once, and leaves as the end date begins, with the ordinary cascade', async () => {
  const { site, gus, mia, ends_on } = await startWithGuest(20);
  await site.db
    .insertInto('access_tokens')
    .values({
      account_id: mia.account.id,
      kind: 'artifact',
      token_hash: 'h',
      description: 'ci',
      search_text: 'ci',
      issued_at: '2020',
      expires_at: '2999',
    })
    .execute();
  await site.db
    .insertInto('access_token_scopes')
    .values({ token_id: 1, group_name: 'radar-artifactsRead' })
    .execute();
  await daysLater(site, 12);
  expect(await mailsAbout(site, 'mia', 'ends on')).toEqual([]);
  await daysLater(site, 1);
  await daysLater(site, 6, mia);
  const reminders = await mailsAbout(site, 'mia', `ends on ${ends_on}`);
  expect(reminders.map((mail) => linkIn(mail).pathname)).toEqual(['/change-membership/radar']);
  await changeMembership(mia, { join: ['radar-team'] });

  site.clock.advance({ seconds: (Date.parse(ends_on) - site.clock.now().getTime()) / 1000 - 61 });
  await site.worker.catchUp();
  expect(await heldBy(site, 'mia')).toContain('radar-user');
  site.clock.advance({ seconds: 62 });
  await daysLater(site, 0, gus);
  expect(await heldBy(site, 'mia')).toEqual([]);
  expect(await site.db.selectFrom('access_tokens').select('id').execute()).toEqual([]);
  expect((await gus.get('/requests/membership')).body.rows).toEqual([]);
  await daysLater(site, 1);
  expect(await mailsAbout(site, 'mia', 'has ended')).toHaveLength(1);
});

test('after downtime, a crowd that is overdue leaves in one run, and no one is reminded', async () => {
  const { site, ends_on } = await startWithGuest(10);
  const { id: _id, ...mia } = await site.db
    .selectFrom('accounts')
    .selectAll()
    .where('username', '=', 'mia')
    .executeTakeFirstOrThrow();
  const crowd = Array.from({ length: 205 }, (_, index) => ({
    ...mia,
    username: `p${index}`,
    public_id: `p${index}`,
    email_key: `p${index}`,
    email: 'crowd@example.org',
  }));
  const ids = await site.db.insertInto('accounts').values(crowd).returning('id').execute();
  const membership = { group_id: 'radar', role: 'user', created_at: '', updated_at: '', ends_on } as const;
  await site.db
    .insertInto('memberships')
    .values(ids.map(({ id }) => ({ ...membership, account_id: id })))
    .execute();
  await daysLater(site, 60);
  expect(await site.db.selectFrom('memberships').select('role').execute()).toEqual([{ role: 'admin' }]);
  expect(await mailsAbout(site, 'crowd', 'has ended')).toHaveLength(205);
  expect(await mailsAbout(site, 'crowd', 'ends on')).toEqual([]);
});

test("a request's end date is granted with it, unless it has passed by then", async () => {
  const { site, gus, mia } = await startWithGroup();
  await changeMembership(mia, { join: ['radar-user'], ends_on: inDays(site, 2) });
  await daysLater(site, 2, gus, mia);
  expect((await approve(gus)).body.error).toMatch(/has passed/);
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/denied`);
  await changeMembership(mia, { join: ['radar-user'], ends_on: inDays(site, 5) });
  await approve(gus);
  expect(await endOf(mia)).toBe(inDays(site, 5));
});

test.for([30, undefined])(
  'a member shortens at once, and lengthens (to %s days) only with approval',
  async (days) => {
    const { site, gus, mia } = await startWithGuest(10);
    expect((await changeMembership(mia, { ends_on: inDays(site, 5) })).body).toMatchObject({
      applied: true,
      queued: false,
    });
    const ends_on = days && inDays(site, days);
    expect((await changeMembership(mia, { ends_on: ends_on ?? '' })).body).toMatchObject({
      applied: false,
      queued: true,
    });
    await changeMembership(mia, { join: ['radar-notification-low'] });
    expect(await endOf(mia)).toBe(inDays(site, 5));
    await approve(gus);
    expect(await endOf(mia)).toBe(ends_on);
  },
);

test('an extension earns a new reminder, and a stale one shortens nothing', async () => {
  const { site, gus, mia } = await startWithGuest(5);
  await site.worker.catchUp();
  await changeMembership(mia, { join: ['radar-team'], ends_on: inDays(site, 20) });
  await changeMembership(gus, { username: 'mia', ends_on: inDays(site, 40) });
  await approve(gus);
  expect(await endOf(mia)).toBe(inDays(site, 40));
  await daysLater(site, 35);
  expect(await mailsAbout(site, 'mia', 'ends on')).toHaveLength(2);
});

test("an open group's longest duration applies to those who walk in, and they cannot renew it themselves", async () => {
  const { site, gus, mia } = await startWithGroup({ open_access: true, max_membership_days: 30 });
  const tooLong = await changeMembership(mia, { join: ['radar-user'], ends_on: inDays(site, 31) });
  expect(tooLong.body.fields.ends_on).toContain(`must end by ${inDays(site, 30)}`);
  await changeMembership(mia, { join: ['radar-user'] });
  await daysLater(site, 10, gus, mia);
  expect((await changeMembership(mia, { ends_on: '' })).body.applied).toBe(false);
  expect(await endOf(mia)).toBe(inDays(site, 20));
  await approve(gus);
  expect(await endOf(mia)).toBe(inDays(site, 30));
});

test('a new limit counts from today for present members, and lifting it lengthens nothing', async () => {
  const { site, gus } = await startWithGuest(10);
  await editGroup(gus, { max_membership_days: 30 });
  await editGroup(gus, {});
  expect((await gus.get('/usergroups/radar')).body.max_membership_days).toBe(30);
  await editGroup(gus, { max_membership_days: '' });
  expect((await gus.get('/usergroups/radar')).body.max_membership_days).toBeUndefined();
  expect([await endOf(gus), await endOf(gus, 'gus')]).toEqual([inDays(site, 10), inDays(site, 30)]);
});

test('a group can be requested with a longest duration', async () => {
  const { site, mia } = await startWithGroup();
  const ada = await signedIn(site, SITE_ADMIN);
  await mia.post('/requests/usergroup', groupRequest({ user_group: 'sonar', max_membership_days: '90' }));
  await ada.post(`/requests/usergroup/${await pendingRequestId(ada, 'usergroup')}/approved`);
  expect(await endOf(mia, 'mia', 'sonar')).toBe(inDays(site, 90));
});

test('before the sweep, an ended membership is in no export or preview, and an import starts a new one', async () => {
  const { site, gus } = await startWithGroup();
  await changeMembership(gus, { username: 'mia', join: ['radar-admin'], ends_on: inDays(site, 1) });
  site.clock.advance({ hours: 24 });
  const ada = await signedIn(site, SITE_ADMIN);
  expect(await exportFile(ada, 'groups')).not.toContain('mia');
  expect(await exportFile(ada, 'memberships')).not.toContain('mia');
  expect((await ada.get('/usergroups/radar/dod-removals')).body.rows).toMatchObject([{ username: 'gus' }]);

  await importFile(ada, 'memberships', 'group,username\nradar,mia');
  await daysLater(site, 1);
  expect(await heldBy(site, 'mia')).toEqual(['radar-user']);
});

test('the last admin stays and staff are told once, until there is a successor', async () => {
  const { site, gus } = await startWithGroup();
  await addAccount(site, SITE_ADMIN);
  await changeMembership(gus, { username: 'mia', join: ['radar-admin'], ends_on: inDays(site, 3) });
  await changeMembership(gus, { ends_on: inDays(site, 2) });
  await daysLater(site, 5);
  await daysLater(site, 1);
  expect([await heldBy(site, 'gus'), await heldBy(site, 'mia')]).toEqual([[], ['radar-admin']]);
  expect(await mailsAbout(site, 'ada', 'last admin of radar')).toHaveLength(1);
  await addMember(site, 'radar', 'ada', 'admin');
  await daysLater(site, 1);
  expect(await heldBy(site, 'mia')).toEqual([]);
});

test('a date that is malformed or not in the future, and a senseless limit, are refused at their field', async () => {
  const { site, gus, mia } = await startWithGroup();
  for (const ends_on of [inDays(site, 0), '2099-02-30', 'tomorrow', '2099-01-01T00:00']) {
    const { status, body } = await changeMembership(mia, { join: ['radar-user'], ends_on });
    expect([status, Object.keys(body.fields)]).toEqual([400, ['ends_on']]);
  }
  for (const max_membership_days of [0, -1, 1.5, 3651, 'long']) {
    expect((await editGroup(gus, { max_membership_days })).body.fields).toEqual({
      max_membership_days: 'Must be a whole number of days from 1 to 3650',
    });
  }
});
