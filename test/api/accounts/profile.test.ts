import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { isPostgres } from '#server/store/db/database.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import {
  addAccount,
  AUDITOR,
  CONTACT_DETAILS,
  MEMBER,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { siteWithMember } from '#test/support/scenes/self-service.ts';
import { startSite } from '#test/support/site.ts';

const PROFILE = { ...CONTACT_DETAILS, reason: 'Work' };

describe('a profile update', () => {
  test('changes what the form offers, and ignores every other field', async () => {
    const { mia, desk } = await siteWithMember();
    const before = (await desk.get('/accounts/mia')).body;
    const offered = { phone: '555 010 9999', project: 'Sonar', reason: 'New work' };
    const forged = {
      id: desk.account.id,
      username: 'hal',
      first_name: 'Eve',
      email: 'eve@example.org',
      status: 'locked',
      active: false,
      roles: ['site-admin'],
      authenticationType: 'certificate',
      renewal_due: '2999-01-01T00:00:00.000Z',
      renewal_due_at: '2999-01-01T00:00:00.000Z',
      address: { ...before.address, email: 'eve@example.org' },
    };
    expect((await mia.post('/accounts/mia', { ...before, ...offered, ...forged })).status).toBe(200);
    expect((await desk.get('/accounts/mia')).body).toEqual({
      ...before,
      ...offered,
      updates: [
        ...before.updates,
        expect.objectContaining({
          username: 'mia',
          comment: 'The profile was updated: phone, project, reason.',
        }),
      ],
    });
    expect((await desk.get('/accounts/hal')).body.project).toBe('Radar');
  });

  test("refuses each emptied field in the form's own words", async () => {
    const { mia } = await siteWithMember();
    expect((await mia.post('/accounts/mia', { phone: '' })).body.fields).toEqual({
      phone: 'Please enter a phone number',
      'address.street': 'Please enter a street address',
      'address.city': 'Please enter a city',
      'address.state': 'Please enter a state',
      'address.zip': 'Please enter a postal code',
      'address.country': 'Please enter a country',
      company: 'Please enter a company or government symbol',
      project: 'Please enter a project',
      reason: 'Please enter a reason',
      'supervisor.first_name': 'Please enter supervisor first name',
      'supervisor.last_name': 'Please enter supervisor last name',
      'supervisor.email': 'Please enter a valid email',
      'supervisor.phone': 'Please enter a valid phone',
    });
  });

  test('empties the state where that is optional', async () => {
    const site = await startSite({ settings: { AUTH_METHODS: 'token,securid,certificate' } });
    const mia = await signedIn(site, MEMBER);
    await mia.post('/accounts/mia', { ...PROFILE, address: { ...PROFILE.address, state: undefined } });
    expect((await mia.get('/accounts/mia')).body.address).toEqual({ ...PROFILE.address, state: '' });
  });

  test('that changes nothing leaves no history', async () => {
    const { mia, desk } = await siteWithMember();
    const before = (await desk.get('/accounts/mia')).body;
    expect((await mia.post('/accounts/mia', PROFILE)).status).toBe(200);
    expect((await desk.get('/accounts/mia')).body).toEqual(before);
  });
});

describe('staff', () => {
  test('correct a name, by which the account is then found', async () => {
    const { desk, mia } = await siteWithMember();
    const found = async (term: string) => (await desk.post('/accounts/search', { term })).body.rows;
    expect((await desk.post('/accounts/mia/name', { first_name: 'M1a', last_name: 'X' })).status).toBe(400);
    await desk.post('/accounts/mia/name', {
      first_name: 'Mía',
      last_name: 'Núñez',
      email: 'eve@example.org',
    });
    expect(await found('nunez')).toMatchObject([{ username: 'mia', email: 'mia@example.org' }]);
    expect(await found('member')).toEqual([]);
    expect((await mia.get('/sessions/current')).body.name).toBe('Mía Núñez');
  });

  test('resend an enrolment mail to an active account, three times in ten minutes', async () => {
    const { site, desk } = await siteWithMember();
    await addAccount(site, { username: 'lou', status: 'locked' });
    expect((await desk.post('/accounts/lou/enrolment')).status).toBe(409);
    const statuses = [];
    for (let attempt = 0; attempt < 4; attempt++)
      statuses.push((await desk.post('/accounts/mia/enrolment')).status);
    expect(statuses).toEqual([200, 200, 200, 429]);
    const mail = await site.lastMailTo('mia@example.org');
    expect(linkIn(mail).pathname).toBe('/reset-authentication-token');
    const reset = await site.visitor().post('/accounts/credentials/reset', {}, { bearer: codeIn(mail) });
    expect(reset.body.username).toBe('mia');
  });

  test('are offered only what they may do to that account', async () => {
    const { site, desk } = await siteWithMember();
    const [admin, auditor] = [await signedIn(site, SITE_ADMIN), await signedIn(site, AUDITOR)];
    await addAccount(site, { username: 'lou', status: 'locked' });
    const actions = async (viewer: typeof desk, username: string) =>
      (await viewer.get(`/accounts/${username}`)).body.actions;
    expect(await actions(desk, 'mia')).toEqual([
      'lock',
      'close',
      'change-email',
      'correct-name',
      'resend-enrolment',
    ]);
    expect(await actions(desk, 'lou')).toEqual(['unlock', 'close', 'change-email', 'correct-name']);
    expect(await actions(desk, 'aud')).toEqual(['correct-name', 'resend-enrolment']);
    expect(await actions(admin, 'hal')).toEqual(
      expect.arrayContaining(['lock', 'close', 'change-email', 'set-roles']),
    );
    expect(await actions(auditor, 'mia')).toEqual([]);
  });
});

test('a site role holds from the next call, until it is withdrawn, and each step is told once', async () => {
  const { site, mia } = await siteWithMember();
  const admin = await signedIn(site, SITE_ADMIN);
  const set = (granted: boolean) => admin.call('PUT', '/accounts/mia/roles', { role: 'auditor', granted });
  await set(true);
  await set(true);
  expect((await mia.get('/accounts/hal')).status).toBe(200);
  await set(false);
  expect((await mia.get('/accounts/hal')).status).toBe(403);
  expect((await admin.get('/accounts/mia')).body.updates.slice(2)).toMatchObject([
    { username: 'ada', comment: 'The role Auditor was granted.' },
    { username: 'ada', comment: 'The role Auditor was withdrawn.' },
  ]);
  expect(await site.mailTo('mia@example.org')).toHaveLength(2);
});

test('the history is oldest first, in whatever order the database finds it', async () => {
  const { site, mia, desk } = await siteWithMember();
  await mia.call('PUT', '/subscriptions/mia', { service: 'jira', subscribed: true });
  // Without the index, PostgreSQL finds a rewritten row last, and SQLite follows the only one that is left.
  await sql`drop index account_updates_by_account`.execute(site.db);
  const reorder = isPostgres(site.db)
    ? sql`update account_updates set author = author where comment not like 'Subscribed%'`
    : sql`create index newest_first on account_updates (account_id, id desc)`;
  await reorder.execute(site.db);
  const ids: number[] = (await desk.get('/accounts/mia')).body.updates.map(({ id }) => id);
  // A later test may be given these tables.
  await sql`create index account_updates_by_account on account_updates (account_id, id)`.execute(site.db);
  expect(ids.length).toBeGreaterThan(1);
  expect(ids).toEqual(ids.toSorted((left, right) => left - right));
});
