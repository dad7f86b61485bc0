import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Directory } from '#server/adapters/ldap/directory.ts';
import { generateAuthenticationToken } from '#server/changes/sign-in/enrolment.ts';
import { runChange } from '#server/core/change.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { BASE, groupDn, personDn, startSlapd } from '#test/support/programs/slapd.ts';
import { erase } from '#test/support/scenes/erasure.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  giveCertificate,
  groupRequest,
  pendingRequestId,
  startWithGroup,
  takeGroupStep,
} from '#test/support/scenes/groups.ts';
import { administer, arrivalsOf } from '#test/support/scenes/sync.ts';
import { ACCOUNTS_HEADER, importFile } from '#test/support/scenes/transfer.ts';
import { type Site, startSite } from '#test/support/site.ts';

async function slapdForTest() {
  const ldap = await startSlapd();
  onTestFinished(ldap.remove);
  return ldap;
}

/** Mia is in `radar-team`, and the directory is up to date. */
async function start(settings = {}) {
  const ldap = await slapdForTest();
  const started = await startWithGroup(
    {},
    { settings: { ...ldap.settings, IDLE_MINUTES: '1440', ...settings } },
  );
  const ada = await signedIn(started.site, SITE_ADMIN);
  await addMember(started.site, 'radar', 'mia', 'team');
  await started.site.worker.catchUp();
  return { ...started, ldap, ada };
}

const MIAS_GROUPS = ['artifactory', 'jira', 'radar-team', 'radar-user'];
const jobsLeft = (site: Site) =>
  site.db.selectFrom('jobs').select(['type', 'payload', 'last_error']).execute();

function compareInFull(site: Site) {
  site.clock.advance({ minutes: 10 });
  return site.worker.catchUp();
}

test('a member binds with their token, and is in their nested groups and their services', async () => {
  const { site, ldap, mia } = await start();
  expect(await jobsLeft(site)).toEqual([]);
  expect([ldap.binds('mia', mia.account.token), ldap.binds('mia', 'wrong')]).toEqual([true, false]);
  expect(ldap.search('(uid=mia)', 'memberOf')[0]?.memberOf?.toSorted()).toEqual(MIAS_GROUPS.map(groupDn));
  expect([ldap.membersOf('radar-user'), ldap.membersOf('radar-ops'), ldap.membersOf('jenkins')]).toEqual([
    ['gus', 'mia'],
    [],
    [],
  ]);

  await mia.call('PUT', '/subscriptions/mia', { service: 'jenkins', subscribed: true });
  await changeMembership(mia, { leave: ['radar-team'] });
  await site.worker.catchUp();
  expect(ldap.groupsOf('mia')).toEqual(['jenkins']);
});

test('a lock withdraws the password and the groups, an unlock restores them, and a close deletes the entry', async () => {
  const { site, ldap, ada, mia } = await start();
  const after = async (action: 'lock' | 'unlock' | 'close') => {
    await administer(ada, action, 'mia');
    await site.worker.catchUp();
    return [ldap.binds('mia', mia.account.token), ldap.groupsOf('mia'), ldap.search('(uid=mia)').length];
  };
  expect(await after('lock')).toEqual([false, [], 1]);
  expect(await after('unlock')).toEqual([true, MIAS_GROUPS, 1]);
  expect(await after('close')).toEqual([false, [], 0]);
});

test('an erasure deletes an entry that the close never reached', async () => {
  const { site, ldap, ada } = await start();
  await administer(ada, 'close', 'mia');
  await site.db.deleteFrom('jobs').execute();
  const traces = () =>
    ldap.search('(|(uid=mia)(mail=mia@example.org)(sn=Member))').length + ldap.groupsOf('mia').length;
  expect(traces()).toBeGreaterThan(0);
  await erase(ada, 'mia');
  await site.worker.catchUp();
  expect(traces()).toBe(0);
});

test('a service taken off a group and an archived group leave the directory, and a restored one returns', async () => {
  const { site, ldap, gus, ada } = await start();
  const inDirectory = async () => {
    await site.worker.catchUp();
    return ldap.groupsOf('mia');
  };
  await gus.call('DELETE', '/usergroups/radar/services/jira');
  expect(await inDirectory()).toEqual(['artifactory', 'radar-team', 'radar-user']);
  await takeGroupStep(gus, 'archive');
  expect([await inDirectory(), ldap.search('(cn=radar-*)')]).toEqual([[], []]);
  await takeGroupStep(ada, 'restore');
  expect([await inDirectory(), await jobsLeft(site)]).toEqual([
    ['artifactory', 'radar-team', 'radar-user'],
    [],
  ]);
});

