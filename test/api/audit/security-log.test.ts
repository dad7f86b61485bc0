import * as oidc from 'openid-client';
import { describe, expect, test } from 'vitest';
import { BATCH_SIZE } from '#server/base/batches.ts';
import { runChange } from '#server/core/change.ts';
import { addAccount, mailedCode, MEMBER, signedIn } from '#test/support/personas.ts';
import { createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { scriptWith, siteScript } from '#test/support/scenes/api-keys.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { addApp, signInWithFactor } from '#test/support/scenes/factors.ts';
import { siteWithArtifactWriter, siteWithMember } from '#test/support/scenes/self-service.ts';
import { browserOf, relyingParty, startWithService } from '#test/support/scenes/single-sign-on.ts';
import { type Site, startSite } from '#test/support/site.ts';

const EMAIL = 'mia@example.org';

const lines = (site: Site, message: string) =>
  site.logLines.map((line) => JSON.parse(line)).filter(({ msg }) => msg === message);

const refusals = (site: Site) =>
  lines(site, 'refused').map(({ guard, reason, user }) => [guard, reason, user]);

const check = (site: Site, query: string, headers: Record<string, string> = {}, source?: string) =>
  site.visitor(source).raw({ method: 'GET', url: `/auth/check?${query}`, headers });

describe('an audit record', () => {
  test("is one line, with the chain's number and hash", async () => {
    const { site, desk } = await siteWithMember();
    await desk.post('/accounts/mia/lock', { comment: 'Left the company' });
    const stored = await site.db.selectFrom('audit_log').selectAll().orderBy('sequence').execute();
    expect(lines(site, 'audit')).toMatchObject(
      stored.map(({ sequence, hash, action, recorded_at }) => ({ sequence, hash, action, recorded_at })),
    );
    expect(lines(site, 'audit').find(({ action }) => action === 'account.locked')).toMatchObject({
      actor: 'hal',
      subject: 'mia',
      group: null,
      source: '127.0.0.1',
      details: { before: 'active', after: 'locked' },
    });
  });

  test('leaves its personal details out of the log', async () => {
    const { site, desk } = await siteWithMember();
    await mailedCode(site, EMAIL, 'reset');
    expect((await desk.post('/accounts/mia/lock', { comment: 'Left the company' })).status).toBe(200);
    expect(site.logLines.join()).not.toMatch(/Left the company|example\.org/);
  });

  test("leaves out a key's name, and the person that an export was narrowed to", async () => {
    const site = await startSite();
    const script = await siteScript(site, { role: 'site-admin' });
    expect((await script.post('/audit/export', { person: EMAIL })).status).toBe(200);
    expect(lines(site, 'audit').at(-1)).toMatchObject({
      action: 'audit.exported',
      source: '127.0.0.1 with API key 1',
    });
    expect(site.logLines.join()).not.toContain(EMAIL);
  });

  test('that was rolled back is not logged', async () => {
    const site = await startSite();
    const failing = runChange(site.core, { actor: null, source: 'test' }, async (change) => {
      change.audit({ action: 'sign-in.ended', subject: 'mia' });
      throw new Error('Changed its mind');
    });
    await expect(failing).rejects.toThrow('Changed its mind');
    expect(lines(site, 'audit')).toEqual([]);
  });

  test("of a command is in the server's log once, however many there are", async () => {
    const site = await startSite();
    const record = (source: string, count: number) =>
      runChange(site.core, { actor: null, source }, async ({ audit }) => {
        for (let made = 0; made < count; made += 1) audit({ action: 'sign-in.ended', subject: 'mia' });
      });
    const logged = () => lines(site, 'audit').map(({ sequence }) => sequence);
    await record('command line', BATCH_SIZE);
    await record('192.0.2.7', 1);
    await record('command line', 1);
    expect(logged()).toEqual([BATCH_SIZE + 1]);
    for (let minute = 0; minute < 2; minute += 1) {
      site.clock.advance({ minutes: 1 });
      await site.worker.catchUp();
    }
    expect(logged().toSorted((a, b) => a - b)).toEqual(
      Array.from({ length: BATCH_SIZE + 2 }, (_, index) => index + 1),
    );
  });
});

describe('a refusal is logged with its reason and user', () => {
  test('by the proxy check, which logs no one whom it lets in', async () => {
    const { site, mia } = await siteWithArtifactWriter();
    const token = (await createPersonalToken(mia)).body.reference_token;
    const [cookie, bearer] = [{ cookie: String(mia.cookie) }, { authorization: `Bearer ${token}` }];
    expect((await check(site, 'service=jira', cookie)).status).toBe(200);
    await check(site, 'service=jira');
    await check(site, 'service=jira', { authorization: `Bearer ${token}0` });
    await check(site, 'service=jira&group=radar-admin', cookie);
    await check(site, 'service=jira&group=radar-admin', bearer);
    await check(site, 'service=jenkins', cookie);
    await setAccountStatus(site, 'mia', 'locked');
    await check(site, 'service=jira', bearer);
    expect(refusals(site)).toEqual([
      ['proxy-check', 'not signed in', null],
      ['proxy-check', 'unknown or expired token', null],
      ['proxy-check', 'not in the group', 'mia'],
      ['proxy-check', "outside the token's scope", 'mia'],
      ['proxy-check', 'not subscribed', 'mia'],
      ['proxy-check', 'account locked', 'mia'],
    ]);
    expect(lines(site, 'refused')[2]).toMatchObject({ service: 'jira', group: 'radar-admin' });
    expect(site.logLines.join()).not.toContain(token);
  });

  test('for a mailed code', async () => {
    const { site } = await siteWithMember();
    const bearer = await mailedCode(site, EMAIL, 'reset');
    const visitor = site.visitor('192.0.2.7');
    const { headers } = await visitor.post(
      '/accounts/credentials/reset',
      { email: EMAIL },
      { bearer: 'AAAA' },
    );
    await visitor.post('/requests/unlock', { email: EMAIL, reason: 'Back' }, { bearer });
    await visitor.post('/accounts/credentials/reset', { email: 'hal@example.org' }, { bearer });
    expect(refusals(site)).toEqual([
      ['code', 'unknown or expired', 'mia'],
      ['code', 'for another flow', 'mia'],
      ['code', 'for another address', 'hal'],
    ]);
    expect(lines(site, 'refused')[0]).toMatchObject({
      reqId: headers['x-request-id'],
      source: '192.0.2.7',
      call: 'POST /accounts/rest/accounts/credentials/reset',
    });
  });

  test('for a challenge, and what was typed as a name stays out of the log', async () => {
    const site = await startSite();
    const { token } = await addAccount(site, MEMBER);
    const botChallengeResponse = await site.visitor().solveChallenge();
    for (const id of ['mia', 'MIA'])
      await site.visitor().post('/sessions', { id, token, botChallengeResponse });
    await site.visitor().post('/sessions', { id: token, token, botChallengeResponse: 'guess' });
    expect(refusals(site)).toEqual([
      ['challenge', 'used before', 'mia'],
      ['challenge', 'not solved', null],
    ]);
    expect(site.logLines.join()).not.toContain(token);
  });

  test('for a call that may be forged', async () => {
    const site = await startSite();
    const mia = await signedIn(site, MEMBER);
    await mia.post('/tokens', {}, { headers: { 'x-xsrf-token': undefined } });
    await mia.post('/tokens', {}, { headers: { 'x-xsrf-token': 'stale' } });
    await mia.post('/sessions', {}, { headers: { origin: 'https://other.invalid' } });
    expect(refusals(site)).toEqual([
      ['anti-forgery', 'no token', 'mia'],
      ['anti-forgery', 'wrong token', 'mia'],
      ['anti-forgery', 'foreign origin', 'mia'],
    ]);
  });

  test('for an API key, at the API and at SCIM', async () => {
    const site = await startSite({ settings: { API_KEY_CHANGES: '1' } });
    const script = await siteScript(site, { role: 'site-admin' });
    await addAccount(site, MEMBER);
    for (const step of ['lock', 'unlock'])
      await script.post(`/accounts/mia/${step}`, { comment: 'By a feed' });
    await scriptWith(site, `${script.key}0`).raw({ method: 'GET', url: '/scim/v2/Users', headers: {} });
    expect(refusals(site)).toEqual([
      ['throttle', 'limit on key-changes', script.account.username],
      ['token', 'API key not valid', null],
    ]);
  });

  test('by single sign-on, for a secret, a token or a code, and not for a tool that is told to wait', async () => {
    const { site, service } = await startWithService();
    const { device_code, verification_uri } = await oidc.initiateDeviceAuthorization(service, {
      scope: 'openid',
    });
    for (const attempt of [
      () =>
        oidc.genericGrantRequest(service, 'urn:ietf:params:oauth:grant-type:device_code', { device_code }),
      async () => oidc.refreshTokenGrant(await relyingParty(site, 'gitea', 'guessed'), 'guessed'),
      () => oidc.refreshTokenGrant(service, 'guessed'),
      () => oidc.fetchUserInfo(service, 'guessed', oidc.skipSubjectCheck),
    ])
      await expect(attempt()).rejects.toThrow('server responded');
    const browser = browserOf(site, site.visitor());
    await browser.submit(await browser.open(verification_uri), { user_code: 'BBBB-BBBB' });
    expect(lines(site, 'refused').map(({ guard, reason, service: named }) => [guard, reason, named])).toEqual(
      [
        ['token', 'client secret not valid', 'gitea'],
        ['code', "service's code or refresh token not valid", 'gitea'],
        ['token', "service's access token not valid", undefined],
        ['code', 'unknown device code', undefined],
      ],
    );
    expect(site.logLines.join()).not.toMatch(/guessed|BBBB/);
  });

  test('for a second factor that is wrong, or has no first step', async () => {
    const site = await startSite();
    const mia = await signedIn(site, MEMBER);
    const { code } = await addApp(site, mia);
    await signInWithFactor(site.visitor(), mia.account, { code: code(5) });
    await site.visitor().post('/sessions/second-factor', { challenge: 'guessed', code: code() });
    expect(refusals(site)).toEqual([
      ['code', 'wrong code', 'mia'],
      ['challenge', 'unknown or expired second step', null],
    ]);
  });

  test('by a throttle', async () => {
    const site = await startSite({ settings: { BOT_CHALLENGE: 'off' } });
    await addAccount(site, MEMBER);
    for (let tries = 0; tries < 6; tries += 1) {
      await site.visitor().signIn('mia', 'wrong');
      await site.visitor().post('/mail/verifywithbotchallenge', { email: EMAIL });
    }
    expect(refusals(site)).toEqual([
      ['throttle', 'failed sign-ins', 'mia'],
      ['throttle', 'limit on code', 'mia'],
    ]);
  });
});

describe('a flood of refusals', () => {
  test('from one source stops at 60 lines in ten minutes, says so, and hides no other refusal', async () => {
    const site = await startSite();
    for (let calls = 0; calls < 62; calls += 1) await check(site, 'service=jira');
    expect(lines(site, 'refused')).toHaveLength(60);
    expect(lines(site, 'refusals capped')).toMatchObject([
      { guard: 'proxy-check', reason: 'not signed in', about: 'a visitor at 127.0.0.1' },
    ]);
    await check(site, 'service=jira', {}, '192.0.2.7');
    await check(site, 'service=jira', { authorization: 'Bearer gatehouse_pat_0' });
    site.clock.advance({ minutes: 10 });
    await check(site, 'service=jira');
    expect(lines(site, 'refused')).toHaveLength(63);
  });

  test('from many sources stops at 3,000 lines', async () => {
    const site = await startSite();
    const refusal = { guard: 'code', reason: 'no code', user: null, reqId: '', call: '' } as const;
    for (let host = 0; host < 3100; host += 1)
      site.core.securityLog.refused({ ...refusal, source: `10.0.${host >> 8}.${host & 255}` });
    expect(lines(site, 'refused')).toHaveLength(3000);
    expect(lines(site, 'refusals capped')).toMatchObject([{ about: 'all callers' }]);
  });
});
