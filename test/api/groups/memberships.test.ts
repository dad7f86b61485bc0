import { describe, expect, test } from 'vitest';
import { deletePermissionGroupRow } from '#server/store/groups/groups.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';

const QUEUED = { code: 200, applied: false, queued: true };
const APPLIED = { code: 200, applied: true, queued: false };

describe('joining', () => {
  test("waits for the group's own admin, with no staff involved", async () => {
    const { site, gus, mia } = await startWithGroup();
    await addAccount(site, SITE_ADMIN);
    const join = ['radar-team', 'radar-artifactsWrite', 'radar-notification-low'];
    expect((await changeMembership(mia, { join })).body).toEqual(QUEUED);
    expect(await heldBy(site, 'mia')).toEqual([]);
    expect(await site.mailTo('ada@example.org')).toEqual([]);
    expect((await gus.get('/requests/membership/count')).body).toEqual({ total_membership: 1 });

    const id = await pendingRequestId(gus);
    expect(linkIn(await site.lastMailTo('gus@example.org')).pathname).toBe(
      `/group-administration/radar/${id}`,
    );
    await gus.post(`/requests/membership/${id}/approved`);
    expect((await mia.post('/memberships/search')).body.rows).toMatchObject([
      {
        role: 'team',
        direct: ['radar-team', 'radar-artifactsWrite', 'radar-notification-low'],
        nested: ['radar-user', 'radar-artifactsRead'],
      },
    ]);
    const audited = await site.db
      .selectFrom('audit_log')
      .selectAll()
      .where('action', '=', 'membership.started')
      .executeTakeFirstOrThrow();
    expect(audited).toMatchObject({ actor: 'gus', subject: 'mia', group_id: 'radar' });
    expect(JSON.parse(audited.details)).toMatchObject({ before: [], request: id });
  });

  test('needs a reason and a role; a later change needs no reason', async () => {
    const { site, mia } = await startWithGroup();
    expect((await changeMembership(mia, { join: ['radar-user'], reason: ' ' })).body.fields).toEqual({
      reason: 'Reason is required.',
    });
    expect((await changeMembership(mia, { join: ['radar-ops'] })).body.error).toContain('needs a role');
    await addMember(site, 'radar', 'mia', 'user');
    expect((await changeMembership(mia, { join: ['radar-ops'], reason: undefined })).body).toEqual(QUEUED);
  });

  test('an open group admits at once as a user, and queues anything more', async () => {
    const { site, gus, mia } = await startWithGroup({ open_access: true });
    expect(
      (await changeMembership(mia, { join: ['radar-admin', 'radar-ops', 'radar-notification-high'] })).body,
    ).toEqual({ ...APPLIED, queued: true });
    expect(await heldBy(site, 'mia')).toEqual(['radar-user', 'radar-notification-high']);
    expect((await gus.get('/requests/membership')).body.rows).toMatchObject([
      { join: ['radar-admin', 'radar-ops'], leave: ['radar-user'] },
    ]);
  });
});

describe('no crafted call gains a role', () => {
  test.for([
    ['a name from another group', { join: ['radar-user', 'sonar-admin'] }, 400],
    ["another group's name to leave", { join: ['radar-user'], leave: ['sonar-admin'] }, 400],
    ["this group's name through a group of one's own", { user_group: 'sonar', join: ['radar-admin'] }, 400],
    ['a service that the group lacks', { join: ['radar-user', 'radar-jenkins'] }, 400],
    ['two roles at once', { join: ['radar-user', 'radar-admin'] }, 400],
    ['a name both joined and left', { join: ['radar-admin'], leave: ['radar-admin'] }, 400],
    ["another person's username", { username: 'gus', join: ['radar-ops'] }, 403],
    ["an admin's intent", { join: ['radar-admin'], updateIntent: 'join' }, 200],
    ['the intent to leave', { join: ['RADAR-ADMIN'], updateIntent: 'leave', username: 'MIA' }, 200],
  ] as const)('%s', async ([, sent, status]) => {
    const { site, mia } = await startWithGroup();
    await addGroup(site, 'sonar', 'mia');
    expect(
      (await mia.post('/requests/membership/new', { user_group: 'radar', reason: 'Mine.', ...sent })).status,
    ).toBe(status);
    expect(await heldBy(site, 'mia')).toEqual([]);
    expect(await heldBy(site, 'gus')).toEqual(['radar-admin']);
  });

  test("one's own request, approved under another kind's path", async () => {
    const { site, mia } = await startWithGroup();
    const hal = await signedIn(site, { username: 'hal', role: 'help-desk' });
    await changeMembership(mia, { join: ['radar-admin'] });
    const id = await pendingRequestId(mia);
    expect((await mia.post(`/requests/membership/${id}/approved`)).status).toBe(403);
    expect((await hal.post(`/requests/usergroup/${id}/approved`)).status).toBe(404);
  });
});

