import { expect, test } from 'vitest';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { addAccount, HELP_DESK, mailedCode, MEMBER } from '#test/support/personas.ts';
import { setAccountStatus, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { lastingDatabase, PUBLIC_URL, type Site, type SiteOptions, startSite } from '#test/support/site.ts';

writeThroughThread();

const email = 'mia@example.org';

async function siteWithMember(options?: SiteOptions) {
  const site = await startSite(options);
  await addAccount(site, MEMBER);
  return site;
}

const verify = (site: Site, bearer: string, sent: object = { email }) =>
  site.visitor().post('/accounts/verifyrequestisvalid', sent, { bearer });
const reset = (site: Site, bearer: string, sent = {}) =>
  site.visitor().post('/accounts/credentials/reset', sent, { bearer });

test('every address gets the same answer, and only a known one gets mail', async () => {
  const site = await siteWithMember();
  await addAccount(site, { username: 'gone', status: 'closed' });
  for (const address of ['nobody@example.org', 'gone@example.org', 'MIA@example.org']) {
    const { text } = await site.visitor().postSolved('/mail/verifywithbotchallenge', { email: address });
    expect(text).toBe('{"code":200}');
  }
  await site.worker.catchUp();
  expect(site.mailbox.sent.map(({ to }) => to)).toEqual([email]);
});

test('an address that is missing or invalid is named', async () => {
  const visitor = (await startSite()).visitor();
  for (const sent of [{}, { email: 'mia' }]) {
    const { body } = await visitor.postSolved('/mail/verifywithbotchallenge', sent);
    expect(body.fields).toEqual({ email: 'Please enter a valid email.' });
  }
});

test('the mail says what the code allows, and links to its flow at the public URL', async () => {
  const site = await siteWithMember();
  const headers = { host: 'other.invalid', 'x-forwarded-host': 'other.invalid' };
  await site.visitor().postSolved('/mail/verifywithbotchallenge', { email, purpose: 'reset' }, { headers });
  const mail = await site.lastMailTo(email);
  expect(mail.text).toContain('generate a new authentication token');
  expect(linkIn(mail).href).toBe(
    `${PUBLIC_URL}/reset-authentication-token#email=mia%40example.org&code=${codeIn(mail)}`,
  );
});

test('a code lives 10 minutes', async () => {
  const site = await siteWithMember();
  const [early, late] = [await mailedCode(site, email), await mailedCode(site, email)];
  site.clock.advance({ minutes: 9, seconds: 59 });
  expect((await verify(site, early)).status).toBe(200);
  site.clock.advance({ seconds: 1 });
  expect((await verify(site, late)).body).toMatchObject({
    code: 401,
    error: expect.stringContaining('expired'),
  });
});

test('verifying gives a code 30 more minutes, once', async () => {
  const site = await siteWithMember();
  const code = await mailedCode(site, email);
  site.clock.advance({ minutes: 9 });
  await verify(site, code);
  site.clock.advance({ minutes: 29, seconds: 59 });
  expect((await verify(site, code)).status).toBe(200);
  site.clock.advance({ seconds: 1 });
  expect((await reset(site, code)).status).toBe(401);
});

test('a code keeps its deadline across a restart', async () => {
  const options = { settings: { DATABASE_URL: await lastingDatabase() } };
  const before = await siteWithMember(options);
  const code = await mailedCode(before, email);
  await before.close();
  const after = await startSite(options);
  expect((await verify(after, code)).status).toBe(200);
  await after.close();

  const later = await startSite(options);
  later.clock.advance({ hours: 2 });
  expect((await verify(later, code)).status).toBe(401);
});

test('a code is read in any case and spacing', async () => {
  const site = await siteWithMember();
  const code = await mailedCode(site, email);
  for (const typed of [code.toLowerCase(), code.replaceAll('-', ''), code.replaceAll('-', '  ')]) {
    expect((await verify(site, typed)).status, typed).toBe(200);
  }
  expect((await verify(site, code.slice(0, -1))).status).toBe(401);
});

test('a code belongs to one address', async () => {
  const site = await siteWithMember();
  await addAccount(site, HELP_DESK);
  const code = await mailedCode(site, email);
  expect((await verify(site, code, { email: 'hal@example.org' })).status).toBe(401);
  expect((await reset(site, code, { email: 'hal@example.org' })).status).toBe(401);
  expect((await reset(site, code, { email: ' MIA@example.org', username: 'hal' })).body.username).toBe('mia');
});

test('a code with a purpose opens no other flow', async () => {
  const site = await siteWithMember();
  const [forStatus, bearer] = [
    await mailedCode(site, email, 'status'),
    await mailedCode(site, email, 'reset'),
  ];
  expect((await reset(site, forStatus, { purpose: 'status' })).status).toBe(401);
  expect((await verify(site, forStatus, { email, purpose: 'reset' })).status).toBe(401);
  expect((await site.visitor().post('/requests/new/status', {}, { bearer })).status).toBe(401);
  expect((await verify(site, forStatus, { email, purpose: 'status' })).status).toBe(200);
});

test('a code with no purpose can reset the sign-in, and its mail warns of that', async () => {
  const site = await siteWithMember();
  const code = await mailedCode(site, email);
  expect((await site.lastMailTo(email)).text).toContain('can reset your sign-in');
  expect((await reset(site, code)).status).toBe(200);
});

test('only a write that succeeds spends a code', async () => {
  const { site, desk, path } = await siteWithApplication();
  const bearer = await mailedCode(site, 'zoe@example.org', 'status');
  const post = async (call: string, sent = {}) => (await site.visitor().post(call, sent, { bearer })).status;
  expect(await post('/requests/new/status')).toBe(200);
  expect(await post('/requests/new/pending', { comment: 'Unasked' })).toBe(409);
  await desk.post(`${path}/incomplete`, { comment: 'Why?' });
  expect(await post('/requests/new/pending', { comment: '' })).toBe(400);
  expect(await post('/requests/new/pending', { comment: 'Because' })).toBe(200);
  expect(await post('/requests/new/status')).toBe(401);
});

test('a locked account is told so only after a correct code, which stays good', async () => {
  const site = await siteWithMember();
  await setAccountStatus(site, 'mia', 'locked');
  const code = await mailedCode(site, email);
  expect((await verify(site, 'AAAA-AAAA-AAAA-AAAA-AAAA')).body).toMatchObject({
    code: 401,
    error: expect.not.stringContaining('locked'),
  });
  expect((await verify(site, code)).body).toMatchObject({
    code: 403,
    error: expect.stringContaining('locked'),
  });
  await setAccountStatus(site, 'mia', 'active');
  site.clock.advance({ minutes: 20 });
  expect((await verify(site, code)).status).toBe(200);
});

test("a code's minutes start when its mail goes out", async () => {
  const site = await siteWithMember();
  site.mailbox.failure = new Error('The mail server is down');
  await site.visitor().postSolved('/mail/verifywithbotchallenge', { email });
  await site.worker.catchUp();
  site.clock.advance({ hours: 1 });
  site.mailbox.failure = undefined;
  expect((await verify(site, codeIn(await site.lastMailTo(email)))).status).toBe(200);
});

test("a code's first verification is audited, without the code", async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const bearer = await mailedCode(site, email, 'reset');
  await verify(site, bearer);
  await verify(site, bearer);
  const records = await site.db
    .selectFrom('audit_log')
    .select('details')
    .where('action', '=', 'code.verified')
    .execute();
  expect(records.map(({ details }) => JSON.parse(details))).toEqual([{ email, purpose: 'reset' }]);
});
