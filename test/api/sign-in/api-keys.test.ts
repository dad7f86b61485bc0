import { describe, expect, test } from 'vitest';
import { FRESH_PROOF_NEEDED } from '#model/sign-in/proofs.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { addAccount, HELP_DESK, mailedCode, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import {
  makeKey,
  scriptWith,
  siteScript,
  startWithServiceAccount,
  statusOf,
} from '#test/support/scenes/api-keys.ts';
import { addApp } from '#test/support/scenes/factors.ts';
import { addGroup, changeMembership } from '#test/support/scenes/groups.ts';
import { Feed } from '#test/support/scenes/scim.ts';
import { crowd, importFile } from '#test/support/scenes/transfer.ts';
import { type SiteOptions, startSite } from '#test/support/site.ts';
import { daysLater, mailsAbout } from '#test/support/time-passing.ts';

async function siteWithKey(order: object = {}, options?: SiteOptions) {
  const site = await startSite(options);
  const mia = await signedIn(site, MEMBER);
  const script = await makeKey(site, mia, 'mia', order);
  return { site, mia, script, keys: async () => (await mia.get('/accounts/mia/api-keys')).body.rows };
}

describe('a key', () => {
  test('alone makes a change, gets no cookie, and is named by the audit log', async () => {
    const site = await startSite();
    await addAccount(site, MEMBER);
    const feed = await siteScript(site, { role: 'site-admin' });
    const locked = await feed.post('/accounts/mia/lock', { comment: 'She left.' });
    expect([locked.status, locked.headers['set-cookie']]).toEqual([200, undefined]);
    expect((await feed.get('/audit?action=account.locked')).body.rows).toMatchObject([
      {
        actor: 'feed',
        source: '127.0.0.1 with API key 1 (First)',
        sentence: 'feed locked the account mia (She left), with API key 1 (First).',
      },
    ]);
  });

  test('is shown once, and is in no table, mail or log', async () => {
    const { site, script, keys } = await siteWithKey();
    expect(script.key).toMatch(/^gatehouse_key_[\da-f]{64}$/);
    expect((await script.get('/sessions/current')).body.username).toBe('mia');
    const [mail] = await mailsAbout(site, 'mia', 'A new API key');
    expect(mail.text).toContain('Deploys');
    const kept = JSON.stringify([await everyRow(site.db), await keys(), site.mailbox.sent, site.logLines]);
    expect(kept).not.toContain(script.key.slice(-64));
  });

  test('is judged alone: a cookie beside it adds nothing, and does not rescue a bad one', async () => {
    const { site, script } = await siteWithKey();
    const ada = await signedIn(site, SITE_ADMIN);
    expect((await ada.get('/audit', { bearer: script.key })).status).toBe(403);
    expect((await ada.get('/audit', { bearer: 'gatehouse_key_wrong' })).status).toBe(401);
  });

  test("is not looked for in a proxy's own Bearer header beside a cookie", async () => {
    const { mia } = await siteWithKey();
    expect((await mia.get('/sessions/current', { bearer: 'from-the-proxy' })).body.username).toBe('mia');
  });

  test('is not looked for when a client with such a header loses its cookie, so that it gets a new one', async () => {
    const visitor = (await startSite()).visitor();
    const headers = { authorization: 'Bearer from-the-proxy', 'x-xsrf-token': 'stale' };
    const { body } = await visitor.raw({ method: 'GET', url: '/accounts/rest/sessions/current', headers });
    expect(body).toMatchObject({ code: 400, error: 'Bad Request' });
  });

  test('that is left out of its header, or sent without "Bearer", is 401 with the right form', async () => {
    const { site, script } = await siteWithKey();
    for (const authorization of ['Bearer', script.key]) {
      const sent = { method: 'GET', url: '/accounts/rest/sessions/current', headers: { authorization } };
      expect((await site.visitor().raw(sent)).body).toMatchObject({
        code: 401,
        error: expect.stringContaining('Authorization: Bearer KEY'),
      });
    }
  });

  test('neither signs in nor opens a service', async () => {
    const { site, mia, script } = await siteWithKey();
    await mia.call('PUT', '/subscriptions/mia', { service: 'jira', subscribed: true });
    expect((await site.visitor().signIn('mia', script.key)).status).toBe(401);
    expect((await script.raw({ method: 'GET', url: '/auth/check?service=jira', headers: {} })).status).toBe(
      401,
    );
  });

  test('sends an import that is larger than the usual limit', async () => {
    const feed = await siteScript(await startSite(), { role: 'site-admin' });
    const padding = 'x'.repeat(1_100_000);
    expect((await importFile(feed, 'accounts', crowd(1), { padding })).body.added).toBe(1);
  });

  test('has its refusals audited under its name', async () => {
    const { site, script } = await siteWithKey();
    await script.get('/audit');
    const ada = await signedIn(site, SITE_ADMIN);
    expect((await ada.get('/audit?action=call.refused')).body.rows).toMatchObject([
      { actor: 'mia', source: expect.stringContaining('API key 1 (Deploys)') },
    ]);
  });

  test('is on the access page', async () => {
    const { mia } = await siteWithKey();
    expect((await mia.get('/accounts/mia/access')).body.rows).toMatchObject([
      { kind: 'key', name: 'Deploys', by: 'mia' },
    ]);
  });

  test('is one of at most 20', async () => {
    const { site, mia } = await siteWithKey();
    for (let made = 1; made < 20; made += 1) await makeKey(site, mia, 'mia');
    await expect(makeKey(site, mia, 'mia')).rejects.toThrow('20 API keys, which is the limit');
  });
});

