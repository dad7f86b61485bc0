import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { application, HELP_DESK, MEMBER, signedIn } from '#test/support/personas.ts';
import { type Site, startSite } from '#test/support/site.ts';

function postText(site: Site, body: string) {
  const headers = { 'content-type': 'application/json; charset=utf-8' };
  return site.visitor().raw({ method: 'POST', url: '/accounts/rest/validate/new', headers, body });
}

test('a body of 1 MB is read, and one byte more is 413', async () => {
  const site = await startSite();
  const json = JSON.stringify(application());
  const padded = json + ' '.repeat(1024 * 1024 - Buffer.byteLength(json));
  expect((await postText(site, padded)).status).toBe(200);
  expect(await postText(site, `${padded} `)).toMatchObject({
    status: 413,
    body: { code: 413, error: 'The request is larger than the limit of 1 MB.' },
  });
});

test('a body that is no JSON object is refused in words of its own', async () => {
  const site = await startSite();
  const errors = {
    '{"first_name":': 'The body is not valid JSON.',
    '{"__proto__":{"role":"site-admin"}}': 'The body is not valid JSON.',
    '[]': 'The body must be a JSON object.',
    '"text"': 'The body must be a JSON object.',
  };
  for (const [text, error] of Object.entries(errors)) {
    expect(await postText(site, text), text).toMatchObject({ status: 400, body: { code: 400, error } });
  }
});

test('a broken address is refused as malformed, never as "Bad Request"', async () => {
  const { body } = await (await startSite()).visitor().get('/accounts/%E0%A4%A');
  expect(body).toMatchObject({ code: 400, error: 'The request is malformed.' });
});

test('an API path that names nothing is a JSON 404', async () => {
  const desk = await signedIn(await startSite(), HELP_DESK);
  const paths = ['', '/', '/nothing', '/requests/nothing', '/accounts/a%00b'];
  const ids = ['0', '-1', '1.5', 'abc', '2147483648'].map((id) => `/requests/new/${id}`);
  for (const path of [...paths, ...ids]) {
    expect(await desk.get(path), path).toMatchObject({
      status: 404,
      body: { code: 404, error: 'Not found' },
    });
  }
  expect((await desk.call('DELETE', '/configuration')).body).toMatchObject({ code: 404 });
});

test('the query cannot replace what the path names', async () => {
  const site = await startSite();
  const member = await signedIn(site, MEMBER);
  await signedIn(site, HELP_DESK);
  expect((await member.get('/accounts/hal?username=mia')).status).toBe(403);
  expect((await member.get('/accounts/mia?username=hal')).body.username).toBe('mia');
});

test('an unexpected failure gives the caller a reference, and the log the diagnosis', async () => {
  const site = await startSite();
  const desk = await signedIn(site, HELP_DESK);
  await sql`alter table requests rename to mislaid`.execute(site.db);
  const { body, headers } = await desk.get('/requests/new');
  const id = String(headers['x-request-id']);
  expect(body).toEqual({
    code: 500,
    error: `Something went wrong on the server (reference ${id}).`,
    request_id: id,
  });
  expect(site.logLines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({
      reqId: id,
      err: expect.objectContaining({ message: expect.stringContaining('requests') }),
    }),
  );
});

test('the log names the path of each call, without its query', async () => {
  const site = await startSite();
  const desk = await signedIn(site, HELP_DESK);
  await desk.get('/requests/new?term=private');
  expect(JSON.parse(String(site.logLines.at(-1)))).toMatchObject({
    path: '/accounts/rest/requests/new',
    status: 200,
  });
  expect(site.logLines.join()).not.toContain('private');
});

test('answers are never cached, sniffed or rendered', async () => {
  const member = await signedIn(await startSite(), MEMBER);
  for (const path of ['/accounts/mia', '/requests']) {
    expect((await member.get(path)).headers).toMatchObject({
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringContaining("default-src 'none'"),
    });
  }
});

test.for([
  ['http://portal.test', false],
  ['https://portal.test', true],
] as const)('HSTS follows the scheme of %s', async ([url, sent]) => {
  const site = await startSite({ settings: { PUBLIC_URL: url } });
  expect('strict-transport-security' in (await site.visitor().get('/configuration')).headers).toBe(sent);
});
