import { describe, expect, test } from 'vitest';
import { FALLBACK_CONFIGURATION } from '#model/configuration.ts';
import { unrevocableWarning } from '#model/services/access-tokens.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { addAccount, MEMBER } from '#test/support/personas.ts';
import {
  createArtifactToken,
  createPersonalToken,
  presentToken,
} from '#test/support/scenes/access-tokens.ts';
import { addGroup, addMember, changeMembership, giveCertificate } from '#test/support/scenes/groups.ts';
import {
  siteWithArtifactWriter,
  siteWithMember,
  subjectsMailedTo,
} from '#test/support/scenes/self-service.ts';
import { lastingDatabase, startSite } from '#test/support/site.ts';

const DAY = 86_400;

describe('an Artifactory token', () => {
  test('opens its scopes and what they imply, shows its last use, and ends when revoked', async () => {
    const { site, mia } = await siteWithArtifactWriter();
    const issued = Math.floor(site.clock.now().getTime() / 1000);
    const { token_id, reference_token } = (
      await createArtifactToken(mia, { groups: ['radar-artifactsWrite'] })
    ).body;
    const listed = async () => (await mia.get('/artifactory/tokens')).body.rows;
    expect(await listed()).toEqual([
      {
        id: token_id,
        token_id,
        description: 'CI',
        groups: ['radar-artifactsWrite'],
        issued_at: issued,
        expiry: issued + DAY,
        last_used_at: null,
        expired: false,
        revocable: true,
      },
    ]);

    site.clock.advance({ minutes: 5 });
    expect((await presentToken(site, reference_token)).body).toEqual({
      code: 200,
      username: 'mia',
      kind: 'artifact',
      groups: ['radar-artifactsRead', 'radar-artifactsWrite'],
      expiry: issued + DAY,
    });
    site.clock.advance({ seconds: 59 });
    await presentToken(site, reference_token);
    expect(await listed()).toMatchObject([{ last_used_at: issued + 300 }]);

    expect((await mia.call('DELETE', `/artifactory/tokens/${token_id}`)).status).toBe(200);
    expect(await listed()).toEqual([]);
    expect((await presentToken(site, reference_token)).status).toBe(401);
  });

  test('is scoped only to artifact permissions that its owner holds', async () => {
    const { site, mia } = await siteWithArtifactWriter();
    await addGroup(site, 'sonar', 'gus');
    await addMember(site, 'sonar', 'mia', 'admin');
    expect((await mia.get('/artifactory/memberships')).body.rows).toEqual(['radar-artifactsWrite']);
    for (const name of [
      'radar-artifactsAdmin',
      'sonar-artifactsRead',
      'radar-team',
      'radar-artifactsRead,x',
      '',
    ]) {
      const { body } = await createArtifactToken(mia, { groups: ['radar-artifactsRead', name] });
      expect(body).toMatchObject({ code: 403, error: `You cannot create this token for ${name}.` });
    }
    const twice = await createArtifactToken(mia, { groups: ['radar-artifactsRead', 'radar-artifactsRead'] });
    expect(twice.status).toBe(200);
  });

  test("needs a name, a group, and a life from one hour to the site's maximum", async () => {
    const { mia } = await siteWithArtifactWriter({ settings: { ARTIFACT_TOKEN_MAX_DAYS: '30' } });
    const fields = async (order: Record<string, unknown>) =>
      (await createArtifactToken(mia, order)).body.fields;
    expect(await fields({ name: ' ', groups: [] })).toEqual({
      name: 'Token name is required.',
      groups: 'Please select at least one group.',
    });
    expect(await fields({ name: 'x'.repeat(1025) })).toEqual({
      name: 'Token name must be shorter than 1024 characters.',
    });
    for (const duration of [0, -1, 3599, 3600.5, 30 * DAY + 1, '1e4', null]) {
      expect(await fields({ duration }), String(duration)).toHaveProperty('duration');
    }
    for (const duration of [3600, 30 * DAY])
      expect(await fields({ duration, name: 'x'.repeat(1024) })).toBeUndefined();
  });

  test("with a life under the site's threshold cannot be revoked by its owner", async () => {
    const { mia } = await siteWithArtifactWriter({ settings: { ARTIFACT_TOKEN_REVOCABLE_HOURS: '6' } });
    const short = (await createArtifactToken(mia, { duration: 6 * 3600 - 1 })).body.token_id;
    await createArtifactToken(mia, { duration: 6 * 3600 });
    expect((await mia.get('/artifactory/tokens')).body.rows).toMatchObject([
      { revocable: true },
      { revocable: false },
    ]);
    expect((await mia.call('DELETE', `/artifactory/tokens/${short}`)).body).toMatchObject({
      code: 409,
      error: 'Tokens with an initial expiry under 6 hours cannot be revoked',
    });
    for (const id of [short, 'abc', '99999999999'])
      expect((await mia.call('DELETE', `/tokens/${id}`)).status).toBe(404);
  });

  test('needs a subscription, and a site that offers Artifactory', async () => {
    const { mia } = await siteWithMember({ settings: { SUPPORT_PROJECT: 'HELP' } });
    expect((await mia.get('/artifactory/tokens')).body).toMatchObject({
      code: 400,
      error: expect.stringMatching(/^You need an Artifactory account .* in the HELP project/),
    });
    await mia.call('PUT', '/subscriptions/mia', { service: 'artifactory', subscribed: true });
    expect((await mia.get('/artifactory/tokens')).body.rows).toEqual([]);
    const elsewhere = await siteWithArtifactWriter({ settings: { SERVICES: 'jira' } });
    expect((await createArtifactToken(elsewhere.mia)).status).toBe(404);
  });

  test('expires while the server is down, is listed as expired, and is forgotten 30 days later', async () => {
    const settings = { DATABASE_URL: await lastingDatabase(), BOT_CHALLENGE: 'off' };
    const before = await siteWithArtifactWriter({ settings });
    const token = (await createArtifactToken(before.mia, { duration: 3600 })).body.reference_token;
    const site = await startSite({ settings });
    const listedAfter = async (hours: number) => {
      site.clock.advance({ hours });
      await site.worker.catchUp();
      const mia = site.visitor();
      await mia.signIn('mia', before.mia.account.token);
      return (await mia.get('/artifactory/tokens')).body.rows;
    };
    expect((await presentToken(site, token)).status).toBe(200);
    expect(await listedAfter(2)).toMatchObject([{ expired: true }]);
    expect((await presentToken(site, token)).status).toBe(401);
    expect(await listedAfter(30 * 24)).toEqual([]);
  });
});

