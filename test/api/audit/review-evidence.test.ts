import { parse } from 'csv-parse/sync';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { runChange } from '#server/core/change.ts';
import { advanceReview } from '#server/reviews/advance.ts';
import { beginClosing } from '#server/reviews/close.ts';
import { startReview as beginReview } from '#server/reviews/start.ts';
import { verifyAllReviews } from '#server/reviews/verify.ts';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, AUDITOR, signedIn } from '#test/support/personas.ts';
import { addMember, changeMembership, heldBy } from '#test/support/scenes/groups.ts';
import { reviewPlan, startReview, startWithMembers } from '#test/support/scenes/reviews.ts';
import { importFile } from '#test/support/scenes/transfer.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';
import { daysLater, inDays } from '#test/support/time-passing.ts';

const BY_TEST = { actor: null, source: 'test' };

async function closedReview() {
  const scene = await startWithMembers();
  const review = await startReview(scene.site, scene.ada);
  await review.decide(scene.gus, 'mia', 'keep', { comment: '=Mia leads the "plots", still' });
  await review.decide(scene.gus, 'lee', 'remove');
  await review.close();
  return { ...scene, review };
}

test('the audit log says who exported a review, wherever they began', async () => {
  const { site, review } = await closedReview();
  const aud = await signedIn(site, AUDITOR);
  const rows = parse((await aud.post(`${review.path}/csv`, {})).body.csv, {
    columns: true,
    bom: true,
  }).length;
  await aud.post(`${review.path}/csv`, { after: 1 });
  expect((await aud.get('/audit')).body.rows.slice(0, 2)).toMatchObject([
    { actor: aud.account.username, action: 'review.export-continued', details: { rows: rows - 1 } },
    { actor: aud.account.username, action: 'review.exported', details: { review: review.id, rows } },
  ]);
});

test('an export is recorded, so a GET cannot make one', async () => {
  const { site, review } = await closedReview();
  const aud = await signedIn(site, AUDITOR);
  expect((await aud.get(`${review.path}/csv`)).status).toBe(404);
});

test('an auditor gets who decided what and when as CSV, with the record that sealed it', async () => {
  const { site, review } = await closedReview();
  const aud = await signedIn(site, AUDITOR);
  const { csv, next } = (await aud.post(`${review.path}/csv`, {})).body;
  const [{ id, details }] = (await aud.get('/audit?action=review.closed')).body.rows;
  const time = site.clock.now().toISOString();
  const seal = { audit_record: String(id), digest: details.digest };
  expect(next).toBeNull();
  expect(parse(csv, { columns: true, bom: true })).toMatchObject([
    { username: 'gus', outcome: 'kept-by-silence', decided_by: '', ...seal },
    {
      held: 'radar-team radar-artifactsWrite',
      outcome: 'kept',
      decided_at: time,
      comment: `'=Mia leads the "plots", still`,
    },
    { username: 'lee', outcome: 'removed', decided_by: 'gus', removed_at: time, services: 'reached' },
  ]);
  expect((await aud.get(`${review.path}/verification`)).body).toMatchObject({ fault: null, record: { id } });
});

test('a closed review takes no decision, and later changes of access leave it as it is', async () => {
  const { gus, review } = await closedReview();
  const before = await review.items();
  expect(await review.decide(gus, 'mia', 'remove')).toContain('is closed');
  await changeMembership(gus, { username: 'mia', join: ['radar-ops'] });
  expect(await review.items()).toEqual(before);
  expect(await review.fault()).toBeNull();
});

test('any change to the rows of a closed review is noticed', async () => {
  const { site, review } = await closedReview();
  const undone = new Error('undone');
  for (const statement of [
    "update review_items set outcome = 'kept' where decision is null",
    "update review_items set decided_by = account_id where decision = 'keep'",
    "update review_items set comment = 'Fine.' where decision = 'keep'",
    "update review_items set comment = '[erased]', comment_salt = '' where decision = 'keep'",
    "update review_items set comment = 'Added.' where decision = 'remove'",
    "delete from review_items where decision = 'remove'",
    "update reviews set on_silence = 'remove'",
    "update reviews set outcomes = '{}'",
    "update reviews set stage = 'open'",
    "update audit_log set details = replace(details, 'Spring', 'Autumn') where action = 'review.closed'",
    "delete from audit_log where action = 'review.closed'",
  ]) {
    const tried = site.db.transaction().execute(async (tx) => {
      await sql.raw(statement).execute(tx);
      expect((await verifyAllReviews(tx, site.core.keys)).fault, statement).toMatch(/review 1/);
      throw undone;
    });
    await expect(tried).rejects.toBe(undone);
  }
  expect(await review.fault()).toBeNull();
  await site.db.updateTable('review_items').set({ decision: 'keep' }).execute();
  expect(await review.fault()).toBe('Access review 1 has been changed since it was closed.');
});

