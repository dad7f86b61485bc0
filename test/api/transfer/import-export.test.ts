import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { differenceInDays } from 'date-fns';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dayAfter } from '#model/days.ts';
import { IMPORTS_PER_CHANGE } from '#server/base/batches.ts';
import { importCommand } from '#server/cli/commands/transfer.ts';
import { type Change, runChange } from '#server/core/change.ts';
import { importRecords } from '#server/transfer/import-records.ts';
import type { Caller } from '#test/support/caller.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { addAccount, mailedCode, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { addGroup, addMember, groupRequest, heldBy } from '#test/support/scenes/groups.ts';
import { ACCOUNTS_HEADER as HEADER, crowd, exportFile, importFile } from '#test/support/scenes/transfer.ts';
import {
  lastingDatabase,
  prefixed,
  type Site,
  SITE_SECRET,
  type SiteOptions,
  startSite,
} from '#test/support/site.ts';
import { waitFor } from '#test/support/wait-for.ts';

writeThroughThread();

const LUIS = `${HEADER}\nLuis,Luis,"Reyes, Jr.",luis@example.org`;
const ALL_METHODS = { settings: { AUTH_METHODS: 'token,certificate' } };

async function start(options?: SiteOptions) {
  const site = await startSite(options);
  const admin = await signedIn(site, SITE_ADMIN);
  async function problemsOf(records: string, ...lines: string[]) {
    const { body } = await importFile(admin, records, lines.join('\n'));
    return body.problems.first.map(
      ({ row, column, cause }: Record<string, string>) => `${row} ${column}: ${cause}`,
    );
  }
  return { site, admin, problemsOf };
}

const TWO_BATCHES = crowd(IMPORTS_PER_CHANGE + 1);

/** Runs `between` them. */
function importInTwoBatches(site: Site, between: () => Promise<unknown>) {
  const change = (work: (change: Change) => Promise<void>) =>
    runChange(site.core, { actor: null, source: 'test' }, work);
  const batch: typeof change = (work) => between().then(() => change(work));
  const run = { records: 'accounts', dryRun: false, invite: false, onProgress: () => undefined } as const;
  return importRecords({ ...site.core, ...run, file: Buffer.from(TWO_BATCHES), change, batch });
}

test('an imported person gets no mail, and enrols through token reset', async () => {
  const { site, admin } = await start();
  expect((await importFile(admin, 'accounts', LUIS)).body).toMatchObject({ rows: 1, added: 1 });
  expect(await site.mailTo('luis@example.org')).toEqual([]);
  expect((await admin.get('/accounts/luis')).body).toMatchObject({
    last_name: 'Reyes, Jr.',
    roles: [],
    updates: [{ username: 'ada', comment: 'The account was imported from a file.' }],
  });
  const bearer = await mailedCode(site, 'luis@example.org', 'reset');
  const { body } = await site.visitor().post('/accounts/credentials/reset', {}, { bearer });
  expect((await site.visitor().signIn('luis', body.ok)).status).toBe(200);
});

test('invitations go once, to active accounts, and lead to the enrolment for their method', async () => {
  const { site, admin } = await start(ALL_METHODS);
  const file = `${HEADER},Enabled,Auth Type\nal,Al,Ek,al@example.org\nbo,Bo,Ek,bo@example.org,FALSE\ncy,Cy,Ek,cy@example.org,,CAC`;
  await importFile(admin, 'accounts', file, { invite: true });
  await importFile(admin, 'accounts', file, { invite: true });
  const linksTo = async (name: string) =>
    (await site.mailTo(`${name}@example.org`)).map((mail) => linkIn(mail).pathname);
  expect(await linksTo('al')).toEqual(['/reset-authentication-token']);
  expect(await linksTo('bo')).toEqual([]);
  expect(await linksTo('cy')).toEqual(['/register-certificate']);
  expect((await admin.get('/accounts/bo')).body.status).toBe('locked');
});