describe('a member', () => {
  test('gives things up and changes notifications at once, while gains in the same call wait', async () => {
    const { site, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'team', 'artifactsAdmin', 'ops', 'notification-low');
    const down = {
      join: ['radar-artifactsRead', 'radar-notification-high'],
      leave: ['radar-artifactsAdmin', 'radar-notification-low'],
    };
    expect((await changeMembership(mia, down)).body).toEqual(APPLIED);
    expect(
      (await changeMembership(mia, { join: ['radar-admin'], leave: ['radar-team', 'radar-ops'] })).body,
    ).toEqual({ ...APPLIED, queued: true });
    expect(await heldBy(site, 'mia')).toEqual([
      'radar-team',
      'radar-artifactsRead',
      'radar-notification-high',
    ]);
  });

  test('who leaves loses everything, and their pending request with it', async () => {
    const { site, gus, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'team', 'ops');
    await changeMembership(mia, { join: ['radar-admin'] });
    const id = await pendingRequestId(gus);
    expect((await changeMembership(mia, { leave: ['radar-team', 'radar-user'] })).body).toEqual(APPLIED);
    expect(await site.db.selectFrom('membership_names').selectAll().execute()).toEqual([]);
    expect((await gus.post(`/requests/membership/${id}/approved`)).body.error).toBe(
      'This request has already been cancelled by mia.',
    );
    expect(await heldBy(site, 'mia')).toEqual([]);
  });

  test('who is removed loses their pending request too, so that it cannot let them back in', async () => {
    const { site, gus, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'user');
    await changeMembership(mia, { join: ['radar-team'] });
    const id = await pendingRequestId(gus);
    await changeMembership(gus, { username: 'mia', leave: ['radar-user'] });
    expect((await gus.post(`/requests/membership/${id}/approved`)).body.error).toBe(
      'This request has already been cancelled by gus.',
    );
  });

  test('has one pending request for each group, and a refused call applies nothing', async () => {
    const { site, mia } = await startWithGroup();
    await addGroup(site, 'sonar', 'gus');
    await addMember(site, 'radar', 'mia', 'user', 'ops');
    await changeMembership(mia, { join: ['radar-team'] });
    expect(
      (await changeMembership(mia, { join: ['radar-admin'], leave: ['radar-ops'] })).body.error,
    ).toContain('already pending');
    expect(await heldBy(site, 'mia')).toEqual(['radar-user', 'radar-ops']);
    expect((await changeMembership(mia, { user_group: 'sonar', join: ['sonar-user'] })).body).toEqual(QUEUED);
  });
});

