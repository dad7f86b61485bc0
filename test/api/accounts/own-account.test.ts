import { describe, expect, test } from 'vitest';
import { parseSettings } from '#server/cli/read-settings.ts';
import type { Caller } from '#test/support/caller.ts';
import { application, HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { addMember, heldBy, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import { ACCOUNTS_HEADER, importFile } from '#test/support/scenes/transfer.ts';
import { prefixed, startSite } from '#test/support/site.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

const CLOSING = '/own-account/closing';
const close = (caller: Caller, confirmation: string) =>
  caller.post(CLOSING, { confirmation, reason: 'I retire.' });
const NEW_NAME = { first_name: 'Mía', last_name: 'Member-Ek', reason: 'I married.' };

describe('closing', () => {
  test('the preview names what goes, and the close takes it and mails the owner', async () => {
    const { site, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'team');
    const token = (await createPersonalToken(mia)).body.reference_token;
    await mia.post('/requests/namechange', NEW_NAME);
    expect((await mia.get(CLOSING)).body).toMatchObject({
      obstacles: [],
      groups: ['radar'],
      services: ['artifactory', 'jira'],
      access_tokens: 1,
      open_requests: 1,
    });
    expect((await presentToken(site, token)).status).toBe(200);

    expect((await close(mia, 'MIA')).status).toBe(200);
    expect((await mia.get('/sessions/current')).body.signed_out_notice).toContain('closed');
    expect((await presentToken(site, token)).status).toBe(401);
    expect(await heldBy(site, 'mia')).toEqual([]);
    expect((await site.lastMailTo('mia@example.org')).text).toContain('closed from your own sign-in');
    const { updates } = (await (await signedIn(site, HELP_DESK)).get('/accounts/mia')).body;
    expect(updates.at(-1)).toMatchObject({ username: 'mia', comment: expect.stringContaining('I retire.') });
  });

  test('it takes the right username and fresh proof, on any site', async () => {
    const { site, mia } = await startWithGroup();
    expect((await close(mia, 'gus')).body.fields).toHaveProperty('confirmation');
    site.clock.advance({ minutes: 20 });
    expect((await close(mia, 'mia')).status).toBe(403);
    expect((await mia.get('/accounts/mia')).body.status).toBe('active');
  });

  test('the last admin of a group or of the site must name a successor first', async () => {
    const { site, gus } = await startWithGroup();
    const ada = await signedIn(site, SITE_ADMIN);
    for (const [caller, words] of [
      [gus, 'last admin of radar'],
      [ada, 'last site admin'],
    ] as const) {
      expect((await caller.get(CLOSING)).body.obstacles).toEqual([expect.stringContaining(words)]);
      expect((await close(caller, caller.account.username)).body).toMatchObject({
        code: 409,
        error: expect.stringContaining(words),
      });
    }
    await addMember(site, 'radar', 'mia', 'admin');
    expect((await close(gus, 'gus')).status).toBe(200);
  });
});

test('a name changes only once staff approve, and one request is open at a time', async () => {
  const site = await startSite();
  const [mia, hal] = [await signedIn(site, MEMBER), await signedIn(site, HELP_DESK)];
  const ask = async (name: object) =>
    (await mia.post('/requests/namechange', { ...NEW_NAME, ...name })).status;
  expect(await ask({ first_name: 'Mia', last_name: 'Member' })).toBe(409);
  expect(await ask({ first_name: 'M1a' })).toBe(400);
  expect([await ask({}), await ask({})]).toEqual([200, 409]);
  expect((await mia.get('/sessions/current')).body.name).toBe('Mia Member');

  await hal.post(`/requests/namechange/${await pendingRequestId(hal, 'namechange')}/approved`);
  expect((await mia.get('/sessions/current')).body.name).toBe('Mía Member-Ek');
  expect((await site.lastMailTo('mia@example.org')).text).toContain('a correction of the name of mia');
});

test("the site's renewal period holds for new accounts, imports, reminders and renewals", async () => {
  const site = await startSite({ settings: { RENEWAL_DAYS: '90' } });
  const ada = await signedIn(site, SITE_ADMIN);
  const dueOf = async (username: string) =>
    (await ada.get(`/accounts/${username}`)).body.renewal_due.slice(0, 10);
  expect(await dueOf('ada')).toBe(inDays(site, 90));
  await importFile(ada, 'accounts', `${ACCOUNTS_HEADER}\nal,Al,Ek,al@example.org`);
  const imported = await dueOf('al');
  expect(imported >= inDays(site, 45) && imported <= inDays(site, 90)).toBe(true);

  await daysLater(site, 60, ada);
  expect(await mailsAbout(site, 'ada', 'Your renewal is due on')).toHaveLength(1);
  await ada.post('/requests/renewal');
  expect(await dueOf('ada')).toBe(inDays(site, 90));
});

describe('optional contact fields', () => {
  const OPTIONAL_CONTACT_FIELDS = 'phone, street,city,state,zip,country,supervisor_phone';
  const supervisor = { first_name: 'Jan', last_name: 'Berg', email: 'jan@example.org' };
  const sparse = application({ phone: undefined, address: undefined, supervisor });

  test('by default none may be left out', async () => {
    const { body } = await (await startSite()).visitor().post('/validate/new', sparse);
    expect(Object.keys(body.fields)).toHaveLength(7);
  });

  test('an application and a profile may leave out those named, and what is given keeps its rule', async () => {
    const site = await startSite({ settings: { OPTIONAL_CONTACT_FIELDS } });
    const mia = await signedIn(site, MEMBER);
    expect((await site.visitor().postSolved('/requests/new', sparse)).status).toBe(200);
    expect((await mia.post('/accounts/mia', { ...sparse, username: 'mia' })).status).toBe(200);
    expect((await mia.get('/accounts/mia')).body).toMatchObject({ phone: '', address: { city: '' } });
    const { body } = await site.visitor().post('/validate/new', { ...sparse, phone: '12', company: '' });
    expect(body.fields).toEqual({
      phone: 'Invalid phone',
      company: 'Please enter a company or government symbol',
    });
  });

  test('a name that is no contact field stops the start', () => {
    expect(() => parseSettings(prefixed({ OPTIONAL_CONTACT_FIELDS: 'email' }))).toThrow(
      /OPTIONAL_CONTACT_FIELDS.*not "email"/,
    );
  });
});
