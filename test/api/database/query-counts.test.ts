import { CompiledQuery } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CAST, populate, sizesFor, tokenOf } from '#test/bench/population.ts';
import {
  type Call,
  get,
  HOT_READS,
  KEY_READS,
  lookUpsOf,
  pagesOf,
  post,
  type Read,
  SEARCHES,
  STAFF_READS,
} from '#test/bench/reads.ts';
import { labelOf } from '#test/bench/report.ts';
import { type SiteOptions, startSite } from '#test/support/site.ts';

const SIZES = sizesFor(1000);
const LISTS = [...SEARCHES, ...lookUpsOf(SIZES), ...pagesOf(SIZES, '1:young')];

/** The benchmark's site in small. Returns what makes one of its calls and gives the queries that ran. */
async function watchedSite(settings: SiteOptions['settings'] = {}) {
  const site = await startSite({ settings });
  await populate(site.core, SIZES);
  const callers = new Map(Object.keys(CAST).map((role) => [role, site.visitor()]));
  for (const [role, username] of Object.entries(CAST))
    await callers.get(role)?.signIn(username, tokenOf(username));
  // A person's first use of a service each day is noted, which is no part of the reads that follow.
  for (const caller of callers.values())
    await caller.raw({ method: 'GET', url: '/auth/check?service=jira', headers: {} });
  const executed = vi.spyOn(Object.getPrototypeOf(site.db.getExecutor()), 'executeQuery');
  onTestFinished(() => executed.mockRestore());

  async function queriesOf({ as }: Read, { method, url, body, headers: ownHeaders }: Call) {
    const caller = callers.get(as) ?? site.visitor();
    const headers = ownHeaders ?? {
      'x-xsrf-token': await caller.antiForgeryToken(),
      'content-type': 'application/json',
    };
    executed.mockClear();
    const answer = await caller.raw({ method, url, headers, body: JSON.stringify(body) });
    expect(answer.status).toBe(200);
    return executed.mock.calls.map(([query]) => query as CompiledQuery);
  }
  return { site, queriesOf };
}

