import { expect, test } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, AUDITOR, HELP_DESK, signedIn } from '#test/support/personas.ts';
import { addServiceAccount, makeKey, scriptOf, siteScript } from '#test/support/scenes/api-keys.ts';
import { addGroup, addMember, changeMembership, heldBy, takeGroupStep } from '#test/support/scenes/groups.ts';
import { reviewPlan, startReview, startWithMembers } from '#test/support/scenes/reviews.ts';
import { nameStandIn, STAND_IN } from '#test/support/scenes/stand-ins.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

test('a script runs a review with the three fixed calls, and a removal takes the ordinary cascade', async () => {
  const { site, mia } = await startWithMembers();
  await mia.post('/tokens', { description: 'Builds', groups: ['radar-team'], expiry: 30 });
  await changeMembership(mia, { join: ['radar-ops'] });
  const script = await siteScript(site, { role: 'site-admin' });

  const { id } = (await script.post('/reviews', reviewPlan(site))).body;
  const { rows } = (await script.get(`/reviews/${id}/items`)).body;
  expect(rows).toMatchObject(
    ['gus', 'mia', 'lee'].map((username) => ({ username, user_group: 'radar', decision: null })),
  );
  const items = [
    { id: rows[0].id, decision: 'remove', comment: 'Moved on.' },
    { id: rows[1].id, decision: 'remove', comment: 'Left the project.' },
    { id: rows[2].id, decision: 'keep', comment: '' },
    { id: 999, decision: 'keep' },
  ];
  expect((await script.post(`/reviews/${id}/decisions`, { items })).body.results).toMatchObject([
    { id: rows[0].id, error: expect.stringContaining('gus is the last admin of radar') },
    { error: null },
    { error: null },
    { error: 'This review has no such item.' },
  ]);

  const after = (await script.get(`/reviews/${id}/items`)).body.rows;
  expect(after.map(({ decision }) => decision)).toEqual([null, 'remove', 'keep']);
  expect(await heldBy(site, 'mia')).toEqual([]);
  expect((await mia.get('/tokens')).body.rows).toEqual([]);
  expect((await script.get('/requests/membership')).body.rows).toEqual([]);
  const [mail] = await mailsAbout(site, 'mia', 'removed from radar');
  expect(mail.text).not.toContain('Left the project');
});

test('a plan that cannot work is refused at its field, and starts nothing', async () => {
  const { site, ada } = await startWithMembers();
  for (const [mistake, fields] of [
    [{ groups: [] }, { groups: 'Please choose at least one group.' }],
    [{ groups: ['radar', 'sonar'] }, { groups: 'There is no group sonar.' }],
    [{ scope: 'all' }, { groups: 'Groups cannot be chosen where the scope is all.' }],
    [{ due_on: inDays(site, -1) }, { due_on: 'The due date cannot be before today (UTC).' }],
    [
      { due_on: inDays(site, 40), repeat_months: 1 },
      { due_on: expect.stringContaining('before it starts again') },
    ],
  ])
    expect((await ada.post('/reviews', reviewPlan(site, mistake))).body.fields).toEqual(fields);
  expect((await ada.get('/reviews')).body.rows).toEqual([]);
});

test("no one reviews themselves, and who is asked follows the group's admins as they change", async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  const review = await startReview(site, ada, { groups: ['RADAR', 'radar'] });
  expect(await review.askedOf(gus)).toEqual(['mia', 'lee']);
  expect(await review.askedOf(ada)).toEqual(['gus']);
  expect(await review.decide(gus, 'gus', 'keep')).toContain('your own access');
  expect(await review.decide(await scriptOf(site, gus.account), 'gus', 'keep')).toContain('your own access');
  expect(await review.decide(mia, 'lee', 'keep')).toBe('Not found');

  await addMember(site, 'radar', 'mia', 'admin');
  expect(await review.askedOf(ada)).toEqual([]);
  expect(await review.decide(mia, 'gus', 'keep')).toBeNull();

  await addMember(site, 'radar', 'gus', 'user');
  expect(await review.decide(gus, 'lee', 'keep')).toBe('Not found');
  await ada.post('/accounts/mia/lock', { comment: 'On leave.' });
  expect(await review.askedOf(ada)).toEqual(['mia', 'lee']);
  expect((await ada.get('/reviews/waiting')).body).toEqual({ waiting: 2, has_reviews: true });
});

