import * as oidc from 'openid-client';
import { expect, test } from 'vitest';
import { mailedCode } from '#test/support/personas.ts';
import { addGroup, changeMembership } from '#test/support/scenes/groups.ts';
import {
  ALL_WORK,
  browserOf,
  CALLBACK,
  GITEA,
  NONE_WORKS,
  put,
  SIGNED_OUT,
  startWithService,
  subscribe,
} from '#test/support/scenes/single-sign-on.ts';
import { administer, arrivalsOf } from '#test/support/scenes/sync.ts';
import { inDays } from '#test/support/time-passing.ts';

type Scene = Awaited<ReturnType<typeof startWithService>>;

const sessionsOf = async (caller, username = 'mia') =>
  (await caller.get(`/accounts/${username}/service-sessions`)).body.rows;

const ENDINGS: Record<string, (scene: Scene) => Promise<unknown>> = {
  'a sign-out': ({ mia }) => mia.get('/sessions/logout'),
  async "a sign-out after the portal's sign-in has lapsed"({ site, mia }) {
    site.clock.advance({ minutes: 31 });
    await mia.get('/sessions/logout');
  },
  async 'a sign-out after signing in again'({ mia }) {
    await mia.signIn('mia', mia.account.token);
    await mia.get('/sessions/logout');
  },
  'a lock': ({ ada }) => administer(ada, 'lock', 'mia'),
  async 'a lock that is undone at once'({ ada }) {
    await administer(ada, 'lock', 'mia');
    await administer(ada, 'unlock', 'mia');
  },
  'a close': ({ ada }) => administer(ada, 'close', 'mia'),
  'the loss of the subscription': ({ mia }) => subscribe(mia, 'mia', false),
  'a change to groups only': ({ ada }) => put(ada, '/services/gitea', { ...GITEA, subscription: 'group' }),
  'a token reset': async ({ site }) =>
    site
      .visitor()
      .post(
        '/accounts/credentials/reset',
        { email: 'mia@example.org' },
        { bearer: await mailedCode(site, 'mia@example.org', 'reset') },
      ),
  async 'the end of all other sign-ins, after this one has lapsed'({ site, mia }) {
    site.clock.advance({ minutes: 31 });
    const other = site.visitor();
    await other.signIn('mia', mia.account.token);
    await other.call('DELETE', '/sessions/own/others');
  },
  async 'the end of all sign-ins by staff, after this one has lapsed'({ site, ada }) {
    site.clock.advance({ minutes: 31 });
    await ada.signIn('ada', ada.account.token);
    await ada.call('DELETE', '/accounts/mia/sign-ins/all');
  },
  'its owner': async ({ mia }) =>
    mia.call('DELETE', `/accounts/mia/service-sessions/${(await sessionsOf(mia))[0].id}`),
};

test.for(Object.keys(ENDINGS))(
  '%s ends userinfo, introspection and refresh at once, and the service is told',
  async (name) => {
    const scene = await startWithService();
    const tokens = await scene.signOn();
    await ENDINGS[name](scene);
    expect(await scene.usesOf(tokens)).toEqual(NONE_WORKS);
    const { sub, sid } = tokens.claims() ?? {};
    expect(await scene.logouts()).toMatchObject([
      { sub, sid, events: { 'http://schemas.openid.net/event/backchannel-logout': {} } },
    ]);
  },
);

test('a membership that gives the service ends its tokens at its end date, and the sweep then tells the service', async () => {
  const { site, ada, mia, signOn, usesOf, logouts } = await startWithService();
  await subscribe(mia, 'mia', false);
  await addGroup(site, 'forge', 'gus', { services: ['gitea'] });
  const ends_on = inDays(site, 1);
  await changeMembership(ada, { user_group: 'forge', username: 'mia', join: ['forge-user'], ends_on });
  site.clock.advance({ seconds: (Date.parse(ends_on) - site.clock.now().getTime()) / 1000 - 2 });
  await mia.signIn('mia', mia.account.token);
  const [first, second] = [await signOn(), await signOn()];
  expect(await usesOf(first)).toEqual(ALL_WORK);
  site.clock.advance({ seconds: 2 });
  expect(await usesOf(second)).toEqual(NONE_WORKS);
  expect(await logouts()).toHaveLength(1);
});

test.for([
  ['POST', '/usergroups/forge/archive'],
  ['DELETE', '/usergroups/forge/services/gitea'],
] as const)(
  '%s %s ends the sessions that the group gave, and the service is told',
  async ([method, path]) => {
    const { site, ada, mia, signOn, usesOf, logouts } = await startWithService();
    await subscribe(mia, 'mia', false);
    await addGroup(site, 'forge', 'mia', { services: ['gitea'] });
    const tokens = await signOn();
    await ada.call(method, path, {});
    expect(await usesOf(tokens)).toEqual(NONE_WORKS);
    expect(await logouts()).toHaveLength(1);
  },
);