describe('losing access', () => {
  async function siteWithTokens() {
    const { site, mia, gus } = await siteWithArtifactWriter({
      settings: { ARTIFACT_TOKEN_REVOCABLE_HOURS: '48', AUTH_METHODS: 'token,certificate' },
    });
    await addMember(site, 'radar', 'gus', 'admin', 'artifactsWrite');
    const created = {
      read: await createArtifactToken(mia),
      write: await createArtifactToken(mia, { name: 'Deploy', groups: ['radar-artifactsWrite'] }),
      team: await createPersonalToken(mia, { groups: ['radar-team'] }),
      bare: await createPersonalToken(mia),
      ofGus: await createArtifactToken(gus, { groups: ['radar-artifactsWrite'] }),
    };
    async function working() {
      const names = [];
      for (const [name, { body }] of Object.entries(created))
        if ((await presentToken(site, body.reference_token)).status === 200) names.push(name);
      return names;
    }
    return {
      site,
      mia,
      gus,
      working,
      regain: () => addMember(site, 'radar', 'mia', 'team', 'artifactsWrite'),
    };
  }

  test('by a downgrade revokes for good only the tokens scoped to what was lost, and says so', async () => {
    const { site, mia, working, regain } = await siteWithTokens();
    await changeMembership(mia, { leave: ['radar-artifactsWrite'], join: ['radar-artifactsRead'] });
    await regain();
    expect(await working()).toEqual(['read', 'team', 'bare', 'ofGus']);
    expect(await subjectsMailedTo(site, 'mia@example.org')).toContain('An access token was revoked');
  });

  test('by removal revokes every token scoped to the group', async () => {
    const { gus, working, regain } = await siteWithTokens();
    await changeMembership(gus, { username: 'mia', leave: ['radar-team', 'radar-artifactsWrite'] });
    await regain();
    expect(await working()).toEqual(['bare', 'ofGus']);
  });

  test('when a permission group is deleted revokes its tokens, which do not come back with its name', async () => {
    const { site, gus, mia } = await siteWithArtifactWriter();
    await addMember(site, 'radar', 'mia', 'team', 'ops');
    const token = (await createPersonalToken(mia, { groups: ['radar-ops'] })).body.reference_token;
    expect((await presentToken(site, token)).status).toBe(200);
    for (const method of ['DELETE', 'POST'])
      await gus.call(method, '/usergroups/radar/permission-group/radar-ops');
    expect((await changeMembership(gus, { username: 'mia', join: ['radar-ops'] })).status).toBe(200);
    expect((await presentToken(site, token)).status).toBe(401);
  });

  test('when the group becomes DoD does the same', async () => {
    const { site, gus, working, regain } = await siteWithTokens();
    await giveCertificate(site, 'gus');
    await gus.post('/usergroups/radar', {
      ...(await gus.get('/usergroups/radar')).body,
      memberConstraint: 'DoD',
    });
    await regain();
    expect(await working()).toEqual(['bare', 'ofGus']);
  });

  test('behind the back of every cascade is still noticed at use', async () => {
    const { site, working } = await siteWithTokens();
    await addMember(site, 'radar', 'mia', 'user', 'artifactsRead');
    expect(await working()).toEqual(['read', 'bare', 'ofGus']);
  });
});

