import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BoundedMap } from '#server/base/bounded-map.ts';
import { readerOf } from '#server/core/change.ts';
import { accessOf, recheckedAccessOf } from '#server/store/access/person.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addMember, giveCertificate, startWithGroup } from '#test/support/scenes/groups.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { lastingDatabase, startSite } from '#test/support/site.ts';

const PAST = "'2001-01-01'";
const MIA = "(select id from accounts where username = 'mia')";
/** Mia is an admin past her date, and keeps the group for as long as gus is not its active admin. */
const AS_LAST_ADMIN = `update memberships set role = 'admin', ends_on = ${PAST} where account_id = ${MIA}`;
const gusGets = (value: string) => `update accounts set ${value} where username = 'gus'`;

/** The last statement of each changes what mia holds. They are bare, as no code should have to remember the cache. */
const WRITES = {
  'a new role': [`update memberships set role = 'team' where account_id = ${MIA}`],
  'an end date': [`update memberships set ends_on = ${PAST} where account_id = ${MIA}`],
  'a removal': ['delete from membership_names', `delete from memberships where account_id = ${MIA}`],
  'a new membership': [
    `delete from memberships where account_id = ${MIA}`,
    `insert into memberships (group_id, account_id, role, created_at, updated_at) values ('radar', ${MIA}, 'user', '', '')`,
  ],
  'a new name': [`insert into membership_names values ('radar', ${MIA}, 'radar-artifactsRead')`],
  'a changed name': ["update membership_names set name = 'radar-artifactsRead'"],
  'a lost name': ['delete from membership_names'],
  "the group's loss of the service": ["delete from group_services where service = 'jira'"],
  "the group's gain of the service": [
    'delete from group_services',
    "insert into group_services values ('radar', 'jira')",
  ],
  'an own subscription': [
    'delete from group_services',
    `insert into subscriptions (account_id, service) values (${MIA}, 'jira')`,
  ],
  archiving: [`update user_groups set archived_at = ${PAST}`],
  'the DoD rule': [
    "update accounts set authentication_type = 'token'",
    "update user_groups set member_constraint = 'DoD'",
  ],
  'giving up a card': [
    "update user_groups set member_constraint = 'DoD'",
    "update accounts set authentication_type = 'token'",
  ],
  'a lock': ["update accounts set status = 'locked' where username = 'mia'"],
  "the other admin's lock": [AS_LAST_ADMIN, gusGets("status = 'locked'")],
  "the other admin's becoming a service account": [AS_LAST_ADMIN, gusGets("kind = 'service'")],
  "the other admin's end": [AS_LAST_ADMIN, gusGets(`ends_on = ${PAST}`)],
};

test.for(Object.entries(WRITES))('remembered access does not outlive %s', async ([, statements]) => {
  const { site, mia } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'user', 'ops');
  await giveCertificate(site, 'mia');
  const remembered = () => recheckedAccessOf(readerOf(site.core), mia.account.id, 'jira');
  let before;
  for (const statement of statements) {
    before = await remembered();
    await sql.raw(statement).execute(site.db);
  }
  const after = await remembered();
  expect(after).not.toEqual(before);
  expect(after).toEqual(await accessOf(readerOf(site.core), mia.account.id, 'jira'));
});

test("remembered access does not outlive a change to a service's levels", async () => {
  const { site, mia } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'user', 'artifactsWrite');
  const reader = readerOf(site.core);
  const services = reader.site.services.map((service) => ({ ...service, levels: service.levels.slice(1) }));
  const namesAt = async (moment) => (await recheckedAccessOf(moment, mia.account.id, 'jira')).names;
  expect(await namesAt(reader)).toContain('radar-artifactsRead');
  expect(await namesAt({ ...reader, site: { ...reader.site, services } })).not.toContain(
    'radar-artifactsRead',
  );
});

const check = (caller) => caller.raw({ method: 'GET', url: '/auth/check?service=jira' });

test("a repeated proxy check does not work the person's names out again, even after another's sign-in", async () => {
  const { site, gus, mia } = await startWithGroup();
  const first = await check(gus);
  expect((await site.visitor().signIn('mia', mia.account.token)).status).toBe(200);
  const executed = vi.spyOn(Object.getPrototypeOf(site.db.getExecutor()), 'executeQuery');
  onTestFinished(() => executed.mockRestore());
  const readsNames = () => executed.mock.calls.some(([query]) => query.sql.includes('membership_names'));

  expect((await check(gus)).headers['x-auth-groups']).toBe(first.headers['x-auth-groups']);
  expect(readsNames()).toBe(false);
  await addMember(site, 'radar', 'mia', 'user');
  executed.mockClear();
  await check(gus);
  expect(readsNames()).toBe(true);
});

test('a removal or a lock on one node holds at the next check on another', async () => {
  const options = { settings: { DATABASE_URL: await lastingDatabase() } };
  const { site, gus, mia } = await startWithGroup({}, options);
  await addMember(site, 'radar', 'mia', 'user');
  const other = await startSite(options);
  const statuses = () =>
    Promise.all(
      [mia, gus].map(async ({ cookie }) => (await check(Object.assign(other.visitor(), { cookie }))).status),
    );
  expect(await statuses()).toEqual([200, 200]);
  await addMember(site, 'radar', 'mia');
  expect(await statuses()).toEqual([403, 200]);
  await administer(await signedIn(site, SITE_ADMIN), 'lock', 'gus');
  expect(await statuses()).toEqual([403, 401]);
});

test('what is remembered is bounded, and the oldest goes first', () => {
  const map = new BoundedMap<string>(5, (text) => text.length);
  for (const [key, text] of ['a:11', 'b:22', 'a:33', 'c:44'].map((entry) => entry.split(':')))
    map.set(key, text);
  expect(['a', 'b', 'c'].map((key) => map.get(key))).toEqual(['33', undefined, '44']);
});
