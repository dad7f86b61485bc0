import { expect, onTestFinished, test } from 'vitest';
import { recordHardening } from '#server/changes/record-hardening.ts';
import type { Caller } from '#test/support/caller.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { personDn, startSlapd } from '#test/support/programs/slapd.ts';
import { addServiceAccount } from '#test/support/scenes/api-keys.ts';
import { addApp } from '#test/support/scenes/factors.ts';
import { addMember, startWithGroup } from '#test/support/scenes/groups.ts';
import { administer, arrivalsOf } from '#test/support/scenes/sync.ts';
import { lastingDatabase, startSite } from '#test/support/site.ts';

async function start({ settings = {}, passwordPolicy = false } = {}) {
  const ldap = await startSlapd({ passwordPolicy });
  onTestFinished(ldap.remove);
  const { site, gus, mia } = await startWithGroup(
    {},
    { settings: { ...ldap.settings, AUTH_METHODS: 'token,certificate,securid', ...settings } },
  );
  const ada = await signedIn(site, SITE_ADMIN);
  async function binding(passwords: string[], username = 'mia') {
    await site.worker.catchUp();
    return passwords.map((password) => ldap.binds(username, password));
  }
  return { site, ldap, ada, gus, mia, token: mia.account.token, binding };
}

async function makePassword(owner: Caller, expiry = 30) {
  const { status, body } = await owner.post('/directory-passwords', { name: 'Laptop', expiry });
  expect(status).toBe(200);
  return body;
}

const revoke = (mia: Caller, id: number) => mia.call('DELETE', `/accounts/mia/directory-passwords/${id}`);
const letTokenBind = (mia: Caller, enabled: boolean) =>
  mia.call('PUT', '/directory-passwords/token', { enabled });

test.for(['token', 'certificate', 'securid'] as const)(
  'several directory passwords of a %s account bind at once, and for no one else',
  async (method) => {
    const { site, mia, token, binding } = await start();
    await site.db
      .updateTable('accounts')
      .set({ authentication_type: method })
      .where('username', '=', 'mia')
      .execute();
    const passwords = [(await makePassword(mia)).password, (await makePassword(mia)).password];
    expect(await binding([...passwords, token, 'wrong'])).toEqual([true, true, method === 'token', false]);
    expect(await binding(passwords, 'gus')).toEqual([false, false]);
  },
);

test('a revocation and an expiry each end one password, and a lock ends all until the unlock', async () => {
  const { site, ada, mia, binding } = await start();
  const made = [await makePassword(mia), await makePassword(mia, 1), await makePassword(mia)];
  const passwords = made.map(({ password }) => password);
  expect(await binding(passwords)).toEqual([true, true, true]);
  await revoke(mia, made[0].id);
  expect(await binding(passwords)).toEqual([false, true, true]);
  await administer(ada, 'lock', 'mia');
  expect(await binding(passwords)).toEqual([false, false, false]);
  await administer(ada, 'unlock', 'mia');
  expect(await binding(passwords)).toEqual([false, true, true]);

  // The full comparison runs here, so that what follows is the expiry's own work.
  site.clock.advance({ hours: 23, minutes: 59 });
  expect(await binding(passwords)).toEqual([false, true, true]);
  site.clock.advance({ minutes: 2 });
  expect(await binding(passwords)).toEqual([false, false, true]);
});

test('a service account is in the directory as a bot, and binds until the owner who made its password is locked', async () => {
  const { site, ldap, ada, gus, binding } = await start();
  await addServiceAccount(site, 'radar-ci', 'radar');
  await addMember(site, 'radar', 'radar-ci', 'user');
  const order = { service_account: 'radar-ci', name: 'git', expiry: 30 };
  const { password } = (await gus.post('/directory-passwords', order)).body;
  expect(await binding([password, 'wrong'], 'radar-ci')).toEqual([true, false]);
  expect(ldap.search('(uid=radar-ci)', 'cn')).toMatchObject([{ cn: ['Radar builds (bot)'] }]);
  expect(ldap.groupsOf('radar-ci')).toContain('radar-user');
  await administer(ada, 'lock', 'gus');
  expect(await binding([password], 'radar-ci')).toEqual([false]);
});

test("the owner's switch takes the token out of the directory and puts it back", async () => {
  const { mia, token, binding } = await start();
  const { password } = await makePassword(mia);
  await letTokenBind(mia, false);
  expect(await binding([token, password])).toEqual([false, true]);
  await letTokenBind(mia, true);
  expect(await binding([token, password])).toEqual([true, true]);
});