describe('a group admin', () => {
  test('adds, changes and removes people at once, and they are told in words', async () => {
    const { site, gus } = await startWithGroup();
    expect((await changeMembership(gus, { username: 'mia', join: ['radar-user'] })).body).toEqual(APPLIED);
    await changeMembership(gus, { username: 'mia', join: ['radar-team', 'radar-jiraAdmin'] });
    expect((await site.lastMailTo('mia@example.org')).text).toContain(
      '- Role: from User to Team\n- Jira: from None to Admin',
    );
    await changeMembership(gus, { username: 'mia', leave: ['radar-team'] });
    expect((await site.lastMailTo('mia@example.org')).text).toContain('Gus Grouper removed you from radar.');
    expect(await heldBy(site, 'mia')).toEqual([]);
  });

  test('cannot add a closed account or an unknown one', async () => {
    const { site, gus } = await startWithGroup();
    await addAccount(site, { username: 'old', status: 'closed' });
    expect((await changeMembership(gus, { username: 'old', join: ['radar-user'] })).body.error).toBe(
      'The account for username old is closed.',
    );
    expect((await changeMembership(gus, { username: 'nobody', join: ['radar-user'] })).status).toBe(404);
  });

  test('who is the last cannot leave or step down until they name a successor who is not locked', async () => {
    const { site, gus } = await startWithGroup();
    await addAccount(site, { username: 'lou', status: 'locked' });
    await addMember(site, 'radar', 'lou', 'admin');
    for (const change of [{ leave: ['radar-admin'] }, { join: ['radar-team'], leave: ['radar-admin'] }]) {
      expect((await changeMembership(gus, change)).body).toMatchObject({
        code: 409,
        error: expect.stringContaining('Name a successor'),
      });
    }
    await changeMembership(gus, { username: 'mia', join: ['radar-admin'] });
    expect((await changeMembership(gus, { join: ['radar-team'], leave: ['radar-admin'] })).body).toEqual(
      APPLIED,
    );
    expect((await gus.post('/memberships/search', { user_group: 'radar' })).status).toBe(403);
  });

  test("sees one queue across their groups, no other group's, and no personal details", async () => {
    const { site, gus, mia } = await startWithGroup();
    const tom = await signedIn(site, { username: 'tom' });
    await addGroup(site, 'sonar', 'gus');
    await addGroup(site, 'atlas', 'tom');
    for (const id of ['radar', 'atlas', 'sonar'])
      await changeMembership(mia, { user_group: id, join: [`${id}-user`] });
    expect((await gus.get('/requests/membership')).body.rows).toMatchObject([
      { user_group: 'radar' },
      { user_group: 'sonar' },
    ]);
    expect((await gus.get('/requests/membership?term=sonar')).body.rows).toHaveLength(1);
    expect((await gus.get('/requests/membership?user_group=atlas')).body.rows).toEqual([]);
    expect((await mia.get('/requests/membership?user_group=atlas')).body.rows).toHaveLength(1);
    expect((await tom.get('/requests/membership/count')).body.total_membership).toBe(1);

    await addMember(site, 'radar', 'tom', 'user');
    const seen = [
      await gus.get(`/requests/membership/${await pendingRequestId(gus)}`),
      await (await signedIn(site, SITE_ADMIN)).get(`/requests/membership/${await pendingRequestId(gus)}`),
      await gus.post('/memberships/search', { user_group: 'radar' }),
      await gus.post('/accounts/search', { group_id: 'radar', term: 'example' }),
    ];
    for (const { text } of seen) {
      expect(text).toContain('@example.org');
      expect(text).not.toMatch(/phone|address|supervisor|Harbour Road/);
    }
  });
});

describe('approval works from the present', () => {
  test('it never takes away what was granted since', async () => {
    const { site, gus, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'user');
    await changeMembership(mia, { join: ['radar-team', 'radar-ops'], leave: ['radar-user'] });
    await changeMembership(gus, { username: 'mia', join: ['radar-admin'] });
    await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`);
    expect(await heldBy(site, 'mia')).toEqual(['radar-admin', 'radar-ops']);
  });

  test('it is refused if a permission group has gone', async () => {
    const { site, gus, mia } = await startWithGroup();
    await changeMembership(mia, { join: ['radar-user', 'radar-ops'] });
    // As the first release left it. A deletion now cancels the request.
    await deletePermissionGroupRow(site.db, 'radar-ops');
    expect((await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`)).body.error).toBe(
      'The permission group radar-ops no longer exists.',
    );
  });

  test('a request that was granted directly leaves the queue', async () => {
    const { gus, mia } = await startWithGroup();
    await changeMembership(mia, { join: ['radar-user'] });
    await changeMembership(gus, { username: 'mia', join: ['radar-team'] });
    expect((await gus.get('/requests/membership')).body.rows).toEqual([]);
  });
});

