import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { startWithServiceAccount } from '#test/support/scenes/api-keys.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  giveCertificate,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { nameStandIn, STAND_IN, startWithStandIn } from '#test/support/scenes/stand-ins.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

async function ask(person: Caller, change: object = { join: ['radar-team'] }) {
  expect((await changeMembership(person, { ...change })).body.queued).toBe(true);
  return (await person.get('/requests/mine')).body.rows[0].id;
}

const approve = (decider: Caller, id: number) => decider.post(`/requests/membership/${id}/approved`, {});
const standsIn = async (person: Caller) => (await person.get('/sessions/current')).body.is_stand_in === true;

test('a stand-in gets the mail and the queue, and the record says for whom they decided', async () => {
  const { site, gus, mia, sam } = await startWithStandIn();
  const id = await ask(mia);
  expect(await mailsAbout(site, 'sam', 'You stand in for Gus Grouper in radar')).toHaveLength(1);
  expect(await mailsAbout(site, 'sam', 'Waiting for a decision')).toHaveLength(1);
  expect((await sam.get('/requests/membership')).body.rows).toMatchObject([{ id, decidable: true }]);
  expect((await sam.get('/requests/membership/count')).body.total_membership).toBe(1);
  expect((await sam.get('/accounts/sam/access')).body.rows).toMatchObject([
    { kind: 'stand-in', by: 'gus', ends_on: inDays(site, 7) },
  ]);

  expect((await approve(sam, id)).status).toBe(200);
  expect(await heldBy(site, 'mia')).toEqual(['radar-team']);
  const { updates } = (await gus.get(`/requests/membership/${id}`)).body;
  expect(updates.at(-1)).toMatchObject({ event: 'approve', username: 'sam', stood_in_for: 'gus' });
  const ada = await signedIn(site, SITE_ADMIN);
  expect((await ada.get('/audit?action=request.approved')).body.rows[0].sentence).toBe(
    `sam approved request ${id} (membership of radar) for mia, standing in for gus.`,
  );
});

test("a stand-in can do nothing else that an admin can, and nothing in the admin's other groups", async () => {
  const { site, gus, mia, sam } = await startWithStandIn();
  await addGroup(site, 'sonar', 'gus');
  await addMember(site, 'radar', 'mia', 'user');
  const elsewhere = await ask(mia, { user_group: 'sonar', join: ['sonar-user'] });

  const tries = [
    await approve(sam, elsewhere),
    await sam.get(`/requests/membership/${elsewhere}`),
    await sam.get('/usergroups/radar/stand-ins'),
    await nameStandIn(site, sam, { person: 'mia' }),
    await changeMembership(sam, { username: 'mia', join: ['radar-ops'] }),
    await changeMembership(sam, { username: 'mia', ends_on: inDays(site, 3) }),
    await sam.post('/accounts/search', { term: 'mia', group_id: 'radar' }),
  ];
  expect(tries.map(({ status }) => status)).toEqual(tries.map(() => 403));
  expect((await sam.get('/usergroups/radar')).body.permissions).toEqual([]);
  expect((await sam.get('/requests/membership')).body.rows).toEqual([]);
  expect(await pendingRequestId(gus)).toBe(elsewhere);
});

test('their own request, and one for the admin role, are left to the admins', async () => {
  const { site, gus, mia, sam } = await startWithStandIn();
  const ids = [await ask(sam), await ask(mia, { join: ['radar-admin'] })];
  expect(await mailsAbout(site, 'sam', 'Waiting for a decision')).toEqual([]);
  expect((await sam.get('/requests/membership')).body.rows).toMatchObject([
    { decidable: false },
    { decidable: false },
  ]);
  for (const id of ids) {
    expect((await sam.get(`/requests/membership/${id}`)).body).toMatchObject({
      actions: [],
      refusal: expect.stringContaining('A stand-in cannot decide'),
    });
    expect((await approve(sam, id)).status).toBe(403);
    expect((await sam.post(`/requests/membership/${id}/denied`, {})).status).toBe(403);
    expect((await approve(gus, id)).status).toBe(200);
  }
});

