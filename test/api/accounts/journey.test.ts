import { expect, test } from 'vitest';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { application, fileApplication, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { exportFile } from '#test/support/scenes/transfer.ts';
import { startSite } from '#test/support/site.ts';

writeThroughThread();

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

test('names with accents, an apostrophe and spaces are unchanged in queue, mail, search and export', async () => {
  const site = await startSite();
  const admin = await signedIn(site, SITE_ADMIN);
  const name = { first_name: 'Zoë', last_name: "O'Farrell-Núñez" };
  const id = await fileApplication(site, name);
  expect((await admin.get('/requests/new')).body.rows).toMatchObject([name]);
  expect((await admin.get(`/requests/new/${id}`)).text).toContain(
    '"first_name":"Jan","last_name":"van der Berg"',
  );
  expect((await site.lastMailTo('ada@example.org')).text).toContain("Zoë O'Farrell-Núñez");

  await admin.post(`/requests/new/${id}/approved`);
  expect((await site.lastMailTo('zoe@example.org')).text).toContain('Hello Zoë,');
  expect((await admin.post('/accounts/search', { term: name.last_name })).body.rows).toMatchObject([name]);
  expect(await exportFile(admin, 'accounts')).toMatch(/^zoe,Zoë,O'Farrell-Núñez,.*,Jan,van der Berg,/m);
});

test('an address registered in mixed case signs in by either spelling, and gets no second account', async () => {
  const site = await startSite();
  const admin = await signedIn(site, SITE_ADMIN);
  const spellings = ['Tomas.Varga@Example.org', 'tomas.varga@example.org'];
  const id = await fileApplication(site, { username: 'tomas', email: spellings[0] });
  await admin.post(`/requests/new/${id}/approved`);
  const bearer = codeIn(await site.lastMailTo(spellings[0]));
  const { ok: token } = (await site.visitor().post('/accounts/credentials/reset', {}, { bearer })).body;
  for (const email of spellings)
    expect((await site.visitor().signIn(email, token)).body.username).toBe('tomas');

  const again = application({ username: 'tomas2', email: spellings[1] });
  expect((await site.visitor().postSolved('/requests/new', again)).status).toBe(200);
  expect((await admin.get('/requests/new')).body.rows).toEqual([]);
  expect((await admin.post('/accounts/search', { term: 'varga' })).body.rows).toMatchObject([
    { email: spellings[0] },
  ]);
});
