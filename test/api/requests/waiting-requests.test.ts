import { expect, test } from 'vitest';
import {
  addAccount,
  fileApplication,
  HELP_DESK,
  mailedCode,
  signedIn,
  SITE_ADMIN,
} from '#test/support/personas.ts';
import {
  addMember,
  changeMembership,
  groupRequest,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { startWithStandIn } from '#test/support/scenes/stand-ins.ts';
import { type Site, startSite } from '#test/support/site.ts';
import { daysLater, mailsAbout } from '#test/support/time-passing.ts';

const NO_CHALLENGE = { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off' };
const reminders = (site: Site, username: string) => mailsAbout(site, username, 'Reminder');

/** For each person, the days within `days` on which they were reminded. */
async function daysReminded(site: Site, days: number, ...usernames: string[]) {
  const found = Object.fromEntries(usernames.map((username): [string, number[]] => [username, []]));
  for (let day = 1; day <= days; day++) {
    site.mailbox.sent = [];
    await daysLater(site, 1);
    for (const username of usernames)
      found[username].push(...(await reminders(site, username)).map(() => day));
  }
  return found;
}

test('deciders are reminded after three days, site admins after ten, and then each weekly', async () => {
  const { site, mia } = await startWithStandIn();
  await addAccount(site, SITE_ADMIN);
  await changeMembership(mia, { join: ['radar-user'] });
  expect(await daysReminded(site, 17, 'gus', 'sam', 'ada', 'mia')).toEqual({
    gus: [3, 10, 17],
    sam: [3],
    ada: [10, 17],
    mia: [],
  });
});

test('a reminder goes as its three days end, but a second one on that day waits for the next morning', async () => {
  const site = await startSite({ settings: NO_CHALLENGE });
  await addAccount(site, HELP_DESK);
  async function remindedAfter(hours: number) {
    site.mailbox.sent = [];
    site.clock.advance({ hours });
    return (await reminders(site, 'hal')).map(({ text }) => text.match(/\(\w+\)/g)?.join());
  }
  // To the hour after the daily round.
  site.clock.advance({ hours: 32 - site.clock.now().getUTCHours() });
  for (const username of ['zoe', 'yan', 'xia']) {
    await fileApplication(site, { username, email: `${username}@example.org` });
    site.clock.advance({ hours: 1 });
  }
  expect(await remindedAfter(68)).toEqual([]);
  expect(await remindedAfter(1)).toEqual(['(zoe)']);
  expect(await remindedAfter(3)).toEqual([]);
  expect(await remindedAfter(20)).toEqual(['(yan),(xia)']);
  expect(await remindedAfter(24)).toEqual([]);
});

test('both waits are settings, and 0 turns one off', async () => {
  const settings = { REQUEST_REMINDER_DAYS: '0', REQUEST_ESCALATION_DAYS: '2' };
  const { site, mia } = await startWithGroup({}, { settings });
  await addAccount(site, SITE_ADMIN);
  await changeMembership(mia, { join: ['radar-user'] });
  expect(await daysReminded(site, 4, 'gus', 'ada')).toEqual({ gus: [], ada: [2] });
});

test('after a long stop a person gets one mail for all that is due, which lists fifty and counts the rest', async () => {
  const site = await startSite({ settings: NO_CHALLENGE });
  await addAccount(site, SITE_ADMIN);
  for (let count = 0; count < 52; count++)
    await fileApplication(site, { username: `user${count}`, email: `user${count}@example.org` });
  await site.db.deleteFrom('jobs').execute();
  await daysLater(site, 200);
  site.clock.advance({ minutes: 10 });
  const mails = await site.mailTo('ada@example.org');
  expect(mails).toMatchObject([{ subject: '[Gatehouse] Reminder: 52 requests are still waiting' }]);
  expect(mails[0].text.match(/list-account-requests\/\d+/g)).toHaveLength(50);
  expect(mails[0].text).toContain('Not listed: 2 more requests.');
  expect(await site.db.selectFrom('requests').select('status').distinct().execute()).toEqual([
    { status: 'pending' },
  ]);
});

test("no one is reminded while a question waits, and the answer starts the wait again, as a note doesn't", async () => {
  const site = await startSite({ settings: NO_CHALLENGE });
  const hal = await signedIn(site, HELP_DESK);
  const id = await fileApplication(site);
  await hal.post(`/requests/new/${id}/incomplete`, { comment: 'Which project?' });
  expect(await daysReminded(site, 4, 'hal')).toEqual({ hal: [] });

  const bearer = await mailedCode(site, 'zoe@example.org', 'status');
  const answer = { email: 'zoe@example.org', comment: 'Radar.' };
  expect((await site.visitor().post('/requests/new/pending', answer, { bearer })).status).toBe(200);
  await daysLater(site, 2, hal);
  expect((await hal.post(`/requests/new/${id}/comment`, { comment: 'I have asked Jan.' })).status).toBe(200);
  expect(await reminders(site, 'hal')).toEqual([]);
  expect(await daysReminded(site, 2, 'hal')).toEqual({ hal: [1] });
});

test('a site admin is not reminded of their own request while someone else can decide it', async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  await addAccount(site, HELP_DESK);
  await ada.post('/requests/usergroup', groupRequest());
  await daysLater(site, 11);
  expect([(await reminders(site, 'hal')).length, (await reminders(site, 'ada')).length]).toEqual([1, 0]);
});

test('where the site says so a request lapses: it is cancelled, audited and mailed, and can be made again', async () => {
  const { site, gus, mia } = await startWithGroup({}, { settings: { REQUEST_LAPSE_DAYS: '30' } });
  const ada = await signedIn(site, SITE_ADMIN);
  await changeMembership(mia, { join: ['radar-user'] });
  const id = await pendingRequestId(gus);
  await daysLater(site, 29, mia);
  const { lapses } = (await mia.get(`/requests/mine/${id}`)).body.waiting;
  await daysLater(site, 1, mia, gus, ada);
  expect(lapses).toBe(site.clock.now().toISOString());

  const { body } = await mia.get(`/requests/mine/${id}`);
  expect(body.status).toBe('cancelled');
  expect(body.waiting).toBeUndefined();
  expect(body.updates.at(-1)).toMatchObject({
    event: 'cancel',
    lapsed: true,
    comment: 'It was not decided within 30 days.',
  });
  expect(await mailsAbout(site, 'mia', 'Your request has lapsed')).toHaveLength(1);
  expect((await ada.get('/audit?action=request.cancelled')).body.rows).toMatchObject([
    { sentence: `Gatehouse cancelled request ${id} (membership of radar) for mia, which had lapsed.` },
  ]);
  expect((await gus.post(`/requests/membership/${id}/approved`, {})).status).toBe(409);
  expect((await changeMembership(mia, { join: ['radar-user'] })).body.queued).toBe(true);
});

test('an applicant has the whole time to answer a question, and then reads why it lapsed', async () => {
  const site = await startSite({ settings: { ...NO_CHALLENGE, REQUEST_LAPSE_DAYS: '5' } });
  const hal = await signedIn(site, HELP_DESK);
  const id = await fileApplication(site);
  await daysLater(site, 4, hal);
  await hal.post(`/requests/new/${id}/incomplete`, { comment: 'Which project?' });
  await daysLater(site, 4);
  expect(await mailsAbout(site, 'zoe', 'lapsed')).toEqual([]);
  await daysLater(site, 1);
  const bearer = await mailedCode(site, 'zoe@example.org', 'status');
  expect(
    (await site.visitor().post('/requests/new/status', { email: 'zoe@example.org' }, { bearer })).body,
  ).toMatchObject({
    status: 'cancelled',
    comment: 'Its question was not answered within 5 days.',
  });
});

test("a requester sees the names of a group's deciders, and nothing more about them", async () => {
  const { gus, mia } = await startWithStandIn();
  await changeMembership(mia, { join: ['radar-user'] });
  expect((await mia.get(`/requests/mine/${await pendingRequestId(gus)}`)).body.waiting).toEqual({
    decided_by: 'group',
    deciders: [
      { name: 'Gus Grouper', is_stand_in: false },
      { name: 'Sam Second', is_stand_in: true },
    ],
    has_more_deciders: false,
    lapses: null,
  });
});

test("who the staff are, and who a hidden group's admins are, is told only to those who may know", async () => {
  const { site, mia } = await startWithGroup();
  const hal = await signedIn(site, HELP_DESK);
  await addAccount(site, SITE_ADMIN);
  const newest = async (person: typeof mia) =>
    (await person.get(`/requests/mine/${(await person.get('/requests/mine')).body.rows[0].id}`)).body.waiting;
  await mia.post('/requests/usergroup', groupRequest({ user_group: 'sonar' }));
  expect(await newest(mia)).toMatchObject({ decided_by: 'staff', deciders: [] });
  await hal.post('/requests/usergroup', groupRequest({ user_group: 'lidar' }));
  expect(await newest(hal)).toMatchObject({ decided_by: 'staff', deciders: [{ name: 'Ada Admin' }] });

  await changeMembership(mia, { join: ['radar-team'] });
  await site.db.updateTable('user_groups').set({ hidden: 1 }).execute();
  expect(await newest(mia)).toMatchObject({ decided_by: 'group', deciders: [] });
  await addMember(site, 'radar', 'mia', 'user');
  expect((await newest(mia)).deciders).toMatchObject([{ name: 'Gus Grouper' }]);
});
