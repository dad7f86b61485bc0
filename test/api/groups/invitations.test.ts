import { describe, expect, test } from 'vitest';
import { pastedAddresses } from '#model/pasted-people.ts';
import { rotateSecret } from '#server/rotation/rotate-secret.ts';
import { rowReader } from '#test/support/databases/database.ts';
import { addAccount, application, HELP_DESK, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs, confirmationSecret, setAccountStatus } from '#test/support/scenes/arrange.ts';
import { closeAndErase, columnsWith } from '#test/support/scenes/erasure.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  giveCertificate,
  heldBy,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import {
  applyInvited,
  invitationSecret,
  invitationStates,
  invite,
} from '#test/support/scenes/invitations.ts';
import { importFile } from '#test/support/scenes/transfer.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';
import { daysLater, inDays, mailsAbout } from '#test/support/time-passing.ts';

const ZOE = 'zoe@example.org';

const read = (site: Site, secret: string) => site.visitor().post('/invitations/read', { secret });
const accept = (site: Site, secret: string) => site.visitor().post('/invitations/accept', { secret });

/** gus has invited Zoë to radar. */
async function siteWithInvitation(...options: Parameters<typeof startWithGroup>) {
  const { site, gus, mia } = await startWithGroup(...options);
  const hal = await signedIn(site, HELP_DESK);
  await invite(gus, ZOE);
  return {
    site,
    gus,
    mia,
    hal,
    secret: await invitationSecret(site, ZOE),
    approve: (id: number) => hal.post(`/requests/new/${id}/approved`),
    withdraw: async () => {
      const [{ id }] = (await gus.get('/usergroups/radar/invitations')).body.rows;
      return gus.call('DELETE', `/usergroups/radar/invitations/${id}`);
    },
  };
}
type Scene = Awaited<ReturnType<typeof siteWithInvitation>>;

describe('pasting', () => {
  test.for([
    'al@example.org, bo@example.org',
    'al@example.org;bo@example.org;',
    '\r\nal@example.org\r\n\r\nbo@example.org\r\n',
    'al@example.org bo@example.org',
    'al@example.org\tbo@example.org\u00A0',
    'Al Ek <al@example.org>; "Reyes, Bo" <bo@example.org>',
    'Ek, Al <al@example.org>; Reyes, Bo (Ops) <bo@example.org>',
    '<al@example.org> <bo@example.org>',
    'To: Al <al@example.org>,\n Bo <bo@example.org>',
    'Al\tEk\tal@example.org\nBo\tReyes\tbo@example.org',
    '"al@example.org","bo@example.org"',
    "'al@example.org' <al@example.org>; bo@example.org <bo@example.org>",
    'mailto:al@example.org\nbo@example.org (Bo Reyes)',
    'al@example.org, bo@example.org, AL@example.org, Bo <bo@example.org>',
    "'al@example.org'; 'bo@example.org'",
    'al@example.org<mailto:al@example.org>; Bo <bo@example.org<mailto:bo@example.org>>',
    'Al Ek (al@example.org); Bo [mailto:bo@example.org]',
    '1. al@example.org\n2. bo@example.org',
    'Al Ek Jr.\tal@example.org\n"Reyes, Bo"\tbo@example.org',
    '"old@example.org" <al@example.org>, bo@example.org (Reyes, Bo)',
  ])('%j is the same two people', (text) => {
    expect(pastedAddresses(text)).toEqual(['al@example.org', 'bo@example.org']);
  });

  test('a slip before a name is not taken for part of it', () => {
    expect(pastedAddresses('al.example.org, Bo <bo@example.org>; cy; Di <di@example.org>')).toEqual([
      'al.example.org',
      'bo@example.org',
      'cy',
      'di@example.org',
    ]);
  });

  test('each entry gets its own answer, and a slip holds up no other', async () => {
    const { site, gus } = await startWithGroup();
    const { body } = await invite(gus, `${ZOE}, al.example.org, MIA@example.org, gus@example.org`);
    expect(body.results.map(({ outcome, error }) => outcome ?? error)).toEqual([
      'invited',
      'This is not an email address.',
      'added',
      'gus is already a member, and was left as they are.',
    ]);
    expect(await heldBy(site, 'mia')).toEqual(['radar-team']);
    expect(await invitationStates(gus)).toEqual({ [ZOE]: 'invited', 'MIA@example.org': 'joined' });
    expect((await invite(gus, ZOE)).body.results[0].error).toContain('gus has already invited');
    expect(await site.mailTo(ZOE)).toHaveLength(1);
  });

  test('more than 100 are refused whole', async () => {
    const { gus } = await startWithGroup();
    const { body } = await invite(gus, Array.from({ length: 101 }, (_, n) => `p${n}@example.org`).join());
    expect(body.fields.addresses).toContain('At most 100');
    expect(await invitationStates(gus)).toEqual({});
  });

  test('a locked account and an open application look like any stranger', async () => {
    const { site, gus } = await startWithGroup();
    await addAccount(site, { username: 'lou', status: 'locked' });
    await applyAs(site, 'sam');
    const { body } = await invite(gus, `lou@example.org sam@example.org ${ZOE}`);
    expect(body.results.map(({ outcome }) => outcome)).toEqual(['invited', 'invited', 'invited']);
    expect(Object.values(await invitationStates(gus))).toEqual(['invited', 'invited', 'invited']);
    expect(await heldBy(site, 'lou')).toEqual([]);
  });
});

