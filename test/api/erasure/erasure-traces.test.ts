import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { headOfLog } from '#server/store/audit/audit-log.ts';
import { sqlitePath } from '#server/store/db/database.ts';
import { writeSnapshot } from '#server/store/db/sqlite-file.ts';
import { noteLeftovers, removeLeftovers } from '#server/store/erasure/leftovers.ts';
import { openReleasedSite } from '#test/release/released-site.ts';
import { RELEASES } from '#test/release/releases.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { chainFault, closeAndErase, columnsWith, erase } from '#test/support/scenes/erasure.ts';
import { LIST } from '#test/support/scenes/lists.ts';
import { MARK, siteWithMarkedLife } from '#test/support/scenes/marked-life.ts';
import { lastingDatabase, type Site, startSite, temporaryFolder } from '#test/support/site.ts';

/** What the pattern finds in the bytes of a SQLite file and its log. */
function foundInFile(path: string, pattern: RegExp) {
  const bytes = [path, `${path}-wal`]
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, 'latin1'));
  return bytes.join().match(new RegExp(`.{0,30}(?:${pattern.source}).{0,30}`, 'gis')) ?? [];
}

/** Stops the site. PostgreSQL's files are its operator's to vacuum, so there it finds nothing. */
async function foundInBackupAndFile(site: Site, pattern: RegExp) {
  const path = sqlitePath(site.core.settings.DATABASE_URL);
  if (!path) return [];
  const backup = join(temporaryFolder(), 'backup.sqlite');
  await writeSnapshot(site.db, backup);
  await site.close();
  return [...foundInFile(backup, pattern), ...foundInFile(path, pattern)];
}

test('nothing of a whole life is left in any column, in the search index, in a backup or in the file', async () => {
  const { site, ada, mailman, receiver } = await siteWithMarkedLife({
    DATABASE_URL: await lastingDatabase(),
  });
  const { public_id } = await site.db
    .selectFrom('accounts')
    .selectAll()
    .where('username', '=', 'elie')
    .executeTakeFirstOrThrow();
  expect(await columnsWith(site.db, MARK)).toEqual(
    expect.arrayContaining([
      ...['contact_details', 'email', 'reason', 'search_text', 'sponsor'].map((name) => `accounts.${name}`),
      ...['claim_key', 'payload', 'reason', 'subject_key'].map((name) => `requests.${name}`),
      'account_updates.comment',
      'request_updates.comment',
      'audit_log.details',
      'audit_log.source',
      'digest_entries.message',
      'invitations.email',
      'jobs.last_error',
      'jobs.payload',
      'list_placements.email',
      'throttles.name',
    ]),
  );
  expect(await site.db.selectFrom('oidc_records').selectAll().execute()).not.toEqual([]);
  const head = await headOfLog(site.db);

  expect((await erase(ada, 'elie', 'Zqxvkélie Zqxvknew asked, from zqxvk.second@example.org')).status).toBe(
    200,
  );
  expect(await columnsWith(site.db, MARK), 'Only the job for Mailman has her addresses').toEqual([
    'jobs.payload',
  ]);
  const sentBefore = site.mailbox.sent.length;
  await site.worker.catchUp();

  expect(await columnsWith(site.db, MARK)).toEqual([]);
  expect(await site.db.selectFrom('oidc_records').selectAll().execute()).toEqual([]);
  const sent = site.mailbox.sent.slice(sentBefore);
  expect(JSON.stringify([sent, mailman.lists.get(LIST), receiver.payloads()])).not.toMatch(MARK);
  expect(sent.find(({ to }) => to === 'mia@example.org')?.text).toContain('The reason given:\n[erased]');
  expect(receiver.payloads().at(-1)).toMatchObject({
    type: 'account.erased',
    data: { username: 'elie', account_id: public_id },
  });
  expect((await ada.post('/accounts/search', { term: 'zqxvk' })).body.rows).toEqual([]);
  expect(await chainFault(site, head)).toBeUndefined();
  expect(await foundInBackupAndFile(site, MARK)).toEqual([]);
});

