import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newAccountColumns } from '#server/store/accounts/accounts.ts';
import { fold } from '#server/store/db/search.ts';
import { insertAll } from '#server/store/transfer/bulk-writes.ts';
import { addAccount, CONTACT_DETAILS, HELP_DESK, signedIn } from '#test/support/personas.ts';
import { addMember, startWithGroup } from '#test/support/scenes/groups.ts';

const SEED = 20_261;

// Few and alike, so that many names share their first two characters. Some lie beyond what the index's key holds.
const PARTS = ['sm', 'ith', 'a', 'an', 'Ö', "o'", 'ив', '李', '明', '𠮷'];
const name = fc
  .array(fc.constantFrom(...PARTS), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(''));
const word = fc.oneof(
  name,
  name,
  fc.constantFrom('"', 'sm"', 'sm*', '%an', 'a_a', 'NOT', 'p12', '@ex', 'ith!', 'example', 'example'),
);

const byBytes = (left: string, right: string) => Buffer.compare(Buffer.from(left), Buffer.from(right));
const usernames = ({ body }: { body: { rows: { username: string }[] } }) =>
  body.rows.map((row) => row.username);

test('any page of any search is that part of all the matches, in order of name', async () => {
  const { site, gus } = await startWithGroup();
  const hal = await signedIn(site, HELP_DESK);
  const now = site.clock.now();
  const crowd = fc
    .sample(fc.tuple(name, name), { seed: SEED, numRuns: 600 })
    .map(([first_name, last_name], n) => {
      const identity = { username: `p${n}`, email: `p${n}@example.org`, first_name, last_name };
      const details = {
        ...identity,
        contactDetails: CONTACT_DETAILS,
        reason: '',
        authenticationType: 'token',
      };
      return { ...newAccountColumns(details, now, now), status: n % 4 === 0 ? 'locked' : 'active' };
    });
  await insertAll(site.db, 'accounts', crowd);
  const everyone = (await site.db.selectFrom('accounts').selectAll().execute()).toSorted(
    (left, right) => byBytes(left.sort_name, right.sort_name) || left.id - right.id,
  );

  const search = fc.record({
    words: fc.array(word, { minLength: 1, maxLength: 2 }),
    starts_with: fc.boolean(),
    start_index: fc.constantFrom(0, 0, 1, 7, 40),
    max_results: fc.constantFrom(1, 3, 30),
    isStaff: fc.boolean(),
  });
  let fullPages = 0;
  await fc.assert(
    fc.asyncProperty(search, async ({ words, isStaff, ...asked }) => {
      const matches = everyone.filter(
        ({ search_text, status }) =>
          (isStaff || status === 'active') &&
          words.every((each) => ` ${search_text}`.includes((asked.starts_with ? ' ' : '') + fold(each))),
      );
      const end = asked.start_index + asked.max_results;
      const body = { ...asked, term: words.join(' '), group_id: 'radar' };
      const answer = await (isStaff ? hal : gus).post('/accounts/search', body);
      expect(usernames(answer)).toEqual(
        matches.slice(asked.start_index, end).map(({ username }) => username),
      );
      expect(answer.body.has_more_results).toBe(matches.length > end);
      if (matches.length > end) fullPages += 1;
    }),
    { seed: SEED, numRuns: 400 },
  );
  expect(fullPages).toBeGreaterThan(50);
});

test('a corrected name is found, and takes its new place among the members', async () => {
  const { site, gus } = await startWithGroup();
  const hal = await signedIn(site, HELP_DESK);
  for (const last_name of ['Young', 'Abbott']) {
    await addAccount(site, { username: `p${last_name.length}`, last_name });
    await addMember(site, 'radar', `p${last_name.length}`, 'user');
  }
  const memberAt = async (start_index: number) =>
    usernames(await gus.post('/memberships/search', { user_group: 'radar', start_index, max_results: 1 }));
  const found = async (term: string) => usernames(await hal.post('/accounts/search', { term }));
  expect(await Promise.all([0, 1, 2].map(memberAt))).toEqual([['p6'], ['gus'], ['p5']]);

  await hal.post('/accounts/p6/name', { first_name: 'Pat', last_name: 'Zimmer' });
  expect(await Promise.all([0, 1, 2].map(memberAt))).toEqual([['gus'], ['p5'], ['p6']]);
  expect([await found('bb'), await found('zi')]).toEqual([[], ['p6']]);
  expect([await found('abbott'), await found('zimmer'), await found('pat')]).toEqual([
    [],
    ['p6'],
    ['p5', 'p6'],
  ]);
});

async function startWithMembers() {
  const scene = await startWithGroup();
  for (const [index, last_name] of ['Young', 'Abbott', 'Young', 'Öst', 'Young'].entries()) {
    await addAccount(scene.site, { username: `p${index}`, last_name });
    await addMember(scene.site, 'radar', `p${index}`, 'user');
  }
  const members = (page: object) => scene.gus.post('/memberships/search', { user_group: 'radar', ...page });
  return { ...scene, members };
}

test.for([{}, { term: 'young' }, { role: 'user' }])(
  'following `next` gives the same pages of members as `start_index`, with %j',
  async (filter) => {
    const { members } = await startWithMembers();
    const seen: string[] = [];
    let after: string | undefined;
    do {
      const { body } = await members({ ...filter, max_results: 2, after });
      expect(body).toEqual((await members({ ...filter, max_results: 2, start_index: seen.length })).body);
      expect('next' in body).toBe(body.has_more_results);
      seen.push(...usernames({ body }));
      after = body.next;
    } while (after);
    expect(seen).toEqual(usernames(await members(filter)));
    expect(seen.length).toBeGreaterThan(2);
  },
);

test('a cursor skips no one when the member whom it names has left', async () => {
  const { site, members } = await startWithMembers();
  const { next } = (await members({ max_results: 1 })).body;
  await addMember(site, 'radar', 'p1');
  expect(usernames(await members({ max_results: 2, after: next }))).toEqual(['gus', 'p3']);
});

test("a cursor that is not one, or that is sent for a person's groups, is refused", async () => {
  const { gus } = await startWithGroup();
  for (const search of [{ user_group: 'radar', after: 'page 2' }, { after: '1:grouper' }]) {
    const { status, body } = await gus.post('/memberships/search', search);
    expect([status, Object.keys(body.fields)]).toEqual([400, ['after']]);
  }
});