test('in a batch, a stand-in decides what they may and is told why not the rest', async () => {
  const { mia, sam } = await startWithStandIn();
  const requests = [await ask(mia), await ask(sam)].map((id) => ({ id, expected_status: 'pending' }));
  const { body } = await sam.post('/requests/decisions', { kind: 'membership', action: 'approve', requests });
  expect(body.results).toMatchObject([
    { error: null },
    { error: expect.stringContaining('their own request') },
  ]);
});

test("a stand-in cannot lengthen an admin's time, nor decide for a service account that they own", async () => {
  const { site, mia, sam } = await startWithStandIn();
  await addMember(site, 'radar', 'mia', 'user');
  await changeMembership(mia, { ends_on: inDays(site, 3) });
  const extension = await ask(mia, { ends_on: inDays(site, 300) });
  await addMember(site, 'radar', 'mia', 'admin');
  expect((await approve(sam, extension)).body.error).toContain('what an admin holds');

  const [ada, pat] = [await signedIn(site, SITE_ADMIN), await signedIn(site, { username: 'pat' })];
  await addGroup(site, 'sonar', 'sam');
  await addMember(site, 'sonar', 'pat', 'admin');
  const bot = { user_group: 'sonar', service_account: 'sonar-ci', name: 'Builds', reason: 'It builds.' };
  await pat.post('/requests/serviceaccount', bot);
  await ada.post(`/requests/serviceaccount/${await pendingRequestId(ada, 'serviceaccount')}/approved`, {});
  const forBot = await ask(pat, { username: 'sonar-ci', join: ['radar-user'] });
  expect((await approve(sam, forBot)).body.error).toContain('their service account');
});

test('the right begins and ends with its dates, whether or not a sweep has run', async () => {
  const { site, gus, mia } = await startWithGroup();
  const sam = await signedIn(site, STAND_IN);
  await nameStandIn(site, gus, { starts_on: inDays(site, 1), ends_on: inDays(site, 3) });
  const id = await ask(mia);
  expect((await approve(sam, id)).status).toBe(403);

  await daysLater(site, 1, sam);
  await daysLater(site, 1, sam);
  expect(await standsIn(sam)).toBe(true);
  expect(await mailsAbout(site, 'sam', 'You now decide')).toMatchObject([
    { text: expect.stringContaining('Waiting now: 1 request.') },
  ]);

  site.clock.advance({ hours: 24 });
  await sam.signIn('sam', sam.account.token);
  expect(await site.db.selectFrom('stand_ins').selectAll().execute()).toHaveLength(1);
  expect((await approve(sam, id)).status).toBe(403);
  await site.worker.catchUp();
  expect(await site.db.selectFrom('stand_ins').selectAll().execute()).toEqual([]);
});

test("it ends with the admin's own end date, whether or not a sweep has run", async () => {
  const { site, gus, sam } = await startWithStandIn();
  await addMember(site, 'radar', 'mia', 'admin');
  await changeMembership(gus, { ends_on: inDays(site, 1) });
  expect(await standsIn(sam)).toBe(true);
  site.clock.advance({ hours: 24 });
  await sam.signIn('sam', sam.account.token);
  expect(await standsIn(sam)).toBe(false);
});

test("it ends with the stand-in's own membership, whether or not a sweep has run", async () => {
  const { site, gus, sam } = await startWithStandIn();
  await changeMembership(gus, { username: 'sam', join: ['radar-user'], ends_on: inDays(site, 1) });
  expect(await standsIn(sam)).toBe(true);
  site.clock.advance({ hours: 24 });
  await sam.signIn('sam', sam.account.token);
  expect(await standsIn(sam)).toBe(false);
});

test('a service account cannot stand in', async () => {
  const { site, gus } = await startWithServiceAccount();
  expect((await nameStandIn(site, gus, { person: 'radar-ci' })).body.error).toContain(
    'A stand-in is a person',
  );
});

const setRole = (from: string, to: string) => (ada: Caller) =>
  changeMembership(ada, { username: 'gus', leave: [from], join: [to] });
const act = (path: string) => (ada: Caller) => ada.post(path, { comment: 'As agreed.' });