const MOST_QUERIES = 3;
/** A filtered list first chooses its plan, and may then read a few batches. */
const MOST_STAFF_QUERIES = 6;
/** These need no more than the caller's sign-in and one query of their own. */
const TWO_QUERY_READS = [
  /^`\/(auth\/check|sessions\/current)`/,
  /^(Account queue|Membership queue|Membership count|Summary counts|Audit log) \(/,
  /^Search, .* \(site admin\)/,
  /^SCIM look-up/,
  /^Own profile/,
];

test('each of the busiest reads stays under its ceiling of queries, and so makes none for each row', async () => {
  const { queriesOf } = await watchedSite();
  for (const read of [...HOT_READS, ...KEY_READS, ...LISTS]) {
    const label = labelOf(read);
    const ceiling = TWO_QUERY_READS.some((pattern) => pattern.test(label)) ? 2 : MOST_QUERIES;
    for (const call of read.calls) {
      const { length } = await queriesOf(read, call);
      expect(length, `${label} was watched`).toBeGreaterThan(0);
      expect.soft(length, label).toBeLessThanOrEqual(ceiling);
    }
  }
  for (const read of STAFF_READS) {
    for (const call of read.calls)
      expect.soft((await queriesOf(read, call)).length, call.url).toBeLessThanOrEqual(MOST_STAFF_QUERIES);
  }
});

test('a call with a key makes as many queries as one with a cookie', async () => {
  const { queriesOf } = await watchedSite();
  for (const { twin, ...read } of KEY_READS) {
    const withCookie = await queriesOf(twin, twin.calls[0]);
    expect(await queriesOf(read, read.calls[0]), labelOf(read)).toHaveLength(withCookie.length);
  }
});

test('the check for groups that would lose their last admin makes no query for each group', async () => {
  const { site, queriesOf } = await watchedSite();
  const call = get('/own-account/closing');
  const count = async () => (await queriesOf({ name: 'Closing', as: 'joiner', calls: [call] }, call)).length;
  const asMember = await count();
  const joiner = site.db.selectFrom('accounts').select('id').where('username', '=', CAST.joiner);
  await site.db.updateTable('memberships').set({ role: 'admin' }).where('account_id', '=', joiner).execute();
  expect(await count()).toBe(asMember + 1);
});

test("the benchmark's SCIM look-ups find each person who has an account", async () => {
  const { site } = await watchedSite();
  for (const { calls } of lookUpsOf(SIZES)) {
    const answers = await Promise.all(
      calls.map(({ method, url, headers = {} }) => site.visitor().raw({ method, url, headers })),
    );
    expect(answers.map(({ body }) => body.totalResults)).toEqual([1, 1, 1, 0]);
  }
});

/** A page of these may walk an index from its start, as it ends when the page is full. */
const PAGED_FROM_THE_START = ['user_groups', 'audit_log'];

/** The steps of a plan that go through a whole table. Rows that the query has itself gathered, or was sent, are not a table. */
function fullReadsIn(steps: { parent: number; detail: string }[]) {
  const gathered = steps.map(({ detail }) => /^(?:CO-ROUTINE|MATERIALIZE) (\S+)/.exec(detail)?.[1]);
  const sortedParts = steps
    .filter(({ detail }) => detail.endsWith('FOR ORDER BY'))
    .map(({ parent }) => parent);
  return steps.filter(({ parent, detail }) => {
    const source = /^SCAN (\S+)/.exec(detail)?.[1];
    if (!source || ['CONSTANT', 'json_each', ...gathered].includes(source)) return false;
    const isTextSearch = /VIRTUAL TABLE INDEX \d+:M/.test(detail);
    const isInPageOrder =
      PAGED_FROM_THE_START.includes(source) && detail.includes('INDEX') && !sortedParts.includes(parent);
    return !isTextSearch && !isInPageOrder;
  });
}

test('SQLite reads no table in full for them, other than in the order of the page', async () => {
  const { site, queriesOf } = await watchedSite({ DATABASE_URL: 'sqlite::memory:' });
  async function fullReadsOf({ sql, parameters }: CompiledQuery) {
    const explained = CompiledQuery.raw(`explain query plan ${sql}`, [...parameters]);
    return fullReadsIn((await site.db.executeQuery(explained)).rows);
  }
  // Should SQLite word its plans otherwise, the rest would pass whatever they were.
  expect(await fullReadsOf(CompiledQuery.raw("select * from accounts where reason = 'Work'"))).toHaveLength(
    1,
  );
  for (const read of [...HOT_READS, ...KEY_READS, ...LISTS]) {
    for (const call of read.calls) {
      for (const query of await queriesOf(read, call))
        expect.soft(await fullReadsOf(query), `${labelOf(read)}: ${query.sql}`).toEqual([]);
    }
  }
  // These may walk an index, the roles, the first of the apps, whose table is its own index, and the unfinished
  // follow-ups, of which there are usually none.
  const mayWalk = /INDEX|account_roles|authenticator_apps|group_follow_ups|VALUES/;
  for (const read of STAFF_READS) {
    for (const call of read.calls) {
      for (const query of await queriesOf(read, call)) {
        const steps = (await fullReadsOf(query)).map(({ detail }) => detail);
        expect
          .soft(
            steps.filter((step) => !mayWalk.test(step)),
            call.url,
          )
          .toEqual([]);
      }
    }
  }
});

test("SQLite's search index gives its hits in the order of their names' first two letters", async () => {
  const { site } = await watchedSite({ DATABASE_URL: 'sqlite::memory:' });
  const { rows } = await site.db.executeQuery<{ start: string }>(
    CompiledQuery.raw(`select substr(sort_name, 1, 2) as start from account_trigrams
      join accounts on id = account_trigrams.rowid % 2147483648
      where account_trigrams match 'exa' order by account_trigrams.rowid`),
  );
  const starts = rows.map(({ start }) => start);
  expect(starts).toHaveLength(SIZES.accounts);
  expect(starts).toEqual(starts.toSorted());
});

test('a small change and a sign-in, behind which other changes wait, each stay under a ceiling of statements', async () => {
  const { queriesOf } = await watchedSite({ BOT_CHALLENGE: 'off' });
  const url = `/accounts/rest/subscriptions/${CAST.member}`;
  const change: Call = { method: 'PUT', url, body: { service: 'confluence', subscribed: true } };
  const signIn = post('/sessions', {
    id: CAST.member,
    token: tokenOf(CAST.member),
    botChallengeResponse: '',
  });
  const countOf = async (call: Call) => (await queriesOf({ ...HOT_READS[0], as: 'member' }, call)).length;
  expect(await countOf(change)).toBeLessThanOrEqual(9);
  expect(await countOf(signIn)).toBeLessThanOrEqual(17);
});
