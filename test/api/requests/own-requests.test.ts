import { expect, test } from 'vitest';
import { mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { siteWithApplication } from '#test/support/scenes/arrange.ts';
import { addGroup, changeMembership, heldBy, pendingRequestId } from '#test/support/scenes/groups.ts';
import { fileEmailChange, siteWithMember } from '#test/support/scenes/self-service.ts';

test("a person's list has every kind and status, newest first, with what was filed about them", async () => {
  const { site, mia, desk } = await siteWithMember();
  await addGroup(site, 'radar', 'hal');
  await desk.post(
    `/requests/profilechange/${await fileEmailChange(site, mia, 'mia', 'm@example.org')}/denied`,
  );
  await changeMembership(mia, { join: ['radar-user'] });
  await fileEmailChange(site, desk, 'hal', 'h@example.org');
  await fileEmailChange(site, desk, 'mia', 'm@example.org');
  expect((await mia.get('/requests/mine')).body.rows).toMatchObject([
    { kind: 'profilechange', status: 'pending', submitter: 'hal' },
    { kind: 'membership', status: 'pending', submitter: 'mia' },
    { kind: 'profilechange', status: 'denied', submitter: 'mia' },
  ]);
  expect((await desk.get('/requests/mine')).body.rows).toMatchObject([
    { username: 'mia' },
    { username: 'hal' },
  ]);
});

test("the history shows questions and denials, and none of the staff's notes or warnings", async () => {
  const { site, desk, id, path } = await siteWithApplication();
  await desk.post(`${path}/comment`, { comment: 'Staff note' });
  await desk.post(`${path}/incomplete`, { comment: 'Which contract?' });
  await desk.post(`${path}/denied`, { comment: 'No answer' });
  await desk.post(`${path}/approved`, { comment: 'Staff note' });
  const zoe = site.visitor();
  const bearer = await mailedCode(site, 'zoe@example.org');
  await zoe.signIn('zoe', (await zoe.post('/accounts/credentials/reset', {}, { bearer })).body.ok);
  const { body, text } = await zoe.get(`/requests/mine/${id}`);
  expect(body.updates).toMatchObject([
    { event: 'file' },
    { event: 'ask', comment: 'Which contract?' },
    { event: 'deny', comment: 'No answer' },
    { event: 'approve', comment: '' },
  ]);
  expect(text).not.toMatch(/Staff note|Warning/);
});

test('a cancelled request leaves the queue, cannot be approved, and can be filed again', async () => {
  const { site, mia, desk } = await siteWithMember();
  await addGroup(site, 'radar', 'hal');
  await changeMembership(mia, { join: ['radar-user'] });
  const id = await pendingRequestId(desk);
  expect((await mia.post(`/requests/mine/${id}/cancel`)).status).toBe(200);
  expect((await desk.get('/requests/membership')).body.rows).toEqual([]);
  expect((await desk.post(`/requests/membership/${id}/approved`)).body.error).toBe(
    'This request has already been cancelled by mia.',
  );
  expect(await heldBy(site, 'mia')).toEqual([]);
  expect((await changeMembership(mia, { join: ['radar-user'] })).status).toBe(200);
});

test('a cancellation that races an approval gives one result', async () => {
  const { site, mia } = await siteWithMember();
  const admin = await signedIn(site, SITE_ADMIN);
  const id = await fileEmailChange(site, mia, 'mia', 'm@example.org');
  const [approval, cancellation] = await Promise.all([
    admin.post(`/requests/profilechange/${id}/approved`),
    mia.post(`/requests/mine/${id}/cancel`),
  ]);
  expect([approval.status, cancellation.status].toSorted((a, b) => a - b)).toEqual([200, 409]);
  expect((await mia.get('/accounts/mia')).body.email).toBe(
    approval.status === 200 ? 'm@example.org' : 'mia@example.org',
  );
});