test('a token stops binding when it is replaced, too old, or no longer the method', async () => {
  const { site, ldap, gus, mia } = await start({ TOKEN_MAX_AGE_DAYS: '1' });
  const token = await runChange(site.core, { actor: null, source: 'test' }, async (change) =>
    generateAuthenticationToken(change, await accountById(change.db, mia.account.id)),
  );
  await giveCertificate(site, 'gus');
  await compareInFull(site);
  expect([
    ldap.binds('mia', mia.account.token),
    ldap.binds('mia', token),
    ldap.binds('gus', gus.account.token),
  ]).toEqual([false, true, false]);
  site.clock.advance({ days: 1 });
  await compareInFull(site);
  expect(ldap.binds('mia', token)).toBe(false);
});

test('names with accents, commas and brackets arrive unchanged, with their memberships', async () => {
  const { site, ldap, ada } = await start();
  await addAccount(site, { username: 'zoe', first_name: 'Zoë', last_name: "O'Farrell-Núñez" });
  const rey = await signedIn(site, { username: 'j.reyes-2', last_name: 'Reyes, Jr.' });
  await rey.post('/requests/usergroup', groupRequest({ user_group: 'East_2', name: 'Radar (East), #2' }));
  await ada.post(`/requests/usergroup/${await pendingRequestId(ada, 'usergroup')}/approved`);
  await site.worker.catchUp();
  expect(ldap.search('(uid=zoe)')).toMatchObject([
    { cn: ["Zoë O'Farrell-Núñez"], mail: ['zoe@example.org'] },
  ]);
  expect(ldap.search('(uid=j.reyes-2)')).toMatchObject([{ sn: ['Reyes, Jr.'] }]);
  expect(ldap.search('(cn=East_2-admin)')).toMatchObject([
    { cn: ['East_2-admin'], description: ['Radar (East), #2'] },
  ]);
  expect(ldap.membersOf('East_2-user')).toEqual(['j.reyes-2']);

  await importFile(ada, 'accounts', `${ACCOUNTS_HEADER}\nluis,Luis,"Reyes, Jr.",luis@example.org`);
  await importFile(ada, 'memberships', 'group,username\nEast_2,luis');
  await site.worker.catchUp();
  expect(ldap.search('(uid=luis)')).toMatchObject([{ sn: ['Reyes, Jr.'] }]);
  expect(ldap.membersOf('East_2-user')).toEqual(['j.reyes-2', 'luis']);
});

test("a deleted permission group leaves the directory, and a like-named group's entries stay", async () => {
  const { site, ldap, gus } = await start();
  await addGroup(site, 'radar2', 'gus');
  await addMember(site, 'radar', 'mia', 'team', 'ops');
  await compareInFull(site);
  expect(ldap.membersOf('radar-ops')).toEqual(['mia']);
  await gus.call('DELETE', '/usergroups/radar/permission-group/radar-ops');
  await site.worker.catchUp();
  expect([ldap.membersOf('radar-ops'), ldap.membersOf('radar2-ops')]).toEqual([undefined, []]);
});

test('the full comparison repairs drift, and then writes nothing', async () => {
  const { site, ldap, mia } = await start();
  ldap.edit(`dn: ${personDn('gus')}
    changetype: delete

    dn: ${personDn('mia')}
    changetype: modify
    add: userPassword
    userPassword: planted

    dn: ${groupDn('radar-ops')}
    changetype: modify
    replace: member
    member: ${personDn('mia')}
    member: cn=Reyes\\, Jr.,${BASE}

    dn: ${groupDn('jira')}
    changetype: delete`);
  await compareInFull(site);
  expect([ldap.binds('mia', 'planted'), ldap.binds('mia', mia.account.token)]).toEqual([false, true]);
  expect(ldap.search('(cn=radar-ops)')[0]?.member).toEqual([groupDn('placeholder')]);
  expect([ldap.membersOf('jira'), ldap.membersOf('radar-admin')]).toEqual([['gus', 'mia'], ['gus']]);

  const versions = ldap.search('(objectClass=*)', 'entryCSN');
  await compareInFull(site);
  expect(ldap.search('(objectClass=*)', 'entryCSN')).toEqual(versions);
  expect(await jobsLeft(site)).toEqual([]);
});

