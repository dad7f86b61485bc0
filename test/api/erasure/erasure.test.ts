import { sql } from 'kysely';
import { pino } from 'pino';
import { describe, expect, test, vi } from 'vitest';
import { runChange } from '#server/core/change.ts';
import { beginErasingAccount } from '#server/erasure/begin.ts';
import { advanceUnfinishedWork } from '#server/jobs/unfinished-work.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { artifactoryStandIn } from '#test/support/doubles/artifactory-stand-in.ts';
import {
  addAccount,
  CONTACT_DETAILS,
  fileApplication,
  MEMBER,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import { siteScript } from '#test/support/scenes/api-keys.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { chainFault, closeAndErase, columnsWith, erase } from '#test/support/scenes/erasure.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';
import { applyInvited, invitationStates, invite } from '#test/support/scenes/invitations.ts';
import { LIST, startWithList } from '#test/support/scenes/lists.ts';
import { feedAs, scimUser } from '#test/support/scenes/scim.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { ACCOUNTS_HEADER, exportFile, importFile } from '#test/support/scenes/transfer.ts';
import { type SiteOptions, startSite } from '#test/support/site.ts';
import { daysLater } from '#test/support/time-passing.ts';

async function start(options?: SiteOptions) {
  const site = await startSite(options);
  return { site, ada: await signedIn(site, SITE_ADMIN), mia: await signedIn(site, MEMBER) };
}

describe('an account', () => {
  test('is erased only once, with a reason, when it is closed and a person’s; a refusal changes nothing', async () => {
    const { site, ada } = await start();
    await siteScript(site, { username: 'bot' });
    await administer(ada, 'close', 'bot');
    const before = await everyRow(site.db);
    const refusal = async (username: string, comment?: string) => {
      const { status, text } = await erase(ada, username, comment);
      return `${status} ${text}`;
    };
    expect(await refusal('mia')).toMatch(/^409 .*Close mia first/);
    expect(await refusal('bot')).toMatch(/^409 .*only for people/);
    expect(await refusal('nobody')).toMatch(/^404/);
    expect(await refusal('mia', ' ')).toMatch(/^400 .*Please enter a reason/);
    expect(await everyRow(site.db)).toEqual(before);
    await closeAndErase(ada, 'mia');
    expect(await refusal('mia')).toMatch(/^409 .*has been erased/);
  });

  test('then shows its username and who erased it, and nothing can be done to it', async () => {
    const { ada } = await start();
    await closeAndErase(ada, 'mia');
    const { body } = await ada.get('/accounts/mia');
    expect(body).toMatchObject({
      status: 'closed',
      is_erased: true,
      email: '',
      phone: '',
      actions: [],
      updates: [{ username: 'ada', comment: 'The account was erased: They asked for it.' }],
    });
    const sent = {
      ...CONTACT_DETAILS,
      username: 'mia',
      first_name: 'Mia',
      last_name: 'Back',
      email: 'back@example.org',
      reason: 'Why',
      comment: 'Why',
    };
    for (const path of ['', '/name', '/unlock', '/lock', '/enrolment'].map((end) => `/accounts/mia${end}`))
      expect((await ada.post(path, sent)).text, path).toContain('has been erased');
    expect((await ada.post('/requests/profilechange', sent)).text).toContain('has been erased');
    expect((await ada.get('/accounts/mia')).body).toEqual(body);
  });

  test('keeps its username from forms, files and feeds, and frees its address', async () => {
    const { site, ada } = await start();
    const feed = await feedAs(site, 'site-admin');
    const { path } = await feed.user('mia');
    const oldFile = `${ACCOUNTS_HEADER},status\nmia,Mia,Member,mia@example.org,closed`;
    await closeAndErase(ada, 'mia');

    await expect(applyAs(site, 'mia')).rejects.toThrow('already taken');
    expect((await importFile(ada, 'accounts', oldFile)).text).toContain('mia has been erased');
    expect(await exportFile(ada, 'accounts')).not.toContain('mia');
    expect((await feed.set(path, 'active', true)).status).toBe(404);
    expect((await feed.send('PUT', path, scimUser())).status).toBe(404);
    expect(await columnsWith(site.db, /mia@|Member/)).toEqual([]);

    const id = await fileApplication(site, { username: 'mia2', email: 'mia@example.org' });
    expect((await ada.post(`/requests/new/${id}/approved`)).status).toBe(200);
  });

  test('leaves alone someone who has its address or its name now', async () => {
    const { site, ada } = await start();
    await administer(ada, 'close', 'mia');
    await addAccount(site, { ...MEMBER, username: 'mia2', email: 'mia@example.org' });
    await ada.post('/accounts/mia2/lock', { comment: 'Mia Member, mia@example.org, is on leave' });
    const history = async () => (await ada.get('/accounts/mia2')).body;
    const before = await history();
    await erase(ada, 'mia');
    expect(await history()).toEqual(before);
    expect((await site.lastMailTo('mia@example.org')).text).toContain('mia2');
  });

  test('takes its name and address out of what others wrote, but not out of longer ones', async () => {
    const { ada } = await start();
    const reason = 'mia member, Mia Membership, amia@example.org, mia@example.org.uk, <MIA@example.org>.';
    await ada.post('/accounts/ada', { ...CONTACT_DETAILS, reason });
    await closeAndErase(ada, 'mia');
    expect((await ada.get('/accounts/ada')).body).toMatchObject({
      reason: '[erased], Mia Membership, amia@example.org, mia@example.org.uk, <[erased]>.',
      supervisor: CONTACT_DETAILS.supervisor,
    });
  });

  test('with a short name takes no ordinary word, and no part of another’s name or address', async () => {
    const { site, ada } = await start();
    await addAccount(site, { username: 'al', first_name: 'Al', last_name: 'May' });
    await addAccount(site, { username: 'jo', first_name: 'Jo Al', last_name: 'May' });
    await addAccount(site, { username: 'roux', first_name: 'Al', last_name: 'May Roux' });
    const others =
      "Al may call in May, as may Sal May, Jo Al May, Al May Roux, Al May-Li and d'al@example.org";
    await ada.post('/accounts/jo/lock', { comment: others });
    await ada.post('/accounts/ada', { ...CONTACT_DETAILS, reason: `${others}, for Al May's team (AL MAY)` });
    const seen = async () => [
      (await ada.get('/accounts/jo')).body,
      (await ada.get('/audit?action=account.locked')).body,
      await site.db.selectFrom('jobs').select('payload').where('payload', 'like', '%"jo@%').execute(),
    ];
    const before = await seen();
    await closeAndErase(ada, 'al');
    expect(await seen()).toEqual(before);
    expect((await ada.get('/accounts/ada')).body.reason).toBe(`${others}, for [erased]'s team ([erased])`);
  });

  test('leaves alone the history of someone who once had its name', async () => {
    const { site, ada } = await start();
    await addAccount(site, { ...MEMBER, username: 'mia2', email: 'mia2@example.org' });
    await ada.post('/accounts/mia2/name', { first_name: 'Mia', last_name: 'Married' });
    await closeAndErase(ada, 'mia');
    expect((await ada.get('/audit?action=account.renamed')).body.rows).toMatchObject([
      { details: { before: 'Mia Member', after: 'Mia Married' } },
    ]);
  });

  test('leaves alone an earlier applicant who asked for its username', async () => {
    const { site, ada } = await start();
    const id = await applyAs(site, 'zoe');
    await ada.post(`/requests/new/${id}/denied`, { comment: 'Not known here' });
    await addAccount(site, { username: 'zoe', email: 'another@example.org' });
    await closeAndErase(ada, 'zoe');
    expect(await columnsWith(site.db, /Not known here/)).toEqual([
      'audit_log.details',
      'jobs.payload',
      'request_updates.comment',
    ]);
  });
});

describe('a long life', () => {
  async function startWithManyRecords() {
    const scene = await start();
    await runChange(scene.site.core, { actor: 'mia', source: '203.0.113.7' }, async ({ audit }) => {
      for (let count = 0; count < 250; count += 1) audit({ action: 'sign-in.ended', subject: 'mia' });
    });
    await administer(scene.ada, 'close', 'mia');
    return scene;
  }

  test('is redacted at most a hundred records to a change', async () => {
    const { site, ada } = await startWithManyRecords();
    await erase(ada, 'mia');
    const { rows } = (await ada.get('/audit?action=audit.redacted')).body;
    expect(rows).toHaveLength(3);
    for (const { details } of rows) expect(details.records.length).toBeLessThanOrEqual(100);
    expect(await columnsWith(site.db, /203\.0\.113/)).toEqual([]);
  });

  async function startWithFailedErasure() {
    const { site, ada } = await startWithManyRecords();
    // The second batch meets this row, and fails.
    await sql`create unique index stumble on audit_redactions ((sequence / 200)) where sequence in (150, 151)`.execute(
      site.db,
    );
    expect((await erase(ada, 'mia')).status).toBe(500);
    return { site, ada };
  }

  test('whose erasure keeps failing holds up no later one', async () => {
    const { site, ada } = await startWithFailedErasure();
    const lee = await signedIn(site, { username: 'lee' });
    await runChange(site.core, { actor: 'lee', source: '198.51.100.9' }, async ({ audit }) =>
      audit({ action: 'sign-in.ended', subject: 'lee' }),
    );
    await administer(ada, 'close', 'lee');
    await runChange(site.core, { actor: 'ada', source: 'test' }, (change) =>
      beginErasingAccount(change, { ...lee.account, status: 'closed' }, 'He asked.'),
    );
    while (await advanceUnfinishedWork(site.core, pino({ enabled: false })));
    await sql`drop index stumble`.execute(site.db);
    expect(await columnsWith(site.db, /198\.51\.100/)).toEqual([]);
    expect(await columnsWith(site.db, /203\.0\.113/)).toEqual(['audit_log.source']);
  });

  test('whose erasure keeps failing is tried again after ever longer waits, of a minute at most', async () => {
    const { site } = await startWithFailedErasure();
    const log = pino({ enabled: false });
    const failures = vi.spyOn(log, 'error');
    const setbacks = new Map();
    const triedAt = [];
    for (let second = 0; second < 190; second += 1) {
      await advanceUnfinishedWork(site.core, log, setbacks);
      if (failures.mock.calls.length > triedAt.length) triedAt.push(second);
      site.clock.advance({ seconds: 1 });
    }
    await sql`drop index stumble`.execute(site.db);
    expect(triedAt).toEqual([0, 1, 3, 7, 15, 31, 63, 123, 183]);
  });

  test('whose erasure is cut short is finished by the server, in the name of who ordered it', async () => {
    const { site, ada } = await startWithFailedErasure();
    expect((await ada.get('/accounts/mia')).body.is_erased).toBe(true);
    expect(await columnsWith(site.db, /203\.0\.113/)).toEqual(['audit_log.source']);
    expect(await chainFault(site)).toBeUndefined();

    await sql`drop index stumble`.execute(site.db);
    await site.worker.catchUp();
    expect(await columnsWith(site.db, /203\.0\.113|mia@/)).toEqual([]);
    expect(await chainFault(site)).toBeUndefined();
    const { rows } = (await ada.get('/audit?action=audit.redacted')).body;
    expect(rows.map(({ actor }) => actor)).toEqual(['ada', 'ada', 'ada']);
  });
});

describe('an application', () => {
  test('is erased once it is denied, and can then not be reconsidered', async () => {
    const { site, ada } = await start();
    const path = `/requests/new/${await fileApplication(site)}`;
    const send = () => ada.post(`${path}/erase`, { comment: 'She asked.' });
    expect((await send()).text).toContain('Deny it first');
    await ada.post(`${path}/denied`, { comment: 'Zqxvk denial' });
    expect((await send()).status).toBe(200);
    expect((await send()).text).toContain('already been erased');

    expect(await columnsWith(site.db, /Farrell|zoe@|Zqxvk|radar simulator/i)).toEqual([]);
    expect((await ada.get(path)).body).toMatchObject({
      username: 'zoe',
      status: 'denied',
      is_erased: true,
      phone: '',
      actions: [],
    });
    for (const step of ['approved', 'incomplete'])
      expect((await ada.post(`${path}/${step}`, { comment: 'After all' })).text).toContain(
        'have been erased',
      );
    expect(await chainFault(site)).toBeUndefined();
  });

  test('is not erased apart from the account that it became', async () => {
    const { site, ada } = await start();
    const path = `/requests/new/${await fileApplication(site)}`;
    await ada.post(`${path}/approved`);
    expect((await ada.post(`${path}/erase`, { comment: 'She asked.' })).text).toContain(
      'erased with the account zoe',
    );
  });

  test('takes the invitation that led to it, but not one that has been sent since', async () => {
    const { site, gus } = await startWithGroup();
    const ada = await signedIn(site, SITE_ADMIN);
    await invite(gus, 'ivy@example.org joe@example.org');
    const paths = [await applyInvited(site, 'ivy'), await applyInvited(site, 'joe')].map(
      (id) => `/requests/new/${id}`,
    );
    for (const path of paths) await ada.post(`${path}/denied`);
    await invite(gus, 'joe@example.org');
    for (const path of paths) await ada.post(`${path}/erase`, { comment: 'Long ago.' });
    expect(await columnsWith(site.db, /ivy@/)).toEqual([]);
    expect(await invitationStates(gus)).toEqual({ 'joe@example.org': 'invited' });
  });

  test('takes with it nothing of others, whatever name, address and username it gave', async () => {
    const { site, ada } = await start();
    const { first_name, last_name, email } = CONTACT_DETAILS.supervisor;
    const path = `/requests/new/${await fileApplication(site, { first_name, last_name, email })}`;
    await ada.post(`${path}/denied`);
    const zoe = await signedIn(site, { username: 'zoe' });
    await zoe.post('/accounts/zoe', {
      ...CONTACT_DETAILS,
      reason: `For ${first_name} ${last_name}, ${email}`,
    });
    const seen = async () => [
      (await ada.get('/accounts/zoe')).body,
      (await ada.get('/audit?action=account.updated')).body,
    ];
    const before = await seen();
    expect((await ada.post(`${path}/erase`, { comment: 'Spam' })).status).toBe(200);
    expect(await seen()).toEqual(before);
  });
});

test('nothing is left of someone who never answered an invitation, once it is deleted', async () => {
  const { site, gus } = await startWithGroup();
  const ada = await signedIn(site, SITE_ADMIN);
  await invite(gus, 'ivy@example.org joe@example.org');
  const [{ id }] = (await gus.get('/usergroups/radar/invitations')).body.rows;
  expect((await gus.call('DELETE', `/usergroups/radar/invitations/${id}`)).status).toBe(200);
  expect((await ada.get('/audit?action=invitation.withdrawn')).body.rows).toMatchObject([
    { sentence: `gus withdrew invitation ${id} to radar.` },
  ]);
  await daysLater(site, 120);
  expect(await columnsWith(site.db, /ivy@|joe@/)).toEqual([]);
});

describe('GATEHOUSE_ERASE_AFTER_DAYS', () => {
  async function startWithLeavers(settings: Record<string, string>) {
    const { site, ada } = await start({ settings });
    await addAccount(site, { username: 'lou', status: 'locked' });
    await ada.post(`/requests/new/${await applyAs(site, 'dan')}/denied`);
    await applyAs(site, 'pia');
    await administer(ada, 'close', 'mia');
    async function erasedAfter(days: number) {
      await daysLater(site, days, ada);
      const { accounts, requests } = await everyRow(site.db);
      return [...accounts, ...requests].filter(({ erased_at }) => erased_at).map(({ username }) => username);
    }
    return { site, ada, erasedAfter };
  }

  test('is off by default', async () => {
    expect(await (await startWithLeavers({})).erasedAfter(300)).toEqual([]);
  });

  test('erases closed accounts and denied applications on the day, and nothing else', async () => {
    const { site, ada, erasedAfter } = await startWithLeavers({ ERASE_AFTER_DAYS: '30' });
    expect(await erasedAfter(29)).toEqual([]);
    expect(await erasedAfter(1)).toEqual(['mia', 'dan']);
    expect(await columnsWith(site.db, /mia@|dan@/)).toEqual([]);
    expect((await ada.get('/audit?action=account.erased')).body.rows).toMatchObject([
      { sentence: 'Gatehouse erased the account mia (It had been closed for 30 days).' },
    ]);
  });
});

describe('connected services', () => {
  test('a list server that was down at the close and the erasure forgets the person when it is back', async () => {
    const { site, seats, takeDown, mailman, post } = await startWithList({ posting_permissions: 'announce' });
    post('Hers', { from: 'mia@example.org' });
    post('His', { from: 'gus@example.org' });
    const bringBack = takeDown();
    await closeAndErase(await signedIn(site, SITE_ADMIN), 'mia');
    expect(await seats()).toContain('mia@example.org');
    bringBack();
    expect((await seats()).join()).not.toContain('mia');
    expect(mailman.decided).toEqual([{ subject: 'Hers', action: 'discard' }]);
    expect(mailman.lists.get(LIST)?.roster).not.toEqual([]);
    expect(await columnsWith(site.db, /mia@/)).toEqual([]);
  });

  test('Artifactory loses the user and their tokens, and no one else', async () => {
    const users = ['mia', 'ada'];
    const jfrog = await artifactoryStandIn(users);
    const { site, ada } = await start({ settings: jfrog.settings });
    await administer(ada, 'close', 'mia');
    await site.worker.catchUp();
    for (const username of users) jfrog.issue({ username });
    await erase(ada, 'mia');
    await addAccount(site, { username: 'never-there' });
    await closeAndErase(ada, 'never-there');
    await site.worker.catchUp();
    expect(users).toEqual(['ada']);
    expect([...jfrog.tokens.values()]).toMatchObject([{ username: 'ada' }]);
    expect((await everyRow(site.db)).jobs).toEqual([]);
  });
});
