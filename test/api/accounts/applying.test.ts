import { expect, test } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, application, AUDITOR, HELP_DESK, MEMBER, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs, confirmationSecret, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { PUBLIC_URL, type Site, startSite } from '#test/support/site.ts';

const apply = (site: Site, overrides: Record<string, unknown> = {}) =>
  site.visitor().postSolved('/requests/new', application(overrides));
const storedRequests = (site: Site) => site.db.selectFrom('requests').select('username').execute();
const warningsIn = (detail: { updates: { comment: string }[] }) =>
  detail.updates.map(({ comment }) => comment).filter((comment) => comment.includes('[Warning]'));

test('an application reaches the deciders as it was typed', async () => {
  const { site, detail } = await siteWithApplication();
  expect(await detail()).toMatchObject({
    ...application(),
    status: 'pending',
    account: null,
    adjudicator: null,
    created: site.clock.now().toISOString(),
    actions: ['approve', 'deny', 'ask', 'comment'],
  });
});

test('the username is kept in lower case, markup stays text, and unknown fields are dropped', async () => {
  const { site, desk } = await siteWithApplication();
  const reason = `<script>alert(1)</script>'); drop table requests; --`;
  const id = await applyAs(site, 'Tomas', { reason, status: 'approved', roles: ['site-admin'] });
  const { body } = await desk.get(`/requests/new/${id}`);
  expect(body).toMatchObject({ username: 'tomas', email: 'Tomas@example.org', reason, status: 'pending' });
  expect(body).not.toHaveProperty('roles');
});

test('those who can decide an application are mailed, and no one else', async () => {
  const site = await startSite();
  const locked = { ...HELP_DESK, username: 'lee', status: 'locked' } as const;
  for (const persona of [SITE_ADMIN, HELP_DESK, AUDITOR, MEMBER, locked]) await addAccount(site, persona);
  const id = await applyAs(site, 'zoe');
  const mail = await site.lastMailTo('hal@example.org');
  expect(mail.subject).toBe("[Gatehouse] Waiting for a decision: an account for Zoë O'Farrell-Núñez (zoe)");
  expect(linkIn(mail).href).toBe(`${PUBLIC_URL}/list-account-requests/${id}`);
  expect(site.mailbox.sent.map(({ to }) => to).toSorted()).toEqual([
    'ada@example.org',
    'hal@example.org',
    'zoe@example.org',
  ]);
});

test('a username is taken by an open request, an account and a closed account, in any case', async () => {
  const { site } = await siteWithApplication();
  await addAccount(site, { username: 'gone', status: 'closed' });
  for (const username of ['ZOE', 'Hal', 'gone']) {
    expect((await apply(site, { username, email: 'new@example.org' })).body).toMatchObject({
      code: 409,
      fields: { username: 'This username is already taken. Please choose another.' },
    });
  }
});

test("an account's address, in any case, gets the usual success and only a mail to its owner", async () => {
  const site = await startSite();
  await addAccount(site, { username: 'tomas', email: 'Tomas.Varga@Example.org' });
  expect((await apply(site, { email: 'tomas.varga@example.org' })).text).toBe('{"code":200}');
  expect(await storedRequests(site)).toEqual([]);
  expect(await site.mailTo('tomas.varga@example.org')).toMatchObject([
    { to: 'Tomas.Varga@Example.org', subject: '[Gatehouse] Your address already has an account' },
  ]);
});

test("an open request's address gets the usual success, and the request stays as it was", async () => {
  const { site } = await siteWithApplication();
  expect((await apply(site, { username: 'other', email: 'ZOE@example.org' })).text).toBe('{"code":200}');
  expect(await storedRequests(site)).toEqual([{ username: 'zoe' }]);
  expect((await site.lastMailTo('zoe@example.org')).subject).toContain('already has an open request');
});

test('a denied request frees its username and address, and a closed account its address', async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/denied`);
  await addAccount(site, { username: 'gone', status: 'closed' });
  await apply(site);
  await apply(site, { username: 'back', email: 'gone@example.org' });
  expect((await desk.get('/requests/new')).body.rows).toMatchObject([
    { username: 'zoe' },
    { username: 'back' },
  ]);
});

test('of two people who ask for one username together, one gets it', async () => {
  const site = await startSite();
  const answers = await Promise.all([apply(site), apply(site, { email: 'other@example.org' })]);
  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);
  expect(await storedRequests(site)).toHaveLength(1);
});

test('a certificate account cannot be requested without the certificate', async () => {
  const site = await startSite({ settings: { AUTH_METHODS: 'token,certificate' } });
  expect((await apply(site, { authenticationType: 'certificate' })).body.fields).toEqual({
    authenticationType: expect.stringContaining('/cert/requests/new'),
  });
});

test('a free-mail address is filed with a warning', async () => {
  const { site, desk, detail } = await siteWithApplication({
    settings: { FREE_MAIL_DOMAINS: 'Free.Example' },
  });
  const id = await applyAs(site, 'sam', { email: 'sam@FREE.example' });
  const warning = '[Warning] free.example is a free-mail domain.';
  expect(warningsIn((await desk.get(`/requests/new/${id}`)).body)).toContain(warning);
  expect(warningsIn(await detail()).join()).not.toContain('free-mail');
});

test('a request carries a warning until its address is confirmed, which the link does once', async () => {
  const { site, detail } = await siteWithApplication();
  const secret = await confirmationSecret(site, 'zoe@example.org');
  expect((await detail()).email_confirmed).toBe(false);
  expect(warningsIn(await detail())).toEqual(['[Warning] The email address has not been confirmed.']);

  expect((await site.visitor().post('/mail/confirm', { secret })).status).toBe(200);
  expect((await detail()).email_confirmed).toBe(true);
  expect(warningsIn(await detail())).toEqual([]);
  expect((await site.visitor().post('/mail/confirm', { secret })).status).toBe(403);
});

test('fetching the confirmation link does not spend it, and its secret is no emailed code', async () => {
  const { site, detail } = await siteWithApplication();
  const link = linkIn(await site.lastMailTo('zoe@example.org'));
  const secret = await confirmationSecret(site, 'zoe@example.org');
  expect(link.href).toBe(`${PUBLIC_URL}/confirm#secret=${secret}`);
  for (const method of ['HEAD', 'GET']) {
    await site.visitor().raw({ method, url: link.pathname, headers: {} });
    await site.visitor().call(method, `/mail/confirm?secret=${secret}`);
  }
  expect((await site.visitor().post('/requests/new/status', {}, { bearer: secret })).status).toBe(401);
  expect((await detail()).email_confirmed).toBe(false);
  expect((await site.visitor().post('/mail/confirm', { secret })).status).toBe(200);
});

test('the confirmation link lasts 7 days', async () => {
  const { site } = await siteWithApplication();
  await applyAs(site, 'sam');
  const [early, late] = [
    await confirmationSecret(site, 'zoe@example.org'),
    await confirmationSecret(site, 'sam@example.org'),
  ];
  site.clock.advance({ hours: 7 * 24 - 1 });
  expect((await site.visitor().post('/mail/confirm', { secret: early })).status).toBe(200);
  site.clock.advance({ hours: 1 });
  expect((await site.visitor().post('/mail/confirm', { secret: late })).status).toBe(403);
});

test('the mail to an unproven address repeats nothing that the applicant typed', async () => {
  const { site } = await siteWithApplication();
  const { subject, text } = await site.lastMailTo('zoe@example.org');
  expect(subject + text).not.toMatch(/zo[eë]|Farrell|radar|Northwind/i);
});