describe('two at once give one result and a clear message', () => {
  const errors = (answers: { body: { error?: string } }[]) => answers.flatMap(({ body }) => body.error ?? []);

  test('two tabs that join', async () => {
    const { mia } = await startWithGroup({ open_access: true });
    const join = () => changeMembership(mia, { join: ['radar-user'] });
    expect(errors(await Promise.all([join(), join()]))).toEqual([
      'Nothing was changed: mia already has this membership of radar.',
    ]);
  });

  test('two admins who add the same person, the second with less', async () => {
    const { site, gus } = await startWithGroup();
    await changeMembership(gus, { username: 'mia', join: ['radar-team'] });
    expect(errors([await changeMembership(gus, { username: 'mia', join: ['radar-user'] })])).toEqual([
      'Nothing was changed: the membership already includes radar-team. Please look at it again.',
    ]);
    expect(await heldBy(site, 'mia')).toEqual(['radar-team']);
  });

  test('two admins who decide', async () => {
    const { site, gus, mia } = await startWithGroup();
    const tom = await signedIn(site, { username: 'tom' });
    await addMember(site, 'radar', 'tom', 'admin');
    await changeMembership(mia, { join: ['radar-user'] });
    const path = `/requests/membership/${await pendingRequestId(gus)}`;
    const lost = errors(await Promise.all([gus.post(`${path}/approved`), tom.post(`${path}/denied`)]));
    const isMember = (await heldBy(site, 'mia')).length > 0;
    expect(lost).toEqual([
      `This request has already been ${isMember ? 'approved by gus' : 'denied by tom'}.`,
    ]);
  });

  test.for(['leave', 'remove each other'])('two admins who %s', async (what) => {
    const { site, gus, mia } = await startWithGroup();
    await addMember(site, 'radar', 'mia', 'admin');
    const [first, second] = what === 'leave' ? ['gus', 'mia'] : ['mia', 'gus'];
    const answers = await Promise.all([
      changeMembership(gus, { username: first, leave: ['radar-admin'] }),
      changeMembership(mia, { username: second, leave: ['radar-admin'] }),
    ]);
    expect(errors(answers)).toHaveLength(1);
    expect([...(await heldBy(site, 'gus')), ...(await heldBy(site, 'mia'))]).toEqual(['radar-admin']);
  });
});

test("a group's members are filtered, sorted by name and paged on the server", async () => {
  const { site, gus } = await startWithGroup();
  await addAccount(site, { username: 'zed', first_name: 'Ana', last_name: 'Álvarez' });
  await addAccount(site, { username: 'ana_b', first_name: 'Bo', last_name: 'Santana' });
  await addMember(site, 'radar', 'zed', 'team');
  await addMember(site, 'radar', 'ana_b', 'user');
  const found = async (search: object) =>
    (await gus.post('/memberships/search', { user_group: 'radar', ...search })).body.rows.map(
      (row: { username: string }) => row.username,
    );
  expect(await found({})).toEqual(['zed', 'gus', 'ana_b']);
  expect(await found({ term: 'ANA', term_in: 'first_name' })).toEqual(['zed']);
  expect(await found({ term: 'ANA', term_in: 'last_name' })).toEqual(['ana_b']);
  expect(await found({ term: '_', term_in: 'username' })).toEqual(['ana_b']);
  expect(await found({ term: 'alv', role: 'team' })).toEqual(['zed']);
  expect(await found({ role: 'admin' })).toEqual(['gus']);
  expect(await found({ start_index: 2 })).toEqual(['ana_b']);
});
