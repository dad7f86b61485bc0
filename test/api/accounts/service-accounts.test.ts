import { describe, expect, test } from 'vitest';
import { recoverSiteAdmin } from '#server/approvals/accounts/recover-admin.ts';
import { mintSetUpLink } from '#server/changes/accounts/set-up-link.ts';
import { runChange } from '#server/core/change.ts';
import { findDirectoryPerson, passwordsOf } from '#server/store/access/directory-people.ts';
import { application, fileApplication, HELP_DESK, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createArtifactToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import {
  makeKey,
  requestServiceAccount,
  serviceAccountRequest,
  siteScript,
  startWithServiceAccount,
  statusOf,
} from '#test/support/scenes/api-keys.ts';
import { addMember, changeMembership, heldBy, startWithGroup } from '#test/support/scenes/groups.ts';
import { addList } from '#test/support/scenes/lists.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { ACCOUNTS_HEADER, exportFile, importFile } from '#test/support/scenes/transfer.ts';
import { startSite } from '#test/support/site.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

const ADDRESS = 'radar-ci@service-accounts.invalid';

describe('asking for one', () => {
  test("a group's admin asks, staff approve, and every admin of the group is told and owns it", async () => {
    const { site, gus, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'admin');
    const desk = await signedIn(site, HELP_DESK);
    const path = await requestServiceAccount(gus);
    expect((await site.lastMailTo('hal@example.org')).subject).toContain(
      'the service account radar-ci of radar',
    );
    expect((await desk.get('/requests')).body.total_serviceaccount).toBe(1);
    await desk.post(`${path}/approved`);

    expect((await mia.get('/service-accounts/radar-ci')).body).toMatchObject({
      name: 'Radar builds',
      reason: 'Nightly builds.',
      user_group: 'radar',
      owners: ['gus', 'mia'],
      is_owner: true,
    });
    const mail = await site.lastMailTo('mia@example.org');
    expect(mail.subject).toContain('radar-ci: The service account is ready');
    expect(mail.text).toContain('/service-accounts/radar-ci');
    expect(await site.mailTo(ADDRESS)).toEqual([]);
  });

  test('it shares the usernames of people, applicants and other requests', async () => {
    const { site, gus } = await startWithGroup();
    await fileApplication(site);
    await requestServiceAccount(gus);
    for (const service_account of ['MIA', 'zoe', 'radar-ci']) {
      const { body } = await gus.post('/requests/serviceaccount', serviceAccountRequest({ service_account }));
      expect(body).toMatchObject({
        code: 409,
        fields: { service_account: expect.stringContaining('taken') },
      });
    }
    await expect(fileApplication(site, { username: 'radar-ci', email: 'x@example.org' })).rejects.toThrow(
      'taken',
    );
  });

  test('it is not approved once the requester is no longer an admin', async () => {
    const { site, gus, mia } = await startWithGroup();
    const path = await requestServiceAccount(gus);
    await addMember(site, 'radar', 'mia', 'admin');
    await changeMembership(mia, { username: 'gus', leave: ['radar-admin'] });
    const desk = await signedIn(site, HELP_DESK);
    expect((await desk.post(`${path}/approved`)).body.error).toBe(
      'gus is no longer an active admin of radar.',
    );
  });
});

describe('what its owners do', () => {
  test('they list only their own, and staff list all', async () => {
    const { site, gus, mia, ada } = await startWithServiceAccount();
    await siteScript(site, {});
    const listed = async (caller: typeof gus, query = '') =>
      (await caller.get(`/service-accounts${query}`)).body.rows.map(({ username }) => username);
    expect(await listed(gus)).toEqual(['radar-ci']);
    expect(await listed(mia, '?user_group=radar')).toEqual([]);
    expect(await listed(ada)).toEqual(['feed', 'radar-ci']);
    expect(await listed(ada, '?term=builds')).toEqual(['radar-ci']);
    expect((await gus.get('/accounts/gus/access')).body.rows).toContainEqual(
      expect.objectContaining({ kind: 'service-account', name: 'radar-ci', through: 'radar-admin' }),
    );
  });

  test("they give it memberships, subscriptions and tokens, which are the account's and not theirs", async () => {
    const { site, gus } = await startWithServiceAccount();
    await changeMembership(gus, { username: 'radar-ci', join: ['radar-user', 'radar-artifactsRead'] });
    await gus.call('PUT', '/subscriptions/radar-ci', { service: 'confluence', subscribed: true });
    expect((await gus.get('/subscriptions/radar-ci')).body.direct).toEqual(['confluence']);

    const holder = { service_account: 'radar-ci' };
    const { token_id, reference_token } = (await createArtifactToken(gus, holder)).body;
    expect((await presentToken(site, reference_token)).body).toMatchObject({
      username: 'radar-ci',
      groups: ['radar-artifactsRead'],
    });
    expect((await gus.get('/artifactory/tokens')).body.rows).toEqual([]);
    expect(
      (await gus.post('/tokens', { ...holder, description: 'CI', expiry: 1, groups: ['radar-admin'] }))
        .status,
    ).toBe(403);
    await gus.call('DELETE', `/artifactory/tokens/${token_id}?service_account=radar-ci`);
    expect((await presentToken(site, reference_token)).status).toBe(401);
  });

  test('its directory password is the only one in its entry', async () => {
    const options = { settings: await directoryAt(), adapters: { directory: undefined } };
    const { site, gus } = await startWithServiceAccount({}, options);
    await gus.post('/directory-passwords', { service_account: 'radar-ci', name: 'git', expiry: 30 });
    const entry = await findDirectoryPerson(site.db, 'radar-ci');
    expect(entry && passwordsOf(entry, { ...site.core, now: site.clock.now() })).toHaveLength(1);
    expect((await gus.get('/accounts/radar-ci/directory-passwords')).body).toMatchObject({
      may_revoke: true,
      token: 'unavailable',
    });
  });

  test('they rename it, and close it', async () => {
    const { site, gus } = await startWithServiceAccount();
    const script = await makeKey(site, gus, 'radar-ci');
    await gus.post('/service-accounts/radar-ci', { name: 'CI 2', reason: 'Releases.' });
    expect((await script.get('/sessions/current')).body.name).toBe('CI 2 (bot)');
    await gus.post('/service-accounts/radar-ci/close', { reason: 'Replaced.' });
    expect(await statusOf(script)).toBe(401);
    await expect(makeKey(site, gus, 'radar-ci')).rejects.toThrow('is closed');
  });

  test('they are reminded to renew it, its keys stop when that is due, and it is locked 30 days later', async () => {
    const { site, gus } = await startWithServiceAccount({}, { settings: { BOT_CHALLENGE: 'off' } });
    await daysLater(site, 340, gus);
    await gus.post('/requests/renewal');
    const script = await makeKey(site, gus, 'radar-ci');
    expect(await mailsAbout(site, 'gus', 'radar-ci: The yearly renewal is due on')).toHaveLength(1);
    await daysLater(site, 26, gus);
    expect(await statusOf(script)).toBe(403);
    await gus.post('/service-accounts/radar-ci/renewal');
    expect(await statusOf(script)).toBe(200);

    await daysLater(site, 300, gus);
    await gus.post('/requests/renewal');
    await daysLater(site, 96, gus);
    expect((await gus.get('/service-accounts/radar-ci')).body.status).toBe('locked');
    expect(await mailsAbout(site, 'gus', 'radar-ci: The service account is locked')).toHaveLength(1);
  });

  test('while its group has no active admin, its mail goes to the site admins', async () => {
    const { site, ada } = await startWithServiceAccount();
    await ada.post('/accounts/gus/lock', { comment: 'Away.' });
    await ada.post('/accounts/radar-ci/lock', { comment: 'Unattended.' });
    expect(await mailsAbout(site, 'ada', 'radar-ci: The service account is locked')).toHaveLength(1);
  });
});

describe('it is not a person', () => {
  test('it is marked wherever it is listed', async () => {
    const { site, gus } = await startWithServiceAccount();
    await addMember(site, 'radar', 'radar-ci', 'user');
    const marked = { username: 'radar-ci', last_name: '(bot)', is_service_account: true };
    expect(
      (await gus.post('/accounts/search', { term: 'builds', group_id: 'radar' })).body.rows,
    ).toMatchObject([marked]);
    expect((await gus.post('/memberships/search', { user_group: 'radar' })).body.rows).toMatchObject([
      { account: marked },
      { account: { username: 'gus', is_service_account: false } },
    ]);
  });

  test('it cannot sign in, be locked by guesses, or be mailed a code', async () => {
    const { site, gus } = await startWithServiceAccount({}, { settings: { STIG: 'on' } });
    const script = await makeKey(site, gus, 'radar-ci');
    for (const id of ['radar-ci', 'radar-ci', 'radar-ci', ADDRESS])
      expect((await site.visitor().signIn(id, script.key)).status).toBe(401);
    expect(await statusOf(script)).toBe(200);
    const asked = await site
      .visitor()
      .postSolved('/mail/verifywithbotchallenge', { email: ADDRESS, purpose: 'reset' });
    expect(asked.status).toBe(400);
  });

  test("no person can take an address among the service accounts'", async () => {
    const site = await startSite();
    const { body } = await site
      .visitor()
      .postSolved('/requests/new', application({ email: 'next@Service-Accounts.invalid' }));
    expect(body.fields).toHaveProperty('email');
  });

  test('it is not locked for never signing in', async () => {
    const site = await startSite({ settings: { INACTIVITY_LOCK_DAYS: '10' } });
    const feed = await siteScript(site, {});
    await daysLater(site, 11);
    expect(await statusOf(feed)).toBe(200);
  });

  test('staff cannot enrol it, readdress it or give it a profile', async () => {
    const { ada } = await startWithServiceAccount();
    const answers = [
      await ada.post('/accounts/radar-ci/enrolment'),
      await ada.post('/requests/profilechange', {
        username: 'radar-ci',
        email: 'mine@example.org',
        reason: 'Mine.',
      }),
      await ada.post('/accounts/radar-ci/name', { first_name: 'Real', last_name: 'Person' }),
      await ada.post('/accounts/radar-ci', application({ username: 'radar-ci' })),
      await ada.get('/services/jira/claims/radar-ci'),
    ];
    for (const { body } of answers)
      expect(body.error).toBe('This is only for people, and radar-ci is a service account.');
    expect((await ada.get('/accounts/radar-ci')).body.actions).toEqual(['lock', 'close']);
  });

  test('it is on no mailing list', async () => {
    const { site, gus } = await startWithServiceAccount();
    await addMember(site, 'radar', 'radar-ci', 'team');
    await addList(site, 'radar-news@example.org');
    const { rows } = (await gus.get('/mailinglists/radar-news@example.org/members')).body;
    expect(rows).toMatchObject([{ user_email: 'gus@example.org' }]);
  });

  test('exports leave it out, and imports leave it alone', async () => {
    const { site, ada } = await startWithServiceAccount();
    await addMember(site, 'radar', 'radar-ci', 'admin');
    const files = {
      accounts: `${ACCOUNTS_HEADER}\nradar-ci,Real,Person,real@example.org`,
      groups: 'id,name,admins\nsonar,Sonar,radar-ci',
      memberships: 'group,username\nradar,radar-ci',
    };
    for (const [records, file] of Object.entries(files)) {
      expect(await exportFile(ada, records)).toMatch(/gus/);
      expect(await exportFile(ada, records)).not.toMatch(/radar-ci/);
      expect((await importFile(ada, records, file)).text).toContain('radar-ci is a service account');
    }
  });
});

describe('it is never the last admin', () => {
  test("a group's last person cannot leave, though a service account is an admin, and it can always go", async () => {
    const { site, gus, ada } = await startWithServiceAccount();
    await addMember(site, 'radar', 'radar-ci', 'admin');
    expect((await changeMembership(gus, { leave: ['radar-admin'] })).body.error).toContain('last admin');
    await ada.post('/accounts/gus/lock', { comment: 'Away.' });
    expect((await ada.get('/usergroups/radar')).body.has_admin).toBe(false);
    expect((await changeMembership(ada, { username: 'radar-ci', leave: ['radar-admin'] })).status).toBe(200);
  });

  test("an end date spares a group's last person, and never the service account", async () => {
    const { site, gus } = await startWithServiceAccount({}, { settings: { BOT_CHALLENGE: 'off' } });
    await changeMembership(gus, { username: 'radar-ci', join: ['radar-admin'], ends_on: inDays(site, 9) });
    await changeMembership(gus, { ends_on: inDays(site, 3) });
    await daysLater(site, 10);
    expect([await heldBy(site, 'gus'), await heldBy(site, 'radar-ci')]).toEqual([['radar-admin'], []]);
  });

  test("the site's last person cannot be removed, by themselves or by a site-admin key", async () => {
    const site = await startSite();
    const ada = await signedIn(site, SITE_ADMIN);
    const feed = await siteScript(site, { role: 'site-admin' });
    const demoted = await ada.call('PUT', '/accounts/ada/roles', { role: 'site-admin', granted: false });
    expect(demoted.body.error).toContain('last site admin');
    expect((await feed.post('/accounts/ada/lock', { comment: 'Gone.' })).body.error).toContain(
      'last site admin',
    );
  });

  test('it neither ends the set-up nor can be recovered into a sign-in', async () => {
    const site = await startSite();
    await siteScript(site, { role: 'site-admin' });
    expect(await mintSetUpLink(site.core)).toContain('/setup');
    const recovery = runChange(site.core, { actor: null, source: 'test' }, (change) =>
      recoverSiteAdmin(change, 'feed'),
    );
    await expect(recovery).rejects.toThrow('not a site admin');
  });
});

describe('adding a person without a request', () => {
  const JOINER = { username: 'Noor', first_name: 'Noor', last_name: 'Okoye, Jr.', email: 'noor@example.org' };

  test('they alone are sent the means to sign in', async () => {
    const site = await startSite();
    const feed = await siteScript(site, { role: 'site-admin' });
    expect((await feed.post('/accounts', JOINER)).body).toEqual({ code: 200, username: 'noor' });
    expect((await site.lastMailTo(JOINER.email)).text).toContain('/reset-authentication-token#');
  });

  test.for([
    [{ username: 'zoe' }, 'already taken'],
    [{ email: 'ZOE@example.org' }, 'in use'],
    [{ authenticationType: 'securid' }, 'securid'],
  ] as const)('%o is refused, with its cause', async ([clash, cause]) => {
    const site = await startSite();
    await fileApplication(site);
    const feed = await siteScript(site, { role: 'site-admin' });
    expect((await feed.post('/accounts', { ...JOINER, ...clash })).body).toMatchObject({
      code: 409,
      error: expect.stringContaining(cause),
    });
  });
});