describe('what a key may not do', () => {
  test.for([
    'createApiKey',
    'createPersonalToken',
    'createArtifactToken',
    'createDirectoryPassword',
    'setTokenInDirectory',
    'createClient',
    'createSiteServiceAccount',
    'setSiteRole',
    'requestEmailChange',
    'requestToken',
    'requestCertificate',
    'requestSecurId',
    'renewAccount',
    'renewServiceAccount',
  ])('%s is closed to every key', (entry) => {
    expect(MAP_CALLS.find((call) => call.entry === entry)?.keys).toBe('never');
  });

  test('it is told that the call needs a person', async () => {
    const { script } = await siteWithKey();
    const { status, body } = await script.post('/accounts/mia/api-keys', { name: 'Another', expiry: 1 });
    expect([status, body.error]).toEqual([
      403,
      'An API key cannot make this call. It needs a person who is signed in.',
    ]);
  });

  test('a read-only key searches, which is a POST, and is told why it cannot write', async () => {
    const { script } = await siteWithKey({ read_only: true });
    expect((await script.post('/memberships/search')).status).toBe(200);
    const { body } = await script.call('PUT', '/subscriptions/mia', { service: 'jira', subscribed: true });
    expect(body).toMatchObject({ code: 403, error: 'This API key is read-only.' });
  });

  test('no call that is open to read-only keys changes what a screen shows', () => {
    expect(MAP_CALLS.filter(({ keys, invalidates }) => keys === 'read' && invalidates)).toEqual([]);
  });
});

