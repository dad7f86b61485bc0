import { expect, test } from 'vitest';
import { codeIn } from '#test/support/mailbox.ts';
import { fileApplication, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { startSite } from '#test/support/site.ts';

test('a visitor who applies, answers a question and is approved can sign in and read their profile', async () => {
  const site = await startSite();
  const admin = await signedIn(site, SITE_ADMIN);
  const visitor = site.visitor();

  const id = await fileApplication(site);
  await admin.post(`/requests/new/${id}/incomplete`, { comment: 'Which contract?' });
  const bearer = await mailedCode(site, 'zoe@example.org', 'status');
  const status = await visitor.post('/requests/new/status', { email: 'zoe@example.org' }, { bearer });
  expect(status.body).toMatchObject({ status: 'incomplete', comment: 'Which contract?' });

  await visitor.post('/requests/new/pending', { username: 'zoe', comment: 'N-1234' }, { bearer });
  expect((await admin.post(`/requests/new/${id}/approved`)).body).toEqual({ code: 200 });

  const enrolment = codeIn(await site.lastMailTo('zoe@example.org'));
  const generated = await visitor.post('/accounts/credentials/reset', {}, { bearer: enrolment });
  expect((await visitor.signIn('zoe', generated.body.ok)).body).toEqual({ code: 200, username: 'zoe' });
  expect((await visitor.get('/accounts/zoe')).body).toMatchObject({
    last_name: "O'Farrell-Núñez",
    active: true,
  });
});
