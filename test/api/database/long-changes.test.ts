import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { runChange } from '#server/core/change.ts';
import type { Db } from '#server/store/tables.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';
import { type Site, startSite, temporaryFolder } from '#test/support/site.ts';
import { waitFor } from '#test/support/wait-for.ts';

const ORIGIN = { actor: null, source: 'test' };

writeThroughThread();

const renameGroups = (db: Db): Promise<unknown> =>
  db.updateTable('user_groups').set({ name: 'Renamed' }).execute();

/** Writes, and stays in its transaction until the function that it returns is called. */
async function changeInHand(site: Site, write = renameGroups) {
  let commit: ((nothing?: unknown) => void) | undefined;
  const done = runChange(site.core, ORIGIN, async ({ db }) => {
    await write(db);
    await new Promise((resolve) => (commit = resolve));
  });
  await waitFor('the change to be in hand', () => commit);
  return () => (commit?.(), done);
}

test('reads are answered while a change is in hand, and show it only once it is committed', async () => {
  const { site, mia } = await startWithGroup();
  const commit = await changeInHand(site);
  expect((await mia.get('/usergroups/radar')).body.name).toBe('The radar project');
  await commit();
  expect((await mia.get('/usergroups/radar')).body.name).toBe('Renamed');
});

test('a read made during a change does not wait to be counted as activity, and still counts', async () => {
  const { site, mia, gus } = await startWithGroup();
  site.clock.advance({ minutes: 20 });
  const commit = await changeInHand(site);
  expect((await mia.get('/usergroups/radar')).status).toBe(200);
  await commit();
  await runChange(site.core, ORIGIN, () => Promise.resolve());
  site.clock.advance({ minutes: 20 });
  expect([(await mia.get('/usergroups')).status, (await gus.get('/usergroups')).status]).toEqual([200, 401]);
});

test('a client that polls with a token which a change is revoking holds up no one else', async () => {
  const { site, mia, gus } = await startWithGroup();
  const token = (await createPersonalToken(mia)).body.reference_token;
  const commit = await changeInHand(site, (db) => db.deleteFrom('access_tokens').execute());
  const statuses = new Set<number>();
  for (let poll = 0; poll < 15; poll += 1) statuses.add((await presentToken(site, token)).status);
  statuses.add((await gus.get('/usergroups/radar')).status);
  await commit();
  expect(statuses).toEqual(new Set([200]));
});

test('a node stays ready behind a long change, but not once writes have waited for half a minute', async () => {
  const site = await startSite();
  const readiness = async () => (await site.app.inject('/readyz')).json();
  const commit = await changeInHand(site);
  const atFirst = await readiness();
  site.clock.advance({ seconds: 30 });
  const later = await readiness();
  await commit();
  expect(atFirst).toEqual({ status: 'ready' });
  expect(later).toMatchObject({ code: 503, error: expect.stringContaining('has waited') });
  await expect.poll(readiness).toEqual({ status: 'ready' });
});

test("a change that fails leaves nothing, keeps the database's own words, and holds up no other", async () => {
  const { site } = await startWithGroup();
  const before = await everyRow(site.db);
  const failing = runChange(site.core, ORIGIN, async ({ db }) => {
    await db.deleteFrom('sign_ins').execute();
    await db.updateTable('accounts').set({ username: 'same' }).execute();
  });
  const next = runChange(site.core, ORIGIN, ({ db }) => everyRow(db));
  await expect(failing).rejects.toMatchObject({
    message: expect.stringMatching(/unique/i),
    code: expect.any(String),
  });
  expect(await next).toEqual(before);
});

test("a server's SQLite writer syncs every commit and checks references", async () => {
  const site = await startSite({
    settings: { DATABASE_URL: `sqlite:${temporaryFolder()}/gatehouse.sqlite` },
  });
  const pragmas = sql`select * from pragma_synchronous, pragma_foreign_keys, pragma_journal_mode`;
  const { rows } = await runChange(site.core, ORIGIN, ({ db }) => pragmas.execute(db));
  expect(rows).toEqual([{ synchronous: 2, foreign_keys: 1, journal_mode: 'wal' }]);
});

test("a later mail does not wait behind a crowd's", async () => {
  const site = await startSite();
  const notify = (addresses: string[]) =>
    runChange(site.core, ORIGIN, async ({ enqueue }) => {
      for (const to of addresses) enqueue('mail-notice', { to, subject: 'News', paragraphs: [] });
    });
  await notify(Array.from({ length: 120 }, (_, n) => `p${n}@example.org`));
  site.clock.advance({ seconds: 1 });
  await notify(['later@example.org']);
  await site.worker.catchUp();
  const order = site.mailbox.sent.map(({ to }) => to);
  expect([order.indexOf('later@example.org'), order.length]).toEqual([50, 121]);
});
