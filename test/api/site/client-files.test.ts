import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startSite, temporaryFolder } from '#test/support/site.ts';

async function siteWithClient() {
  const clientDir = temporaryFolder();
  mkdirSync(join(clientDir, 'static'));
  writeFileSync(join(clientDir, 'index.html'), '<meta nonce="__CSP_NONCE__"><script nonce="__CSP_NONCE__">');
  writeFileSync(join(clientDir, 'static', 'app-1a2b.js'), 'start();');
  writeFileSync(join(clientDir, 'static', 'app-1a2b.js.br'), 'compressed');
  const site = await startSite({
    clientDir,
    assets: { 'agreement.txt': 'Be <b>kind</b>.', '.hidden': 'private' },
  });
  writeFileSync(join(site.core.settings.DATA_DIR, 'secret'), 'private');
  return (url: string, { method = 'GET', headers = {} } = {}) => site.visitor().raw({ method, url, headers });
}

test('any path that is no call or file serves the page, dots and @ included', async () => {
  const load = await siteWithClient();
  const paths = [
    '/',
    '/login?redirect=/a.b',
    '/manage-accounts/j.doe',
    '/lists/radar@example.org',
    '/login-help.html',
    '/accounts/restless',
  ];
  for (const path of paths) {
    expect(await load(path), path).toMatchObject({
      status: 200,
      text: expect.stringContaining('<script'),
      headers: { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' },
    });
  }
});

test('each page has a nonce of its own, and a policy that allows nothing inline without it', async () => {
  const load = await siteWithClient();
  const [page, next] = [await load('/login'), await load('/login')];
  const policy = String(page.headers['content-security-policy']);
  const nonce = /script-src 'self' 'nonce-([\w+/=]{22,})'/.exec(policy)?.[1];
  expect(page.text).toBe(`<meta nonce="${nonce}"><script nonce="${nonce}">`);
  expect(next.text).not.toContain(nonce);
  expect(policy.split('; ')).toEqual(
    expect.arrayContaining(["default-src 'none'", "frame-ancestors 'none'", "base-uri 'none'"]),
  );
  expect(policy).not.toMatch(/unsafe|\*/);
});

test.for([
  { accepted: 'gzip, deflate, br', encoding: 'gzip' },
  { accepted: 'br, gzip;q=0.5', encoding: 'gzip' },
  { accepted: 'br, gzip;q=0', encoding: undefined },
  { accepted: 'identity', encoding: undefined },
])('the page is sent as $encoding to those who accept $accepted', async ({ accepted, encoding }) => {
  const load = await siteWithClient();
  const { headers } = await load('/login', { headers: { 'accept-encoding': accepted } });
  expect(headers['content-encoding']).toBe(encoding);
  expect(headers.vary).toBe('Accept-Encoding');
});

test('a missing file, an unknown call or a write is a JSON 404, never the page', async () => {
  const load = await siteWithClient();
  for (const path of ['/static/gone.js', '/assets/gone.png', '/accounts/rest/gone', '/accounts/rest?a']) {
    expect((await load(path)).body, path).toMatchObject({ code: 404 });
  }
  expect((await load('/login', { method: 'POST' })).body).toMatchObject({ code: 404 });
});

test('a mistaken address of discovery, the proxy check or health is 404, which no program takes for success', async () => {
  const load = await siteWithClient();
  const discovery = ['/.well-known/security.txt', '/.well-known', '/any/.well-known/openid-configuration'];
  for (const path of [...discovery, '/auth/check/?service=jira', '//auth/check', '/auth/chek', '/readyz/'])
    expect((await load(path)).status, path).toBe(404);
});

test('built files are cached for good, and sent compressed to those who ask', async () => {
  const load = await siteWithClient();
  expect(await load('/static/app-1a2b.js')).toMatchObject({
    text: 'start();',
    headers: { 'cache-control': expect.stringContaining('immutable') },
  });
  expect(await load('/static/app-1a2b.js', { headers: { 'accept-encoding': 'br' } })).toMatchObject({
    text: 'compressed',
    headers: { 'content-encoding': 'br', vary: expect.stringMatching(/accept-encoding/i) },
  });
});

test.for(['/assets', '/accounts/rest/assets'])('the agreement is plain text under %s', async (prefix) => {
  const load = await siteWithClient();
  expect(await load(`${prefix}/agreement.txt`)).toMatchObject({
    text: 'Be <b>kind</b>.',
    headers: { 'content-type': expect.stringContaining('text/plain') },
  });
});

test('the assets folder gives no listing, no hidden file and nothing beside it', async () => {
  const load = await siteWithClient();
  for (const name of [
    '',
    '.hidden',
    '..%2Fsecret',
    '%2e%2e%2fsecret',
    '..%5Csecret',
    'a%00b',
    'x'.repeat(300),
  ]) {
    expect([400, 403, 404], name).toContain((await load(`/assets/${name}`)).body.code);
  }
});

test('a server with no built client says how to build one', async () => {
  const { body } = await (await startSite()).visitor().raw({ method: 'GET', url: '/login', headers: {} });
  expect(body).toMatchObject({ code: 503, error: expect.stringContaining('npm run build') });
});