test("the invitations of a command's later batches give way to a code that someone waits for", async () => {
  const { site } = await start({ settings: { DATABASE_URL: await lastingDatabase() } });
  const { DATABASE_URL, DATA_DIR } = site.core.settings;
  const file = join(DATA_DIR, 'people.csv');
  writeFileSync(file, crowd(101));
  for (const stream of ['log', 'error'] as const) {
    const silenced = vi.spyOn(console, stream).mockReturnValue();
    onTestFinished(() => silenced.mockRestore());
  }
  const environment = prefixed({ DATABASE_URL, DATA_DIR, SECRET: SITE_SECRET });
  await importCommand(environment, 'accounts', file, { invite: true });

  site.clock.advance({ minutes: 5 });
  await mailedCode(site, 'ada@example.org', 'reset');
  const readers = site.mailbox.sent.map(({ to }) => to);
  expect(readers.indexOf('user100@example.org')).toBeGreaterThan(readers.lastIndexOf('ada@example.org'));
});

test('renewals are spread over the second half of the year ahead', async () => {
  const { site, admin } = await start();
  await importFile(admin, 'accounts', crowd(100));
  const rows = await site.db.selectFrom('accounts').select('renewal_due_at').execute();
  const days = rows.map(({ renewal_due_at }) => differenceInDays(renewal_due_at, site.clock.now()));
  expect(Math.min(...days)).toBeGreaterThanOrEqual(182);
  expect(Math.max(...days)).toBeLessThanOrEqual(365);
  expect(new Set(days).size).toBeGreaterThan(60);
});

test('a dry run and a repeat change no row', async () => {
  const { site, admin } = await start();
  const empty = await everyRow(site.db);
  expect((await importFile(admin, 'accounts', LUIS, { dry_run: true })).body).toMatchObject({
    to_add: 1,
    added: 0,
  });
  expect(await everyRow(site.db)).toEqual(empty);

  await importFile(admin, 'accounts', LUIS);
  const filled = await everyRow(site.db);
  expect((await importFile(admin, 'accounts', LUIS.replace('Reyes', 'Ruiz'))).body).toMatchObject({
    unchanged: 1,
    notes: { first: [{ row: 2, column: 'last_name', cause: 'Left as it is on the site: Reyes, Jr.' }] },
  });
  expect(await everyRow(site.db)).toEqual(filled);
});

test('a repeat finishes an import that was interrupted', async () => {
  const { site, admin } = await start();
  await expect(importInTwoBatches(site, () => Promise.reject(new Error('cut off')))).rejects.toThrow(
    'cut off',
  );
  expect((await importFile(admin, 'accounts', TWO_BATCHES)).body).toMatchObject({
    unchanged: IMPORTS_PER_CHANGE,
    added: 1,
  });
});

test('a name that is claimed while the import runs stops it there', async () => {
  const { site } = await start();
  expect(
    await importInTwoBatches(site, () =>
      applyAs(site, `user${IMPORTS_PER_CHANGE}`, { email: 'other@example.org' }),
    ),
  ).toMatchObject({
    added: IMPORTS_PER_CHANGE,
    problems: { first: [{ row: IMPORTS_PER_CHANGE + 2, column: 'username' }] },
  });
});

test('other calls are answered while an import runs, and tell its progress', async () => {
  const { admin } = await start();
  const running = importFile(admin, 'accounts', crowd(1001));
  const progress = await waitFor('progress', async () => (await admin.get('/import-progress')).body.progress);
  expect(progress).toEqual({ done: expect.toSatisfy((done) => done > 0 && done < 1001), total: 1001 });
  await running;
  expect((await admin.get('/import-progress')).body.progress).toBeNull();
  // It is also more than one part of an export.
  expect((await exportFile(admin, 'accounts')).match(/^user\d+,/gm)).toEqual(
    crowd(1001).match(/^user\d+,/gm),
  );
});

