import { describe, expect, test } from 'vitest';
import { parseSettings } from '#server/cli/read-settings.ts';
import { signedIn } from '#test/support/personas.ts';
import { createArtifactToken, createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { addGroup, addMember } from '#test/support/scenes/groups.ts';
import { setRenewalDue, siteWithArtifactWriter } from '#test/support/scenes/self-service.ts';
import { prefixed } from '#test/support/site.ts';

const PORTAL = 'https://portal.example.test';
const PAGE = 'https://jira.example.test/browse?a=1&b=x%26y+z';
const SETTINGS = {
  PUBLIC_URL: PORTAL,
  CHECK_COOKIE_DOMAIN: 'example.test',
  SERVICE_URLS: 'jira=https://jira.example.test,jenkins=https://ci.example.test',
};

async function start() {
  const started = await siteWithArtifactWriter({ settings: SETTINGS });
  const check = (query: string, headers: Record<string, string> = {}) =>
    started.site.visitor().raw({ method: 'GET', url: `/auth/check?${query}`, headers });
  return { ...started, check, asMia: { cookie: String(started.mia.checkCookie) } };
}

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
const redirectIn = ({ headers }: { headers: Record<string, unknown> }) =>
  new URL(String(headers.location)).searchParams.get('redirect');

test('a subscriber passes with either cookie, and is described with nested groups', async () => {
  const { check, mia, asMia } = await start();
  for (const headers of [
    asMia,
    { cookie: String(mia.cookie) },
    { ...asMia, ...bearer("the-service's-own") },
  ]) {
    expect(await check('service=jira', headers)).toMatchObject({
      status: 200,
      headers: {
        'cache-control': 'no-store',
        'x-auth-user': 'mia',
        'x-auth-email': 'mia@example.org',
        'x-auth-groups': 'radar-artifactsRead,radar-artifactsWrite,radar-team,radar-user',
      },
    });
  }
  expect((await check('service=jira&group=RADAR-user', asMia)).status).toBe(200);
  expect(await check('service=jira&group=radar-admin', asMia)).toMatchObject({
    status: 403,
    headers: { location: `${PORTAL}/not-authorized` },
  });
});

test("nobody is led to sign in and back, but only to a service's address", async () => {
  const { check } = await start();
  const forwarded = {
    'x-forwarded-proto': 'https',
    'x-forwarded-host': 'jira.example.test',
    'x-forwarded-uri': '/browse?a=1&b=x%26y+z',
  };
  for (const headers of [{ 'x-original-url': PAGE }, forwarded]) {
    const answer = await check('service=jira', headers);
    expect(answer).toMatchObject({ status: 401, headers: { 'www-authenticate': 'Basic realm="Gatehouse"' } });
    expect(answer.headers.location).toContain(`${PORTAL}/login?`);
    expect(redirectIn(answer)).toBe(PAGE);
  }
  for (const url of ['https://other.invalid/', PAGE + 'x'.repeat(4000)])
    expect(redirectIn(await check('service=jira', { 'x-original-url': url }))).toBe(
      'https://jira.example.test',
    );

  const inBrowser = await check('service=jira', {
    'x-original-url': `${PAGE}"><b>`,
    'sec-fetch-mode': 'navigate',
  });
  expect(inBrowser.headers['www-authenticate']).toBeUndefined();
  expect(inBrowser.text).toContain(
    `content="0;url=${String(inBrowser.headers.location).replace('&', '&amp;')}"`,
  );
  expect(inBrowser.text).not.toContain('<b>');
});

test('the unsubscribed are led through the redirect guard, and pass once they subscribe', async () => {
  const { check, mia, asMia } = await start();
  const refused = await check('service=jenkins', {
    ...asMia,
    'x-original-url': 'https://ci.example.test/job?n=1',
  });
  expect([refused.status, redirectIn(refused)]).toEqual([403, 'https://ci.example.test/job?n=1']);
  expect((await check('service=sonarqube', asMia)).headers.location).toBe(`${PORTAL}/subscriptions`);
  await mia.call('PUT', '/subscriptions/mia', { service: 'jenkins', subscribed: true });
  expect((await check('service=jenkins', asMia)).status).toBe(200);
});

test('a question that is misspelt or ambiguous lets no one in', async () => {
  const { check, asMia } = await start();
  for (const query of [
    '',
    'service=nope',
    'service=jira&group=',
    'service=jira&groups=radar-admin',
    'service=jira&group=a&group=radar-user',
  ])
    expect((await check(query, asMia)).status, query).toBe(400);
});

test('a due renewal and a lock each end the cookie and the token', async () => {
  const { site, check, mia, asMia } = await start();
  const token = bearer((await createPersonalToken(mia)).body.reference_token);
  const statuses = async () => [
    (await check('service=jira', asMia)).status,
    (await check('service=jira', token)).status,
  ];
  await setRenewalDue(site, 'mia', 0);
  expect(await statuses()).toEqual([403, 401]);
  await setRenewalDue(site, 'mia', 100);
  expect(await statuses()).toEqual([200, 200]);
  await setAccountStatus(site, 'mia', 'locked');
  expect(await statuses()).toEqual([401, 401]);
});

test('a token opens its scope alone, as Bearer or Basic, whatever cookie is beside it', async () => {
  const { check, mia, asMia } = await start();
  const personal = (await createPersonalToken(mia, { groups: ['radar-user'] })).body.reference_token;
  const basic = { authorization: `Basic ${btoa(`mia:${personal}`)}` };
  expect((await check('service=jira&group=radar-user', basic)).headers['x-auth-groups']).toBe('radar-user');
  expect((await check('service=jira&group=radar-team', { ...asMia, ...basic })).status).toBe(403);
  expect((await check('service=jenkins', basic)).status).toBe(403);
  expect((await check('service=jira', { ...asMia, ...bearer(`${personal}0`) })).status).toBe(401);
  expect((await check('service=jira', bearer(mia.account.token))).status).toBe(401);

  const artifact = bearer((await createArtifactToken(mia)).body.reference_token);
  expect((await check('service=artifactory&group=radar-artifactsRead', artifact)).status).toBe(200);
  expect((await check('service=artifactory&group=radar-artifactsWrite', artifact)).status).toBe(403);
  expect((await check('service=jira', artifact)).status).toBe(403);
});

test("only with relay=on are the service's own credentials answered, and never Gatehouse's", async () => {
  const { check, mia, asMia } = await start();
  const sent = { cookie: `a=1; ${asMia.cookie}; ${mia.cookie}; b=2`, ...bearer('its-own') };
  const relayed = async (query: string, request: Record<string, string>) => {
    const { status, headers } = await check(query, request);
    return [status, headers.cookie, headers.authorization];
  };
  expect(await relayed('service=jira', sent)).toEqual([200, undefined, undefined]);
  expect(await relayed('service=jira&relay=on', sent)).toEqual([200, 'a=1; b=2', 'Bearer its-own']);
  const token = bearer((await createPersonalToken(mia)).body.reference_token);
  expect(await relayed('service=jira&relay=on', { ...asMia, ...token })).toEqual([200, undefined, undefined]);
});

test("the headers fit nginx's 4 KB for any name and 500 groups, with the one asked about first", async () => {
  const { site, check } = await start();
  const person = await signedIn(site, { username: 'zoe', first_name: 'Zoë', last_name: '李'.repeat(250) });
  const names = Array.from({ length: 500 }, (_, index) => `permission${index}`);
  await addGroup(site, 'big', 'gus', { groups: names.map((name) => `big-${name}`) });
  await addMember(site, 'big', 'zoe', 'user', ...names);
  const { headers } = await check('service=jira&group=big-user', { cookie: String(person.checkCookie) });
  const groups = String(headers['x-auth-groups']).split(',');
  expect(groups[0]).toBe('big-user');
  expect(groups.length + Number(headers['x-auth-groups-omitted'])).toBe(501);
  expect(decodeURIComponent(String(headers['x-auth-name']))).toMatch(/^Zoë 李+$/);
  expect(JSON.stringify(headers).length).toBeLessThan(4000);
});

describe('the check cookie', () => {
  test('is the only one on the parent domain, and comes back when the session is read', async () => {
    const { site, mia } = await start();
    const signIn = await site.visitor().signIn('mia', mia.account.token);
    expect(signIn.headers['set-cookie']).toEqual([
      expect.stringMatching(/^__Host-gatehouse=\w+; Path=\/; HttpOnly; Secure; SameSite=Lax$/),
      expect.stringMatching(
        /^__Secure-gatehouse-check=[\w.]+; Domain=example.test; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
      ),
    ]);
    expect(String((await mia.get('/sessions/current')).headers['set-cookie'])).toContain(
      `${mia.checkCookie};`,
    );
  });

  test('opens nothing in the API, and cannot be made from the database', async () => {
    const { site, check, asMia } = await start();
    const value = asMia.cookie.replace(/.*=/, '');
    for (const cookie of [
      asMia.cookie,
      ...[value, ...value.split('.')].map((part) => `__Host-gatehouse=${part}`),
    ]) {
      const service = Object.assign(site.visitor(), { cookie });
      expect((await service.get('/accounts/mia')).status).toBe(401);
    }
    for (const signature of ['', `.${'0'.repeat(64)}`])
      expect(
        (await check('service=jira', { cookie: asMia.cookie.replace(/\.\w+$/, signature) })).status,
      ).toBe(401);
  });

  test('keeps the sign-in from going idle, and ends with it', async () => {
    const { site, check, gus, mia, asMia } = await start();
    for (let round = 0; round < 2; round += 1) {
      site.clock.advance({ minutes: 20 });
      expect((await check('service=jira', asMia)).status).toBe(200);
    }
    expect((await check('service=jira', { cookie: String(gus.checkCookie) })).status).toBe(401);
    expect((await mia.get('/sessions/logout')).status).toBe(200);
    expect((await check('service=jira', asMia)).status).toBe(401);
  });

  test("cannot be set on a domain that is not the portal's", () => {
    expect(() => parseSettings(prefixed({ ...SETTINGS, CHECK_COOKIE_DOMAIN: 'ample.test' }))).toThrow(
      'must be a parent',
    );
  });
});
