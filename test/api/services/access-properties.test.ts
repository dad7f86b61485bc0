import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesOfferedBy, withNested } from '#model/groups/group-names.ts';
import { changeMethod } from '#server/changes/sign-in/change-method.ts';
import { readerOf, runChange } from '#server/core/change.ts';
import { wantedFamily, wantedGroupsOf, wantedPerson } from '#server/jobs/directory/wanted.ts';
import { wantedRoster } from '#server/jobs/lists/wanted-roster.ts';
import { findDirectoryPerson } from '#server/store/access/directory-people.ts';
import { accessOf, recheckedAccessOf } from '#server/store/access/person.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { deleteRole } from '#server/store/accounts/roles.ts';
import { isGroupArchived } from '#server/store/groups/groups.ts';
import { findList } from '#server/store/lists/mailing-lists.ts';
import { insertFoundingAdmin } from '#server/store/sign-in/credentials.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import {
  addGroup,
  changeMembership,
  giveCertificate,
  heldBy,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { addList, LIST } from '#test/support/scenes/lists.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { type Site, startSite } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';

const SEED = 20_261_225;
const PEOPLE = ['gus', 'mia', 'ned'];
const SERVICES = ['artifactory', 'jira', 'jenkins'];
const RADAR = { id: 'radar', services: ['artifactory', 'jira'] as const, groups: ['radar-ops'] };
/** So that moving the clock signs no one out. */
const LONG_SIGN_INS = { settings: { IDLE_MINUTES: '1440', SIGN_IN_HOURS: '168', BOT_CHALLENGE: 'off' } };

const who = fc.constantFrom(...PEOPLE);
const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      do: fc.constant('grant'),
      who,
      role: fc.constantFrom('user', 'team', 'admin'),
      others: fc.subarray(['ops', 'artifactsWrite', 'notification-low']),
      days: fc.option(fc.integer({ min: 1, max: 2 }), { freq: 3 }),
    }),
  },
  { weight: 3, arbitrary: fc.record({ do: fc.constantFrom('wait', 'wait', 'wait', 'sweep') }) },
  { weight: 2, arbitrary: fc.record({ do: fc.constantFrom('archive', 'restore', 'pause', 'drop-service') }) },
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constantFrom('remove', 'lock', 'unlock', 'subscribe', 'token', 'token'),
      who,
    }),
  },
);

async function startScene() {
  const site = await startSite(LONG_SIGN_INS);
  const accounts = new Map<string, Awaited<ReturnType<typeof addAccount>>>();
  for (const username of PEOPLE) accounts.set(username, await addAccount(site, { username }));
  accounts.set('ada', await addAccount(site, SITE_ADMIN));
  await addGroup(site, 'radar', 'gus');
  await addList(site, LIST);
  const tokens: { who: string; scopes: string[]; secret: string; id: string; wasArchived?: boolean }[] = [];

  async function as(username: string) {
    const caller = site.visitor();
    await caller.signIn(username, accounts.get(username)?.token ?? '');
    return caller;
  }

  /** Steps that the server refuses are part of a history too. */
  async function play(next) {
    if (next.do === 'wait') return site.clock.advance({ hours: 24 });
    if (next.do === 'sweep') return site.worker.catchUp();
    if (next.do === 'token') {
      const owner = await as(next.who);
      const scopes = (await owner.get('/tokens/groups')).body.rows?.slice(-2) ?? [];
      const { body } = await createPersonalToken(owner, { groups: scopes, expiry: 30 });
      return (
        body.token_id &&
        tokens.push({ who: next.who, scopes, secret: body.reference_token, id: body.token_id })
      );
    }
    const ada = await as('ada');
    if (next.do === 'drop-service') return ada.call('DELETE', '/usergroups/radar/services/artifactory');
    if (next.do === 'archive' || next.do === 'pause') {
      await ada.post('/usergroups/radar/archive', {});
      for (const token of tokens) token.wasArchived = token.scopes.length > 0;
    }
    if (next.do === 'restore' || next.do === 'pause') return ada.post('/usergroups/radar/restore', {});
    if (next.do === 'archive') return undefined;
    if (next.do === 'subscribe')
      return ada.post(`/subscriptions/${next.who}`, { service: 'jenkins', subscribed: true });
    if (next.do === 'lock' || next.do === 'unlock')
      return ada.post(`/accounts/${next.who}/${next.do}`, { comment: 'A test.' });
    const held: string[] =
      (await ada.post('/memberships/search', { username: next.who })).body.rows[0]?.direct ?? [];
    const wanted = next.do === 'remove' ? [] : [next.role, ...next.others].map((suffix) => `radar-${suffix}`);
    return changeMembership(ada, {
      username: next.who,
      join: wanted.filter((name) => !held.includes(name)),
      leave: held.filter((name) => !wanted.includes(name)),
      ends_on: next.days ? inDays(site, next.days) : '',
    });
  }
  return { site, accounts, tokens, as, play };
}

const sortedSet = (names: string[]) => [...new Set(names)].toSorted();