test('an erasure takes the comments on, by or naming a person, and the review still verifies', async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  await useService(mia, 'jira');
  await addAccount(site, { username: 'kim' });
  await addMember(site, 'radar', 'kim', 'user');
  const review = await startReview(site, ada);
  await review.decide(gus, 'mia', 'remove', { comment: 'On sick leave.' });
  await review.decide(gus, 'lee', 'keep', { comment: 'Took over from Mia Member.' });
  await review.decide(gus, 'kim', 'keep', { comment: 'Runs the builds.' });
  await review.close();
  async function erase(username: string) {
    await ada.post('/requests/close', { username, reason: 'Has left.' });
    expect((await ada.post(`/accounts/${username}/erase`, { comment: 'They asked.' })).status).toBe(200);
    await site.worker.catchUp();
    expect(await review.fault()).toBeNull();
    return (await review.items()).map(({ comment }) => comment);
  }
  expect(await erase('mia')).toEqual(['', '[erased]', '[erased]', 'Runs the builds.']);
  expect(await site.db.selectFrom('service_uses').selectAll().execute()).toEqual([]);
  expect(await erase('gus')).toEqual(['', '[erased]', '[erased]', '[erased]']);
  expect(await review.item('mia')).toMatchObject({
    name: 'Erased Person',
    outcome: 'removed',
    decided_by: 'gus',
  });
});

test('a removal has reached the services only once its jobs are done', async () => {
  // The worker never runs here, so nothing is sent to this address.
  const settings = { MAILMAN_URL: 'http://127.0.0.1:1/unused', MAILMAN_PASSWORD: 'unused' };
  const { site, ada, gus } = await startWithMembers({ settings });
  const review = await startReview(site, ada);
  await review.decide(gus, 'lee', 'remove');
  const progress = async () => (await review.item('lee')).removal.progress;
  expect(await progress()).toBe('waiting');
  await site.db.updateTable('jobs').set({ failing_since: site.clock.now().toISOString() }).execute();
  expect(await progress()).toBe('failing');

  await site.db.deleteFrom('jobs').execute();
  site.clock.advance({ minutes: 1 });
  await changeMembership(gus, { username: 'lee', join: ['radar-user'] });
  expect(await progress()).toBe('reached');
});

test('the access page says who last kept each grant, but not for silence or for what came later', async () => {
  const { site, ada, gus, review } = await closedReview();
  const time = site.clock.now().toISOString();
  site.clock.advance({ minutes: 1 });
  await changeMembership(gus, { username: 'mia', join: ['radar-ops'] });
  const reviewsOf = async (username: string) =>
    Object.fromEntries(
      (await ada.get(`/accounts/${username}/access`)).body.rows.map(({ name, reviewed }) => [name, reviewed]),
    );
  const kept = { time, by: 'gus', review: review.id };
  expect(await reviewsOf('mia')).toMatchObject({ 'radar-team': kept, Jira: kept, 'radar-ops': null });
  expect((await reviewsOf('gus'))['radar-admin']).toBeNull();
});

async function addCrowd({ site, ada }: Awaited<ReturnType<typeof startWithMembers>>, count: number) {
  const names = Array.from({ length: count }, (_, index) => `p${index}x`);
  const people = names.map((name) => `${name},Pat,Person,${name}@example.org`);
  await importFile(ada, 'accounts', ['username,first_name,last_name,email', ...people].join('\n'));
  await importFile(
    ada,
    'memberships',
    ['group,username', ...names.map((name) => `radar,${name}`)].join('\n'),
  );
  await site.db.deleteFrom('jobs').execute();
}

const removalsIn = (site: Site) =>
  site.db.selectFrom('audit_log').select('subject').where('action', '=', 'membership.ended').execute();

test('a close that was cut off half-way is finished by the next server, which removes no one twice', async () => {
  const settings = { DATABASE_URL: await lastingDatabase() };
  const scene = await startWithMembers({ settings });
  const { site, ada, gus } = scene;
  await addCrowd(scene, 14);
  const review = await startReview(site, ada, { on_silence: 'remove' });
  await runChange(site.core, BY_TEST, (change) => beginClosing(change, { id: review.id, name: 'Spring' }));
  for (let batch = 0; batch < 5; batch += 1) await advanceReview(site.core, review.id);
  expect(await removalsIn(site)).toHaveLength(8);
  // One who was removed is let back in, and one whose turn has not come is promoted.
  await changeMembership(gus, { username: 'lee', join: ['radar-user'] });
  await changeMembership(gus, { username: 'p13x', join: ['radar-ops'] });

  const restarted = await startSite({ settings });
  await Promise.all([restarted.worker.catchUp(), site.worker.catchUp()]);
  const removed = (await removalsIn(site)).map(({ subject }) => subject);
  expect([removed.length, new Set(removed).size]).toEqual([15, 15]);
  expect(await heldBy(site, 'lee')).toEqual(['radar-user']);
  expect((await ada.get(review.path)).body.totals.outcomes).toEqual({
    'last-admin': 1,
    'removed-by-silence': 15,
    changed: 1,
  });
  expect(await review.fault()).toBeNull();
});

