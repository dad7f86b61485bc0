import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { searchAccounts } from '#server/store/accounts/account-search.ts';
import { tableNames } from '#server/store/db/catalog.ts';
import { isPostgres, openDatabase } from '#server/store/db/database.ts';
import { migrate } from '#server/store/migrations/migrate.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { bareDatabase } from '#test/support/databases/test-databases.ts';
import { addAccount } from '#test/support/personas.ts';
import { siteWithApplication } from '#test/support/scenes/arrange.ts';
import { addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import { startSite, temporaryFolder } from '#test/support/site.ts';

const newDatabase = () => bareDatabase(`${temporaryFolder()}/gatehouse.sqlite`);

test('the postgres project runs on PostgreSQL, and no other project does', async ({ task }) => {
  expect(isPostgres((await startSite()).db)).toBe(task.file.projectName === 'postgres');
});

test('a second start changes no row, and sign-ins carry on', async () => {
  const options = { settings: { DATABASE_URL: await newDatabase() } };
  const { site, desk, path } = await siteWithApplication(options);
  const before = await everyRow(site.db);
  await site.close();
  const restarted = await startSite(options);
  expect(await everyRow(restarted.db)).toEqual(before);
  const browser = Object.assign(restarted.visitor(), { cookie: desk.cookie });
  expect((await browser.get(path)).body.username).toBe('zoe');
});

test('a database from a newer version is refused', async () => {
  const options = { settings: { DATABASE_URL: await newDatabase() } };
  await sql`insert into migrations (name) values ('9999-future')`.execute((await startSite(options)).db);
  await expect(startSite(options)).rejects.toThrow('newer than this program (it has migration 9999-future)');
});

test('a migration that fails part-way leaves the database as it was', async () => {
  const DATABASE_URL = await newDatabase();
  const db = await openDatabase(DATABASE_URL, () => undefined);
  onTestFinished(() => db.destroy());
  await sql`create table jobs (id integer)`.execute(db);
  await expect(startSite({ settings: { DATABASE_URL } })).rejects.toThrow(
    /^GATEHOUSE_DATABASE_URL cannot be used: .*jobs/,
  );
  expect(await tableNames(db)).toEqual(['jobs']);
});

test('the database itself refuses a second account with one username or address', async () => {
  const { site } = await siteWithApplication();
  const { id: _id, ...row } = await site.db.selectFrom('accounts').selectAll().executeTakeFirstOrThrow();
  for (const change of [{ username: 'other' }, { email_key: 'other@example.org' }]) {
    await expect(
      site.db
        .insertInto('accounts')
        .values({ ...row, public_id: 'other', ...change })
        .execute(),
    ).rejects.toThrow(/unique/i);
  }
});

test('the database itself refuses a second open request with one subject or username', async () => {
  const { site } = await siteWithApplication();
  const { id: _id, ...row } = await site.db.selectFrom('requests').selectAll().executeTakeFirstOrThrow();
  for (const change of [{ subject_key: 'other' }, { claim_key: 'other' }]) {
    await expect(
      site.db
        .insertInto('requests')
        .values({ ...row, ...change })
        .execute(),
    ).rejects.toThrow(/unique/i);
  }
});

test('accounts and members from before the search index are found, and listed by name', async () => {
  const DATABASE_URL = await newDatabase();
  const db = await openDatabase(DATABASE_URL, () => undefined);
  onTestFinished(() => db.destroy());
  await sql`create table migrations (name text primary key)`.execute(db);
  await sql`insert into migrations values ('0009-speed'), ('0030-search-pages')`.execute(db);
  await migrate(db);
  const { site } = await startWithGroup();
  await addAccount(site, { username: 'abe', last_name: 'Abbott' });
  await addMember(site, 'radar', 'abe', 'user');
  const { accounts, user_groups, memberships } = await everyRow(site.db);
  await db.insertInto('accounts').values(accounts).execute();
  await db.insertInto('user_groups').values(user_groups).execute();
  await db
    .insertInto('memberships')
    .values(memberships.map(({ member_sort_name: _copy, ...row }) => row))
    .execute();

  await sql`delete from migrations where name in ('0009-speed', '0030-search-pages')`.execute(db);
  await migrate(db);
  expect((await everyRow(db)).memberships).toEqual(expect.arrayContaining(memberships));
  const found = await searchAccounts(
    db,
    { term: 'abbott', starts_with: false, start_index: 0, max_results: 9 },
    false,
    '2027-01-01',
  );
  expect(found.rows).toMatchObject([{ username: 'abe' }]);
});
