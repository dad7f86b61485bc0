import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '#server/store/db/database.ts';
import { longRead } from '#server/store/db/long-read.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import { feedAs } from '#test/support/scenes/scim.ts';
import { temporaryFolder } from '#test/support/site.ts';

const inFile = () => `sqlite:${join(temporaryFolder(), 'site.sqlite')}`;

async function openFacts() {
  const db = await openDatabase(inFile(), () => undefined, { writerThread: true });
  onTestFinished(() => db.destroy());
  await sql`create table site_facts (name text, value text)`.execute(db);
  await sql`insert into site_facts values ('a', '1'), ('b', '2')`.execute(db);
  return db;
}

const valueOf = (db, name: string) =>
  longRead(db, db.selectFrom('site_facts').select('value').where('name', '=', name));

test('on SQLite, the event loop turns while a long read runs', async () => {
  const db = await openFacts();
  const turned = new Promise((resolve) => setImmediate(resolve, 'turned'));
  const read = valueOf(db, 'a');
  expect(await Promise.race([read, turned])).toBe('turned');
  expect(await read).toEqual([{ value: '1' }]);
});

test('long reads that are made together each get their own answer, and one that fails takes no other with it', async () => {
  const db = await openFacts();
  const failing = longRead(db, db.selectFrom('accounts').selectAll()).catch(String);
  expect(await Promise.all([valueOf(db, 'b'), failing, valueOf(db, 'a')])).toEqual([
    [{ value: '2' }],
    expect.stringContaining('no such table: accounts'),
    [{ value: '1' }],
  ]);
});

test('a long read inside a transaction sees what that has written', async () => {
  const db = await openFacts();
  const seen = await db.transaction().execute(async (tx) => {
    await tx.updateTable('site_facts').set({ value: 'new' }).execute();
    return valueOf(tx, 'a');
  });
  expect(seen).toEqual([{ value: 'new' }]);
});

test("on a site in a file, a term among a group's members finds one who has just joined", async () => {
  const { site, gus } = await startWithGroup({}, { settings: { DATABASE_URL: inFile() } });
  const found = async () =>
    (await gus.post('/memberships/search', { user_group: 'radar', term: 'mia' })).body;
  expect((await found()).rows).toEqual([]);
  await addMember(site, 'radar', 'mia', 'team');
  expect((await found()).rows).toMatchObject([{ username: 'mia', role: 'team' }]);
});

/** A site in a file, and what gives a call's answer with the number of its queries that went to the thread. */
async function watchedSite() {
  const { site } = await startWithGroup({}, { settings: { DATABASE_URL: inFile() } });
  await addMember(site, 'radar', 'mia', 'team');
  const sent = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => sent.mockRestore());
  async function watch(call) {
    sent.mockClear();
    const { body } = await call();
    return { ...body, longReads: sent.mock.calls.length };
  }
  return { site, watch };
}

test('a preview counts and lists those who would lose in long reads', async () => {
  const { site, watch } = await watchedSite();
  const ada = await signedIn(site, SITE_ADMIN);
  const rows = [{ username: 'gus' }, { username: 'mia' }];
  expect(await watch(() => ada.get('/usergroups/radar/services/jira/removal-preview'))).toMatchObject({
    total: 2,
    rows,
    longReads: 3,
  });
  expect(await watch(() => ada.post('/services/jira/losses', { retire: true }))).toMatchObject({
    people: 2,
    groups: 1,
    rows,
    longReads: 4,
  });
  expect(await watch(() => ada.get('/usergroups/radar/end-dates'))).toEqual({
    rows: [{ ends_on: null, members: 2 }],
    longReads: 1,
  });
});

test("a feed's look-up by a key is answered on the spot, and any other filter in a long read", async () => {
  const { site, watch } = await watchedSite();
  const feed = await feedAs(site, 'site-admin');
  for (const [collection, filter, longReads] of [
    ['/Users', 'userName eq "mia"', 0],
    ['/Users', 'active eq true and userName eq "mia"', 0],
    ['/Users', 'userName sw "mia"', 1],
    ['/Users', 'userName eq "mia" or name.familyName eq "Nobody"', 1],
    ['/Groups', 'id eq "radar"', 0],
    ['/Groups', 'displayName co "radar"', 1],
  ] as const) {
    const answer = await watch(() => feed.get(collection, { filter }));
    expect.soft(answer, filter).toMatchObject({ totalResults: 1, longReads });
  }
});
