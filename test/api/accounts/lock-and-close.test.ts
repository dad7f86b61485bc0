import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { everyRow } from '#test/support/databases/database.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { linkIn } from '#test/support/mailbox.ts';
import {
  addAccount,
  fileApplication,
  HELP_DESK,
  mailedCode,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import {
  createArtifactToken,
  createPersonalToken,
  presentToken,
} from '#test/support/scenes/access-tokens.ts';
import { addGroup, addMember, heldBy } from '#test/support/scenes/groups.ts';
import {
  fileEmailChange,
  setRenewalDue,
  siteWithArtifactWriter,
  siteWithMember,
  subjectsMailedTo,
} from '#test/support/scenes/self-service.ts';
import { startSite } from '#test/support/site.ts';

writeThroughThread();

const email = 'mia@example.org';
const CLOSE = { username: 'mia', reason: 'Left the company' };

/** Mia has a sign-in, a code and both kinds of access token. `doors` tries each, and her credential. */
async function equippedMember() {
  const { site, mia } = await siteWithArtifactWriter();
  const desk = await signedIn(site, HELP_DESK);
  const artifact = (await createArtifactToken(mia)).body.reference_token;
  const personal = (await createPersonalToken(mia)).body.reference_token;
  const bearer = await mailedCode(site, email);
  const doors = async () => ({
    cookie: (await mia.get('/accounts/mia')).status,
    code: (await site.visitor().post('/accounts/verifyrequestisvalid', { email }, { bearer })).status,
    artifact: (await presentToken(site, artifact)).status,
    personal: (await presentToken(site, personal)).status,
    credential: (await site.visitor().signIn('mia', mia.account.token)).status,
  });
  return { site, mia, desk, doors };
}
type Scene = Awaited<ReturnType<typeof equippedMember>>;

const OPEN = { cookie: 200, code: 200, artifact: 200, personal: 200, credential: 200 };
const SHUT = { cookie: 401, code: 401, artifact: 401, personal: 401 };

async function lapse({ site }: Scene) {
  await setRenewalDue(site, 'mia', -30);
  site.clock.advance({ minutes: 1 });
  await site.worker.catchUp();
}

test.for<[string, (scene: Scene) => Promise<unknown>, number]>([
  ['a lock', ({ desk }) => desk.post('/accounts/mia/lock', { comment: 'Laptop stolen' }), 423],
  ['a lapsed renewal', lapse, 423],
  ['a close', ({ desk }) => desk.post('/requests/close', CLOSE), 401],
])('after %s, the next call with a cookie, code or token fails', async ([, shut, credential]) => {
  const scene = await equippedMember();
  expect(await scene.doors()).toEqual(OPEN);
  await shut(scene);
  expect(await scene.doors()).toEqual({ ...SHUT, credential });
});

describe('a lock', () => {
  test('is reversed by an unlock, but its sign-ins and codes stay ended', async () => {
    const { site, desk, doors } = await equippedMember();
    await desk.post('/accounts/mia/lock', { comment: 'Laptop stolen' });
    await desk.post('/accounts/mia/unlock');
    expect(await doors()).toEqual({ ...OPEN, cookie: 401, code: 401 });
    expect(await heldBy(site, 'mia')).toEqual(['radar-team', 'radar-artifactsWrite']);
  });

  test('records why for staff, and tells the owner only how to ask for an unlock', async () => {
    const { site, desk } = await siteWithMember();
    await desk.post('/accounts/mia/lock', { comment: 'Under review' });
    const { body } = await desk.get('/accounts/mia');
    expect(body).toMatchObject({ status: 'locked', active: false, closed: false });
    expect(body.updates.at(-1)).toMatchObject({
      username: 'hal',
      active: false,
      comment: 'The account was locked: Under review',
    });
    const mail = await site.lastMailTo(email);
    expect(linkIn(mail).pathname).toBe('/request-unlock');
    expect(mail.text).not.toContain('Under review');
  });

  test('made twice at once happens once', async () => {
    const { site, desk } = await siteWithMember();
    const answers = await Promise.all([1, 2].map(() => desk.post('/accounts/mia/lock', { comment: 'Why' })));
    expect(answers.map(({ body }) => body.error).filter(Boolean)).toEqual([
      'The account for username mia is locked.',
    ]);
    expect(await subjectsMailedTo(site, email)).toEqual(['Your account is locked']);
  });
});

test('an unlock clears the count of failed sign-ins', async () => {
  const { site, desk } = await siteWithMember();
  await desk.post('/accounts/mia/lock', { comment: 'Guessing' });
  for (let attempt = 0; attempt < 5; attempt++) await site.visitor().signIn('mia', 'wrong');
  expect((await site.visitor().signIn('mia', 'wrong')).status).toBe(429);
  await desk.post('/accounts/mia/unlock');
  expect((await site.visitor().signIn('mia', 'wrong')).status).toBe(401);
});

test('a lock and a close need a reason of at most 150 characters, and an unlock needs a lock', async () => {
  const { desk } = await siteWithMember();
  const errorOf = async (path: string, body: object) => (await desk.post(path, body)).body.error;
  expect(await errorOf('/accounts/mia/lock', { comment: ' ' })).toBe('Please enter a reason');
  expect(await errorOf('/requests/close', { username: 'mia' })).toBe('Please enter a reason');
  expect(await errorOf('/accounts/mia/lock', { comment: 'x'.repeat(151) })).toContain('(151/150)');
  expect(await errorOf('/accounts/mia/unlock', {})).toBe('The account for username mia is not locked.');
  expect(await errorOf('/accounts/nobody/lock', { comment: 'Why' })).toBe('Not found');
  expect(await errorOf('/accounts/mia/lock', { comment: 'x'.repeat(150) })).toBeUndefined();
});

describe('a close', () => {
  test('removes credentials, memberships, roles and subscriptions, ends requests, and keeps the history', async () => {
    const { site, mia, desk } = await equippedMember();
    const admin = await signedIn(site, SITE_ADMIN);
    await admin.call('PUT', '/accounts/mia/roles', { role: 'help-desk', granted: true });
    await mia.call('PUT', '/subscriptions/mia', { service: 'jenkins', subscribed: true });
    const own = await fileEmailChange(site, mia, 'mia', 'mia@new.example.org');
    const forGus = await fileEmailChange(site, mia, 'gus', 'gus@new.example.org');

    expect((await admin.post('/requests/close', CLOSE)).status).toBe(200);
    const { body } = await desk.get('/accounts/mia');
    expect(body).toMatchObject({ status: 'closed', active: false, closed: true, roles: [], actions: [] });
    expect(body.updates[0].comment).toBe('Created.');
    expect(await heldBy(site, 'mia')).toEqual([]);
    expect((await desk.get('/subscriptions/mia')).body).toMatchObject({ direct: [], nested: [] });
    for (const id of [own, forGus]) {
      expect((await desk.get(`/requests/profilechange/${id}`)).body.status).toBe('cancelled');
    }
    const rows = await everyRow(site.db);
    expect([rows.access_tokens, rows.access_token_scopes]).toEqual([[], []]);
    expect(rows.authentication_tokens).not.toContainEqual(
      expect.objectContaining({ account_id: mia.account.id }),
    );
  });

  test('is final, and frees the address but not the username', async () => {
    const { site, mia } = await siteWithMember();
    const admin = await signedIn(site, SITE_ADMIN);
    const input = { ...(await mia.get('/accounts/mia')).body, email: 'm@example.org', comment: 'Why' };
    await admin.post('/requests/close', CLOSE);
    const posts = ['', '/lock', '/unlock', '/name', '/enrolment'].map((action) => `/accounts/mia${action}`);
    const answers = await Promise.all([
      ...[...posts, '/requests/close', '/requests/profilechange'].map((path) => admin.post(path, input)),
      admin.call('PUT', '/accounts/mia/roles', { role: 'auditor', granted: true }),
      admin.call('PUT', '/subscriptions/mia', { service: 'jira', subscribed: true }),
    ]);
    for (const { body } of answers) {
      expect(body).toMatchObject({ code: 409, error: 'The account for username mia is closed.' });
    }
    await expect(fileApplication(site, { username: 'mia' })).rejects.toThrow('already taken');
    expect(await fileApplication(site, { username: 'mia2', email })).toBeGreaterThan(0);
  });

  test("of a group's only admin flags the group to the site admins", async () => {
    const { site, desk } = await siteWithMember();
    await addAccount(site, SITE_ADMIN);
    await addGroup(site, 'sonar', 'mia');
    await addMember(site, 'sonar', 'hal', 'user');
    await desk.post('/requests/close', CLOSE);
    expect(await subjectsMailedTo(site, 'ada@example.org')).toEqual(['The group sonar has no admin']);
  });

  test('that fails at its last step changes nothing', async () => {
    const { site, desk, doors } = await equippedMember();
    const before = await everyRow(site.db);
    await sql`alter table jobs rename to mislaid`.execute(site.db);
    expect((await desk.post('/requests/close', CLOSE)).status).toBe(500);
    await sql`alter table mislaid rename to jobs`.execute(site.db);
    expect(await everyRow(site.db)).toEqual(before);
    expect(await doors()).toEqual(OPEN);
  });
});

describe('the last site admin', () => {
  const demotion = { role: 'site-admin', granted: false };

  test('cannot be locked, closed or demoted, and a locked admin is no successor', async () => {
    const site = await startSite();
    const ada = await signedIn(site, SITE_ADMIN);
    await addAccount(site, { username: 'bo', role: 'site-admin', status: 'locked' });
    for (const { body } of [
      await ada.post('/accounts/ada/lock', { comment: 'Why' }),
      await ada.post('/requests/close', { username: 'ada', reason: 'Why' }),
      await ada.call('PUT', '/accounts/ada/roles', demotion),
    ]) {
      expect(body).toMatchObject({ code: 409, error: expect.stringContaining('ada is the last site admin') });
    }
    await ada.post('/accounts/bo/unlock');
    expect((await ada.call('PUT', '/accounts/ada/roles', demotion)).status).toBe(200);
  });

  test('survives two admins removing each other at once', async () => {
    const site = await startSite();
    const ada = await signedIn(site, SITE_ADMIN);
    const bo = await signedIn(site, { username: 'bo', role: 'site-admin' });
    await Promise.all([ada.antiForgeryToken(), bo.antiForgeryToken()]);
    const answers = await Promise.all([
      ada.post('/accounts/bo/lock', { comment: 'Why' }),
      bo.call('PUT', '/accounts/ada/roles', demotion),
    ]);
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
  });
});
