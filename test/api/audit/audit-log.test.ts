import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { auditSentence } from '#model/audit/audit-sentences.ts';
import { AUDIT_ACTIONS } from '#model/audit/events.ts';
import { runChange } from '#server/core/change.ts';
import { checkChain } from '#server/store/audit/audit-chain.ts';
import { auditQuery } from '#server/store/audit/audit-search.ts';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, AUDITOR, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { changeMembership, pendingRequestId, startWithGroup } from '#test/support/scenes/groups.ts';
import { addList, LIST, LIST_PATH } from '#test/support/scenes/lists.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';
import { daysLater, inDays } from '#test/support/time-passing.ts';

const sentences = async (viewer: Caller, query: string): Promise<string[]> =>
  (await viewer.get(`/audit?${query}`)).body.rows.map(({ sentence }: { sentence: string }) => sentence);

function record(site: Site, count: number, actor = 'mia') {
  return runChange(site.core, { actor, source: 'test' }, (change) => {
    for (let index = 0; index < count; index += 1) change.audit({ action: 'pin.set', subject: actor });
    return Promise.resolve();
  });
}

const verify = (site: Site, head?: Parameters<typeof checkChain>[2]) =>
  checkChain(site.db, site.core.keys, head);

test.for([
  ["update audit_log set actor = 'eve' where sequence in (3, 5)", 'Record 3 has been changed'],
  ['delete from audit_log where sequence = 1', 'Record 1 has been removed'],
  ['delete from audit_log where sequence in (3, 4)', 'Records 3 to 4 have been removed'],
  [
    'update audit_log set sequence = 0 where sequence = 6',
    'Record 0 has been changed, or is out of its place',
  ],
  [
    'update audit_log set sequence = -sequence where sequence in (2, 4); update audit_log set sequence = 6 + sequence where sequence < 0',
    'Record 2 has been changed, or is out of its place',
  ],
])('verification stops at the first fault after: %s', async ([statements, fault]) => {
  const site = await startSite();
  await record(site, 6);
  for (const statement of statements.split(';')) await sql.raw(statement).execute(site.db);
  expect((await verify(site)).fault).toContain(fault);
});

test('only an earlier head shows that the end was cut off, even once the log has grown again', async () => {
  const site = await startSite();
  await record(site, 6);
  const { head } = await verify(site);
  await record(site, 1);
  expect(await verify(site, head)).toEqual({ head: { sequence: 7, hash: expect.any(String) } });
  await site.db.deleteFrom('audit_log').where('sequence', '>', 4).execute();
  expect((await verify(site)).fault).toBeUndefined();
  expect((await verify(site, head)).fault).toBe(
    'The end has been cut off. Records 5 to 6 have been removed.',
  );
  await record(site, 3, 'eve');
  expect((await verify(site, head)).fault).toContain('Record 6 is not the head that was given');
});

test('a chain that two nodes wrote in turn is sound, to the end of its last batch', async () => {
  const options = { settings: { DATABASE_URL: await lastingDatabase() } };
  const nodes = [await startSite(options), await startSite(options)];
  nodes[0].clock.advance({ minutes: 5 });
  for (const node of [...nodes, ...nodes]) await record(node, 260);
  expect(await verify(nodes[0])).toEqual({ head: { sequence: 1040, hash: expect.any(String) } });
  await nodes[1].db.updateTable('audit_log').set({ source: 'x' }).where('sequence', '=', 1040).execute();
  expect((await verify(nodes[0])).fault).toContain('Record 1040');
});

