import { expect, test } from 'vitest';
import { deriveKeys } from '#server/base/secrets.ts';
import type { Caller } from '#test/support/caller.ts';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { addAccount, application, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { PUBLIC_URL, startSite } from '#test/support/site.ts';

const EXEMPT = [
  'GET /xsrf',
  'GET /sessions/httpsession',
  'GET /accounts/botchallengeendpoint',
  'GET /configuration',
  'POST /sessions',
  'POST /cert/sessions',
  'POST /securid/validate-securid-token',
  'POST /validate/new',
  'POST /mail/verifywithbotchallenge',
  'POST /requests/new',
  'POST /cert/requests/new',
  'POST /accounts/credentials/reset',
  'POST /requests/new/status',
  'POST /requests/new/pending',
  'POST /requests/unlock',
  'POST /accounts/verifyrequestisvalid',
  'POST /cert/requests/authchange/token',
  'POST /securid/register-rsa-client',
  'POST /securid/set-new-pin',
];
const exemptPosts = MAP_CALLS.filter(({ method, route }) => method === 'POST' && EXEMPT.includes(route));

const withToken = (token: string | undefined) => ({ headers: { 'x-xsrf-token': token } });

test('the map has each of the 19 exempt calls', () => {
  const exempt = MAP_CALLS.filter(({ antiForgeryExempt }) => antiForgeryExempt).map(({ route }) => route);
  expect(exempt.toSorted()).toEqual(EXEMPT.toSorted());
  expect(exempt).toHaveLength(19);
});

test('every call but the exempt ones is a "Bad Request" without the token', async () => {
  const admin = await signedIn(await startSite(), SITE_ADMIN);
  for (const call of MAP_CALLS) {
    const { status, body } = await sendMapCall(admin, call, {}, withToken(undefined));
    expect
      .soft(status === 400 && body.error === 'Bad Request', call.route)
      .toBe(!EXEMPT.includes(call.route));
  }
});

test('a token is good only with the cookie that it was issued to', async () => {
  const site = await startSite();
  const member = await signedIn(site, MEMBER);
  for (const token of [await site.visitor().antiForgeryToken(), '', 'x']) {
    expect((await member.get('/accounts/mia', withToken(token))).body.error).toBe('Bad Request');
  }
  const headers = { 'x-xsrf-token': await member.antiForgeryToken() };
  const cookieless = await site
    .visitor()
    .raw({ method: 'GET', url: '/accounts/rest/sessions/current', headers });
  expect(cookieless.body.error).toBe('Bad Request');
});

test('a token that was accepted opens nothing for another cookie or another site, and a refused one stays refused', async () => {
  const [site, otherSite] = [await startSite(), await startSite()];
  otherSite.core.keys = deriveKeys('the secret of another site');
  const [owner, stranger, ownerElsewhere] = [site.visitor(), site.visitor(), otherSite.visitor()];
  const token = await owner.antiForgeryToken();
  await stranger.antiForgeryToken();
  ownerElsewhere.cookie = owner.cookie;
  const statusOf = async (caller: Caller, sent = token) =>
    (await caller.raw({ method: 'GET', url: '/accounts/rest/sessions/current', ...withToken(sent) })).status;
  for (const time of ['first', 'second']) {
    const statuses = [
      await statusOf(owner),
      await statusOf(stranger),
      await statusOf(ownerElsewhere),
      await statusOf(owner, 'f'.repeat(64)),
    ];
    expect(statuses, time).toEqual([200, 400, 400, 400]);
  }
});

test('the token from before a sign-in is stale after it', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, MEMBER);
  const visitor = site.visitor();
  const before = await visitor.antiForgeryToken();
  await visitor.signIn('mia', token);
  expect((await visitor.get('/accounts/mia', withToken(before))).body.error).toBe('Bad Request');
  expect((await visitor.get('/accounts/mia')).status).toBe(200);
});

test('neither a forged GET nor a HEAD signs a person out', async () => {
  const member = await signedIn(await startSite(), MEMBER);
  expect((await member.get('/sessions/logout', withToken(undefined))).status).toBe(400);
  expect((await member.call('HEAD', '/sessions/logout')).status).toBe(404);
  expect((await member.get('/sessions/current')).body.username).toBe('mia');
});

test('an exempt POST refuses a foreign Origin', async () => {
  const visitor = (await startSite()).visitor();
  for (const call of exemptPosts) {
    for (const origin of [
      'http://other.invalid',
      'null',
      `${PUBLIC_URL}.other.invalid`,
      `${PUBLIC_URL}:81`,
    ]) {
      const { body } = await sendMapCall(visitor, call, {}, { headers: { origin } });
      expect(body, call.route).toMatchObject({ code: 403, error: `This call must come from ${PUBLIC_URL}.` });
    }
  }
});

test('an exempt POST takes the public origin, and the origin that it was sent to', async () => {
  const visitor = (await startSite()).visitor();
  for (const headers of [
    { origin: PUBLIC_URL },
    { origin: 'http://localhost:8080', host: 'localhost:8080' },
  ]) {
    expect((await visitor.post('/validate/new', application(), { headers })).status).toBe(200);
  }
});

test('on an https site, a page of the same host over plain http is foreign', async () => {
  const visitor = (await startSite({ settings: { PUBLIC_URL: 'https://portal.test' } })).visitor();
  const headers = { origin: 'http://portal.test', host: 'portal.test' };
  expect((await visitor.post('/validate/new', application(), { headers })).status).toBe(403);
});

test('an exempt POST refuses every content type that a form can send', async () => {
  const visitor = (await startSite()).visitor();
  const types = [
    'text/plain',
    'text/plain; application/json',
    'application/x-www-form-urlencoded',
    'multipart/form-data',
  ];
  const refusal = { code: 415, error: 'The content type must be application/json.' };
  for (const call of exemptPosts) {
    expect((await visitor.call('POST', call.path)).body, call.route).toMatchObject(refusal);
    for (const type of types) {
      const { body } = await visitor.post(call.path, {}, { headers: { 'content-type': type } });
      expect(body, `${call.route} as ${type}`).toMatchObject(refusal);
    }
  }
});

test('an exempt POST takes no authority from the cookie', async () => {
  const site = await startSite();
  const admin = await signedIn(site, SITE_ADMIN);
  expect((await admin.post('/accounts/credentials/reset', { email: 'ada@example.org' })).status).toBe(401);
  await admin.postSolved('/requests/new', application());
  expect((await admin.get('/requests/new')).body.rows).toMatchObject([{ submitter: 'zoe' }]);
});

test.for([
  { url: 'http://portal.test', name: 'gatehouse', attributes: ['HttpOnly', 'Path=/', 'SameSite=Lax'] },
  {
    url: 'https://portal.test',
    name: '__Host-gatehouse',
    attributes: ['HttpOnly', 'Path=/', 'SameSite=Lax', 'Secure'],
  },
])('the cookie at $url is $attributes', async ({ url, name, attributes }) => {
  const site = await startSite({ settings: { PUBLIC_URL: url } });
  const { token } = await addAccount(site, MEMBER);
  const { headers } = await site.visitor().signIn('mia', token);
  const [pair, ...actual] = String(headers['set-cookie']).split('; ');
  expect(pair).toMatch(new RegExp(`^${name}=[\\da-f]{64}$`));
  expect(actual.toSorted()).toEqual(attributes);
});
