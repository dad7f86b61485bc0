import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LOOPBACK } from '#test/support/loopback.ts';
import { signedIn } from '#test/support/personas.ts';
import { type Recipe, RECIPES, startProtectedService } from '#test/support/programs/protected-service.ts';
import { createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { siteWithArtifactWriter } from '#test/support/scenes/self-service.ts';

type Headers = Record<string, string>;

const CHROME = { 'user-agent': 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)' };
const fromPage = (mode: string) => ({ ...CHROME, 'sec-fetch-site': 'same-origin', 'sec-fetch-mode': mode });
const WEBSOCKET = { ...CHROME, connection: 'Upgrade', upgrade: 'websocket' };
const NAVIGATIONS: Record<string, Headers> = {
  https: { ...fromPage('navigate'), accept: 'text/html,*/*;q=0.8' },
  'plain HTTP': { ...CHROME, 'upgrade-insecure-requests': '1', accept: 'text/html,*/*;q=0.8' },
};
const PAGE_CALLS: Record<string, Headers> = {
  fetch: { ...fromPage('cors'), accept: '*/*' },
  'fetch of HTML': { ...fromPage('cors'), accept: 'text/html' },
  image: { ...fromPage('no-cors'), accept: 'image/*' },
  'fetch over plain HTTP': { ...CHROME, accept: '*/*' },
  websocket: WEBSOCKET,
};
const PROGRAMS: Record<string, Headers> = {
  git: { 'user-agent': 'git/2.39.5', accept: '*/*' },
  pip: { 'user-agent': 'pip/23.0', accept: 'application/vnd.pypi.simple.v1+json, text/html; q=0.01' },
  java: { 'user-agent': 'Java/17', accept: 'text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2' },
  node: { 'user-agent': 'node', accept: '*/*', 'sec-fetch-mode': 'cors' },
  powershell: { 'user-agent': 'Mozilla/5.0 (Windows NT 10.0; en-US) WindowsPowerShell/5.1' },
};
const CLAIMED = Object.fromEntries(
  ['user', 'email', 'name', 'groups', 'groups-omitted'].map((name) => [`x-auth-${name}`, 'claimed']),
);

async function start(recipe: Recipe) {
  const jira = await startProtectedService(recipe);
  onTestFinished(() => jira.remove());
  const { site, mia } = await siteWithArtifactWriter({ settings: jira.settings });
  await site.app.listen({ host: LOOPBACK, port: Number(jira.settings.PORT) });
  const zoe = await signedIn(site, { username: 'zoe' });
  await zoe.call('PUT', '/subscriptions/zoe', { service: 'jira', subscribed: true });
  const token: string = (await createPersonalToken(mia, { groups: ['radar-team'] })).body.reference_token;
  const { host } = new URL(jira.url);

  const send = (path: string, headers: Headers, body?: Buffer) =>
    request(jira.loopbackUrl, {
      path,
      method: body ? 'PUT' : 'GET',
      headers: { host, ...headers },
      agent: false,
    }).end(body);
  async function ask(...call: Parameters<typeof send>) {
    const [answer] = (await once(send(...call), 'response')) as [IncomingMessage];
    return { status: answer.statusCode, headers: answer.headers, text: await text(answer) };
  }
  const [asMia, asZoe] = [{ cookie: String(mia.checkCookie) }, { cookie: String(zoe.checkCookie) }];
  return { jira, host, send, ask, token, asMia, asZoe, lastReceived: () => jira.received.at(-1) };
}

describe.for(Object.entries<Recipe>(RECIPES))("the manual's %s block", ([, recipe]) => {
  test('leads only a navigation to sign-in, and asks only a program for a password', async () => {
    const { jira, ask } = await start(recipe);
    for (const [name, sent] of Object.entries(NAVIGATIONS)) {
      const { status, headers, text: page } = await ask('/ui/?tab=1', sent);
      expect(headers.location, name).toContain(encodeURIComponent(`${jira.url}/ui/?tab=1`));
      expect(status === 302 || page.includes('location.replace'), name).toBe(true);
    }
    for (const [name, sent] of Object.entries({ ...PAGE_CALLS, ...PROGRAMS })) {
      const { status, headers } = await ask('/api', sent);
      const challenge = name in PROGRAMS ? 'Basic realm="Gatehouse"' : undefined;
      expect([status, headers['www-authenticate']], name).toEqual([401, challenge]);
    }
    expect(jira.received).toEqual([]);
  });

  test('carries websockets, streams, large uploads and encoded paths, under the public host', async () => {
    const { host, send, ask, token, asMia, lastReceived } = await start(recipe);
    const [, socket] = await once(send('/socket', { ...WEBSOCKET, ...asMia }), 'upgrade');
    socket.write('ping');
    expect(String(await once(socket, 'data'))).toBe('ping');
    socket.destroy();
    expect(lastReceived()).toMatchObject({ host, 'x-forwarded-proto': 'http', 'x-auth-user': 'mia' });

    const [events] = await once(send('/events', asMia), 'response');
    expect(String(await once(events, 'data'))).toContain('data: first');
    events.destroy();

    const authorization = `Basic ${btoa(`mia:${token}`)}`;
    for (const framing of [{ expect: '100-continue' }, { 'transfer-encoding': 'chunked' }] as Headers[]) {
      const sent = { authorization, 'content-type': 'application/java-archive', ...framing };
      expect(await ask('/radar/@scope%2Fname?v=1', sent, Buffer.alloc(3_000_000))).toMatchObject({
        text: 'Hello mia, at /radar/@scope%2Fname?v=1',
        headers: { 'x-bytes-received': '3000000' },
      });
    }
  });

  test("gives the service its own credentials, but neither Gatehouse's nor a client's identity", async () => {
    const { jira, ask, token, asZoe, lastReceived } = await start(recipe);
    await ask('/', { cookie: `a=1; ${asZoe.cookie}; b=2`, authorization: 'Bearer its-own', ...CLAIMED });
    expect(lastReceived()).toMatchObject({
      cookie: 'a=1; b=2',
      authorization: 'Bearer its-own',
      'x-auth-user': 'zoe',
      'x-auth-groups-omitted': '0',
    });
    expect(lastReceived()?.['x-auth-groups'] ?? '').toMatch(/^,?$/);

    await ask('/', {
      ...asZoe,
      ...CLAIMED,
      authorization: `Bearer ${token}`,
      'x-gatehouse-proof': 'sign-in',
    });
    expect(lastReceived()).toMatchObject({ 'x-auth-user': 'mia', 'x-auth-groups': 'radar-team,radar-user' });
    await ask('/', { ...asZoe, x_auth_user: 'claimed' });
    expect(JSON.stringify(jira.received)).not.toMatch(new RegExp(`claimed|gatehouse-check=|${token}`));

    for (const path of ['/radar/', '//radar/x', '/x/../radar/x', '/%72adar/x'])
      expect((await ask(path, asZoe)).status, path).toBe(403);
  });
});

const released = (file: string) => readFileSync(new URL(`../release/1/${file}`, import.meta.url), 'utf8');
const RELEASED: Record<string, Recipe> = {
  nginx: { ...RECIPES.nginx, block: released('proxy.nginx') },
  Caddy: {
    ...RECIPES.Caddy,
    block: `https://jira.example.org {\n${released('proxy.caddyfile')}reverse_proxy 127.0.0.1:9000\n}`,
  },
};

test.for(Object.entries(RELEASED))("release 1's %s block still admits and refuses", async ([, recipe]) => {
  const { jira, ask, token, asZoe, lastReceived } = await start(recipe);
  expect((await ask('/', NAVIGATIONS.https)).headers.location).toContain(`${jira.portalUrl}/login?`);
  expect((await ask('/', PROGRAMS.git)).headers['www-authenticate']).toContain('Basic');
  expect((await ask('/', { authorization: `Bearer ${token}` })).text).toBe('Hello mia, at /');
  expect((await ask('/', { ...asZoe, 'x-auth-groups': 'radar-admin' })).text).toBe('Hello zoe, at /');
  expect(lastReceived()?.['x-auth-groups']).toBe(',');
});
