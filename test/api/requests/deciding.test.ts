import { expect, test } from 'vitest';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { addAccount, application, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs, setAccountStatus, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { lastingDatabase, startSite } from '#test/support/site.ts';

writeThroughThread();

const email = 'zoe@example.org';

test('approval makes the account from the request, and records who approved', async () => {
  const { desk, id, path, detail } = await siteWithApplication();
  await desk.post(`${path}/approved`, { comment: 'Known to me' });
  expect((await desk.get('/accounts/zoe')).body).toMatchObject({
    ...application(),
    active: true,
    roles: [],
    updates: [{ username: 'hal', comment: `Account created from request ${id}.` }],
  });
  const approved = await detail();
  expect(approved).toMatchObject({
    status: 'approved',
    adjudicator: 'hal',
    actions: [],
    account: { username: 'zoe' },
  });
  expect(approved.updates.at(-1)).toMatchObject({
    event: 'approve',
    username: 'hal',
    comment: 'Known to me',
  });
});

test("approval mails one link to Generate Token, without the approver's comment", async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/approved`, { comment: 'Known to me' });
  const subjects = (await site.mailTo(email)).map(({ subject }) => subject);
  expect(subjects).toEqual(['[Gatehouse] Your account is approved']);
  const mail = await site.lastMailTo(email);
  expect(linkIn(mail).pathname).toBe('/reset-authentication-token');
  expect(mail.text).toContain('Hello Zoë,');
  expect(mail.text).not.toContain('Known to me');
});

test("the approval's code lasts 24 hours, which verifying it does not shorten", async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/approved`);
  const bearer = codeIn(await site.lastMailTo(email));
  const verify = async () =>
    (await site.visitor().post('/accounts/verifyrequestisvalid', { email }, { bearer })).status;
  expect(await verify()).toBe(200);
  site.clock.advance({ hours: 23, minutes: 59 });
  expect(await verify()).toBe(200);
  site.clock.advance({ minutes: 1 });
  expect(await verify()).toBe(401);
});

test('an account that is locked before its approval is mailed gets no code', async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/approved`);
  await setAccountStatus(site, 'zoe', 'locked');
  expect(await site.mailTo(email)).toEqual([]);
});

test('denial mails its reason and makes no account', async () => {
  const { site, desk, path, detail } = await siteWithApplication();
  await desk.post(`${path}/denied`, { comment: 'No contract' });
  expect(await site.lastMailTo(email)).toMatchObject({
    subject: '[Gatehouse] Your request was denied',
    text: expect.stringContaining('No contract'),
  });
  expect(await detail()).toMatchObject({ status: 'denied', actions: ['approve', 'ask'] });
  expect((await desk.get('/accounts/zoe')).status).toBe(404);
});

test('a note changes nothing but the history, and mails no one', async () => {
  const { site, desk, path, detail } = await siteWithApplication();
  await site.worker.catchUp();
  site.mailbox.sent = [];
  await desk.post(`${path}/comment`, { comment: 'Rang the supervisor' });
  const noted = await detail();
  expect(noted).toMatchObject({ status: 'pending', adjudicator: null });
  expect(noted.updates.at(-1)).toMatchObject({ event: 'comment', comment: 'Rang the supervisor' });
  await site.worker.catchUp();
  expect(site.mailbox.sent).toEqual([]);
});

test('a question or a note needs words, and a comment has at most 1000 characters', async () => {
  const { desk, path, detail } = await siteWithApplication();
  const errorOf = async (action: string, comment: string) =>
    (await desk.post(`${path}/${action}`, { comment })).body.fields?.comment;
  expect(await errorOf('incomplete', ' ')).toBe('Please enter a comment describing the information needed');
  expect(await errorOf('comment', '')).toBe('Please enter a comment');
  for (const action of ['approved', 'denied', 'incomplete', 'comment']) {
    expect(await errorOf(action, 'x'.repeat(1001))).toBe('Must be less than 1000 characters (1001/1000)');
    expect(await errorOf(action, 'a\0b')).toBe('Must not contain control characters');
  }
  expect((await detail()).status).toBe('pending');
  expect((await desk.post(`${path}/denied`, { comment: 'x'.repeat(1000) })).status).toBe(200);
});

test('a denied request can still be approved', async () => {
  const { desk, path } = await siteWithApplication();
  await desk.post(`${path}/denied`);
  expect((await desk.post(`${path}/approved`, { expected_status: 'denied' })).status).toBe(200);
  expect((await desk.get('/accounts/zoe')).body.active).toBe(true);
});

test.for([
  { by: 'an account', username: 'zoe', email: 'other@example.org', error: 'already belongs to an account' },
  { by: 'an account', username: 'other', email: 'ZOE@example.org', error: 'already in use' },
  { by: 'a request', username: 'zoe', email: 'other@example.org', error: 'already taken' },
  { by: 'a request', username: 'other', email: 'ZOE@example.org', error: 'Another open request' },
])('a denial stands once $by has $username and $email', async ({ by, error, ...taken }) => {
  const { site, desk, path, detail } = await siteWithApplication();
  await desk.post(`${path}/denied`);
  await (by === 'an account' ? addAccount(site, taken) : applyAs(site, taken.username, taken));
  for (const action of ['approved', 'incomplete']) {
    const { body } = await desk.post(`${path}/${action}`, { comment: 'Reconsidered' });
    expect(body).toMatchObject({ code: 409, error: expect.stringContaining(error) });
  }
  expect((await detail()).status).toBe('denied');
});

test('approval is refused once the site has dropped the method that was asked for', async () => {
  const DATABASE_URL = await lastingDatabase();
  const before = await startSite({ settings: { DATABASE_URL, AUTH_METHODS: 'token,securid' } });
  const id = await applyAs(before, 'zoe', { authenticationType: 'securid', bindingId: 'ab12' });
  const admin = await signedIn(await startSite({ settings: { DATABASE_URL } }), SITE_ADMIN);
  expect((await admin.post(`/requests/new/${id}/approved`)).body).toMatchObject({
    code: 409,
    error: 'This site no longer supports securid authentication.',
  });
});

test.for([
  ['approved', 'approved'],
  ['approved', 'denied'],
  ['denied', 'approved'],
])('when %s races %s, one wins and the other is told who', async ([first, second]) => {
  const { site, desk, path, detail } = await siteWithApplication();
  const admin = await signedIn(site, SITE_ADMIN);
  await admin.antiForgeryToken();
  await desk.antiForgeryToken();
  const seen = { expected_status: 'pending' };
  const answers = await Promise.all([
    desk.post(`${path}/${first}`, seen),
    admin.post(`${path}/${second}`, seen),
  ]);

  const [status, winner] = answers[0].status === 200 ? [first, 'hal'] : [second, 'ada'];
  expect(answers.map(({ body }) => body).toSorted((a, b) => a.code - b.code)).toMatchObject([
    { code: 200 },
    { code: 409, error: `This request has already been ${status} by ${winner}.` },
  ]);
  expect(await detail()).toMatchObject({ status, adjudicator: winner });
  expect(await site.mailTo(email)).toMatchObject([{ subject: expect.stringContaining(String(status)) }]);
});

test('an approval from a page that still shows "pending" does not overrule a denial', async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/denied`);
  const admin = await signedIn(site, SITE_ADMIN);
  expect((await admin.post(`${path}/approved`, { expected_status: 'pending' })).body).toMatchObject({
    code: 409,
    error: 'This request has already been denied by hal.',
  });
});