test("an entry that is not Gatehouse's is left alone and given no group, until it is handed over", async () => {
  const { site, ldap, ada, gus } = await start();
  ldap.edit(`dn: ${personDn('sam')}
    objectClass: inetOrgPerson
    cn: Another Sam
    sn: Sam
    userPassword: theirs

    dn: ${groupDn('radar-theirs')}
    objectClass: groupOfNames
    member: cn=reader,${BASE}`);
  const foreign = () => ldap.search('(|(uid=sam)(cn=radar-theirs))', '*', 'entryCSN');
  const before = foreign();
  const sam = await addAccount(site, { username: 'sam' });
  await changeMembership(gus, { username: 'sam', join: ['radar-user'] });
  await gus.post('/usergroups/radar/permission-group/radar-theirs');
  await changeMembership(gus, { username: 'mia', join: ['radar-theirs', 'radar-ops'] });
  await compareInFull(site);
  const failed = await jobsLeft(site);
  await compareInFull(site);
  expect(foreign()).toEqual(before);
  expect([ldap.groupsOf('sam'), ldap.membersOf('radar-ops')]).toEqual([[], ['mia']]);
  expect(await jobsLeft(site)).toHaveLength(failed.length);
  expect(await arrivalsOf(ada, 'sam')).toEqual({ ldap: 'failed' });

  const mark = /"(businessCategory: .+)"/.exec(String(failed[0]?.last_error))?.[1];
  ldap.edit(`dn: ${personDn('sam')}\nchangetype: modify\nadd: businessCategory\n${mark}`);
  await ada.post('/sync/integrations/ldap/retry');
  await site.worker.catchUp();
  expect([ldap.binds('sam', 'theirs'), ldap.binds('sam', sam.token)]).toEqual([false, true]);
  expect(ldap.groupsOf('sam')).toContain('radar-user');
});

test('a second site on the same directory removes nothing of the first', async () => {
  const { ldap } = await start();
  const before = ldap.search('(objectClass=*)', 'entryCSN');
  const other = await startSite({
    settings: { ...ldap.settings, SECRET: 'the secret of quite another site!' },
  });
  await other.worker.catchUp();
  expect(ldap.search('(objectClass=*)', 'entryCSN')).toEqual(before);
});

test('more than 500 entries are compared by an ordinary user, and one person joining is one small modify', async () => {
  const { site, ldap, gus } = await start();
  for (let index = 0; index < 620; index += 1) {
    await addAccount(site, { username: `u${index}` });
    await addMember(site, 'radar', `u${index}`, 'user');
  }
  await addAccount(site, { username: 'u' });
  await site.db.deleteFrom('jobs').execute();
  await compareInFull(site);
  expect(ldap.membersOf('radar-user')).toHaveLength(622);

  await site.db.updateTable('accounts').set({ status: 'closed' }).where('username', 'like', 'u6%').execute();
  await compareInFull(site);
  expect([ldap.search('(uid=u6*)'), await jobsLeft(site)]).toEqual([[], []]);

  const { Client } = await import('ldapts');
  const [modify, search] = [vi.spyOn(Client.prototype, 'modify'), vi.spyOn(Client.prototype, 'search')];
  onTestFinished(() => void vi.restoreAllMocks());
  await changeMembership(gus, { username: 'u', join: ['radar-user'] });
  await site.worker.catchUp();
  expect(modify.mock.calls.filter(([dn]) => dn === groupDn('radar-user'))).toMatchObject([
    [groupDn('radar-user'), [{ operation: 'add', modification: { values: [personDn('u')] } }]],
  ]);
  expect(search.mock.calls.flatMap(([, options]) => options?.attributes)).not.toContain('member');
});

test('after an outage the directory converges, and the retry of a grant does not undo the lock that followed', async () => {
  const { site, ldap, ada, gus, mia } = await start();
  await ldap.stop();
  expect((await changeMembership(gus, { username: 'mia', join: ['radar-ops'] })).status).toBe(200);
  const sam = await addAccount(site, { username: 'sam' });
  await site.worker.catchUp();
  expect(await arrivalsOf(ada, 'mia')).toEqual({ ldap: 'waiting' });

  await ldap.start();
  await administer(ada, 'lock', 'mia');
  await site.worker.catchUp();
  site.clock.advance({ minutes: 1 });
  await site.worker.catchUp();
  expect([ldap.binds('mia', mia.account.token), ldap.groupsOf('mia'), ldap.binds('sam', sam.token)]).toEqual([
    false,
    [],
    true,
  ]);
  expect(await arrivalsOf(ada, 'mia')).toEqual({ ldap: 'arrived' });
});

