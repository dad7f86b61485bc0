import { describe, expect, test } from 'vitest';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, fileApplication, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { confirmationSecret } from '#test/support/scenes/arrange.ts';
import { addGroup, changeMembership, pendingRequestId } from '#test/support/scenes/groups.ts';
import { fileEmailChange, siteWithMember, subjectsMailedTo } from '#test/support/scenes/self-service.ts';

const OLD = 'mia@example.org';
const NEW = 'Mia@Harbour.example.org';
const IN_USE = 'This email is already in use in the system.';

async function siteWithEmailChange() {
  const { site, desk, mia } = await siteWithMember();
  const id = await fileEmailChange(site, mia, 'mia', NEW);
  return { site, desk, mia, id, path: `/requests/profilechange/${id}` };
}

test('filing warns the old address, asks the new one to confirm, and changes nothing yet', async () => {
  const { site, desk, mia, id, path } = await siteWithEmailChange();
  const warning = await site.lastMailTo(OLD);
  expect(warning.text).toContain(NEW);
  expect(linkIn(warning).pathname).toBe(`/my-requests/${id}`);
  expect((await desk.get(path)).body).toMatchObject({
    email: NEW,
    previous_email: OLD,
    email_confirmed: false,
    updates: [{ event: 'file' }, { comment: '[Warning] The email address has not been confirmed.' }],
  });
  await site.visitor().post('/mail/confirm', { secret: await confirmationSecret(site, NEW) });
  expect((await desk.get(path)).body.email_confirmed).toBe(true);
  expect((await mia.get('/accounts/mia')).body.email).toBe(OLD);
});

test('allow-profilechange is missing, and a second request refused, only while one is pending', async () => {
  const { desk, mia, path } = await siteWithEmailChange();
  const permissions = async () => (await mia.get('/sessions/current')).body.permissions;
  const second = () =>
    mia.post('/requests/profilechange', { username: 'mia', email: 'm@example.org', reason: 'Oops' });
  expect(await permissions()).not.toContain('allow-profilechange');
  expect((await mia.get('/requests/profilechange')).body.rows).toMatchObject([{ username: 'mia' }]);
  expect((await second()).body).toMatchObject({
    code: 409,
    error: expect.stringContaining('already pending'),
  });
  await desk.post(`${path}/denied`);
  expect(await permissions()).toContain('allow-profilechange');
  expect((await second()).status).toBe(200);
});

describe('approval', () => {
  test('moves sign-in and search to the new address, voids the old codes, and tells both', async () => {
    const { site, desk, mia, path } = await siteWithEmailChange();
    const bearer = await mailedCode(site, OLD);
    await desk.post(`${path}/approved`);
    const signIn = async (id: string) => (await site.visitor().signIn(id, mia.account.token)).status;
    expect([await signIn(OLD), await signIn(NEW.toLowerCase())]).toEqual([401, 200]);
    expect((await desk.post('/accounts/search', { term: 'harbour' })).body.rows).toMatchObject([
      { email: NEW },
    ]);
    expect(
      (await site.visitor().post('/accounts/verifyrequestisvalid', { email: OLD }, { bearer })).status,
    ).toBe(401);
    for (const address of [OLD, NEW]) {
      expect((await subjectsMailedTo(site, address)).at(-1)).toBe('Your email address has changed');
    }
  });

  test("sends the decisions on the person's other open requests to the new address", async () => {
    const { site, desk, mia, path } = await siteWithEmailChange();
    await addGroup(site, 'radar', 'hal');
    await changeMembership(mia, { join: ['radar-user'] });
    await desk.post(`${path}/approved`);
    await desk.post(`/requests/membership/${await pendingRequestId(desk)}/denied`);
    expect((await subjectsMailedTo(site, NEW)).at(-1)).toBe('Your request was denied');
  });

  test('is refused if the address was taken meanwhile', async () => {
    const { site, desk, path } = await siteWithEmailChange();
    await addAccount(site, { username: 'bo', email: NEW.toUpperCase() });
    expect((await desk.post(`${path}/approved`)).body).toMatchObject({ code: 409, error: IN_USE });
    expect((await desk.get(path)).body.status).toBe('pending');
  });

  test("is refused for the help desk's request if its subject has since joined the staff", async () => {
    const { site, desk } = await siteWithMember();
    const admin = await signedIn(site, SITE_ADMIN);
    const path = `/requests/profilechange/${await fileEmailChange(site, desk, 'mia', NEW)}`;
    expect((await desk.post(`${path}/approved`)).body.error).toContain('someone else must decide');
    await admin.call('PUT', '/accounts/mia/roles', { role: 'site-admin', granted: true });
    expect((await admin.post(`${path}/approved`)).body.error).toContain('may no longer ask this for mia');
    expect((await admin.get('/accounts/mia')).body.email).toBe(OLD);
  });

  test('is refused for a member of staff once the site admin who filed it is locked', async () => {
    const { site } = await siteWithMember();
    const [ada, eve] = [
      await signedIn(site, SITE_ADMIN),
      await signedIn(site, { ...SITE_ADMIN, username: 'eve' }),
    ];
    const path = `/requests/profilechange/${await fileEmailChange(site, eve, 'hal', NEW)}`;
    await ada.post('/accounts/eve/lock', { comment: 'Taken over' });
    expect((await ada.post(`${path}/approved`)).body.error).toContain('eve, who filed it, is locked');
  });

  test("carries out a surrogate's request for a locked member", async () => {
    const { site, desk } = await siteWithMember();
    const admin = await signedIn(site, SITE_ADMIN);
    await desk.post('/accounts/mia/lock', { comment: 'Mail bounces' });
    await admin.post(`/requests/profilechange/${await fileEmailChange(site, desk, 'mia', NEW)}/approved`);
    expect((await desk.get('/accounts/mia')).body).toMatchObject({ email: NEW, status: 'locked' });
  });
});