test('a change that leaves the person their service ends nothing', async () => {
  const { site, ada, gus, mia, signOn, usesOf, logouts } = await startWithService();
  const tokens = await signOn();
  await changeMembership(gus, { username: 'mia', join: ['radar-user'] });
  await changeMembership(mia, { leave: ['radar-user'] });
  await put(ada, '/services/gitea', { ...GITEA, label: 'Forge' });
  const otherBrowser = site.visitor();
  await otherBrowser.signIn('mia', mia.account.token);
  await otherBrowser.get('/sessions/logout');
  expect([await usesOf(tokens), await logouts()]).toEqual([ALL_WORK, []]);
});

test('the service is told of a lock long after its tokens have expired', async () => {
  const { site, ada, signOn, logouts } = await startWithService();
  await signOn(undefined, { scope: 'openid' });
  site.clock.advance({ days: 40 });
  expect(await logouts()).toEqual([]);
  await ada.signIn('ada', ada.account.token);
  await administer(ada, 'lock', 'mia');
  expect(await logouts()).toHaveLength(1);
});

test('a service that is down is told later, holds up no mail, and shows on Sync Status', async () => {
  const { site, ada, backChannel, signOn, logouts } = await startWithService();
  await signOn();
  backChannel.answerWith = 503;
  await administer(ada, 'lock', 'mia');
  expect(await logouts()).toEqual([]);
  expect((await site.lastMailTo('mia@example.org')).subject).toContain('locked');
  expect((await ada.get('/sync/integrations')).body.rows).toContainEqual({
    id: 'sso:gitea',
    label: 'Gitea sign-outs',
    is_configured: true,
    waiting: 1,
    failed: 0,
    last_error: `${backChannel.uri} answered 503.`,
  });
  expect((await ada.get('/sync/integrations/sso:gitea/health')).body.healthy).toBe(false);
  expect(await arrivalsOf(ada, 'mia')).toEqual({ 'sso:gitea': 'waiting' });

  backChannel.answerWith = 200;
  expect((await ada.post('/sync/integrations/sso:gitea/retry')).status).toBe(200);
  expect(await logouts()).toHaveLength(1);
});

test.for(['/services/gitea', '/services/gitea/client'])(
  'DELETE %s signs everyone out of the service',
  async (path) => {
    const { ada, mia, signOn, logouts } = await startWithService();
    const { access_token } = await signOn();
    expect((await ada.call('DELETE', path)).status).toBe(200);
    const userinfo = await mia.raw({
      method: 'GET',
      url: '/oidc/userinfo',
      headers: { authorization: `Bearer ${access_token}` },
    });
    expect([userinfo.status, await sessionsOf(mia), (await logouts()).length]).toEqual([401, [], 1]);
  },
);

test("a sign-out from the service's side ends the portal's sign-in and returns to the service", async () => {
  const { site, mia, service, signOn, usesOf, logouts } = await startWithService();
  const tokens = await signOn();
  const browser = browserOf(site, mia);
  const parameters = {
    id_token_hint: tokens.id_token ?? '',
    post_logout_redirect_uri: SIGNED_OUT,
    state: 'kept',
  };
  const question = await browser.open(oidc.buildEndSessionUrl(service, parameters));
  expect(question.text).toContain('.click()');
  expect((await browser.submit(question, { logout: 'yes' })).url.href).toBe(`${SIGNED_OUT}?state=kept`);
  expect((await mia.get('/sessions/current')).body.username).toBeUndefined();
  expect([await usesOf(tokens), (await logouts()).length]).toEqual([NONE_WORKS, 1]);
});

test('a link alone signs no one out, and leads nowhere that is not registered', async () => {
  const { site, mia, service } = await startWithService();
  const browser = browserOf(site, mia);
  const question = await browser.open('/oidc/logout');
  expect([question.text.includes('Sign out?'), question.text.includes('.click()')]).toEqual([true, false]);
  expect((await browser.submit(question, { logout: 'yes', xsrf: 'guessed' })).status).toBe(400);
  expect(
    (await browser.open(oidc.buildEndSessionUrl(service, { post_logout_redirect_uri: CALLBACK }))).status,
  ).toBe(400);
  expect((await mia.get('/sessions/current')).body.username).toBe('mia');
});

test('a sign-out form that was shown to one person does not sign out the next', async () => {
  const { site, gus, mia } = await startWithService();
  const browser = browserOf(site, mia);
  const question = await browser.open('/oidc/logout');
  mia.cookie = gus.cookie;
  expect((await browser.submit(question, { logout: 'yes' })).status).toBe(400);
  expect((await gus.get('/sessions/current')).body.username).toBe('gus');
});

test("each browser has one session with a service, which no one else's account can end", async () => {
  const { gus, mia, ada, signOn } = await startWithService();
  await signOn();
  await signOn();
  const [session, ...others] = await sessionsOf(mia);
  expect([session.service, others]).toEqual(['gitea', []]);
  expect((await gus.call('DELETE', `/accounts/gus/service-sessions/${session.id}`)).status).toBe(404);
  expect((await ada.get('/audit?action=service-session.started')).body.rows).toMatchObject([
    { sentence: 'mia signed in to gitea.' },
  ]);
});