test("a service account's key reviews no one who could have made it", async () => {
  const { site, ada, gus } = await startWithMembers();
  await addServiceAccount(site, 'radar-ci', 'radar');
  await addMember(site, 'radar', 'radar-ci', 'admin');
  await addMember(site, 'radar', 'ada', 'user');
  const review = await startReview(site, ada);
  const script = await makeKey(site, gus, 'radar-ci');
  for (const owner of ['gus', 'ada'])
    expect(await review.decide(script, owner, 'keep')).toContain('controls this API key');
  expect(await review.decide(script, 'radar-ci', 'keep')).toContain('your own access');
  expect(await review.decide(script, 'lee', 'keep')).toBeNull();
});

test('a group admin learns nothing of other groups, and an auditor reads all but decides nothing', async () => {
  const { site, ada, gus } = await startWithMembers();
  await addGroup(site, 'secret', 'lee', { visibility: 'hidden' });
  const aud = await signedIn(site, AUDITOR);
  const review = await startReview(site, ada, { groups: ['radar', 'secret'] });
  for (const path of ['/reviews', review.path, `${review.path}/items`, `${review.path}/items?show=mine`])
    expect((await gus.get(path)).text).not.toContain('secret');
  expect(await review.decide(gus, 'lee@secret', 'keep')).toBe('This review has no such item.');
  expect(await review.items(aud, 'term=SECRET lee')).toHaveLength(1);

  await addGroup(site, 'audit', 'aud');
  expect(await review.decide(aud, 'mia', 'keep')).toContain("Only the group's admins and site admins");
});

test('changed access is decided only with the version that shows it, and a gain never by silence', async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  const review = await startReview(site, ada, { on_silence: 'remove' });
  const seen = await review.item('lee');
  await changeMembership(gus, { username: 'lee', join: ['radar-ops'] });
  await changeMembership(gus, { username: 'mia', join: ['radar-ops'] });

  const changed = await review.item('lee');
  expect(changed).toMatchObject({
    is_changed: true,
    held: { names: ['radar-user'] },
    present: { names: ['radar-user', 'radar-ops'] },
  });
  expect(await review.decide(gus, 'lee', 'remove')).toContain('has changed during the review');
  expect(await review.decide(gus, 'lee', 'keep', { version: seen.present.version })).toContain(
    'since you saw it',
  );
  expect(await review.decide(gus, 'lee', 'keep', { version: changed.present.version })).toBeNull();
  expect((await review.item('lee')).is_changed).toBe(false);

  await changeMembership(gus, { username: 'lee', join: ['radar-artifactsAdmin'] });
  expect((await review.item('lee')).is_changed).toBe(true);
  await daysLater(site, 15, ada, mia);
  expect(await review.outcomes()).toEqual({ gus: 'last-admin', mia: 'changed', lee: 'kept-then-changed' });
  expect(await heldBy(site, 'mia')).toContain('radar-team');
});

test('leaving and rejoining is a change, an unlock outdates what was seen, and a notification level is no way out', async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  const review = await startReview(site, ada);
  await ada.post('/accounts/lee/lock', { comment: 'On leave.' });
  const { version } = (await review.item('lee')).present;
  await ada.post('/accounts/lee/unlock', { comment: 'Back again.' });
  expect(await review.decide(gus, 'lee', 'remove', { version })).toContain('since you saw it');

  site.clock.advance({ minutes: 1 });
  await changeMembership(gus, { username: 'lee', leave: ['radar-user'] });
  await changeMembership(gus, { username: 'lee', join: ['radar-user'] });
  expect((await review.item('lee')).is_changed).toBe(true);
  expect((await changeMembership(mia, { join: ['radar-notification-high'] })).body.applied).toBe(true);
  expect((await review.item('mia')).is_changed).toBe(false);
});