test('a denial is mailed to the old address alone, and no confirmation follows it', async () => {
  const { site, desk, path } = await siteWithEmailChange();
  await desk.post(`${path}/denied`, { comment: 'Unknown employer' });
  expect((await site.lastMailTo(OLD)).text).toContain('Unknown employer');
  expect(await site.mailTo(NEW)).toEqual([]);
});

test('the link of a cancelled request confirms neither it nor its successor', async () => {
  const { site, desk, mia, id } = await siteWithEmailChange();
  const secret = await confirmationSecret(site, NEW);
  await mia.post(`/requests/mine/${id}/cancel`);
  await fileEmailChange(site, mia, 'mia', 'other@example.org');
  expect((await site.visitor().post('/mail/confirm', { secret })).body).toMatchObject({
    code: 409,
    error: 'This request has been cancelled, so there is nothing to confirm.',
  });
  expect((await desk.get('/requests/profilechange')).body.rows).toMatchObject([{ email_confirmed: false }]);
});

test('the in-use check and the request agree on accounts, applicants and other changes, whatever the case', async () => {
  const { site, desk } = await siteWithEmailChange();
  await fileApplication(site, { email: 'zoe+work@example.org' });
  await addAccount(site, { username: 'cy', status: 'closed' });
  const outcome = async (email: string) => [
    (await desk.get(`/requests/profilechange/email-exists?email=${encodeURIComponent(email)}`)).status,
    (await desk.post('/requests/profilechange', { username: 'hal', email, reason: 'Why' })).body.fields
      ?.email,
  ];
  for (const email of ['MIA@example.org', 'Zoe+Work@example.org', NEW.toLowerCase()]) {
    expect(await outcome(email), email).toEqual([200, IN_USE]);
  }
  expect(await outcome('cy@example.org')).toEqual([404, undefined]);
});

test('an invalid, unchanged or free-mail address and a missing reason are refused at their fields', async () => {
  const { mia } = await siteWithMember();
  const fields = async (email: string, reason = 'Why') =>
    (await mia.post('/requests/profilechange', { username: 'mia', email, reason })).body.fields;
  expect(await fields('mia@', '')).toEqual({
    email: 'Please enter a valid email address.',
    reason: 'Please enter a reason to change email',
  });
  expect(await fields('MIA@example.org')).toEqual({
    email: 'Please enter an email address different from your current one.',
  });
  expect(await fields('mia@GMail.com')).toEqual({
    email: 'gmail.com is a free-mail domain. Please use a professional address.',
  });
});

test('filing and cancelling over and over cannot flood an address', async () => {
  const { site, mia } = await siteWithMember();
  for (let round = 0; round < 5; round++) {
    await mia.post(`/requests/mine/${await fileEmailChange(site, mia, 'mia', NEW)}/cancel`);
  }
  await expect(fileEmailChange(site, mia, 'mia', NEW)).rejects.toThrow('Too many attempts');
});