/** Group names and services, as each part of the product tells them. */
async function viewsOf({ site, as }: Awaited<ReturnType<typeof startScene>>, username: string) {
  const person = await findDirectoryPerson(site.db, username);
  if (!person) throw new Error(`There is no ${username}`);
  const caller = await as(username);

  const proxy: string[] = [];
  for (const service of SERVICES) {
    const { status, headers } = await caller.raw({ method: 'GET', url: `/auth/check?service=${service}` });
    if (status === 200) proxy.push(service, ...String(headers['x-auth-groups']).split(',').filter(Boolean));
  }
  const directoryByGroup: string[] = [];
  for (const family of ['radar', ...SERVICES]) {
    for (const [key, { members }] of await wantedFamily(site.core, family))
      if (members.includes(username))
        directoryByGroup.push(
          namesOfferedBy(RADAR, site.core.site).find((name) => name.toLowerCase() === key) ?? key,
        );
  }
  const { rows } = (await (await as('ada')).get(`/accounts/${username}/access`)).body;
  const page = (person.status === 'active' ? rows : []).flatMap(({ kind, name, implies }) =>
    kind === 'service' ? [name.toLowerCase()] : [name, ...implies],
  );
  const list = await findList(site.db, LIST);
  const roster = list ? await wantedRoster(readerOf(site.core), list) : [];

  return {
    proxy: sortedSet(proxy),
    directoryByPerson: sortedSet(await wantedGroupsOf(site.core, person)),
    directoryByGroup: sortedSet(directoryByGroup),
    page: sortedSet(page),
    scopes: sortedSet((await caller.get('/tokens/groups')).body.rows ?? []),
    roster: sortedSet(roster.filter(({ accountId }) => accountId === person.id).map(({ role }) => role)),
    isGroupAdmin: (await caller.get('/sessions/current')).body.is_group_admin === true,
    isActive: person.status === 'active',
  };
}

test('after any history, every part of the product agrees on what each person holds, and a sweep changes none of it', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (history) => {
      const scene = await startScene();
      const { site, tokens } = scene;
      for (const next of history) {
        await scene.play(next);
        // What the proxy check remembers from the step before must never stand in for what holds now.
        const moment = readerOf(site.core);
        for (const { id } of scene.accounts.values()) {
          for (const service of SERVICES)
            expect(await recheckedAccessOf(moment, id, service)).toEqual(await accessOf(moment, id, service));
        }
      }

      const beforeSweep = [];
      for (const username of PEOPLE) {
        const views = await viewsOf(scene, username);
        const held = views.proxy;
        const isArchived = await isGroupArchived(site.db, 'radar');
        expect(held.filter((name) => isArchived && name !== 'jenkins')).toEqual([]);
        const onList = held.includes('radar-team');
        expect(views).toEqual({
          ...views,
          directoryByPerson: held,
          directoryByGroup: held,
          page: sortedSet([...held, ...(onList ? [LIST] : [])]),
          scopes: held.filter((name) => name.startsWith('radar-') && !name.includes('notification')),
          roster: [...(onList ? ['member'] : []), ...(held.includes('radar-admin') ? ['moderator'] : [])],
          isGroupAdmin: held.includes('radar-admin'),
        });
        const unrevoked = (await site.db.selectFrom('access_tokens').select('id').execute()).map(({ id }) =>
          String(id),
        );
        for (const { scopes, secret, id, wasArchived } of tokens.filter((token) => token.who === username)) {
          const opens =
            views.isActive &&
            !wasArchived &&
            unrevoked.includes(id) &&
            withNested(scopes, site.core.site).every((name) => held.includes(name));
          expect((await presentToken(site, secret)).status).toBe(opens ? 200 : 401);
        }
        beforeSweep.push(views);
      }

      await site.worker.catchUp();
      for (const [index, username] of PEOPLE.entries())
        expect(await viewsOf(scene, username)).toEqual(beforeSweep[index]);
    }),
    { seed: SEED, numRuns: 15 },
  );
});

const checked = async (caller, query = 'service=jira') =>
  (await caller.raw({ method: 'GET', url: `/auth/check?${query}` })).status;

/** Mia's membership has two seconds left, and the sweep does not run. */
async function startAtTheLastMoment(role: string) {
  const scene = await startWithGroup({}, LONG_SIGN_INS);
  const { site, gus } = scene;
  const ends_on = inDays(site, 1);
  await changeMembership(gus, { username: 'mia', join: [`radar-${role}`], ends_on });
  site.clock.advance({ seconds: (Date.parse(ends_on) - site.clock.now().getTime()) / 1000 - 2 });
  return scene;
}

test('a membership ends at its date, with no sweep: its services, its tokens and its admin rights', async () => {
  const { site, mia } = await startAtTheLastMoment('admin');
  const token = (await createPersonalToken(mia, { groups: ['radar-user'] })).body.reference_token;
  const uses = async () => [
    await checked(mia),
    (await presentToken(site, token)).status,
    (await mia.post('/memberships/search', { user_group: 'radar' })).status,
  ];
  expect(await uses()).toEqual([200, 200, 200]);
  site.clock.advance({ seconds: 2 });
  expect(await uses()).toEqual([403, 401, 403]);
});