test('the log reads as sentences, and is filtered by person, group, action and day', async () => {
  const { site, gus, mia } = await startWithGroup();
  const aud = await signedIn(site, AUDITOR);
  await changeMembership(mia, { join: ['radar-team'] });
  await daysLater(site, 2, gus, aud);
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`);
  const filed = 'mia filed request 1 (membership of radar) for mia.';
  const decided = [
    'gus added mia to radar with radar-team, by approving request 1.',
    'gus approved request 1 (membership of radar) for mia.',
  ];
  expect(await sentences(aud, 'group=RADAR')).toEqual([...decided, filed]);
  expect(await sentences(aud, 'group=radar&person=Gus')).toEqual(decided);
  expect(await sentences(aud, 'person=mia&start_index=2&max_results=2')).toEqual([
    filed,
    'mia signed in by token.',
  ]);
  expect(await sentences(aud, 'action=request.filed')).toEqual([filed]);
  expect(await sentences(aud, `group=radar&from=${inDays(site, 0)}`)).toEqual(decided);
  expect(await sentences(aud, `group=radar&to=${inDays(site, -2)}`)).toEqual([filed]);
  expect((await aud.get('/audit?from=2027-02-02&to=2027-02-01')).body.error).toContain('cannot be before');
});

test('every action that the server names has a sentence, and any other still reads', () => {
  const named = readdirSync('api/server', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => readFileSync(`api/server/${file}`, 'utf8').match(/\baction: [^,]+/g) ?? [])
    .flatMap((code) => code.match(/(?<=')[a-z-]+\.[a-z-]+(?=')/g) ?? []);
  expect(named).toContain('account.created');
  expect(named.filter((action) => !(AUDIT_ACTIONS as string[]).includes(action))).toEqual([]);
  const facts = { actor: null, source: 'command line', subject: 'mia', group: 'radar', details: {} };
  expect(auditSentence({ ...facts, action: 'key-ring.rotated' })).toBe(
    'Key ring rotated for mia in radar, by the command line.',
  );
});

test('an export has every match once, keeps text from running as a formula, and is itself recorded', async () => {
  const site = await startSite();
  const aud = await signedIn(site, AUDITOR);
  await record(site, 1002, '=1+1');
  const first = (await aud.post('/audit/export', { person: '=1+1' })).body;
  await record(site, 1, '=1+1');
  const second = (await aud.post('/audit/export', { person: '=1+1', after: first.next })).body;
  expect(second.next).toBeNull();
  const rows = parse<Record<string, string>>(first.csv + second.csv, { columns: true, bom: true });
  expect([rows.length, new Set(rows.map(({ sequence }) => sequence)).size]).toEqual([1002, 1002]);
  expect(rows[0]).toMatchObject({ actor: "'=1+1", sentence: "'=1+1 set a new PIN." });
  expect(await sentences(aud, 'action=audit.exported')).toEqual(['aud exported records of the audit log.']);
  expect(await sentences(aud, 'action=audit.export-continued')).toHaveLength(1);
});

test('a refused call is recorded for a signed-in person, and not for a visitor', async () => {
  const site = await startSite();
  const [aud, mia] = [await signedIn(site, AUDITOR), await signedIn(site, MEMBER)];
  await site.visitor().get('/audit');
  await mia.post('/accounts/aud/lock', { comment: 'Because' });
  expect(await sentences(aud, 'action=call.refused')).toEqual(['mia was refused POST /accounts/aud/lock.']);
});

test('a flood of refusals is capped, says so, and hides nothing that is tried against an account', async () => {
  const site = await startSite({ settings: { RATE_LIMIT: 'off', BOT_CHALLENGE: 'off' } });
  const aud = await signedIn(site, AUDITOR);
  const tryAs = (id: string, source: string) =>
    site.visitor(source).post('/sessions', { id, token: 'wrong' });
  for (let index = 0; index < 65; index += 1) await tryAs(`guess${index}`, `192.0.2.${index}`);
  await tryAs('aud', '192.0.2.1');
  const refused = await sentences(aud, 'action=sign-in.refused&max_results=100');
  expect([refused.length, refused[0]]).toEqual([61, 'A sign-in as aud was refused: wrong credentials.']);
  expect(await sentences(aud, 'action=audit.refusals-capped')).toEqual([
    expect.stringContaining('unknown accounts'),
  ]);
});

test('the log tells who was admin of a group on a day, and who approved it', async () => {
  const { site, gus, mia } = await startWithGroup();
  const aud = await signedIn(site, AUDITOR);
  await changeMembership(gus, { username: 'mia', join: ['radar-user'] });
  await daysLater(site, 2, gus, mia);
  await changeMembership(mia, { join: ['radar-admin'] });
  await gus.post('/requests/membership/1/approved');
  await changeMembership(mia, { join: ['radar-ops'] });
  await daysLater(site, 3, mia);
  await changeMembership(mia, { join: ['radar-user'], leave: ['radar-admin'] });
  const until = site.clock.now().toISOString();
  await daysLater(site, 1, aud);
  const on = async (days: number) =>
    (await aud.get(`/audit/admins?group=Radar&day=${inDays(site, days)}`)).body.rows;
  const term = {
    username: 'mia',
    by: 'gus',
    request: { id: 1, path: '/group-administration/radar/1' },
    until,
  };
  expect([await on(-5), await on(-4), await on(-2), await on(-1), await on(0)]).toMatchObject([
    [],
    [term],
    [term],
    [term],
    [],
  ]);
});

test('each piece of access is explained by what grants it, who approved it, when and until when', async () => {
  const { site, gus, mia } = await startWithGroup({ services: ['jira'] });
  const ada = await signedIn(site, SITE_ADMIN);
  const [ends_on, since] = [inDays(site, 30), site.clock.now().toISOString()];
  await changeMembership(mia, { join: ['radar-admin'], ends_on });
  await gus.post('/requests/membership/1/approved');
  site.clock.advance({ minutes: 5 });
  await changeMembership(mia, { join: ['radar-team'], leave: ['radar-admin'] });
  await changeMembership(ada, { username: 'mia', join: ['radar-ops'] });
  await ada.call('PUT', '/accounts/mia/roles', { role: 'help-desk', granted: true });
  await mia.call('PUT', '/subscriptions/mia', { service: 'jenkins', subscribed: true });

  const approved = { by: 'gus', since, ends_on, request: { id: 1, path: '/my-requests/1' } };
  expect((await mia.get('/accounts/mia/access')).body.rows).toMatchObject([
    { kind: 'role', name: 'Help desk', by: 'ada', ends_on: null },
    { name: 'radar-ops', by: 'ada', request: null, ends_on, since: site.clock.now().toISOString() },
    { name: 'radar-team', implies: ['radar-user'], ...approved },
    { name: 'Jenkins', through: null, by: 'mia', ends_on: null },
    { name: 'Jira', through: 'radar', ...approved },
  ]);
  expect((await ada.get('/accounts/mia/access?term=JIRA')).body.rows).toMatchObject([
    { request: { path: '/group-administration/radar/1' } },
  ]);
  await addAccount(site, { username: 'bo' });
  expect((await ada.get('/accounts/bo/access')).body.rows).toEqual([]);
});

test("a list is explained by the name that makes one eligible, or by one's own subscription", async () => {
  const { site, gus, mia } = await startWithGroup({ services: [] });
  await changeMembership(gus, { username: 'mia', join: ['radar-admin'] });
  site.clock.advance({ minutes: 5 });
  await addList(site, LIST, { automatic_subscription: true });
  const lists = async () => (await mia.get('/accounts/mia/access?term=news')).body.rows;
  expect(await lists()).toMatchObject([
    {
      kind: 'list',
      name: LIST,
      through: 'radar-team',
      since: site.clock.now().toISOString(),
      steps: [
        { step: 'membership', by: 'gus' },
        { step: 'offer', by: null },
      ],
    },
  ]);
  await mia.post(LIST_PATH, { is_subscribed: false });
  expect(await lists()).toEqual([]);
  await mia.post(LIST_PATH, { is_subscribed: true });
  expect(await lists()).toMatchObject([{ through: 'radar-team', by: 'mia' }]);
});

test('on SQLite, each filter is read in order from the index that narrows it most', async () => {
  const { db } = await startSite({ settings: { DATABASE_URL: 'sqlite::memory:' } });
  const indexesFor = async (filter: object) => {
    const search = { person: '', group: '', action: '', from: '2027-01-01', to: '2027-02-01', ...filter };
    const { rows: plan } = await sql<{
      detail: string;
    }>`explain query plan select * from ${auditQuery(db, search, 31).limit(31)}`.execute(db);
    const steps = plan.map(({ detail }) => detail).join('\n');
    expect(steps).not.toContain('SCAN audit_log');
    return steps.match(/(?<=audit_log_by_)\w+/g);
  };
  expect(await indexesFor({})).toEqual(['time']);
  expect(await indexesFor({ action: 'pin.set' })).toEqual(['action']);
  expect(await indexesFor({ action: 'pin.set', group: 'radar', after: 5 })).toEqual(['group']);
  expect(await indexesFor({ action: 'pin.set', person: 'mia' })).toEqual(['actor', 'subject']);
});