test("an import takes no one's username or address, nor what an open request has asked for", async () => {
  const { site, problemsOf } = await start();
  await addAccount(site, { username: 'gone', status: 'closed' });
  await applyAs(site, 'zoe');
  await (
    await signedIn(site, MEMBER)
  ).post('/requests/profilechange', { username: 'mia', email: 'next@example.org', reason: 'Moved' });
  expect(
    await problemsOf(
      'accounts',
      `${HEADER},authentication_type`,
      'ADA,Al,Bo,a1@example.org',
      'a2,Al,Bo,Ada@example.org',
      'gone,Al,Bo,gone@example.org',
      'zoe,Al,Bo,a4@example.org',
      'a5,Al,Bo,zoe@example.org',
      'a6,Al,Bo,next@example.org',
      'a7,Al,Bo,a7@example.org,securid',
    ),
  ).toEqual([
    '2 username: ada already belongs to an account with the address ada@example.org.',
    '3 email: This address already belongs to ada.',
    '4 username: gone belongs to a closed account, and is never used again.',
    expect.stringMatching(/^5 username: An open request/),
    expect.stringMatching(/^6 email: An open request/),
    expect.stringMatching(/^7 email: An open request/),
    '8 authentication_type: This site does not support securid authentication.',
  ]);
});

test('an imported group has a free ID, eligible admins, and names of its own', async () => {
  const { site, admin, problemsOf } = await start({ settings: { SERVICES: 'jira,artifactory' } });
  await addAccount(site, { username: 'gone', status: 'closed' });
  await addGroup(site, 'old', 'ada');
  await admin.post('/requests/usergroup', groupRequest());
  expect(
    await problemsOf(
      'groups',
      'id,name,admins,dod,services,permission_groups',
      'OLD,Another,ada',
      'Radar,G,ada',
      'jira,G,ada',
      'g5,G,gone',
      'g6,G,ada',
      'g7,G,ada nobody',
      'g8,G,ada,yes',
      'g9,G,ada,,jenkins,old-admin',
    ),
  ).toEqual([
    '2 id: old already belongs to a group with the name The old project.',
    expect.stringMatching(/^3 id: An open request/),
    '4 id: The group jira is reserved and cannot be created.',
    '5 admins: The account for username gone is closed.',
    '7 admins: No account has the username "nobody". Import the accounts first.',
    '8 admins: The group g8 requires DoD PKI authentication, which ada does not use.',
    '9 services: This site does not offer jenkins.',
    '9 permission_groups: Special permission groups for this group must be prefixed with g9.',
  ]);
});

test('an imported member is eligible, has one role, and holds only what the group offers', async () => {
  const { site, admin, problemsOf } = await start();
  await importFile(admin, 'accounts', crowd(4));
  await addAccount(site, { username: 'gone', status: 'closed' });
  await addGroup(site, 'radar', 'ada');
  await addGroup(site, 'dod', 'ada', { memberConstraint: 'DoD' });
  expect(
    await problemsOf(
      'memberships',
      'group,username,role,permissions',
      'dod,user0',
      'radar,gone',
      'nowhere,user0',
      'radar,user0,boss',
      'radar,user1,user,radar-admin',
      'radar,user2,user,dod-ops',
      'radar,user3,user',
      'RADAR,user3,team',
    ),
  ).toEqual([
    '2 username: The group dod requires DoD PKI authentication, which user0 does not use.',
    '3 username: The account for username gone is closed.',
    '4 group: No group has the ID "nowhere". Import the groups first.',
    '5 role: "boss" is none of: user, team, admin',
    '6 permissions: Choose one role level: radar-user or radar-admin.',
    '7 permissions: dod-ops is not a permission group of radar.',
    '9 username: Row 8 also has user3 in radar, with other details.',
  ]);
});