test('giving up a permission or some time saves no one from silence, and the report has what was left', async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  await addAccount(site, { username: 'kim' });
  await addMember(site, 'radar', 'kim', 'user');
  for (const username of ['kim', 'lee']) await changeMembership(gus, { username, ends_on: inDays(site, 60) });
  const review = await startReview(site, ada, { on_silence: 'remove' });
  const less = { join: ['radar-artifactsRead'], leave: ['radar-artifactsWrite'], ends_on: inDays(site, 900) };
  expect((await changeMembership(mia, less)).body).toMatchObject({ applied: true, queued: false });
  await changeMembership(gus, { username: 'kim', ends_on: inDays(site, 61) });
  await changeMembership(gus, { username: 'lee', join: ['radar-ops'] });
  expect((await review.item('mia')).is_changed).toBe(true);

  await review.close();
  expect(await review.outcomes()).toMatchObject({
    mia: 'removed-by-silence',
    kim: 'changed',
    lee: 'changed',
  });
  expect(await heldBy(site, 'mia')).toEqual([]);
  expect((await review.item('mia')).held.names).toEqual(['radar-team', 'radar-artifactsRead']);
  expect(await review.fault()).toBeNull();
});

test("a reviewer sets an end date within the group's rules, and can change a keep but not a removal", async () => {
  const { site, ada, gus } = await startWithMembers();
  const review = await startReview(site, ada);
  const ends_on = inDays(site, 30);
  expect(await review.decide(gus, 'mia', 'keep', { ends_on: inDays(site, 0) })).toContain('after today');
  expect(await review.decide(gus, 'mia', 'remove', { ends_on })).toContain('Only a membership that is kept');
  expect(await review.decide(gus, 'mia', 'keep', { ends_on })).toBeNull();
  expect(await review.item('mia')).toMatchObject({
    end_set: ends_on,
    is_changed: false,
    present: { ends_on },
  });
  expect(await mailsAbout(site, 'mia', 'end date')).toHaveLength(1);

  expect(await review.decide(gus, 'mia', 'remove')).toBeNull();
  await addMember(site, 'radar', 'mia', 'team', 'artifactsWrite');
  expect(await review.decide(gus, 'mia', 'remove')).toContain('already been removed');
  expect((await ada.get(review.path)).body.totals).toMatchObject({ items: 3, decided: 1 });
});

test('decisions end with the due date, and silence then removes all but what no one could have kept', async () => {
  const { site, ada, gus } = await startWithMembers();
  await addGroup(site, 'solo', 'ada');
  await addGroup(site, 'orphan', 'lee');
  await addMember(site, 'orphan', 'lee', 'user');
  await addMember(site, 'orphan', 'ada', 'user');
  const review = await startReview(site, ada, { scope: 'all', groups: [], on_silence: 'remove' });
  await daysLater(site, 14, ada, gus);
  expect(await review.decide(gus, 'mia', 'keep')).toBeNull();

  site.clock.advance({ hours: 24 });
  await ada.signIn('ada', ada.account.token);
  expect(await review.decide(ada, 'lee@radar', 'keep')).toContain('is closing');
  await site.worker.catchUp();
  expect((await review.items()).map((row) => `${row.username}@${row.user_group} ${row.outcome}`)).toEqual([
    'ada@orphan no-reviewer',
    'lee@orphan removed-by-silence',
    'gus@radar last-admin',
    'mia@radar kept',
    'lee@radar removed-by-silence',
    'ada@solo no-reviewer',
  ]);
  expect(await heldBy(site, 'ada', 'orphan')).toEqual(['orphan-user']);
  expect(await heldBy(site, 'lee')).toEqual([]);
  expect(await mailsAbout(site, 'ada', 'is closed')).toHaveLength(1);
});

test.for([
  { kept: 'no one', outcomes: { gus: 'removed-by-silence', mia: 'last-admin', lee: 'removed-by-silence' } },
  { kept: 'lee', outcomes: { gus: 'removed-by-silence', mia: 'removed-by-silence', lee: 'kept' } },
])('silence leaves the admin who signed in last, unless another stays: $kept is kept', async (expected) => {
  const { site, ada, mia } = await startWithMembers();
  for (const username of ['mia', 'lee']) await addMember(site, 'radar', username, 'admin');
  const review = await startReview(site, ada, { on_silence: 'remove' });
  if (expected.kept === 'lee') await review.decide(ada, 'lee', 'keep');
  await daysLater(site, 1, ada, mia);
  await review.close();
  expect(await review.outcomes()).toEqual(expected.outcomes);
});