test("with GATEHOUSE_LDAP_TOKEN_AS_PASSWORD=off no token binds, whatever its owner's switch says", async () => {
  const { mia, token, binding } = await start({ settings: { LDAP_TOKEN_AS_PASSWORD: 'off' } });
  const { password } = await makePassword(mia);
  await letTokenBind(mia, true);
  expect(await binding([token, password])).toEqual([false, true]);
});

test('the token does not bind while the second factor is on, nor once a role requires one', async () => {
  const { site, ada, mia, token, binding } = await start({ settings: { SECOND_FACTOR: 'staff' } });
  const { password } = await makePassword(mia);
  expect(await binding([token, password])).toEqual([true, true]);
  await addApp(site, mia);
  expect(await binding([token, password])).toEqual([false, true]);
  await mia.call('DELETE', '/second-factor');
  expect(await binding([token, password])).toEqual([true, true]);
  await ada.call('PUT', '/accounts/mia/roles', { role: 'auditor', granted: true });
  expect(await binding([token, password])).toEqual([false, true]);
});

test.for<Record<string, string>>([{ HARDENED: 'on' }, { SECOND_FACTOR: 'everyone' }])(
  'a start with %j takes tokens out of the directory at once, and leaves passwords',
  async (setting) => {
    const database = { DATABASE_URL: await lastingDatabase() };
    const { ldap, mia, token, binding } = await start({ settings: database });
    const { password } = await makePassword(mia);
    expect(await binding([token, password])).toEqual([true, true]);
    const hardened = await startSite({ settings: { ...ldap.settings, ...database, ...setting } });
    await recordHardening(hardened.core);
    await hardened.worker.catchUp();
    expect([token, password].map((each) => ldap.binds('mia', each))).toEqual([false, true]);
  },
);

test('under a password policy one password binds, Sync Status says why, and nothing else is held up', async () => {
  const { site, ldap, ada, mia, token, binding } = await start({ passwordPolicy: true });
  expect(await binding([token])).toEqual([true]);
  const made = [await makePassword(mia), await makePassword(mia), await makePassword(mia)];
  const passwords = made.map(({ password }) => password);
  expect(await binding([token, ...passwords])).toEqual([true, false, false, false]);
  expect((await ada.get('/sync/integrations')).text).toContain('only allows one password');

  await addMember(site, 'radar', 'mia', 'team');
  await letTokenBind(mia, false);
  expect(await binding([token])).toEqual([false]);
  expect(ldap.groupsOf('mia')).toContain('radar-team');
  const [working, ...others] = made.toSorted(
    (left, right) => Number(ldap.binds('mia', right.password)) - Number(ldap.binds('mia', left.password)),
  );
  expect(await binding([working, ...others].map(({ password }) => password))).toEqual([true, false, false]);

  await revoke(mia, working.id);
  expect(await binding([working.password])).toEqual([false]);
  expect((await binding(passwords)).filter(Boolean)).toHaveLength(1);

  await administer(ada, 'lock', 'mia');
  expect(await binding([token, ...passwords])).toEqual([false, false, false, false]);
  expect(ldap.groupsOf('mia')).toEqual([]);
  await ada.post('/sync/integrations/ldap/retry');
  await site.worker.catchUp();
  expect(await arrivalsOf(ada, 'mia')).toEqual({ ldap: 'arrived' });
});

test('under a password policy, an entry is still made, and its details are still repaired', async () => {
  const { site, ldap, mia, token, binding } = await start({ passwordPolicy: true });
  const { password } = await makePassword(mia);
  expect((await binding([token, password])).filter(Boolean)).toHaveLength(1);
  for (const username of ['mia', 'gus'])
    ldap.edit(`dn: ${personDn(username)}\nchangetype: modify\nreplace: sn\nsn: Drifted`);
  site.clock.advance({ minutes: 10 });
  expect((await binding([token, password])).filter(Boolean)).toHaveLength(1);
  expect(ldap.search('(sn=Drifted)')).toEqual([]);
});

test('doctor says so when the directory takes only one password for a person', async () => {
  const ldap = await startSlapd({ passwordPolicy: true });
  onTestFinished(ldap.remove);
  const { stdout } = await runGatehouse(['doctor'], { settings: ldap.settings });
  expect(stdout).toMatch(/LDAP directory: .*It takes only one password for each person/);
  expect(ldap.search('(businessCategory=*)')).toEqual([]);
});