describe('second factors and fresh proof', () => {
  const NOT_FRESH = {
    code: 403,
    error: 'This call needs fresh proof from a person, which an API key cannot give.',
  };

  test('making a key needs fresh proof', async () => {
    const { site, mia } = await siteWithKey({}, { settings: { HARDENED: 'on' } });
    site.clock.advance({ minutes: 5 });
    await expect(makeKey(site, mia, 'mia')).rejects.toThrow(FRESH_PROOF_NEEDED);
  });

  test('where its owner would be asked for fresh proof, a key is refused, however new', async () => {
    const site = await startSite();
    const ada = await signedIn(site, SITE_ADMIN);
    await addApp(site, ada);
    const script = await makeKey(site, ada, 'ada');
    expect((await importFile(script, 'accounts', crowd(1))).body).toMatchObject(NOT_FRESH);
  });

  test('nor does such a key change an address at once through SCIM', async () => {
    const { site, ada } = await startWithServiceAccount();
    await addApp(site, ada);
    const feed = new Feed(await makeKey(site, ada, 'ada'));
    const mia = await feed.user('mia');
    const { body } = await feed.set(mia.path, 'emails', [{ value: 'other@example.org' }]);
    expect(body.emails).toEqual(mia.emails);
    expect((await ada.get('/requests/profilechange')).body.rows).toMatchObject([{ username: 'mia' }]);
  });

  test('turning a second factor on lists the keys that were made without it', async () => {
    const { site, mia } = await siteWithKey();
    await addApp(site, mia);
    expect(await mailsAbout(site, 'mia', 'Your API keys still work')).toHaveLength(1);
  });

  test('on a hardened site a feed still adds, moves and closes people, and is told what it cannot do', async () => {
    const site = await startSite({ settings: { HARDENED: 'on' } });
    await addAccount(site, MEMBER);
    await addGroup(site, 'radar', 'mia');
    const feed = await siteScript(site, { role: 'site-admin' });
    const joiner = { username: 'noor', first_name: 'Noor', last_name: 'Okoye', email: 'noor@example.org' };
    expect((await feed.post('/accounts', joiner)).status).toBe(200);
    expect((await changeMembership(feed, { username: 'noor', join: ['radar-team'] })).body.applied).toBe(
      true,
    );
    expect((await changeMembership(feed, { username: 'noor', join: ['radar-admin'] })).body).toMatchObject(
      NOT_FRESH,
    );
    expect((await feed.post('/requests/close', { username: 'noor', reason: 'She left.' })).status).toBe(200);
  });

  test('a key made with a token alone waits, as the sign-in does, for the factor that a new role requires', async () => {
    const { site, mia, script } = await siteWithKey({}, { settings: { SECOND_FACTOR: 'staff' } });
    const ada = await signedIn(site, SITE_ADMIN);
    await ada.call('PUT', '/accounts/mia/roles', { role: 'auditor', granted: true });
    expect((await script.get('/audit')).body).toMatchObject({
      code: 403,
      error: expect.stringContaining('must set up a second factor'),
    });
    await addApp(site, mia);
    expect((await script.get('/audit')).status).toBe(200);
  });
});