test('the link leads to a confirmed application, staff decide it, and the membership follows', async () => {
  const { site, gus, hal, secret, approve } = await siteWithInvitation({ max_membership_days: 30 });
  expect((await read(site, secret)).body).toMatchObject({
    email: ZOE,
    inviter_name: 'Gus Grouper',
    role: 'team',
    existing: null,
  });
  const id = await applyInvited(site, 'zoe');
  const request = (await hal.get(`/requests/new/${id}`)).body;
  expect(request).toMatchObject({
    status: 'pending',
    email_confirmed: true,
    invitations: [{ user_group: 'radar', inviter: 'gus', state: 'applied' }],
  });
  expect(JSON.stringify(request.updates)).not.toContain('[Warning]');
  expect(await site.mailTo(ZOE)).toHaveLength(1);

  await approve(id);
  const { rows } = (await gus.post('/memberships/search', { user_group: 'radar', username: 'zoe' })).body;
  expect(rows).toMatchObject([{ direct: ['radar-team'], ends_on: inDays(site, 30) }]);
  expect(await invitationStates(gus)).toEqual({ [ZOE]: 'joined' });
  expect(await mailsAbout(site, 'gus', `${ZOE} has joined radar`)).toHaveLength(1);
});

describe('the link', () => {
  test('is stored only as a hash, serves its own address, and works once', async () => {
    const { site, secret } = await siteWithInvitation();
    expect(JSON.stringify(await (await rowReader(site.db))())).not.toContain(secret);
    const applyWith = (more: object) =>
      site.visitor().postSolved('/requests/new', application({ invitation: secret, ...more }));
    expect((await applyWith({ email: 'eve@example.org' })).body.fields).toHaveProperty('email');
    expect((await applyWith({ username: 'mia' })).status).toBe(409);
    expect((await applyWith({})).status).toBe(200);
    expect((await applyWith({ username: 'zoe2' })).status).toBe(403);
  });

  test('expires, can be sent anew, and is forgotten 90 days later', async () => {
    const { site, gus, secret } = await siteWithInvitation({}, { settings: { INVITATION_DAYS: '3' } });
    await daysLater(site, 3, gus);
    expect((await read(site, secret)).body).toMatchObject({
      code: 403,
      error: expect.stringContaining('expired'),
    });
    expect(await invitationStates(gus)).toEqual({ [ZOE]: 'expired' });
    await invite(gus, ZOE);
    expect((await read(site, await invitationSecret(site, ZOE))).status).toBe(200);
    await daysLater(site, 94, gus);
    expect(await invitationStates(gus)).toEqual({});
  });

  test('stops when it is withdrawn, and one address is mailed three times a day at most', async () => {
    const { site, gus, secret, withdraw } = await siteWithInvitation();
    for (let round = 0; round < 2; round++) {
      await withdraw();
      expect((await invite(gus, ZOE)).body.results[0].outcome).toBe('invited');
    }
    await withdraw();
    expect((await read(site, secret)).status).toBe(403);
    expect((await withdraw()).status).toBe(409);
    expect((await invite(gus, ZOE)).body.results[0].error).toContain('at most 3 invitations in a day');
    await daysLater(site, 1, gus);
    expect((await invite(gus, ZOE)).body.results[0].outcome).toBe('invited');
  });

  test('one person sends 200 in a day at most', async () => {
    const { site, gus } = await siteWithInvitation();
    await site.db
      .updateTable('throttles')
      .set({ hits: 199 })
      .where('name', '=', `invitations:${gus.account.id}`)
      .execute();
    const { results } = (await invite(gus, 'al@example.org bo@example.org')).body;
    expect(results).toMatchObject([
      { outcome: 'invited' },
      { error: expect.stringContaining('at most 200') },
    ]);
  });

  test("is replaced when the site's secret is", async () => {
    const settings = { DATABASE_URL: await lastingDatabase() };
    const { site, secret } = await siteWithInvitation({}, { settings });
    const SECRET = 'another secret that is only for these tests';
    await rotateSecret(site.core, SECRET);
    const after = await startSite({ settings: { ...settings, SECRET } });
    expect((await read(after, secret)).status).toBe(403);
    expect((await read(after, await invitationSecret(after, ZOE))).status).toBe(200);
  });
});

