import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#server/store/db/database.ts';
import { longRead } from '#server/store/db/long-read.ts';
import { addMember, startWithGroup } from '#test/support/scenes/groups.ts';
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
