import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { pastedAccounts } from '#model/pasted-people.ts';
import type { Caller } from '#test/support/caller.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs, siteWithApplication } from '#test/support/scenes/arrange.ts';
import {
  addGroup,
  changeMembership,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { inDays } from '#test/support/time-passing.ts';

writeThroughThread();

const decide = (caller: Caller, action: string, ids: number[], more = {}) =>
  caller.post('/requests/decisions', {
    kind: 'new',
    action,
    requests: ids.map((id) => ({ id, expected_status: 'pending' })),
    ...more,
  });
const errorsOf = ({ body }: { body: { results: { error: string | null }[] } }) =>
  body.results.map(({ error }) => error);
const queue = async (caller: Caller, query: string) =>
  (await caller.get(`/requests/new?${query}`)).body.rows.map(
    ({ username }: { username: string }) => username,
  );

test('a failure in a bulk decision is named, and leaves the others done', async () => {
  const { site, desk, id } = await siteWithApplication();
  const ada = await signedIn(site, SITE_ADMIN);
  const ids = [
    await applyAs(site, 'taken'),
    await applyAs(site, 'denied1'),
    999,
    await applyAs(site, 'last'),
  ];
  await addAccount(site, { username: 'taken' });
  await ada.post(`/requests/new/${ids[1]}/denied`);
  expect(errorsOf(await decide(desk, 'approve', [id, ...ids]))).toEqual([
    null,
    'The username taken already belongs to an account.',
    'This request has already been denied by ada.',
    'Not found',
    null,
  ]);
  expect(await queue(desk, 'status=approved')).toEqual(['zoe', 'last']);
  expect(await queue(desk, '')).toEqual(['taken']);
});

test('an unexpected failure in one item is logged and does not stop the rest', async () => {
  const { site, desk, id } = await siteWithApplication();
  const next = await applyAs(site, 'next');
  await sql`update requests set payload = 'broken' where id = ${id}`.execute(site.db);
  expect(errorsOf(await decide(desk, 'deny', [id, next], { comment: 'No sponsor' }))).toEqual([
    expect.stringContaining('Something went wrong'),
    null,
  ]);
  expect(site.logLines.join('')).toContain('unexpected failure');
  expect((await site.lastMailTo('next@example.org')).text).toContain('No sponsor');
});

test("a bulk decision reaches neither another group's request nor one's own case", async () => {
  const { site, gus, mia } = await startWithGroup();
  const ada = await signedIn(site, SITE_ADMIN);
  await addAccount(site, { ...SITE_ADMIN, username: 'abe' });
  await addGroup(site, 'sonar', 'ada');
  const ids = [];
  for (const user_group of ['sonar', 'radar']) {
    await changeMembership(mia, { user_group, join: [`${user_group}-user`] });
    ids.push(await pendingRequestId(ada));
  }
  expect(errorsOf(await decide(gus, 'approve', ids, { kind: 'membership' }))).toEqual(['Forbidden', null]);
  expect((await ada.get('/audit?action=call.refused')).body.rows).toMatchObject([{ actor: 'gus' }]);

  await ada.post('/requests/usergroup', {
    user_group: 'mine',
    name: 'Mine',
    description: 'Mine.',
    reason: 'Work',
  });
  const [own] = (await ada.get('/requests/usergroup')).body.rows;
  expect(own.decidable).toBe(false);
  expect(errorsOf(await decide(ada, 'approve', [own.id], { kind: 'usergroup' }))[0]).toContain(
    'someone else must decide',
  );
});

test('a queue is filtered by status and sorted', async () => {
  const { site, desk, path } = await siteWithApplication();
  const [bea, abe] = [await applyAs(site, 'bea'), await applyAs(site, 'abe'), await applyAs(site, 'cy')];
  for (const step of [`/requests/new/${abe}/denied`, `/requests/new/${bea}/incomplete`, `${path}/comment`]) {
    site.clock.advance({ minutes: 1 });
    await desk.post(step, { comment: 'Why?' });
  }
  expect(await queue(desk, '')).toEqual(['zoe', 'bea', 'cy']);
  expect(await queue(desk, 'sort=newest')).toEqual(['cy', 'bea', 'zoe']);
  expect(await queue(desk, 'sort=username')).toEqual(['bea', 'cy', 'zoe']);
  expect(await queue(desk, 'sort=updated&status=pending')).toEqual(['zoe', 'cy']);
  expect(await queue(desk, 'status=decided')).toEqual(['abe']);
  expect(await queue(await signedIn(site, { username: 'mia' }), 'status=decided')).toEqual([]);
});

test('a new-account request shows staff the earlier denials and similar accounts, and not its applicant', async () => {
  const { site, desk, path } = await siteWithApplication();
  await desk.post(`${path}/denied`, { comment: 'No sponsor' });
  await desk.post(`/requests/new/${await applyAs(site, 'other', { first_name: 'Zoellen' })}/denied`);
  await addAccount(site, { username: 'twin', first_name: 'ZOE', last_name: "O'Farrell-Nunez" });
  await addAccount(site, { username: 'zack', first_name: 'Zack', last_name: "O'Farrell-Núñez" });
  for (const username of ['zofn', 'zofnx']) await addAccount(site, { username });
  const id = await applyAs(site, 'zofn2');
  await desk.post(`/requests/new/${id}/approved`);
  expect((await desk.get(`/requests/new/${id}`)).body.background).toMatchObject({
    denials: [{ username: 'zoe', adjudicator: 'hal', comment: 'No sponsor' }],
    similar: [
      { username: 'twin', likeness: 'Same name' },
      { username: 'zack', likeness: 'Same last name and initial' },
      { username: 'zofn', likeness: 'Same username but for a number' },
    ],
  });
  const mia = await signedIn(site, { username: 'mia' });
  await site.db.updateTable('requests').set({ account_id: mia.account.id }).where('id', '=', id).execute();
  const own = await mia.get(`/requests/mine/${id}`);
  expect([own.status, own.body.background]).toEqual([200, undefined]);
});

test('a pasted list adds each person once, names each failure, and lowers no one', async () => {
  const { site, gus } = await startWithGroup();
  for (const username of ['bo', 'cy']) await addAccount(site, { username });
  await addAccount(site, { username: 'lo', status: 'locked' });
  const people = 'MIA\r\n"Reyes, Bo" <BO@example.org>; nobody, gus\n\nlo cy mia';
  const { body } = await gus.post('/usergroups/radar/members', {
    people,
    role: 'team',
    ends_on: inDays(site, 9),
  });
  const absent = 'No active account has this username or address.';
  expect(body.results.map(Object.values)).toEqual([
    ['mia', null],
    ['bo@example.org', null],
    ['nobody', absent],
    ['gus', 'gus is already a member, and was left as they are.'],
    ['lo', absent],
    ['cy', null],
  ]);
  expect(await heldBy(site, 'gus')).toEqual(['radar-admin']);
  const team = (await gus.post('/memberships/search', { user_group: 'radar', role: 'team' })).body.rows;
  expect(team).toMatchObject(Array.from({ length: 3 }, () => ({ ends_on: inDays(site, 9) })));
});

test('a bulk call past its limit, or with one mistake for all, does nothing', async () => {
  const { site, gus } = await startWithGroup();
  const many = Array.from({ length: 201 }, (_, index) => index + 1);
  const add = async (input: object) =>
    (await gus.post('/usergroups/radar/members', { people: 'mia', ...input })).body.error;
  expect(await add({ people: `mia ${many.join(' ')}` })).toBe('At most 200 people can be added at once.');
  expect(await add({ people: ' ,; ' })).toContain('at least one');
  expect(await add({ ends_on: '2020-01-01' })).toContain('after today');
  expect((await decide(gus, 'deny', many, { kind: 'membership' })).body.error).toContain('At most 200');
  expect(await heldBy(site, 'mia')).toEqual([]);
});

test('a surname in a pasted To line is not taken for a username', async () => {
  const { site, gus } = await startWithGroup();
  for (const username of ['reyes', 'bo', 'cy', 'di']) await addAccount(site, { username });
  const people = 'Reyes, Bo CIV <bo@example.org>; cy@example.org, Di Ek <di@example.org>';
  const { body } = await gus.post('/usergroups/radar/members', { people });
  expect(body.results.map(({ item }) => item)).toEqual([
    'bo@example.org',
    'cy@example.org',
    'di@example.org',
  ]);
  expect(await heldBy(site, 'reyes')).toEqual([]);
});

test("the names beside an address in a spreadsheet's row are not taken for usernames", async () => {
  const { site, gus } = await startWithGroup();
  for (const username of ['reyes', 'bo', 'cy', 'di']) await addAccount(site, { username });
  const people = 'Reyes, Bo\tbo@example.org\tMia\r\ncy@example.org\tdi@example.org';
  const { body } = await gus.post('/usergroups/radar/members', { people });
  expect(body.results.map(({ item }) => item)).toEqual([
    'bo@example.org',
    'cy@example.org',
    'di@example.org',
  ]);
  expect([await heldBy(site, 'reyes'), await heldBy(site, 'mia')]).toEqual([[], []]);
});

test.for([
  'mia; Reyes, Bo (Radar, East) <bo@example.org>',
  'mia\nbo@example.org (Bo Lee Reyes)',
  'mia "Bo Lee Reyes" bo@example.org',
  'mia\n"bo@example.org"',
  'mia, mailto:bo@example.org',
  '"mia","bo@example.org"',
  '<mia> (Mia de Reyes) <bo@example.org> (Bo de Reyes).',
  'mia\nbo@old.example.org <bo@example.org>',
])('%j names mia and one address, and no part of a name', (text) => {
  expect(pastedAccounts(text)).toEqual(['mia', 'bo@example.org']);
});

test.for([
  'Di Ek <di@example.org> bo@example.org',
  'Di Ek <di@example.org>\tbo@example.org',
  'di@example.org Bo Li <bo@example.org>',
])('in %j, the bare address counts as well as the named one', (text) => {
  expect(pastedAccounts(text)).toEqual(['di@example.org', 'bo@example.org']);
});

test.for([
  '- Mia Reyes (bo@example.org)',
  '1. Mia Reyes - bo@example.org',
  '• Mia Reyes bo@example.org',
  'Mia Reyes <bo@example.org> - ask mia',
  'E-mail address\nbo@example.org',
  'Mia Reyes (bo@example.org)',
  'Mia Reyes bo@example.org',
  'Mia Reyes: bo@example.org',
  'Mia Reyes(bo@example.org)',
  'Name\tEmail\nMia Reyes\tbo@example.org',
  'MIA de REYES [mailto:bo@example.org]',
  'Mia\tReyes\tbo@example.org\tbo@example.org',
])('in %j, the name beside the address lets no one in', async (people) => {
  const { site, gus } = await startWithGroup();
  await addAccount(site, { username: 'bo' });
  const { body } = await gus.post('/usergroups/radar/members', { people });
  expect(body.results).toEqual([{ item: 'bo@example.org', error: null }]);
  expect(await heldBy(site, 'mia')).toEqual([]);
});

test.for([
  'Mia Reyes',
  'Mia Reyes (bo)',
  'Mia\tReyes\tbo',
  'Mia,Reyes,bo@example.org',
  'Mia;Reyes;bo@example.org',
  'Mia bo@example.org',
  'cy di Mia Reyes bo@example.org',
  'Mia Reyes cy di bo@example.org',
  'Mia,\nBo <bo@example.org>',
  'Mia\nReyes <bo@example.org>',
  '"Mia","Reyes"',
  'Mia, Reyes; Bo, Li',
  'Mia,Reyes,bo',
  'Mia R.',
  'Mia, J.R.',
  'Mia reyes',
  'Mia de la cruz',
  'Mia, Jose\u0301',
  'Mia\t\t\nbo',
])('%j is refused whole, with the word that could be a name', async (line) => {
  const { site, gus } = await startWithGroup();
  const { body } = await gus.post('/usergroups/radar/members', { people: `mia\n${line}` });
  expect(body.fields.people).toContain('"Mia" could be part of a name.');
  expect(await heldBy(site, 'mia')).toEqual([]);
});

test('one capital on a plain line is no sign of a name, and a username after a named address still counts', async () => {
  const { site, gus } = await startWithGroup();
  for (const username of ['bo', 'cy', 'di', 'ed']) await addAccount(site, { username });
  const people = 'MIA\nBo, cy\nDi Ek di@example.org ed';
  const { body } = await gus.post('/usergroups/radar/members', { people });
  expect(body.results).toEqual(
    ['mia', 'bo', 'cy', 'di@example.org', 'ed'].map((item) => ({ item, error: null })),
  );
});