const SPOILERS: Record<string, [state: string, spoil: (scene: Scene) => Promise<unknown>]> = {
  'it was withdrawn': ['withdrawn', ({ withdraw }) => withdraw()],
  'the inviter is no longer an admin': [
    'void',
    ({ gus }) => changeMembership(gus, { leave: ['radar-admin'] }),
  ],
  'the inviter is locked': ['void', ({ site }) => setAccountStatus(site, 'gus', 'locked')],
  "the inviter's account has ended": [
    'void',
    ({ site }) =>
      site.db
        .updateTable('accounts')
        .set({ ends_on: inDays(site, 0) })
        .where('username', '=', 'gus')
        .execute(),
  ],
  'the group was archived, even if it is restored': [
    'void',
    async ({ site, gus }) => {
      expect((await gus.post('/usergroups/radar/archive', { comment: 'Done.' })).status).toBe(200);
      await site.worker.catchUp();
      await (await signedIn(site, SITE_ADMIN)).post('/usergroups/radar/restore', { comment: 'Not yet.' });
    },
  ],
  'the group now needs a certificate': [
    'ineligible',
    async ({ site }) => {
      for (const username of ['gus', 'mia']) await giveCertificate(site, username);
      await site.db.updateTable('user_groups').set({ member_constraint: 'DoD' }).execute();
    },
  ],
};

test.for(Object.entries(SPOILERS))(
  'approval makes the account and no membership if %s',
  async ([, [state, spoil]]) => {
    const scene = await siteWithInvitation();
    const { site, mia, approve } = scene;
    await addMember(site, 'radar', 'mia', 'admin');
    const id = await applyInvited(site, 'zoe');
    await spoil(scene);
    expect((await approve(id)).status).toBe(200);
    expect(await heldBy(site, 'zoe')).toEqual([]);
    expect(await invitationStates(mia)).toEqual({ [ZOE]: state });
  },
);

test.for(['by an admin', 'by an import'])(
  'a link cannot undo the removal of someone who was added %s',
  async (way) => {
    const { site, gus } = await startWithGroup();
    await setAccountStatus(site, 'mia', 'locked');
    await invite(gus, 'mia@example.org');
    const secret = await invitationSecret(site, 'mia@example.org');
    await setAccountStatus(site, 'mia', 'active');
    await (way === 'by an admin'
      ? changeMembership(gus, { username: 'mia', join: ['radar-user'] })
      : importFile(await signedIn(site, SITE_ADMIN), 'memberships', 'group,username\nradar,mia'));
    expect(await heldBy(site, 'mia')).toEqual(['radar-user']);
    await changeMembership(gus, { username: 'mia', leave: ['radar-user'] });
    expect((await site.visitor().post('/invitations/accept', { secret })).status).toBe(403);
    expect(await heldBy(site, 'mia')).toEqual([]);
    expect(await invitationStates(gus)).toEqual({ 'mia@example.org': 'joined' });
  },
);

test('a link does not open while its inviter has no right', async () => {
  const { site, secret } = await siteWithInvitation();
  await setAccountStatus(site, 'gus', 'locked');
  expect((await read(site, secret)).body.error).toContain('can no longer add people');
});