describe('its life', () => {
  test('its last use is shown', async () => {
    const { site, script, keys } = await siteWithKey();
    expect(await keys()).toMatchObject([{ name: 'Deploys', state: 'live', last_used: null, made_by: null }]);
    site.clock.advance({ minutes: 5 });
    await statusOf(script);
    expect(await keys()).toMatchObject([{ last_used: site.clock.now().toISOString() }]);
  });

  test('its owner is reminded once, it stops on the dot, and it is listed for 30 days more', async () => {
    const { site, mia, script, keys } = await siteWithKey({ expiry: 90 });
    const reminders = () => mailsAbout(site, 'mia', 'An API key expires');
    await daysLater(site, 75);
    expect(await reminders()).toEqual([]);
    await daysLater(site, 1);
    await daysLater(site, 13);
    expect(await reminders()).toMatchObject([{ text: expect.stringContaining('"Deploys"') }]);
    site.clock.advance({ hours: 24, seconds: -1 });
    expect(await statusOf(script)).toBe(200);
    site.clock.advance({ seconds: 1 });
    expect(await statusOf(script)).toBe(401);
    await daysLater(site, 29, mia);
    expect(await keys()).toMatchObject([{ state: 'expired' }]);
    await daysLater(site, 2, mia);
    expect(await keys()).toEqual([]);
  });

  test('after downtime, no one is reminded of a key that has expired', async () => {
    const { site } = await siteWithKey({ expiry: 30 });
    await daysLater(site, 31);
    expect(await mailsAbout(site, 'mia', 'An API key expires')).toEqual([]);
  });

  test('staff revoke it at once, and its owner is told', async () => {
    const { site, script } = await siteWithKey();
    const desk = await signedIn(site, HELP_DESK);
    await desk.call('DELETE', `/accounts/mia/api-keys/${script.id}`);
    expect(await statusOf(script)).toBe(401);
    expect((await site.lastMailTo('mia@example.org')).text).toContain('revoked by Hal Helper');
  });

  test("no one revokes another's key by naming their own account", async () => {
    const { site, script } = await siteWithKey();
    const other = await signedIn(site, { username: 'oli' });
    expect((await other.call('DELETE', `/accounts/oli/api-keys/${script.id}`)).status).toBe(404);
    expect(await statusOf(script)).toBe(200);
  });

  test('a lock suspends it, an unlock brings it back, and a close removes it', async () => {
    const { site, script } = await siteWithKey();
    const desk = await signedIn(site, HELP_DESK);
    await desk.post('/accounts/mia/lock', { comment: 'On leave.' });
    expect(await statusOf(script)).toBe(401);
    expect((await desk.get('/accounts/mia/api-keys')).body.rows).toMatchObject([{ state: 'suspended' }]);
    await desk.post('/accounts/mia/unlock');
    expect(await statusOf(script)).toBe(200);
    await desk.post('/requests/close', { username: 'mia', reason: 'She left.' });
    expect((await desk.get('/accounts/mia/api-keys')).body.rows).toEqual([]);
  });

  test.for([
    [false, 200, 'Your API keys still work'],
    [true, 401, 'API keys were revoked'],
  ] as const)(
    'a token reset with revoke_access_tokens %s leaves it at %i, and says so',
    async ([revokes, status, subject]) => {
      const { site, script } = await siteWithKey();
      const bearer = await mailedCode(site, 'mia@example.org', 'reset');
      await site.visitor().post('/accounts/credentials/reset', { revoke_access_tokens: revokes }, { bearer });
      expect(await statusOf(script)).toBe(status);
      expect(await mailsAbout(site, 'mia', subject)).toHaveLength(1);
    },
  );

  test("it stops while its account's renewal is due", async () => {
    const site = await startSite({ settings: { BOT_CHALLENGE: 'off' } });
    const mia = await signedIn(site, MEMBER);
    await daysLater(site, 300, mia);
    const script = await makeKey(site, mia, 'mia');
    await daysLater(site, 66, mia);
    expect((await script.get('/sessions/current')).body).toMatchObject({
      code: 403,
      error: expect.stringContaining('renewal of mia is due'),
    });
    await mia.post('/requests/renewal');
    expect(await statusOf(script)).toBe(200);
  });
});

describe('throttles', () => {
  test.for(['gatehouse_key_0123', 'anything else'])(
    'the bad key "%s" is 401 on every call that takes a key',
    async (key) => {
      const script = scriptWith(await startSite({ settings: { RATE_LIMIT: 'off' } }), key);
      for (const call of MAP_CALLS.filter(
        ({ keys, antiForgeryExempt }) => keys !== 'never' && !antiForgeryExempt,
      )) {
        const { body } = await sendMapCall(script, call);
        expect(body, call.route).toMatchObject({
          code: 401,
          error: expect.stringContaining('API key is not valid'),
        });
      }
    },
  );

  test('bad keys end in 429, which holds up neither a good key nor a sign-in from that address', async () => {
    const { site, mia, script } = await siteWithKey();
    const broken = scriptWith(site, 'gatehouse_key_0123');
    for (let tried = 0; tried < 60; tried += 1) expect(await statusOf(broken)).toBe(401);
    const { status, headers } = await broken.get('/sessions/current');
    expect([status, headers['retry-after']]).toEqual([429, '600']);
    expect(await statusOf(script)).toBe(200);
    expect((await site.visitor().signIn('mia', mia.account.token)).status).toBe(200);
  });

  test("a key's changes are limited, and its reads, other keys and its owner are not", async () => {
    const { site, mia, script } = await siteWithKey({}, { settings: { API_KEY_CHANGES: '2' } });
    const subscribe = async (caller: typeof mia | typeof script) =>
      (await caller.call('PUT', '/subscriptions/mia', { service: 'jira', subscribed: true })).status;
    expect([await subscribe(script), await subscribe(script), await subscribe(script)]).toEqual([
      200, 200, 429,
    ]);
    expect([
      await statusOf(script),
      await subscribe(mia),
      await subscribe(await makeKey(site, mia, 'mia')),
    ]).toEqual([200, 200, 200]);
    site.clock.advance({ minutes: 10 });
    expect(await subscribe(script)).toBe(200);
  });
});
