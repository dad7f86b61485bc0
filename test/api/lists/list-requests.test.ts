import { expect, test } from 'vitest';
import { deletePermissionGroupRow } from '#server/store/groups/groups.ts';
import { addAccount, HELP_DESK, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { addMember, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import { addList, LIST, LIST_PATH, listRequest } from '#test/support/scenes/lists.ts';
import { fileEmailChange, subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import { ACCOUNTS_HEADER, importFile } from '#test/support/scenes/transfer.ts';

async function start() {
  const { site, gus } = await startWithGroup();
  const desk = await signedIn(site, HELP_DESK);
  return {
    site,
    gus,
    desk,
    ask: (overrides = {}) => gus.post('/requests/mailinglist', listRequest(overrides)),
    decide: async (verdict: string) =>
      desk.post(`/requests/mailinglist/${await pendingRequestId(desk, 'mailinglist')}/${verdict}`),
  };
}

test("staff, and not the group's admins, are asked, and their approval makes the list", async () => {
  const { site, gus, desk, ask, decide } = await start();
  await ask({ user_group: 'RADAR', list_id: 'Radar-News@Example.org', automatic_subscription: 'false' });
  expect((await desk.get('/requests')).body.total_mailinglist).toBe(1);
  expect((await desk.get('/requests/mailinglist?term=news')).body.rows).toMatchObject([
    { list_id: LIST, group_id: null },
  ]);
  expect(await subjectsMailedTo(site, 'hal@example.org')).toEqual([
    `Waiting for a decision: the new mailing list ${LIST}`,
  ]);
  expect((await gus.get(LIST_PATH)).status).toBe(404);

  await decide('approved');
  expect((await gus.get('/usergroups/radar/mailinglists')).body.rows).toMatchObject([
    {
      id: LIST,
      permission_group: 'radar-team',
      automatic_subscription: false,
      is_subscribed: false,
      is_moderator: true,
    },
  ]);
  expect(await subjectsMailedTo(site, 'gus@example.org')).toEqual(['Your request was approved']);
});

test('a name alone gets a closed, opt-out list for the team', async () => {
  const { gus, decide } = await start();
  await gus.post('/requests/mailinglist', {
    user_group: 'radar',
    list_name: 'News',
    description: 'D',
    reason: 'R',
  });
  await decide('approved');
  expect((await gus.get(LIST_PATH)).body).toMatchObject({
    permission_group: 'radar-team',
    posting_permissions: 'closed',
    automatic_subscription: true,
  });
});

test('bad input is refused at its field', async () => {
  const { ask, desk } = await start();
  const reserved = [
    'request',
    'Bounces',
    'x-owner',
    'join',
    'leave',
    'a.b-confirm',
    'subscribe',
    'unsubscribe',
  ];
  const cases: [object, string, string][] = [
    [{ list_id: '' }, 'list_name', 'Please enter a list name'],
    [{ list_name: 'a'.repeat(59) }, 'list_name', 'The address is too long'],
    ...['a b', 'a..b', '.a', 'a+b', 'é'].map((list_name): [object, string, string] => [
      { list_name },
      'list_name',
      `radar-${list_name}@example.org must be a valid email`,
    ]),
    ...reserved.map((list_name): [object, string, string] => [
      { list_name },
      'list_name',
      'the list server reserves',
    ]),
    [{ list_id: 'sonar-news@example.org' }, 'list_name', 'must have the form radar-name@example.org'],
    [{ list_id: 'radar-news@example.com' }, 'list_name', 'must have the form radar-name@example.org'],
    [{ description: ' ' }, 'description', 'Please enter a description'],
    [{ description: 'two\nlines' }, 'description', 'control characters'],
    [{ reason: '' }, 'reason', 'Please enter a reason'],
    [{ automatic_subscription: 'no' }, 'automatic_subscription', 'Must be true or false'],
    [{ posting_permissions: 'public' }, 'posting_permissions', 'Must be closed, open or announce'],
    [{ permission_group: 'sonar-team' }, 'permission_group', 'Must be radar-team, radar-admin or'],
    [{ permission_group: 'radar-user' }, 'permission_group', 'Must be radar-team, radar-admin or'],
  ];
  for (const [input, field, message] of cases) {
    const { body } = await ask(input);
    expect
      .soft(body, JSON.stringify(input))
      .toMatchObject({ code: 400, fields: { [field]: expect.stringContaining(message) } });
  }
  expect((await desk.get('/requests/mailinglist')).body.rows).toEqual([]);
  expect((await ask({ list_name: 'requests' })).status).toBe(200);
});

test("an address is taken by a request, a list or someone's account, and freed by a denial", async () => {
  const { site, ask, decide } = await start();
  await ask();
  expect((await ask({ list_name: 'NEWS' })).body).toMatchObject({
    code: 409,
    error: expect.stringContaining('already been requested'),
  });
  await decide('denied');
  expect((await ask()).status).toBe(200);
  await decide('approved');
  expect((await ask()).body.error).toBe(`The mailing list ${LIST} already exists.`);
  await addAccount(site, { username: 'lead', email: 'Radar-Lead@example.org' });
  expect((await ask({ list_name: 'lead' })).body.error).toBe(
    'The address radar-lead@example.org is already in use.',
  );
});

test("a list cannot take an address to which an applicant's or a member's codes are about to go", async () => {
  const { site, gus, ask, decide } = await start();
  await ask();
  await applyAs(site, 'zoe', { email: 'Radar-News@example.org' });
  expect((await decide('approved')).body.error).toBe(`The address ${LIST} is already in use.`);
  await fileEmailChange(site, gus, 'gus', 'radar-lead@example.org');
  expect((await ask({ list_name: 'lead' })).body.error).toContain('already in use');
});

test("no account gets a list's address, by an application, an email change or an import", async () => {
  const { site, gus, desk } = await start();
  await addList(site, LIST);
  const email = 'Radar-News@example.org';
  const refusal = expect.stringContaining("This address is a mailing list's");
  const { body } = await importFile(
    await signedIn(site, SITE_ADMIN),
    'accounts',
    `${ACCOUNTS_HEADER}\nal,Al,Ek,${email}`,
  );
  expect(body.problems.first).toMatchObject([{ cause: refusal }]);
  const application = `/requests/new/${await applyAs(site, 'zoe', { email })}`;
  expect((await desk.post(`${application}/approved`)).body.error).toEqual(refusal);
  await desk.post(`${application}/denied`);
  const change = `/requests/profilechange/${await fileEmailChange(site, gus, 'gus', email)}`;
  expect((await desk.post(`${change}/approved`)).body.error).toEqual(refusal);
});

test("approval is refused once the requester is no longer the group's admin", async () => {
  const { site, ask, decide } = await start();
  await ask();
  await addMember(site, 'radar', 'mia', 'admin');
  await addMember(site, 'radar', 'gus', 'team');
  expect((await decide('approved')).body.error).toBe('gus is no longer an active admin of radar.');
});

test('approval is refused if the permission group has been deleted since', async () => {
  const { site, ask, decide } = await start();
  await ask({ permission_group: 'radar-ops' });
  // As the first release left it. A deletion now cancels the request.
  await deletePermissionGroupRow(site.db, 'radar-ops');
  expect((await decide('approved')).body).toMatchObject({
    code: 409,
    error: 'The permission group radar-ops no longer exists.',
  });
});

test('a permission group cannot be deleted while a list uses it', async () => {
  const { gus, ask, decide } = await start();
  await ask({ permission_group: 'RADAR-OPS' });
  await decide('approved');
  const { body } = await gus.call('DELETE', '/usergroups/radar/permission-group/Radar-Ops');
  expect(body).toMatchObject({ code: 409, error: `radar-ops decides who is on ${LIST}.` });
  expect((await gus.get('/usergroups/radar')).body.groups).toEqual(['radar-ops']);
});