test.for(['one account', 'everything'])(
  'a job for %s that read before a lock is not the last to write',
  async (kind) => {
    const { site, ldap, ada, gus } = await start();
    const directory = site.adapters.directory as Directory;
    const { open } = directory;
    let overtaken = false;
    vi.spyOn(directory, 'open').mockImplementationOnce((mark, work) =>
      open(mark, (session) => {
        const editGroup = session.editGroup.bind(session);
        vi.spyOn(session, 'editGroup').mockImplementationOnce(async (name, edit) => {
          await administer(ada, 'lock', 'mia');
          await site.worker.catchUp();
          overtaken = edit.add?.[0] === 'mia';
          return editGroup(name, edit);
        });
        return work(session);
      }),
    );
    if (kind === 'everything') {
      await addMember(site, 'radar', 'mia', 'team', 'ops');
      site.clock.advance({ minutes: 10 });
    } else await changeMembership(gus, { username: 'mia', join: ['radar-ops'] });
    await site.worker.catchUp();
    expect([overtaken, ldap.groupsOf('mia')]).toEqual([true, []]);
  },
);

test('whatever is changed, with jobs side by side, the full comparison finds nothing left to do', async () => {
  const { site, ldap, ada, gus } = await start();
  const names = ['user', 'team', 'ops', 'artifactsRead', 'artifactsAdmin', 'jiraAdmin'].map(
    (suffix) => `radar-${suffix}`,
  );
  const actions = fc.tuple(
    fc.constantFrom('join', 'join', 'leave', 'lock', 'unlock', 'unlock'),
    fc.constantFrom(...names),
  );
  for (const batch of fc.sample(fc.array(actions, { minLength: 4, maxLength: 6 }), { seed: 6, numRuns: 8 })) {
    const working = [];
    for (const [action, name] of batch) {
      await (action.endsWith('lock')
        ? ada.post(`/accounts/mia/${action}`, { comment: 'A test.' })
        : changeMembership(gus, { username: 'mia', [action]: [name] }));
      working.push(site.worker.catchUp());
    }
    await Promise.all(working);
    const versions = ldap.search('(objectClass=*)', 'entryCSN');
    await compareInFull(site);
    expect(ldap.search('(objectClass=*)', 'entryCSN')).toEqual(versions);
  }
});

test.for(['ldaps', 'StartTLS'])(
  '%s writes to a directory whose authority is known, and to no other',
  async (way) => {
    const ldap = await slapdForTest();
    const secure = {
      ...ldap.settings,
      ...(way === 'ldaps' ? { LDAP_URL: ldap.secureUrl } : { LDAP_STARTTLS: 'on' }),
    };
    const distrustful = await startSite({ settings: secure });
    await distrustful.worker.catchUp();
    expect(await jobsLeft(distrustful)).toMatchObject([
      { last_error: expect.stringMatching(/certificate.*GATEHOUSE_LDAP_CA_FILE/) },
    ]);
    expect(ldap.search('(ou=people)')).toEqual([]);

    const site = await startSite({ settings: { ...secure, LDAP_CA_FILE: ldap.authorityFile } });
    const mia = await addAccount(site, { username: 'mia' });
    await site.worker.catchUp();
    expect(ldap.binds('mia', mia.token)).toBe(true);
  },
);

test("the services' user finds all of 600 people, paged or not, and can neither write nor read a password", async () => {
  const { ldap } = await start();
  const person = (_: unknown, n: number) =>
    `dn: ${personDn(`p${n}`)}\nobjectClass: inetOrgPerson\ncn: P\nsn: P\n`;
  ldap.edit(Array.from({ length: 597 }, person).join('\n'));
  for (const paging of [[], ['-E', 'pr=1000/noprompt']]) {
    const found = ldap.asService('ldapsearch', [...paging, '-LLL', '-b', BASE, '(uid=*)', 'userPassword']);
    expect(found.match(/^dn: /gm)).toHaveLength(600);
    expect(found).not.toContain('userPassword');
  }
  expect(() => ldap.asService('ldapdelete', [personDn('mia')])).toThrow('Insufficient access');
});