test("silence leaves a sole site admin's role and group, and the report says that no one could review them", async () => {
  const { site, ada } = await startWithMembers();
  await addGroup(site, 'solo', 'ada');
  await siteScript(site, { role: 'site-admin' });
  const review = await startReview(site, ada, { scope: 'privileged', groups: [], on_silence: 'remove' });
  await review.close();
  expect((await review.items()).filter(({ username }) => username === 'ada')).toMatchObject([
    { kind: 'role', outcome: 'no-reviewer' },
    { user_group: 'solo', outcome: 'no-reviewer' },
  ]);
});

test('an owner who keeps a service account keeps no key beyond their own review', async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  await addMember(site, 'radar', 'mia', 'admin');
  await addServiceAccount(site, 'radar-ci', 'radar');
  const script = await makeKey(site, gus, 'radar-ci');
  const review = await startReview(site, ada, { scope: 'privileged', groups: [] });
  expect(await review.decide(gus, 'radar-ci', 'keep')).toBeNull();
  expect((await script.get('/sessions/current')).status).toBe(200);
  expect(await review.decide(mia, 'gus', 'remove')).toBeNull();
  expect((await script.get('/sessions/current')).status).toBe(401);
});

test('a reviewer who turned off the mail of reviews still hears of one whose silence removes', async () => {
  const { site, ada, gus } = await startWithMembers();
  await gus.call('PUT', '/notices', { notice: 'reviews', delivery: 'none' });
  for (const on_silence of ['keep', 'remove']) await startReview(site, ada, { on_silence });
  expect(await mailsAbout(site, 'gus', 'review access')).toMatchObject([
    { text: expect.stringContaining('is then removed') },
  ]);
});

test('a review that was a mistake can be closed without its silence', async () => {
  const { site, ada } = await startWithMembers();
  const review = await startReview(site, ada, { on_silence: 'remove' });
  await review.close({ skip_silence: true });
  expect((await ada.get(review.path)).body).toMatchObject({
    state: 'closed',
    closed_by: 'ada',
    totals: { outcomes: { undecided: 3 } },
  });
  expect(await heldBy(site, 'lee')).toEqual(['radar-user']);
  expect((await review.close()).status).toBe(409);
});

test('a privileged review covers site roles, group admins and service accounts, and leaves the site admin who signs in', async () => {
  const { site, ada, gus } = await startWithMembers();
  await addAccount(site, HELP_DESK);
  await addAccount(site, { username: 'bob', role: 'site-admin' });
  await addServiceAccount(site, 'radar-ci', 'radar');
  await addMember(site, 'radar', 'radar-ci', 'user');
  const script = await makeKey(site, gus, 'radar-ci');
  const review = await startReview(site, ada, { scope: 'privileged', groups: [], on_silence: 'remove' });
  expect(await review.askedOf(gus)).toEqual(['radar-ci']);
  expect(await review.askedOf(ada)).toEqual(['hal', 'bob', 'gus']);

  expect(await review.decide(gus, 'radar-ci', 'remove')).toBeNull();
  expect((await script.get('/sessions/current')).status).toBe(401);
  await review.close();
  const left = await site.db
    .selectFrom('account_roles')
    .innerJoin('accounts', 'id', 'account_id')
    .select('username')
    .execute();
  expect(left).toEqual([{ username: 'ada' }]);
  const { outcomes } = await site.db.selectFrom('reviews').selectAll().executeTakeFirstOrThrow();
  expect(JSON.parse(outcomes)).toEqual({ removed: 1, 'removed-by-silence': 2, 'last-admin': 2 });
});

test('a key takes no site role through a review, by hand or by silence', async () => {
  const { site, ada } = await startWithMembers();
  await addAccount(site, HELP_DESK);
  const script = await scriptOf(site, ada.account);
  const plan = { scope: 'privileged', groups: [], on_silence: 'remove' };
  expect((await script.post('/reviews', reviewPlan(site, plan))).status).toBe(403);
  const review = await startReview(site, ada, plan);
  expect(await review.decide(script, 'hal', 'remove')).toContain('an API key cannot');
  expect((await script.post(`${review.path}/close`)).status).toBe(403);
  expect(await review.decide(script, 'hal', 'keep')).toBeNull();
});

