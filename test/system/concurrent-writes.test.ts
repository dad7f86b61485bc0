import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Caller } from '#test/support/caller.ts';
import { withDatabase } from '#test/support/databases/database.ts';
import { application } from '#test/support/personas.ts';
import { httpTransport, runGatehouse, type ServerProcess } from '#test/support/programs/server-process.ts';
import { SITE_SECRET, temporaryFolder } from '#test/support/site.ts';
import { adminOf, postgresForTest, serverForTest } from '#test/support/system.ts';
import { waitFor } from '#test/support/wait-for.ts';

const WRITERS = 12;
const MOST_CALLS = 2000;
const OPEN_DOORS = { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off', SECRET: SITE_SECRET };

const DATABASES = {
  SQLite: () => Promise.resolve(`sqlite:${join(temporaryFolder(), 'site.sqlite')}`),
  PostgreSQL: async () => (await postgresForTest()).url,
};

/** Applies from many connections until the nodes die. Each name is sent twice, so that half the changes fail. */
function applyAgainAndAgain(nodes: ServerProcess[]) {
  const acknowledged: string[] = [];
  const statuses = new Set<number>();
  let sent = 0;
  async function write(visitor: Caller) {
    while (sent < MOST_CALLS) {
      const username = `user${Math.floor(sent++ / 2)}`;
      const sending = visitor.post(
        '/requests/new',
        application({ username, email: `try${sent}@example.org` }),
      );
      const answer = await sending.catch(() => undefined);
      if (!answer) return;
      statuses.add(answer.status);
      if (answer.status === 200) acknowledged.push(username);
    }
  }
  const writers = Array.from({ length: WRITERS }, (_, index) => write(nodes[index % nodes.length].visitor()));
  return { acknowledged, statuses, ended: Promise.all(writers) };
}

test.for([
  ['SQLite', 1],
  ['PostgreSQL', 2],
] as const)(
  'on %s, kill -9 amid many writers loses nothing acknowledged, and leaves no half change',
  async ([name, count]) => {
    const settings = { ...OPEN_DOORS, DATABASE_URL: await DATABASES[name]() };
    const nodes = await Promise.all(Array.from({ length: count }, () => serverForTest({ settings })));
    const { acknowledged, statuses, ended } = applyAgainAndAgain(nodes);
    for (const [index, node] of nodes.entries()) {
      await waitFor('more applications', () => acknowledged.length >= 40 * (index + 1));
      await node.kill();
    }
    await ended;

    expect(statuses).toEqual(new Set([200, 409]));
    expect(new Set(acknowledged).size).toBe(acknowledged.length);
    await withDatabase(settings.DATABASE_URL, async (db) => {
      const requests = await db.selectFrom('requests').select('username').execute();
      const records = await db
        .selectFrom('audit_log')
        .select('subject')
        .where('action', 'like', 'request.%')
        .execute();
      const stored = requests.map(({ username }) => String(username)).toSorted();
      expect(stored).toEqual(expect.arrayContaining(acknowledged));
      expect(records.map(({ subject }) => String(subject)).toSorted()).toEqual(stored);
    });
    expect((await runGatehouse(['audit', 'verify'], { settings })).stdout).toContain(
      'The audit log is intact',
    );
  },
);

test('amid many writers, a lock made on one node stops the very next call on the other', async () => {
  const settings = { ...OPEN_DOORS, DATABASE_URL: await DATABASES.PostgreSQL() };
  const [east, west] = await Promise.all([serverForTest({ settings }), serverForTest({ settings })]);
  const ada = await adminOf(east);
  const createBea = 'admin create --username bea --email bea@example.org --first-name Bea --last-name Admin';
  const token = (await east.run([...createBea.split(' '), '--print-token'])).stdout.trim();
  const bea = new Caller(httpTransport(west.url));
  await bea.signIn('bea', token);
  const subscribe = (service: string) => bea.call('PUT', '/subscriptions/bea', { service, subscribed: true });
  const check = () => bea.raw({ method: 'GET', url: '/auth/check?service=jira' });
  const { acknowledged } = applyAgainAndAgain([east, west]);
  await waitFor('the first applications', () => acknowledged.length >= 10);
  expect([(await subscribe('jira')).status, (await check()).status]).toEqual([200, 200]);

  expect((await ada.post('/accounts/bea/lock', { comment: 'Laptop stolen' })).status).toBe(200);
  const answers = await Promise.all([check(), subscribe('confluence'), west.visitor().signIn('bea', token)]);
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 423]);
});