test("an import fills in what a member lacks, and cannot demote a group's admin", async () => {
  const { site, admin } = await start();
  await addGroup(site, 'radar', 'ada');
  const { body } = await importFile(
    admin,
    'memberships',
    'group,username,role,permissions\nradar,ada,user,RADAR-OPS',
  );
  expect(body.notes.first).toEqual([
    { row: 2, column: 'role', cause: 'Left as it is on the site: radar-admin' },
  ]);
  expect(await heldBy(site, 'ada')).toEqual(['radar-admin', 'radar-ops']);
});

test('an export reads back unchanged, here and on a new site, runs no formula, and all is audited', async () => {
  const { site, admin } = await start(ALL_METHODS);
  await addAccount(site, { username: 'gone', email: 'luis@example.org', status: 'closed' });
  await importFile(
    admin,
    'accounts',
    `${HEADER},company,auth type\nluis,'t Luis,"Reyes, Jr.",luis@example.org,=1+1,cac`,
  );
  await importFile(
    admin,
    'groups',
    `id;name;description;admins;services;permission_groups;hidden;dod
Radar;Radar (East), #2;"@all\n""said"" so";ada,luis;Jira,artifactory;Radar-ops;yes\nsafe;-Safe;;luis;;;;yes`,
  );
  await importFile(
    admin,
    'memberships',
    'group,username,role,permissions\nradar,luis,,radar-ops radar-artifactswrite',
  );
  expect(await exportFile(admin, 'memberships')).toBe(
    'group,username,role,permission_groups,ends_on\r\nRadar,ada,admin,,\r\nRadar,luis,admin,Radar-artifactsWrite Radar-ops,\r\nsafe,luis,admin,,\r\n',
  );
  expect(await exportFile(admin, 'groups')).toContain(
    `Radar,"Radar (East), #2","'@all\n""said"" so",ada luis,artifactory jira,Radar-ops,no,yes,None,TRMC,\r\nsafe,'-Safe,`,
  );
  expect(await exportFile(admin, 'accounts')).toMatch(/closed,token,'\+1 \(555\).*,'=1\+1,/s);

  const records = await site.db
    .selectFrom('audit_log')
    .selectAll()
    .where('actor', '=', 'ada')
    .orderBy('sequence')
    .execute();
  expect(
    records
      .slice(-10)
      .map(({ action, subject, group_id }) => [action, subject, group_id].filter(Boolean).join(' ')),
  ).toEqual([
    'account.created luis',
    'group.created Radar',
    'group.created safe',
    'membership.started ada Radar',
    'membership.started luis Radar',
    'membership.started luis safe',
    'membership.changed luis Radar',
    ...Array.from({ length: 3 }, () => 'export.started'),
  ]);

  const other = await start(ALL_METHODS);
  for (const kind of ['accounts', 'groups', 'memberships']) {
    const file = await exportFile(admin, kind);
    expect((await importFile(admin, kind, file)).body).toMatchObject({
      to_add: 0,
      problems: { total: 0 },
      notes: { total: 0 },
    });
    await importFile(other.admin, kind, file);
    expect(await exportFile(other.admin, kind)).toBe(file);
  }
  expect((await other.admin.get('/accounts/luis')).body.company).toBe('=1+1');
});

test("an imported membership keeps its end date, within the group's longest duration", async () => {
  const { site, admin, problemsOf } = await start();
  const day = (days: number) => dayAfter(site.clock.now(), days);
  const header = 'group,username,end date';
  await importFile(admin, 'accounts', crowd(3));
  await importFile(
    admin,
    'groups',
    'id,name,admins,max_membership_days\nbrief,Brief,ada,30\nradar,Radar,ada',
  );
  expect(await problemsOf('memberships', header, 'radar,user0,01/02/2040')).toEqual([
    expect.stringMatching(/^2 end date: "01\/02\/2040" could be/),
  ]);
  await problemsOf(
    'memberships',
    header,
    'brief,user0',
    `brief,user1,${day(5)}`,
    `brief,user2,${day(90)}`,
    `radar,ada,${day(9)}`,
  );
  expect((await exportFile(admin, 'memberships')).split('\r\n').slice(1, -1)).toEqual([
    `brief,ada,admin,,${day(30)}`,
    `brief,user0,user,,${day(30)}`,
    `brief,user1,user,,${day(5)}`,
    `brief,user2,user,,${day(30)}`,
    `radar,ada,admin,,${day(9)}`,
  ]);
  expect(await exportFile(admin, 'groups')).toContain('None,TRMC,30');
});