describe('a personal token', () => {
  test('takes any held name but a notification level, and an expiry in days', async () => {
    const { site, mia } = await siteWithArtifactWriter();
    await addMember(site, 'radar', 'mia', 'team', 'ops', 'notification-low');
    expect((await mia.get('/tokens/groups')).body.rows).toEqual(['radar-ops', 'radar-team', 'radar-user']);
    expect((await createPersonalToken(mia, { groups: ['radar-admin'] })).status).toBe(403);
    for (const expiry of [0, 181]) {
      expect((await createPersonalToken(mia, { expiry })).body.error).toBe(
        'Please enter a whole number between 1 and 180.',
      );
    }
    await createPersonalToken(mia, { groups: ['radar-ops'], expiry: 180 });
    const [{ issued_at, expiry, groups }] = (await mia.get('/tokens')).body.rows;
    expect([expiry - issued_at, groups]).toEqual([180 * DAY, ['radar-ops']]);
    expect((await mia.get('/artifactory/tokens')).body.rows).toEqual([]);
  });

  test('is no sign-in, and a sign-in token is no access token', async () => {
    const { site, mia } = await siteWithMember();
    const token = (await createPersonalToken(mia)).body.reference_token;
    expect((await site.visitor().signIn('mia', token)).status).toBe(401);
    expect((await site.visitor().get('/accounts/mia', { bearer: token })).status).toBe(401);
    expect((await presentToken(site, mia.account.token)).status).toBe(401);
  });

  test('is refused past 100 live ones, which are listed by the page', async () => {
    const site = await startSite();
    const mia = site.visitor();
    await mia.signIn('mia', (await addAccount(site, MEMBER)).token);
    for (let number = 1; number <= 100; number++)
      await createPersonalToken(mia, { description: `No. ${number}` });
    expect((await createPersonalToken(mia)).body).toMatchObject({
      code: 409,
      error: expect.stringContaining('limit'),
    });
    expect((await mia.get('/tokens?start_index=30&max_results=1')).body).toMatchObject({
      rows: [{ description: 'No. 70' }],
      has_more_results: true,
    });
  });
});

test('a token is in no row, log line, mail or later answer', async () => {
  const { site, mia } = await siteWithArtifactWriter();
  const tokens: string[] = [await createArtifactToken(mia), await createPersonalToken(mia)].map(
    ({ body }) => body.reference_token,
  );
  const seen: unknown[] = [
    await everyRow(site.db),
    await mia.get('/artifactory/tokens'),
    await mia.get('/tokens'),
  ];
  for (const token of tokens)
    seen.push(await presentToken(site, token), await presentToken(site, `${token}0`));
  await changeMembership(mia, { leave: ['radar-artifactsWrite'] });
  seen.push(await site.mailTo('mia@example.org'), site.logLines, await everyRow(site.db));
  for (const token of tokens) {
    expect(token).toMatch(/^gatehouse_(art|pat)_[\da-f]{64}$/);
    expect(JSON.stringify(seen)).not.toContain(token.slice(-64));
  }
});

test('a threshold of one hour is worded in the singular', () => {
  expect(unrevocableWarning(FALLBACK_CONFIGURATION)).toBe(
    'Tokens with an initial expiry under 1 hour cannot be revoked',
  );
});
