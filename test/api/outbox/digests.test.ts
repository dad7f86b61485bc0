import { expect, test } from 'vitest';
import { OPTIONAL_NOTICE_KINDS } from '#model/accounts/notices.ts';
import { runChange } from '#server/core/change.ts';
import { membershipEndedMail } from '#server/mail/groups.ts';
import type { Caller } from '#test/support/caller.ts';
import { addAccount, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { closeAndErase } from '#test/support/scenes/erasure.ts';
import {
  addMember,
  changeMembership,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { lastingDatabase, type Site, type SiteOptions, startSite } from '#test/support/site.ts';
import { daysLater, mailsAbout } from '#test/support/time-passing.ts';

const choose = (person: Caller, notice: string, delivery: string) =>
  person.call('PUT', '/notices', { notice, delivery });

const subjectsTo = async (site: Site, address: string) =>
  (await site.mailTo(address)).map(({ subject }) => subject.replace('[Gatehouse] ', ''));

/** It is noon, today's round has run, and gus takes everything in the digest. */
async function startWithDigest(options: SiteOptions = {}) {
  const settings = { BOT_CHALLENGE: 'off', ...options.settings };
  const started = await startWithGroup({}, { time: new Date('2031-03-03T12:00:00Z'), settings });
  for (const notice of OPTIONAL_NOTICE_KINDS) await choose(started.gus, notice, 'digest');
  await started.site.worker.catchUp();
  started.site.mailbox.sent = [];
  return started;
}

const tell = (site: Site, addresses: string[]) =>
  runChange(site.core, { actor: null, source: 'test' }, async (change) => {
    for (const address of addresses) change.notify(address, membershipEndedMail('sonar'));
  });

test('every kind goes at once until its reader chooses, and security is not a choice', async () => {
  const { site, gus, mia } = await startWithGroup();
  const { choices } = (await gus.get('/notices')).body;
  expect(new Set(Object.values(choices))).toEqual(new Set(['at-once']));
  expect((await choose(gus, 'security', 'none')).body.error).toContain('Security notices always go');

  await choose(gus, 'to-decide', 'none');
  await choose(gus, 'reminders', 'none');
  expect((await gus.get('/notices')).body.choices).toEqual({
    ...choices,
    'to-decide': 'none',
    reminders: 'none',
  });
  await changeMembership(mia, { join: ['radar-user'] });
  await daysLater(site, 4, gus, mia);
  expect(await mailsAbout(site, 'gus', 'aiting')).toEqual([]);

  await choose(gus, 'to-decide', 'at-once');
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/denied`, {});
  await changeMembership(mia, { join: ['radar-user'] });
  expect(await mailsAbout(site, 'gus', 'aiting')).toHaveLength(1);
});

test('someone who wants no mail still gets codes and security notices and, once locked, everything', async () => {
  const { site, mia } = await startWithGroup();
  const ada = await signedIn(site, SITE_ADMIN);
  for (const notice of OPTIONAL_NOTICE_KINDS) await choose(mia, notice, 'none');
  await mailedCode(site, 'mia@example.org', 'reset');
  await tell(site, ['mia@example.org']);
  await ada.post('/accounts/mia/lock', { comment: 'Laptop lost.' });
  await tell(site, ['MIA@example.org']);
  expect((await subjectsTo(site, 'mia@example.org')).slice(-3)).toEqual([
    'Your verification code',
    'Your account is locked',
    'Your membership of sonar has ended',
  ]);
});

test("a day's notices come as one mail at the site's hour, without the requests decided meanwhile", async () => {
  const { site, gus, mia } = await startWithDigest({ settings: { DIGEST_HOUR: '9' } });
  await changeMembership(mia, { join: ['radar-user'] });
  await changeMembership(await signedIn(site, { username: 'pat' }), { join: ['radar-user'] });
  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`, {});
  await tell(site, ['gus@example.org']);
  site.clock.advance({ hours: 20, minutes: 50 });
  expect(await site.mailTo('gus@example.org')).toEqual([]);

  site.clock.advance({ minutes: 10 });
  const { text } = await site.lastMailTo('gus@example.org');
  expect(text).toContain(
    "- Request for Mia Member's membership of radar\n  Waiting since 2031-03-03.\n  http://portal.test/group-administration/radar/1",
  );
  expect(text).toContain('- Your membership of sonar has ended');
  expect(text).not.toContain('Pat');
  await daysLater(site, 1);
  expect(await subjectsTo(site, 'gus@example.org')).toEqual([
    'Your daily digest: 1 request to decide and 1 notice',
  ]);
  expect(await site.db.selectFrom('digest_entries').selectAll().execute()).toEqual([]);
});

test('a reminder joins the digest, which lists its request once', async () => {
  const { site, mia } = await startWithDigest();
  await changeMembership(mia, { join: ['radar-user'] });
  await daysLater(site, 3);
  await daysLater(site, 7);
  expect(await subjectsTo(site, 'gus@example.org')).toEqual(
    Array(2).fill('Your daily digest: 1 request to decide'),
  );
});

test('a digest leaves out what its reader may no longer see, and an empty one is not sent', async () => {
  const { site, gus, mia } = await startWithDigest();
  await changeMembership(mia, { join: ['radar-user'] });
  await addMember(site, 'radar', (await addAccount(site, { username: 'pat' })).username, 'admin');
  await changeMembership(gus, { leave: ['radar-admin'] });
  await daysLater(site, 1);
  expect(await site.mailTo('gus@example.org')).toEqual([]);
});

test('a digest that waited out a failure goes once, to the address that its reader has by then', async () => {
  const { site } = await startWithDigest();
  await tell(site, ['gus@example.org']);
  site.mailbox.failure = new Error('The mail server is down');
  await daysLater(site, 1);
  const moved = { email: 'gus@lab.example.org', email_key: 'gus@lab.example.org' };
  await site.db.updateTable('accounts').set(moved).where('username', '=', 'gus').execute();
  site.mailbox.failure = undefined;
  await daysLater(site, 1);
  expect(site.mailbox.sent).toMatchObject([
    { to: moved.email, subject: expect.stringContaining('1 notice') },
  ]);
});

test('a digest outlives its node, and two others send it once between them', async () => {
  const settings = { DATABASE_URL: await lastingDatabase() };
  const { site } = await startWithDigest({ settings });
  await tell(site, ['gus@example.org']);
  const time = new Date('2031-03-04T12:00:00Z');
  const nodes = [await startSite({ settings, time }), await startSite({ settings, time })];
  await Promise.all(nodes.map((node) => node.worker.catchUp()));
  for (const node of nodes) await daysLater(node, 0.25);
  expect(nodes.flatMap((node) => node.mailbox.sent)).toMatchObject([{ to: 'gus@example.org' }]);
});

test('a digest lists fifty notices and counts the rest', async () => {
  const { site } = await startWithDigest();
  await tell(site, Array(53).fill('gus@example.org'));
  await daysLater(site, 1);
  const { text } = await site.lastMailTo('gus@example.org');
  expect(text.match(/^- /gm)).toHaveLength(50);
  expect(text).toContain('Not listed: 3 later notices.');
});

test('what waits for the digest goes when its reader chooses none, or their account is closed', async () => {
  const { site, gus, mia } = await startWithDigest();
  const ada = await signedIn(site, SITE_ADMIN);
  await choose(mia, 'memberships', 'digest');
  await tell(site, ['gus@example.org', 'mia@example.org']);
  await choose(gus, 'memberships', 'none');
  expect((await ada.post('/requests/close', { username: 'mia', reason: 'She has left.' })).status).toBe(200);
  await daysLater(site, 1);
  expect(site.mailbox.sent.filter(({ subject }) => subject.includes('digest'))).toEqual([]);
});

test('a digest that waits does not name someone who has been erased meanwhile', async () => {
  const { site, gus, mia } = await startWithDigest();
  await choose(mia, 'memberships', 'digest');
  await changeMembership(gus, { username: 'mia', join: ['radar-user'] });
  await closeAndErase(await signedIn(site, SITE_ADMIN), 'gus');
  await daysLater(site, 1);
  expect((await site.lastMailTo('mia@example.org')).text).toContain(
    '[erased] changed your membership of radar',
  );
});

test('a mail that a released site had queued, which has no kind, is still sent', async () => {
  const { site } = await startWithDigest();
  const time = site.clock.now().toISOString();
  const payload = JSON.stringify({ to: 'gus@example.org', subject: 'From before', paragraphs: ['Hello.'] });
  const job = { type: 'mail-notice', integration: 'mail', payload, created_at: time, run_at: time };
  await site.db.insertInto('jobs').values(job).execute();
  expect(await site.mailTo('gus@example.org')).toMatchObject([
    {
      text: 'Hello.\n\n-- \nGatehouse\nQuestions? Write to help@example.org.\n',
      html: expect.stringContaining('From before'),
    },
  ]);
});
