import { expect, test } from 'vitest';
import { AUDITOR, MEMBER, signedIn } from '#test/support/personas.ts';
import { applyAs, siteWithApplication } from '#test/support/scenes/arrange.ts';
import { changeMembership, startWithGroup } from '#test/support/scenes/groups.ts';
import { fileEmailChange } from '#test/support/scenes/self-service.ts';

const usernames = ({ body }: { body: { rows: { username: string }[] } }) =>
  body.rows.map(({ username }) => username);

async function siteWithEveryStatus() {
  const { site, desk } = await siteWithApplication();
  for (const status of ['incomplete', 'approved', 'denied']) {
    await desk.post(`/requests/new/${await applyAs(site, `is-${status}`)}/${status}`, { comment: 'Because' });
  }
  return { site, desk };
}

test('the queue holds the open requests, oldest first', async () => {
  const { desk } = await siteWithEveryStatus();
  expect(usernames(await desk.get('/requests/new'))).toEqual(['zoe', 'is-incomplete']);
});

test('the side bar counts the requests that wait for a decider', async () => {
  const { desk } = await siteWithEveryStatus();
  expect((await desk.get('/requests')).body).toEqual({
    total_new: 1,
    total_authchange: 0,
    total_profilechange: 0,
    total_mailinglist: 0,
    total_usergroup: 0,
    total_unlock: 0,
    total_serviceaccount: 0,
    total_factorreset: 0,
    total_namechange: 0,
  });
});

test("without the LIST permission the queue holds only the caller's own requests", async () => {
  const { site, id } = await siteWithApplication();
  await applyAs(site, 'sam');
  const member = await signedIn(site, MEMBER);
  expect(usernames(await member.get('/requests/new?term=sam'))).toEqual([]);
  await site.db.updateTable('requests').set({ submitter: 'mia' }).where('id', '=', id).execute();
  expect(usernames(await member.get('/requests/new'))).toEqual(['zoe']);
});

test('an auditor reads a request and is offered no action', async () => {
  const { site, path } = await siteWithApplication();
  const auditor = await signedIn(site, AUDITOR);
  expect((await auditor.get(path)).body).toMatchObject({ username: 'zoe', actions: [], refusal: null });
});

test('a page has 30 rows unless asked otherwise, and says whether more follow', async () => {
  const { site, desk } = await siteWithApplication({ settings: { BOT_CHALLENGE: 'off' } });
  const all = ['zoe', ...Array.from({ length: 30 }, (_, index) => `user${index}`)];
  for (const username of all.slice(1)) await applyAs(site, username);
  const pages = {
    '': [all.slice(0, 30), true],
    'start_index=1': [all.slice(1), false],
    'start_index=30': [['user29'], false],
    'start_index=2&max_results=2': [['user1', 'user2'], true],
    'start_index=2147483647': [[], false],
  };
  for (const [query, expected] of Object.entries(pages)) {
    const page = await desk.get(`/requests/new?${query}`);
    expect([usernames(page), page.body.has_more_results], query).toEqual(expected);
  }
});

test('paging and search input outside its limits is named', async () => {
  const { desk } = await siteWithApplication();
  const queries = [
    'start_index=-1',
    'start_index=1e3',
    'max_results=0',
    'max_results=501',
    'term=a%00b',
    'term=a&term=b',
    `term=${'a'.repeat(256)}`,
  ];
  for (const query of queries) {
    const { status, body } = await desk.get(`/requests/new?${query}`);
    expect([status, Object.keys(body.fields)], query).toEqual([400, [query.split('=')[0]]]);
  }
});

test.for<[string, Record<string, string[]>]>([
  [
    'ignores case and accents',
    {
      NUNEZ: ['zoe'],
      núñez: ['zoe'],
      'o’farrell': ['zoe'],
      lukasz: ['a_b'],
      STRAUSS: ['a_b'],
      иванов: ['axb'],
    },
  ],
  [
    'needs every word, in any field and order',
    { 'farrell zoe@': ['zoe'], 'farrell lukasz': [], '  ': ['zoe', 'a_b', 'axb'] },
  ],
  [
    'gives no character a special meaning',
    {
      a_b: ['a_b'],
      '%': ['a_b'],
      '!': ['axb'],
      '％': ['a_b'],
      'z%e': [],
      '\\': [],
      '.*': [],
      "' or ''='": [],
    },
  ],
])('search %s', async ([, expected]) => {
  const { site, desk } = await siteWithApplication();
  await applyAs(site, 'a_b', { first_name: 'Łukasz', last_name: 'Strauß', email: '100%@example.org' });
  await applyAs(site, 'axb', { first_name: 'Иван', last_name: 'Иванов', email: 'hi!@example.org' });
  for (const [term, found] of Object.entries(expected)) {
    expect(usernames(await desk.get(`/requests/new?term=${encodeURIComponent(term)}`)), term).toEqual(found);
  }
});

test('the denied search finds only denied requests, newest first, by username or email', async () => {
  const { site, desk } = await siteWithEveryStatus();
  await desk.post(`/requests/new/${await applyAs(site, 'sam', { email: 'S.Reyes@example.org' })}/denied`);
  const search = async (term: string, start_index = 0) =>
    usernames(
      await desk.post('/requests/search-denied', { starts_with: false, term, start_index, max_results: 30 }),
    );
  expect(await search('')).toEqual(['sam', 'is-denied']);
  expect(await search('', 1)).toEqual(['is-denied']);
  expect(await search('IS-')).toEqual(['is-denied']);
  expect(await search('reyes@')).toEqual(['sam']);
});

test("no filter, and no admin's role in a group, shows another person's request to someone without LIST", async () => {
  const { site, gus, mia } = await startWithGroup();
  const tom = await signedIn(site, { username: 'tom' });
  await changeMembership(mia, { join: ['radar-user'] });
  await fileEmailChange(site, mia, 'mia', 'mia@new.example');
  await fileEmailChange(site, gus, 'gus', 'gus@new.example');
  for (const query of ['username=mia', 'term=mia', 'user_group=radar', 'status=pending']) {
    expect(usernames(await tom.get(`/requests/membership?${query}`)), query).toEqual([]);
    expect(usernames(await gus.get(`/requests/profilechange?${query}`)), query).not.toContain('mia');
  }
  expect(usernames(await gus.get('/requests/profilechange'))).toEqual(['gus']);
});