test('two reviews of one group, and a closed account, end each membership once', async () => {
  const { site, ada, gus } = await startWithMembers();
  const [first, second] = [
    await startReview(site, ada),
    await startReview(site, ada, { on_silence: 'remove' }),
  ];
  await first.decide(gus, 'mia', 'remove');
  await ada.post('/requests/close', { username: 'lee', reason: 'Has left.' });
  expect(await second.askedOf(gus)).toEqual([]);
  expect(await second.item('mia')).toMatchObject({ present: null, decision: null });
  expect(await second.decide(gus, 'mia', 'keep')).toContain('no longer has this access');

  await second.close();
  expect(await second.outcomes()).toEqual({ gus: 'last-admin', mia: 'ended', lee: 'ended' });
  expect((await ada.get('/audit?action=membership.ended')).body.rows).toHaveLength(2);
});

test('a stand-in does not review, and silence takes nothing from an archived group', async () => {
  const { site, ada, gus } = await startWithMembers();
  const sam = await signedIn(site, STAND_IN);
  expect((await nameStandIn(site, gus)).status).toBe(200);
  const review = await startReview(site, ada, { on_silence: 'remove' });
  expect(await review.decide(sam, 'lee', 'keep')).toBe('Not found');
  expect(await mailsAbout(site, 'sam', 'review access')).toEqual([]);

  await takeGroupStep(ada, 'archive', 'radar');
  expect((await ada.post('/reviews', reviewPlan(site))).body.error).toBe('The group radar is archived.');
  expect(await review.askedOf(ada)).toEqual([]);
  await review.close();
  await takeGroupStep(ada, 'restore', 'radar');
  expect(await review.outcomes()).toEqual({ gus: 'ended', mia: 'ended', lee: 'ended' });
  expect(await heldBy(site, 'lee')).toEqual(['radar-user']);
});

test('each reviewer gets one mail for all their groups, and one reminder if something still waits', async () => {
  const { site, ada, gus } = await startWithMembers();
  await addGroup(site, 'sonar', 'gus');
  await addMember(site, 'sonar', 'lee', 'user');
  const review = await startReview(site, ada, { scope: 'all', groups: [] });
  const mails = await mailsAbout(site, 'gus', 'review access');
  expect(mails.map((mail) => linkIn(mail).pathname)).toEqual([`/access-reviews/${review.id}`]);
  expect(mails[0].text).toContain('3 items');
  expect(await mailsAbout(site, 'ada', 'review access')).toHaveLength(1);
  expect(await mailsAbout(site, 'mia', 'review access')).toEqual([]);

  await review.decide(gus, 'mia', 'keep');
  for (const name of ['gus@radar', 'gus@sonar']) await review.decide(ada, name, 'keep');
  await daysLater(site, 10);
  expect(await mailsAbout(site, 'gus', 'Reminder')).toEqual([]);
  await daysLater(site, 1);
  await daysLater(site, 2);
  expect(await mailsAbout(site, 'gus', 'Reminder')).toMatchObject([
    { text: expect.stringContaining('2 items') },
  ]);
  expect(await mailsAbout(site, 'ada', 'Reminder')).toEqual([]);
});

test('a schedule keeps its day of the month, starts one review after downtime, and can be stopped', async () => {
  const { site, ada } = await startWithMembers({ time: new Date('2091-01-31T12:00:00Z') });
  await startReview(site, ada, { repeat_months: 1 });
  const nextStart = async () => (await ada.get('/review-schedules')).body.rows[0].next_on;
  expect(await nextStart()).toBe('2091-02-28');

  await daysLater(site, 70, ada);
  expect((await ada.get('/reviews')).body.rows).toMatchObject([
    {
      name: 'Spring (2091-04-11)',
      state: 'open',
      due_on: '2091-04-25',
      started_by: null,
      totals: { items: 3 },
    },
    { name: 'Spring', state: 'closed', closed_by: null, totals: { outcomes: { 'kept-by-silence': 3 } } },
  ]);
  expect(await nextStart()).toBe('2091-04-30');

  await ada.call('DELETE', '/review-schedules/1');
  await daysLater(site, 30, ada);
  expect((await ada.get('/reviews')).body.rows).toHaveLength(2);
});
