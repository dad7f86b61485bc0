import { expect, test } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { mailedCode } from '#test/support/personas.ts';
import { applyAs, siteWithApplication } from '#test/support/scenes/arrange.ts';
import type { Site } from '#test/support/site.ts';

const email = 'zoe@example.org';

async function postWithCode(site: Site, path: string, sent: object, address = email) {
  const bearer = await mailedCode(site, address, 'status');
  return (await site.visitor().post(path, sent, { bearer })).body;
}
const statusAt = (site: Site, address = email) =>
  postWithCode(site, '/requests/new/status', { email: address }, address);
const answer = (site: Site, sent: object) => postWithCode(site, '/requests/new/pending', sent);

test('the applicant sees the question or denial that stands, and no other comment', async () => {
  const { site, desk, path } = await siteWithApplication();
  const steps = [
    ['comment', 'A private note', 'pending', ''],
    ['incomplete', 'Which contract?', 'incomplete', 'Which contract?'],
    ['comment', 'Another note', 'incomplete', 'Which contract?'],
    ['denied', 'No contract', 'denied', 'No contract'],
    ['approved', 'Found it', 'approved', ''],
  ];
  for (const [action, written, status, comment] of steps) {
    await desk.post(`${path}/${action}`, { comment: written });
    expect(await statusAt(site)).toEqual({
      code: 200,
      username: 'zoe',
      status,
      comment,
      ...(status === 'approved' && { account_status: 'active' }),
    });
  }
});

test('a question is mailed with a link to the status page', async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/incomplete`, { comment: 'Which contract?' });
  const mail = await site.lastMailTo(email);
  expect(mail.text).toContain('Which contract?');
  expect(linkIn(mail).pathname).toBe('/check-account-request-status');
});

test('an answer returns the request to pending, confirms the address and tells the deciders', async () => {
  const { site, desk, path, detail } = await siteWithApplication();
  await desk.post(`${path}/incomplete`, { comment: 'Which contract?' });
  expect(await answer(site, { username: 'ZOE', comment: 'N-1234' })).toEqual({ code: 200 });
  const answered = await detail();
  expect(answered).toMatchObject({ status: 'pending', adjudicator: null, email_confirmed: true });
  expect(answered.updates.at(-1)).toMatchObject({ event: 'answer', username: 'zoe', comment: 'N-1234' });
  expect((await site.lastMailTo('hal@example.org')).subject).toContain('Answered');
});

test('an answer needs words, and at most 1000 characters', async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/incomplete`, { comment: 'Which contract?' });
  expect((await answer(site, { comment: ' ' })).fields).toEqual({ comment: 'A response is required.' });
  expect((await answer(site, { comment: 'x'.repeat(1001) })).fields).toEqual({
    comment: 'Must be less than 1000 characters (1001/1000)',
  });
});

test("a code does not answer for another person's request", async () => {
  const { site, desk } = await siteWithApplication();
  const theirs = `/requests/new/${await applyAs(site, 'sam')}`;
  await desk.post(`${theirs}/incomplete`, { comment: 'Which contract?' });
  expect((await answer(site, { username: 'sam', comment: 'Mine' })).code).toBe(404);
  expect((await desk.get(theirs)).body.status).toBe('incomplete');
});

test('an address with several requests is told of the open one, or else the one decided last', async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/denied`);
  const second = await applyAs(site, 'zoe2', { email });
  expect(await statusAt(site)).toMatchObject({ username: 'zoe2', status: 'pending' });
  await desk.post(`/requests/new/${second}/denied`);
  site.clock.advance({ minutes: 1 });
  await desk.post(`${path}/approved`);
  expect(await statusAt(site)).toMatchObject({ username: 'zoe', status: 'approved' });
});

test('an account that never applied is told that it has no request', async () => {
  const { site } = await siteWithApplication();
  expect(await statusAt(site, 'hal@example.org')).toMatchObject({
    code: 404,
    error: 'There is no account request for this address.',
  });
});