/** Exports every kind from one site into another, and returns the notes. */
async function moveAll(from: Caller, to: Caller) {
  const notes: string[] = [];
  for (const kind of ['accounts', 'groups', 'memberships']) {
    const { body } = await importFile(to, kind, await exportFile(from, kind));
    expect(body.problems.first).toEqual([]);
    notes.push(...body.notes.first.map(({ row, cause }) => `${kind} ${row}: ${cause}`));
  }
  return notes;
}

test('an export opens whole though a group has only a locked admin, or none', async () => {
  const [{ site, admin }, other] = [await start(), await start()];
  for (const username of ['lok', 'gone']) await addAccount(site, { username });
  await addGroup(site, 'frozen', 'lok');
  await addGroup(site, 'orphan', 'gone');
  await addMember(site, 'orphan', 'ada', 'team');
  await admin.post('/accounts/lok/lock', { comment: 'On leave' });
  await admin.post('/requests/close', { username: 'gone', reason: 'Left' });

  expect(await moveAll(admin, other.admin)).toEqual([
    expect.stringMatching(/^groups 2: The group has no active admin/),
    expect.stringMatching(/^groups 3: The group has no active admin/),
  ]);
  for (const kind of ['groups', 'memberships'])
    expect(await exportFile(other.admin, kind)).toBe(await exportFile(admin, kind));
  expect((await other.admin.get('/usergroups/orphan')).body.has_admin).toBe(false);
});

test('an export opens after end dates in it have passed, and no one outlasts theirs but a last admin', async () => {
  const [{ site, admin }, other] = [await start(), await start()];
  await importFile(admin, 'accounts', crowd(3));
  await addGroup(site, 'alone', 'user0');
  await addGroup(site, 'radar', 'ada');
  await addMember(site, 'radar', 'user1', 'admin');
  await addMember(site, 'radar', 'user2', 'team');
  const ends_on = dayAfter(site.clock.now(), 1);
  other.site.clock.advance({ hours: 24 });
  await other.admin.signIn('ada', other.admin.account.token);
  await site.db
    .updateTable('memberships')
    .set({ ends_on })
    .where('account_id', '<>', admin.account.id)
    .execute();

  expect(await moveAll(admin, other.admin)).toEqual([
    'memberships 5: This date has passed, so the row is left out.',
  ]);
  await other.site.worker.catchUp();
  expect((await exportFile(other.admin, 'memberships')).split('\r\n').slice(1, -1)).toEqual([
    `alone,user0,admin,,${ends_on}`,
    'radar,ada,admin,,',
  ]);
  const late = await importFile(other.admin, 'memberships', `group,username,until\nradar,user2,${ends_on}`);
  expect(late.body).toMatchObject({ rows: 1, added: 0, unchanged: 0 });
});

test('an export that skips its first part is audited too', async () => {
  const { admin } = await start();
  expect((await admin.post('/exports/accounts', { after: ':0' })).body.csv).toContain('ada@example.org');
  expect((await admin.get('/audit')).body.rows[0].sentence).toBe(
    'ada exported a further part of the accounts.',
  );
});

test('an enrolment mail that is sent again asks an imported card holder to register their card', async () => {
  const { site, admin } = await start(ALL_METHODS);
  await importFile(admin, 'accounts', `${HEADER},Auth Type\ncy,Cy,Ek,cy@example.org,CAC`);
  await admin.post('/accounts/cy/enrolment');
  expect(linkIn(await site.lastMailTo('cy@example.org')).pathname).toBe('/register-certificate');
});