test.for([
  ['the admin loses the role', setRole('radar-admin', 'radar-team'), setRole('radar-team', 'radar-admin')],
  ['the group is archived', act('/usergroups/radar/archive'), act('/usergroups/radar/restore')],
  ['the admin is locked', act('/accounts/gus/lock'), act('/accounts/gus/unlock')],
  ['the stand-in is locked', act('/accounts/sam/lock'), act('/accounts/sam/unlock')],
  [
    'the stand-in is removed from the group',
    (ada: Caller) => changeMembership(ada, { username: 'sam', leave: ['radar-user'] }),
    (ada: Caller) => changeMembership(ada, { username: 'sam', join: ['radar-user'] }),
  ],
] as const)('it ends when %s, and undoing that does not bring it back', async ([, lose, undo]) => {
  const { site, sam } = await startWithStandIn();
  const ada = await signedIn(site, SITE_ADMIN);
  await addMember(site, 'radar', 'mia', 'admin');
  await addMember(site, 'radar', 'sam', 'user');
  expect([(await lose(ada)).status, (await undo(ada)).status]).toEqual([200, 200]);
  await sam.signIn('sam', sam.account.token);
  expect((await sam.get('/sessions/current')).body.username).toBe('sam');
  expect(await standsIn(sam)).toBe(false);
  expect((await ada.get('/audit?action=stand-in.ended')).body.rows).toMatchObject([{ subject: 'sam' }]);
});

test('a stand-in can step down, which the admin is told', async () => {
  const { site, sam, standInId } = await startWithStandIn();
  expect((await sam.call('DELETE', `/stand-ins/${standInId}`)).status).toBe(200);
  expect((await sam.get('/stand-ins/mine')).body.rows).toEqual([]);
  expect((await site.lastMailTo('gus@example.org')).text).toContain('The stand-in stepped down.');
});

test('a stand-in from outside a hidden group decides its requests, and still cannot open it', async () => {
  const { site, mia, sam } = await startWithStandIn({ visibility: 'radar-admin' });
  await addMember(site, 'radar', 'mia', 'user');
  expect((await approve(sam, await ask(mia, { join: ['radar-ops'] }))).status).toBe(200);
  expect((await sam.get('/usergroups/radar')).status).toBe(404);
});

test('a DoD group takes only a stand-in who could be its member', async () => {
  const { site, gus } = await startWithGroup({ memberConstraint: 'DoD' });
  const sam = await signedIn(site, STAND_IN);
  await giveCertificate(site, 'gus');
  expect((await nameStandIn(site, gus)).body.error).toContain('requires DoD PKI');
  await giveCertificate(site, 'sam');
  await nameStandIn(site, gus);
  expect(await standsIn(sam)).toBe(true);
  await site.db
    .updateTable('accounts')
    .set({ authentication_type: 'token' })
    .where('username', '=', 'sam')
    .execute();
  expect(await standsIn(sam)).toBe(false);
});

test('each mistake in naming one is refused at its field', async () => {
  const { site, gus } = await startWithStandIn();
  await addAccount(site, { username: 'lou', status: 'locked' });
  const day = (days: number) => inDays(site, days);
  for (const [wanted, field, words] of [
    [{ person: 'nobody' }, 'person', 'No active account'],
    [{ person: 'lou' }, 'person', 'No active account'],
    [{ person: 'gus' }, 'person', 'is an admin'],
    [{ person: ' SAM@example.org ', starts_on: day(6), ends_on: day(9) }, 'person', 'already stands in'],
    [{ starts_on: day(-2) }, 'starts_on', 'has passed'],
    [{ starts_on: day(366), ends_on: day(367) }, 'starts_on', 'within a year'],
    [{ starts_on: day(9), ends_on: day(9) }, 'ends_on', 'after the start'],
    [{ starts_on: day(-1), ends_on: day(0) }, 'ends_on', 'after today'],
    [{ starts_on: day(10), ends_on: day(101) }, 'ends_on', `must end by ${day(100)}`],
    [{ ends_on: '' }, 'ends_on', 'choose a date'],
  ] as const)
    expect((await nameStandIn(site, gus, wanted)).body.fields).toEqual({
      [field]: expect.stringContaining(words),
    });

  for (const start of [7, 8, 9, 10])
    expect((await nameStandIn(site, gus, { starts_on: day(start), ends_on: day(start + 1) })).status).toBe(
      200,
    );
  expect((await nameStandIn(site, gus, { person: 'mia' })).body.error).toContain('at most 5');
});
