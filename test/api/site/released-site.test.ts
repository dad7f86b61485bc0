import { describe, expect, inject, test } from 'vitest';
import { checkChain } from '#server/store/audit/audit-chain.ts';
import { changesIn, readerOf } from '#test/release/answers.ts';
import { schemaOf } from '#test/release/database-schema.ts';
import { openReleasedSite, releasedDatabase } from '#test/release/released-site.ts';
import { releaseNamed, RELEASES } from '#test/release/releases.ts';
import { everyRow, withDatabase } from '#test/support/databases/database.ts';
import { createDatabase } from '#test/support/databases/test-databases.ts';
import { artifactoryStandIn } from '#test/support/doubles/artifactory-stand-in.ts';
import { PASSCODES, radiusSettings } from '#test/support/doubles/radius-script.ts';
import { radiusStandIn } from '#test/support/doubles/radius-stand-in.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { presentToken } from '#test/support/scenes/access-tokens.ts';
import { signInWithCard } from '#test/support/scenes/cards.ts';
import { codeAt, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import { receiverForTest } from '#test/support/scenes/webhooks.ts';
import { startSite } from '#test/support/site.ts';

test('the overview of an upgraded site has its earlier decisions, their waits, and its groups without an admin', async () => {
  const [release] = RELEASES.filter(({ name }) => name === '1');
  const DATABASE_URL = await releasedDatabase(release);
  // All its requests were decided as they were filed, on 2026-12-25 at 19:09:39, and each group has an admin.
  await withDatabase(DATABASE_URL, async (db) => {
    const change = (id: number, columns: object) =>
      db.updateTable('requests').set(columns).where('id', '=', id).execute();
    const created_at = '2026-12-25T17:09:39.214Z';
    await change(1, { created_at });
    await change(2, { created_at: '2026-12-20T23:59:59.000Z', adjudicator: 'system' });
    // A comment after the decision moves this time, and not the decision's.
    await change(3, { created_at, updated_at: '2026-12-29T09:00:00.000Z' });
    await db
      .updateTable('accounts')
      .set({ status: 'locked' })
      .where('username', 'in', ['tvarga', 'pnair'])
      .execute();
  });
  const admin = (await openReleasedSite(release, { DATABASE_URL })).browserOf('aokafor');
  const rowsOf = async (part: string) => (await admin.get(`/overview/${part}`)).body.rows;

  expect((await rowsOf('requests')).slice(-2)).toMatchObject([
    { week: '2026-12-14', filed: 1, approved: 0, denied: 0 },
    { week: '2026-12-21', approved: 19, denied: 1 },
  ]);
  expect((await rowsOf('decision-times')).at(-1)).toMatchObject({ decisions: 2, median_seconds: 7200 });
  expect(await rowsOf('groups-without-admin')).toMatchObject([{ id: 'guild' }]);
});

test('a site that the first release began reminds no one of waiting requests until a setting asks for it', async () => {
  async function remindersWith(settings: Record<string, string>) {
    const { site } = await openReleasedSite(releaseNamed('1'), settings);
    site.clock.advance({ days: 11 });
    const subjects = await subjectsMailedTo(site, 'aokafor@example.org');
    return subjects.filter((subject) => subject.includes('Reminder'));
  }
  expect(await remindersWith({})).toEqual([]);
  expect(await remindersWith({ REQUEST_REMINDER_DAYS: '3' })).toHaveLength(1);
});

test('the first release is held', () => {
  expect(RELEASES.map(({ name }) => name)).toContain('1');
});

describe.for(RELEASES)('a site that release $name made', (release) => {
  test('answers each read with all that the release answered', async () => {
    const answerTo = await readerOf(release);
    for (const { answer, ...read } of release.jsonLines('answers'))
      expect.soft(changesIn(answer, await answerTo(read)), `${read.url} as ${read.as}`).toEqual([]);
  });

  test('has, once migrated, the schema of a new site, so no released migration has changed', async () => {
    const { site } = await openReleasedSite(release);
    const clusterUrl = inject('postgresUrl');
    const fresh = await startSite({
      settings: clusterUrl ? { DATABASE_URL: (await createDatabase(clusterUrl)).href } : {},
    });
    const schema = await schemaOf(fresh);
    expect(schema).toContain('accounts_by_name');
    expect(await schemaOf(site)).toBe(schema);
  });

  test('takes each sign-in token, and only for its own account', async () => {
    const { site, keyring } = await openReleasedSite(release);
    const { aokafor, mreyes, dkowalski } = keyring.signInTokens;
    expect((await site.visitor().signIn('aokafor', aokafor)).body).toMatchObject({ username: 'aokafor' });
    expect((await site.visitor().signIn('mreyes', mreyes)).body).toMatchObject({ username: 'mreyes' });
    expect((await site.visitor().signIn('aokafor', mreyes)).status).toBe(401);
    expect((await site.visitor().signIn('dkowalski', dkowalski)).status, 'She is locked').toBe(423);
  });

  test('takes the PIN with a code from the seed, and no other PIN', async () => {
    const { site, keyring } = await openReleasedSite(release);
    const code = codeAt(site, keyring.securId.seed);
    expect((await signInWithPasscode(site, 'stanaka', `99990000${code}`)).status).toBe(401);
    const { body } = await signInWithPasscode(site, 'stanaka', keyring.securId.pin + code);
    expect(body).toMatchObject({ username: 'stanaka' });
  });

  test('takes the card', async () => {
    const { site, keyring } = await openReleasedSite(release);
    expect((await signInWithCard(site, { pem: keyring.card })).body).toMatchObject({
      username: 'cwhitfield',
    });
  });

  test("finishes a sign-in that waited for the answer to a RADIUS server's challenge", async () => {
    const radius = await radiusStandIn('stanaka');
    const { site, keyring } = await openReleasedSite(release, radiusSettings(radius.port));
    const sent = { challenge: keyring.radiusChallenge, answer: PASSCODES.nextCode };
    const { body } = await site.visitor().post('/securid/answer-challenge', sent);
    expect(body).toMatchObject({ username: 'stanaka' });
  });

  test('takes the access tokens, for the groups that they had', async () => {
    const { site, keyring } = await openReleasedSite(release);
    expect((await presentToken(site, keyring.artifactToken)).body).toMatchObject({
      username: 'mreyes',
      kind: 'artifact',
      groups: ['radar-artifactsRead'],
    });
    expect((await presentToken(site, keyring.personalToken)).body).toMatchObject({
      username: 'mreyes',
      kind: 'personal',
      groups: ['radar-team', 'radar-user'],
    });
  });

  test('takes a change from a tab that was open before the upgrade', async () => {
    const { keyring, browserOf } = await openReleasedSite(release);
    const headers = { 'x-xsrf-token': keyring.antiForgeryToken };
    expect((await browserOf('tvarga').post('/sessions/stay', {}, { headers })).status).toBe(400);
    expect((await browserOf('mreyes').post('/sessions/stay', {}, { headers })).status).toBe(200);
  });

  test('takes a code and a link that were mailed before the upgrade', async () => {
    const { site, keyring } = await openReleasedSite(release);
    const reset = await site.visitor().post('/accounts/credentials/reset', {}, { bearer: keyring.resetCode });
    expect((await site.visitor().signIn('tvarga', reset.body.ok)).status).toBe(200);
    expect((await site.visitor().post('/mail/confirm', { secret: keyring.confirmationSecret })).status).toBe(
      200,
    );
  });

  test('lets an open request of each kind be approved', async () => {
    const admin = (await openReleasedSite(release)).browserOf('aokafor');
    for (const kind of [
      'new',
      'profilechange',
      'unlock',
      'usergroup',
      'membership',
      'authchange',
      'mailinglist',
    ]) {
      const [{ id }] = (await admin.get(`/requests/${kind}`)).body.rows;
      expect((await admin.post(`/requests/${kind}/${id}/approved`)).body, kind).toMatchObject({ code: 200 });
      expect((await admin.get(`/requests/${kind}/${id}`)).body.status).toBe('approved');
    }
  });

  // Its directory jobs are seen to arrive in test/system/released-site.test.ts, which has a directory.
  test('runs the jobs that were waiting', async () => {
    const jfrog = await artifactoryStandIn(['bbuilder']);
    const receiver = await receiverForTest();
    const settings = { ...jfrog.settings, WEBHOOK_HOSTS: receiver.host };
    const { site, keyring, mailman, browserOf } = await openReleasedSite(release, settings);
    const admin = browserOf('aokafor');
    for (const { id } of (await admin.get('/webhooks')).body.rows)
      await admin.call('PUT', `/webhooks/${id}`, { url: receiver.url });
    jfrog.tokens.set(keyring.artifactoryTokenId, { username: 'bbuilder', issued_at: 1000 });
    jfrog.issue({ username: 'bbuilder', description: 'Made in Artifactory itself' }, 1000);
    // Past the next try of those that had failed, and the lease that the stopped node held.
    site.clock.advance({ minutes: 2 });
    await site.worker.catchUp();

    expect((await admin.get('/sync/jobs')).body.rows).toEqual([]);
    expect(jfrog.tokens.size).toBe(0);
    // Releases after the first also tell him of his new token.
    const toBuilder = await subjectsMailedTo(site, 'bbuilder@example.org');
    expect(toBuilder.filter((subject) => !subject.includes('token was added'))).toEqual([
      expect.stringContaining('locked'),
    ]);
    expect(await subjectsMailedTo(site, 'nlate@example.org')).toContainEqual(
      expect.stringContaining('Confirm'),
    );
    expect(await subjectsMailedTo(site, 'lchen@example.org')).toEqual(['Your account is approved']);
    const bearer = codeIn(await site.lastMailTo('pnair@example.org'));
    expect((await site.visitor().post('/accounts/credentials/reset', {}, { bearer })).status).toBe(200);
    expect(mailman.lists.get('radar-dev@example.org')?.roster).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ email: 'abaptiste@example.org', role: 'member' }),
        expect.objectContaining({ email: 'mreyes@example.org', isDigest: true }),
        expect.objectContaining({ email: 'partner@lab.example', isAccepted: true }),
      ]),
    );
  });

  test('keeps the bytes of its audit records, and carries their chain on', async () => {
    const { site, keyring } = await openReleasedSite(release);
    const released = release.jsonLines('audit');
    await site.visitor().signIn('mreyes', keyring.signInTokens.mreyes);
    expect((await everyRow(site.db)).audit_log.slice(0, released.length)).toMatchObject(released);
    const { head, fault } = await checkChain(site.db, site.core.keys, released.at(-1));
    expect(fault).toBeUndefined();
    expect(head.sequence).toBeGreaterThan(released.length);
  });
});