test('a membership that has ended is not brought back by a request that waited, and a new one revives no token', async () => {
  const { site, gus, mia } = await startAtTheLastMoment('user');
  const token = (await createPersonalToken(mia, { groups: ['radar-user'] })).body.reference_token;
  await changeMembership(mia, { join: ['radar-team'] });
  site.clock.advance({ seconds: 2 });
  const approval = await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`);
  expect(approval.body.error).toContain('has reached its end date');

  await changeMembership(gus, { username: 'mia', join: ['radar-user'] });
  expect([await checked(mia), (await presentToken(site, token)).status]).toEqual([200, 401]);
});

test('of two admins who are past their dates, the one who stays longer is kept, with no sweep', async () => {
  const { site, gus, mia } = await startAtTheLastMoment('admin');
  await changeMembership(gus, { ends_on: inDays(site, 2) });
  for (let day = 0; day < 3; day += 1) {
    // Each use keeps its sign-in alive.
    await Promise.all([checked(gus), checked(mia)]);
    site.clock.advance({ hours: 20 });
  }
  expect([await checked(gus), await checked(mia)]).toEqual([200, 403]);
});

test.for(['lock', 'close'] as const)(
  "an admin whose membership has ended does not come back with the other admin's %s",
  async (action) => {
    const { site, mia } = await startAtTheLastMoment('admin');
    const ada = await signedIn(site, SITE_ADMIN);
    site.clock.advance({ seconds: 2 });
    await administer(ada, action, 'gus');
    expect(await checked(mia)).toBe(403);
    await site.worker.catchUp();
    expect(await heldBy(site, 'mia')).toEqual([]);
  },
);

test('an admin whose membership has ended does not come back when an import ends the other admin', async () => {
  const { site, gus, mia } = await startAtTheLastMoment('admin');
  const ada = await signedIn(site, SITE_ADMIN);
  site.clock.advance({ seconds: 2 });
  const file = Buffer.from(`group,username,ends_on\nradar,gus,${inDays(site, -5)}`).toString('base64');
  expect((await ada.post('/imports/memberships', { file, dry_run: false })).body.added).toBe(1);
  expect([await checked(gus), await checked(mia)]).toEqual([200, 403]);
});

test('an admin whose membership has ended does not come back when the other admin gives up their card', async () => {
  const { site, gus, mia } = await startAtTheLastMoment('admin');
  for (const username of ['gus', 'mia']) await giveCertificate(site, username);
  await gus.post('/usergroups/radar', { name: 'Radar', description: 'Radar.', memberConstraint: 'DoD' });
  site.clock.advance({ seconds: 2 });
  await runChange(site.core, { actor: null, source: 'test' }, async (change) =>
    changeMethod(change, await accountById(change.db, gus.account.id), { method: 'token' }),
  );
  expect([await heldBy(site, 'gus'), await checked(mia)]).toEqual([[], 403]);
});

test("a group's list of members drops a membership at its date, with no sweep", async () => {
  const { site, gus } = await startAtTheLastMoment('user');
  const members = async () =>
    (await gus.post('/memberships/search', { user_group: 'radar' })).body.rows.length;
  expect(await members()).toBe(2);
  site.clock.advance({ seconds: 2 });
  expect(await members()).toBe(1);
});

async function directoryPasswordOf(site: Site, username: string) {
  const person = await findDirectoryPerson(site.db, username);
  return person && wantedPerson(site.core, person).userPassword;
}

test('on a site without tokens, a founding admin who loses the role loses the directory password too', async () => {
  const site = await startSite({ settings: { AUTH_METHODS: 'securid' } });
  const { id, token } = await addAccount(site, SITE_ADMIN);
  await insertFoundingAdmin(site.db, id);
  expect((await site.visitor().signIn('ada', token)).status).toBe(200);
  expect(await directoryPasswordOf(site, 'ada')).toMatch(/^\{SSHA\}/);

  await runChange(site.core, { actor: null, source: 'test' }, ({ db }) => deleteRole(db, id, 'site-admin'));
  expect((await site.visitor().signIn('ada', token)).status).toBe(401);
  expect(await directoryPasswordOf(site, 'ada')).toBe('');
});

test('a sign-in records how and when it was proved, and an account has a public id that no edit changes', async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  expect(await site.db.selectFrom('sign_ins').select(['proved_by', 'proved_at']).execute()).toEqual([
    { proved_by: 'token', proved_at: site.clock.now().toISOString() },
  ]);
  const publicIds = () => site.db.selectFrom('accounts').select('public_id').execute();
  const before = await publicIds();
  expect(before).toEqual([{ public_id: expect.stringMatching(/^[\da-f-]{36}$/) }]);
  expect((await ada.post('/accounts/ada/name', { first_name: 'Ida', last_name: 'Other' })).status).toBe(200);
  expect(await publicIds()).toEqual(before);
});
