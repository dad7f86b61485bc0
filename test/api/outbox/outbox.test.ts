import { expect, test, vi } from 'vitest';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { addAccount, mailedCode, MEMBER, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';
import { waitFor } from '#test/support/wait-for.ts';

writeThroughThread();

const jobs = (site: Site) => site.db.selectFrom('jobs').selectAll().orderBy('id').execute();

async function twoNodes() {
  const settings = { DATABASE_URL: await lastingDatabase(), BOT_CHALLENGE: 'off' };
  return [await startSite({ settings }), await startSite({ settings })] as const;
}

/** Starts the next job, and waits until its mail is in hand. The function returned lets the send end. */
async function holdNextMail(site: Site) {
  let settle: ((failure?: Error) => void) | undefined;
  vi.spyOn(site.mailbox, 'send').mockImplementationOnce(
    () => new Promise((resolve, reject) => (settle = (failure) => (failure ? reject(failure) : resolve()))),
  );
  const working = site.worker.catchUp();
  await waitFor('a mail to be in hand', () => settle);
  return (failure?: Error) => {
    settle?.(failure);
    return working;
  };
}

test('mail that fails is retried ever less often, down to each half hour, and then sent once', async () => {
  const site = await startSite();
  site.mailbox.failure = new Error('Connection refused');
  await applyAs(site, 'zoe');
  for (const [index, seconds] of [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 1800, 1800].entries()) {
    await site.worker.catchUp();
    site.clock.advance({ seconds: seconds - 1 });
    await site.worker.catchUp();
    expect(await jobs(site)).toMatchObject([{ attempts: index + 1, last_error: 'Connection refused' }]);
    site.clock.advance({ seconds: 1 });
  }
  site.mailbox.failure = undefined;
  expect(await site.mailTo('zoe@example.org')).toHaveLength(1);
  expect(await jobs(site)).toEqual([]);
});

test('a mail that fails holds up no other', async () => {
  const site = await startSite();
  await applyAs(site, 'zoe');
  await applyAs(site, 'sam');
  vi.spyOn(site.mailbox, 'send').mockRejectedValueOnce(new Error('Mailbox busy'));
  await site.worker.catchUp();
  expect(site.mailbox.sent).toMatchObject([{ to: 'sam@example.org' }]);
});

test('a permanent failure is kept, logged and never retried', async () => {
  const site = await startSite();
  site.mailbox.failure = new PermanentFailure('No such\0 mailbox');
  await applyAs(site, 'zoe');
  await site.worker.catchUp();
  site.mailbox.failure = undefined;
  site.clock.advance({ days: 1 });
  expect(await site.mailTo('zoe@example.org')).toEqual([]);
  expect(await jobs(site)).toMatchObject([{ failed_at: expect.any(String), last_error: 'No such mailbox' }]);
  expect(site.logLines.join()).toContain('job failed');
});

test('two nodes that work together send each mail once', async () => {
  const nodes = await twoNodes();
  // The scheduled rules go first: in one process, SQLite cannot wait for the other node's transaction.
  await nodes[0].worker.catchUp();
  const usernames = Array.from({ length: 10 }, (_, index) => `user${index}`);
  for (const username of usernames) await applyAs(nodes[0], username);
  await Promise.all(nodes.map(({ worker }) => worker.catchUp()));
  const recipients = nodes.flatMap(({ mailbox }) => mailbox.sent.map(({ to }) => to));
  expect(recipients.toSorted()).toEqual(usernames.map((username) => `${username}@example.org`));
});

test('a job is left to its node until the lease ends, and is then taken over', async () => {
  const [frozen, other] = await twoNodes();
  await applyAs(frozen, 'zoe');
  const release = await holdNextMail(frozen);
  expect(await other.mailTo('zoe@example.org')).toEqual([]);
  other.clock.advance({ seconds: 16 });
  expect(await other.mailTo('zoe@example.org')).toHaveLength(1);
  await release();
});

test('a node that has lost its lease cannot mark the job failed', async () => {
  const [frozen, other] = await twoNodes();
  await applyAs(frozen, 'zoe');
  const release = await holdNextMail(frozen);
  other.clock.advance({ seconds: 16 });
  other.mailbox.failure = new Error('Try later');
  await other.worker.catchUp();
  await release(new PermanentFailure('Too late'));
  expect(await jobs(other)).toMatchObject([{ attempts: 2, failed_at: null, last_error: 'Try later' }]);
});

test('a node keeps extending the lease of a slow job', async ({ onTestFinished }) => {
  const [slow, other] = await twoNodes();
  await applyAs(slow, 'zoe');
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const release = await holdNextMail(slow);
  const [leased] = await jobs(slow);
  slow.clock.advance({ seconds: 5 });
  vi.advanceTimersByTime(5000);
  await waitFor('a longer lease', async () => (await jobs(slow))[0]?.run_at !== leased?.run_at);
  other.clock.advance({ seconds: 16 });
  expect(await other.mailTo('zoe@example.org')).toEqual([]);
  await release();
});

test('housekeeping deletes what has expired, and nothing else', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, MEMBER);
  await site.visitor().signIn('mia', token);
  await applyAs(site, 'zoe');
  await mailedCode(site, 'mia@example.org');
  const before = await everyRow(site.db);
  const expiring = ['sign_ins', 'codes', 'throttles', 'used_challenges'];
  for (const table of [...expiring, 'links']) expect(before[table], table).not.toEqual([]);

  site.clock.advance({ days: 1 });
  await site.worker.catchUp();
  expect(await everyRow(site.db)).toEqual({
    ...before,
    ...Object.fromEntries(expiring.map((table) => [table, []])),
    sign_in_endings: [expect.objectContaining({ cause: 'time-limit' })],
    scheduled_rules: expect.any(Array),
    site_facts: expect.arrayContaining([
      ...before.site_facts.filter(({ name }) => name !== 'daily-round'),
      expect.objectContaining({ name: 'daily-round' }),
    ]),
  });
});

test('a job is given up after its time, counted from its first failure, and a retry gives it that time again', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, SITE_ADMIN);
  await site.db.deleteFrom('jobs').execute();
  await site.visitor().postSolved('/mail/verifywithbotchallenge', { email: 'ada@example.org' });
  site.mailbox.failure = new Error('Connection refused');
  async function isFailedAfter(hours: number) {
    site.clock.advance({ hours });
    await site.worker.catchUp();
    return (await jobs(site))[0].failed_at !== null;
  }
  // The first wait stands for a server that was stopped.
  expect([await isFailedAfter(48), await isFailedAfter(23), await isFailedAfter(1)]).toEqual([
    false,
    false,
    true,
  ]);

  const ada = site.visitor();
  await ada.signIn('ada', token);
  expect((await ada.post('/sync/integrations/mail/retry')).status).toBe(200);
  expect([await isFailedAfter(0), await isFailedAfter(23), await isFailedAfter(1)]).toEqual([
    false,
    false,
    true,
  ]);
});

test('a job of a type that this release does not know is left for a newer node', async () => {
  const site = await startSite();
  const time = site.clock.now().toISOString();
  await site.db
    .insertInto('jobs')
    .values({ type: 'mail-newer', payload: '{}', created_at: time, run_at: time })
    .execute();
  await applyAs(site, 'zoe');
  expect(await site.mailTo('zoe@example.org')).toHaveLength(1);
  expect(await jobs(site)).toMatchObject([{ type: 'mail-newer', attempts: 0 }]);
});
