import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { mailedCode } from '#test/support/personas.ts';
import { fileUnlock, siteWithMember, subjectsMailedTo } from '#test/support/scenes/self-service.ts';

const email = 'mia@example.org';

async function siteWithLockedMember() {
  const { site, desk, mia } = await siteWithMember();
  await desk.post('/accounts/mia/lock', { comment: 'Inactive' });
  const ask = async (bearer: string, body: object = { email, reason: 'I am back' }) =>
    (await site.visitor().post('/requests/unlock', body, { bearer })).body;
  const signIn = async () => (await site.visitor().signIn('mia', mia.account.token)).status;
  return { site, desk, ask, signIn, newCode: () => mailedCode(site, email, 'unlock') };
}

test('the code that is answered "locked" files the request, and approval lets the person in', async () => {
  const { site, desk, ask, signIn, newCode } = await siteWithLockedMember();
  const bearer = await newCode();
  expect(linkIn(await site.lastMailTo(email)).pathname).toBe('/request-unlock');
  const verified = await site
    .visitor()
    .post('/accounts/verifyrequestisvalid', { email, purpose: 'unlock' }, { bearer });
  expect(verified.body).toMatchObject({ code: 403, error: 'This account is locked.' });
  expect(await ask(bearer)).toEqual({ code: 200 });

  expect((await desk.get('/requests')).body.total_unlock).toBe(1);
  const [row] = (await desk.get('/requests/unlock')).body.rows;
  expect(row).toMatchObject({ username: 'mia', submitter: 'mia', reason: 'I am back', status: 'pending' });
  expect(linkIn(await site.lastMailTo('hal@example.org')).pathname).toBe(
    `/list-unlock-account-requests/${row.id}`,
  );
  expect(await signIn()).toBe(423);
  await desk.post(`/requests/unlock/${row.id}/approved`);
  expect(await signIn()).toBe(200);
  expect((await subjectsMailedTo(site, email)).slice(2)).toEqual(['Your account is unlocked']);
});

test('a denial mails its reason, keeps the lock, and allows a new request', async () => {
  const { site, desk, ask, signIn, newCode } = await siteWithLockedMember();
  await desk.post(`/requests/unlock/${await fileUnlock(site, email)}/denied`, { comment: 'Ask your lead' });
  expect((await site.lastMailTo(email)).text).toContain('Ask your lead');
  expect(await signIn()).toBe(423);
  expect(await ask(await newCode())).toEqual({ code: 200 });
});

test('400 means only that a request is pending, and filing spends the code', async () => {
  const { ask, newCode } = await siteWithLockedMember();
  const bearer = await newCode();
  await ask(bearer);
  expect((await ask(bearer)).code).toBe(401);
  expect(await ask(await newCode())).toMatchObject({
    code: 400,
    error: expect.stringContaining('already pending'),
  });
});

test('invalid input is 422, down to a broken body, and leaves the code good', async () => {
  const { site, ask, newCode } = await siteWithLockedMember();
  const bearer = await newCode();
  expect(await ask(bearer, { email })).toMatchObject({ code: 422, fields: { reason: 'Reason is required' } });
  expect((await ask(bearer, { reason: 'x'.repeat(151) })).code).toBe(422);
  for (const body of ['{"reason":', '[]']) {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${bearer}` };
    const answer = await site
      .visitor()
      .raw({ method: 'POST', url: '/accounts/rest/requests/unlock', headers, body });
    expect(answer).toMatchObject({ status: 422, body: { code: 422 } });
  }
  expect(await ask(bearer)).toEqual({ code: 200 });
});

test('a failure of the server is 503, and stores nothing', async () => {
  const { site, desk, ask, newCode } = await siteWithLockedMember();
  const bearer = await newCode();
  await sql`alter table jobs rename to mislaid`.execute(site.db);
  expect((await ask(bearer)).code).toBe(503);
  expect((await desk.get('/requests/unlock')).body.rows).toEqual([]);
});

test("an account that is not locked, another flow's code and another address are 401", async () => {
  const { site, ask, newCode } = await siteWithLockedMember();
  const ofActive = await mailedCode(site, 'hal@example.org', 'unlock');
  expect((await ask(ofActive, { reason: 'Please' })).code).toBe(401);
  expect((await ask(ofActive)).code).toBe(401);
  expect((await ask(await mailedCode(site, email, 'reset'))).code).toBe(401);
  expect(
    (await site.visitor().post('/accounts/credentials/reset', {}, { bearer: await newCode() })).status,
  ).toBe(401);
});

test('an unlock by staff settles the open request, which then cannot undo a later lock', async () => {
  const { site, desk, signIn } = await siteWithLockedMember();
  const path = `/requests/unlock/${await fileUnlock(site, email)}`;
  await desk.post('/accounts/mia/unlock');
  expect((await desk.get(path)).body).toMatchObject({ status: 'approved', adjudicator: 'hal' });
  await desk.post('/accounts/mia/lock', { comment: 'Again' });
  expect((await desk.post(`${path}/approved`)).status).toBe(409);
  expect(await signIn()).toBe(423);
});

test('a request cannot reopen an account that was closed while it waited', async () => {
  const { site, desk, signIn } = await siteWithLockedMember();
  const id = await fileUnlock(site, email);
  await desk.post('/requests/close', { username: 'mia', reason: 'Left' });
  expect((await desk.post(`/requests/unlock/${id}/approved`)).body.error).toBe(
    'This request has already been cancelled by hal.',
  );
  expect(await signIn()).toBe(401);
});