test.for(RELEASES)(
  'a person of release $name is erased, also from pages that were freed earlier',
  async (release) => {
    const { site, browserOf } = await openReleasedSite(release);
    const traces = /cora.whitfield|whitfield  cora|cwhitfield@|olly|oleaver@/i;
    expect(await columnsWith(site.db, traces)).toContain('audit_log.details');
    // As the release left what it deleted: in pages that no table has any more.
    await sql`create table freed as select requests.* from requests, accounts`.execute(site.db);
    await sql`drop table freed`.execute(site.db);

    const admin = browserOf('aokafor');
    expect((await erase(admin, 'oleaver')).status).toBe(200);
    await closeAndErase(admin, 'cwhitfield');
    // The backup was made while a moderator had the turn at a list's held posts.
    site.clock.advance({ minutes: 2 });
    await site.worker.catchUp();

    expect(await columnsWith(site.db, traces)).toEqual([]);
    expect(await chainFault(site, release.jsonLines('audit').at(-1))).toBeUndefined();
    expect(await foundInBackupAndFile(site, traces)).toEqual([]);
  },
);

test('a SQLite site that was killed after an erasure rewrites its file at the next start', async () => {
  const [first, copy] = [join(temporaryFolder(), 'site.sqlite'), join(temporaryFolder(), 'site.sqlite')];
  const site = await startSite({ settings: { DATABASE_URL: `sqlite:${first}` } });
  await addAccount(site, { username: 'elie', last_name: 'Zqxvkold' });
  await closeAndErase(await signedIn(site, SITE_ADMIN), 'elie');
  for (const ending of ['', '-wal']) copyFileSync(first + ending, copy + ending);
  expect(foundInFile(copy, MARK)).not.toEqual([]);
  await startSite({ settings: { DATABASE_URL: `sqlite:${copy}` } });
  expect(foundInFile(copy, MARK)).toEqual([]);
});

test("SQLite's search index keeps no two letters of the name, not even as a deleted entry", async () => {
  const site = await startSite({ settings: { DATABASE_URL: 'sqlite::memory:' } });
  await addAccount(site, { username: 'elie', last_name: '李明' });
  const index = async () => {
    const { rows } = await sql<{ block: Buffer }>`select block from account_pairs_data`.execute(site.db);
    return rows.map(({ block }) => block.toString('latin1')).join();
  };
  const inHex = Buffer.from('明').toString('hex');
  expect(await index()).toContain(inHex);
  await closeAndErase(await signedIn(site, SITE_ADMIN), 'elie');
  expect(await index()).not.toContain(inHex);
});

test("SQLite's search index keeps no three letters of the name, not even as a deleted entry", async () => {
  const site = await startSite({ settings: { DATABASE_URL: 'sqlite::memory:' } });
  await addAccount(site, { username: 'elie', last_name: 'Zqxvkold' });
  const index = async () => {
    const { rows } = await sql<{ block: Buffer }>`select block from account_trigrams_data`.execute(site.db);
    return rows.map(({ block }) => block.toString('latin1')).join();
  };
  expect(await index()).toContain('zqx');
  await closeAndErase(await signedIn(site, SITE_ADMIN), 'elie');
  expect(await index()).not.toMatch(/zqx|qxv|xvk/);
});

test("a server rewrites SQLite's file without holding a copy of it in memory", async () => {
  const DATABASE_URL = `sqlite:${join(temporaryFolder(), 'gatehouse.sqlite')}`;
  const { db } = await startSite({ settings: { DATABASE_URL } });
  async function temporaryStore() {
    const { rows } = await sql<{ temp_store: number }>`pragma temp_store`.execute(db);
    return ['default', 'file', 'memory'][rows[0]?.temp_store ?? 0];
  }
  const atRewrite: Promise<unknown>[] = [];
  const watched = db.withPlugin({
    transformQuery({ node }) {
      if (JSON.stringify(node).includes('"vacuum"')) atRewrite.push(temporaryStore());
      return node;
    },
    transformResult: async ({ result }) => result,
  });

  await noteLeftovers(db);
  await removeLeftovers(watched);
  expect(await Promise.all(atRewrite)).toEqual(['file']);
  expect(await temporaryStore()).toBe('memory');
});