test("a link stops at the end of its inviter's membership, before any sweep", async () => {
  const { site, gus, secret } = await siteWithInvitation();
  await addMember(site, 'radar', 'mia', 'admin');
  await changeMembership(gus, { ends_on: inDays(site, 1) });
  expect((await read(site, secret)).status).toBe(200);
  site.clock.advance({ hours: 24 });
  expect((await read(site, secret)).body.error).toContain('can no longer add people');
});

test('an account that has ended cannot accept, before any sweep', async () => {
  const { site, secret } = await siteWithInvitation();
  await addAccount(site, { username: 'zoe' });
  await site.db
    .updateTable('accounts')
    .set({ ends_on: inDays(site, 0) })
    .where('username', '=', 'zoe')
    .execute();
  expect((await accept(site, secret)).body.error).toContain('Open the link again once it is unlocked');
});

test('the inviter sees a denial without its reason, and a reconsidered one still brings the membership', async () => {
  const { site, gus, hal, approve } = await siteWithInvitation();
  const id = await applyInvited(site, 'zoe');
  await hal.post(`/requests/new/${id}/denied`, { comment: 'Failed the check.' });
  expect(await invitationStates(gus)).toEqual({ [ZOE]: 'declined' });
  expect((await gus.get('/usergroups/radar/invitations')).text).not.toContain('Failed the check');
  await approve(id);
  expect(await heldBy(site, 'zoe')).toEqual(['radar-team']);
});

test('one application serves every invitation, however long staff take', async () => {
  const { site, gus, hal, approve } = await siteWithInvitation();
  await addGroup(site, 'sonar', 'gus');
  await invite(gus, ZOE, 'user', 'sonar');
  const id = await applyInvited(site, 'zoe');
  await daysLater(site, 120, hal);
  await approve(id);
  expect([await heldBy(site, 'zoe'), await heldBy(site, 'zoe', 'sonar')]).toEqual([
    ['radar-team'],
    ['sonar-user'],
  ]);
});

test('an erasure leaves nothing of the invitation, or of a name that was asked for', async () => {
  const { site, approve } = await siteWithInvitation();
  await approve(await applyInvited(site, 'zoe'));
  const zed = await signedIn(site, { username: 'zed' });
  await zed.post('/requests/namechange', { first_name: 'Quirin', last_name: 'Ek', reason: 'A slip.' });
  const ada = await signedIn(site, SITE_ADMIN);
  const traces = () => columnsWith(site.db, /zoe@|quirin/i);
  expect(await traces()).toEqual(expect.arrayContaining(['invitations.email', 'requests.payload']));
  for (const username of ['zoe', 'zed']) await closeAndErase(ada, username);
  await site.worker.catchUp();
  expect(await traces()).toEqual([]);
});

describe('someone who applies without the link', () => {
  test('joins at approval if the address is confirmed', async () => {
    const { site, approve } = await siteWithInvitation();
    const id = await applyAs(site, 'zoe');
    await site.visitor().post('/mail/confirm', { secret: await confirmationSecret(site, ZOE) });
    await approve(id);
    expect(await heldBy(site, 'zoe')).toEqual(['radar-team']);
  });

  test('can accept while the application waits', async () => {
    const { site, gus, secret, approve } = await siteWithInvitation();
    const id = await applyAs(site, 'zoe');
    expect((await read(site, secret)).body.existing).toEqual({ kind: 'application', username: 'zoe' });
    await accept(site, secret);
    expect(await invitationStates(gus)).toEqual({ [ZOE]: 'applied' });
    await approve(id);
    expect(await heldBy(site, 'zoe')).toEqual(['radar-team']);
  });

  test('otherwise joins only by accepting, with an active account', async () => {
    const { site, secret, approve } = await siteWithInvitation();
    await approve(await applyAs(site, 'zoe'));
    expect(await heldBy(site, 'zoe')).toEqual([]);
    await setAccountStatus(site, 'zoe', 'locked');
    expect((await accept(site, secret)).status).toBe(409);
    await setAccountStatus(site, 'zoe', 'active');
    expect([(await accept(site, secret)).status, (await accept(site, secret)).status]).toEqual([200, 403]);
    expect(await heldBy(site, 'zoe')).toEqual(['radar-team']);
  });
});