test('a start that was cut off goes on from its batch, and gives reviewers their time if the date has passed', async () => {
  const scene = await startWithMembers();
  const { site, ada } = scene;
  await addCrowd(scene, 500);
  const plan = reviewPlan(site, { scope: 'groups', on_silence: 'remove' });
  const id = await runChange(site.core, BY_TEST, (change) => beginReview(change, plan, null));
  await advanceReview(site.core, id);
  expect((await ada.get(`/reviews/${id}`)).body).toMatchObject({ state: 'starting', totals: { items: 500 } });

  await daysLater(site, 20, ada);
  expect((await ada.get(`/reviews/${id}`)).body).toMatchObject({
    state: 'open',
    due_on: inDays(site, 7),
    totals: { items: 503 },
  });
  await ada.post(`/reviews/${id}/close`, { skip_silence: true });
  const first = (await ada.post(`/reviews/${id}/csv`, {})).body;
  const second = (await ada.post(`/reviews/${id}/csv`, { after: first.next })).body;
  const rows = parse(first.csv + second.csv, { columns: true, bom: true });
  expect([new Set(rows.map(({ username }) => username)).size, rows.length, second.next]).toEqual([
    503,
    503,
    null,
  ]);
  expect((await ada.get(`/reviews/${id}/verification`)).body.fault).toBeNull();
});

const useService = (caller: Caller, service: string) =>
  caller.raw({ method: 'GET', url: `/auth/check?service=${service}`, headers: {} });

test('an item tells who granted it, and the last use through the proxy or a token', async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  await changeMembership(gus, { username: 'lee', join: ['radar-ops'] });
  await changeMembership(ada, { username: 'lee', ends_on: inDays(site, 200) });
  const token = (await mia.post('/tokens', { description: 'Builds', groups: ['radar-team'], expiry: 30 }))
    .body.reference_token;
  const review = await startReview(site, ada);
  expect((await review.item('lee')).present).toMatchObject({
    granted: { by: 'gus' },
    last_sign_in: null,
    last_use: null,
  });

  await mia.raw({ method: 'GET', url: '/auth/check?service=jira&group=radar-admin', headers: {} });
  expect((await review.item('mia')).present.last_use).toBeNull();
  await useService(mia, 'jira');
  expect((await review.item('mia')).present.last_use).toBe(inDays(site, 0));
  await daysLater(site, 1, ada);
  expect((await site.visitor().post('/tokens/verify', { token })).status).toBe(200);
  expect((await review.item('mia')).present.last_use).toBe(inDays(site, 0));
});

test('"never used" is suggested only once Gatehouse has seen every service of the group in use for long enough', async () => {
  const { site, ada, gus, mia } = await startWithMembers();
  const review = await startReview(site, ada, { due_on: inDays(site, 300) });
  const reasonFor = async (name: string) => (await review.item(name)).present.suggestion.reason;
  expect(await reasonFor('lee')).toBe('new');
  await useService(gus, 'jira');
  await daysLater(site, 91, ada, gus, mia);
  for (const service of ['jira', 'artifactory']) await useService(gus, service);
  expect((await review.item('mia')).present).toMatchObject({
    unseen_services: ['Artifactory'],
    suggestion: { reason: 'active' },
  });
  expect(await reasonFor('lee')).toBe('dormant');

  await daysLater(site, 91, ada, gus, mia);
  expect(await reasonFor('mia')).toBe('active');
  for (const service of ['jira', 'artifactory']) await useService(gus, service);
  expect([await reasonFor('mia'), await reasonFor('gus')]).toEqual(['never-used', 'active']);
});

test('a locked account is suggested for removal, and a level that no peer holds for a closer look', async () => {
  const { site, ada } = await startWithMembers();
  for (const username of ['kim', 'sam']) await addAccount(site, { username });
  await addMember(site, 'radar', 'kim', 'user', 'artifactsRead');
  await addMember(site, 'radar', 'sam', 'user');
  await ada.post('/accounts/lee/lock', { comment: 'On leave.' });
  const review = await startReview(site, ada);
  expect((await review.items()).map(({ present }) => present.suggestion)).toMatchObject([
    { action: 'keep' },
    { action: 'check', text: 'More than their peers: few or no others hold radar-artifactsWrite.' },
    { action: 'remove', reason: 'locked' },
    { action: 'keep' },
    { action: 'keep' },
  ]);
});
