import { expect, test } from 'vitest';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addMember, changeMembership, startWithGroup } from '#test/support/scenes/groups.ts';
import { addList, connectedTo, LIST, LIST_PATH, startWithList } from '#test/support/scenes/lists.ts';
import { fileEmailChange } from '#test/support/scenes/self-service.ts';
import { lastingDatabase, startSite } from '#test/support/site.ts';

const [GUS, MIA] = ['gus@example.org', 'mia@example.org'];
const DIGEST = { is_subscribed: true, is_regular_subscription: false };

test('a person sees the lists whose permission group they hold, and an admin all of their group', async () => {
  const { site, gus, mia } = await startWithList();
  await addList(site, 'radar-admins@example.org', { permission_group: 'radar-admin' });
  await addList(site, 'radar-ops@example.org', {
    permission_group: 'radar-ops',
    automatic_subscription: false,
  });
  await addMember(site, 'radar', 'mia', 'user', 'ops');
  expect((await mia.get('/mailinglists')).body.rows).toMatchObject([
    { id: 'radar-ops@example.org', is_subscribed: false, is_moderator: false },
  ]);
  expect((await gus.get('/mailinglists')).body.rows).toMatchObject([
    {
      id: 'radar-admins@example.org',
      is_subscribed: true,
      is_regular_subscription: true,
      is_moderator: true,
    },
    { id: LIST, is_subscribed: true },
    { id: 'radar-ops@example.org', is_eligible: false, is_subscribed: false, is_moderator: true },
  ]);
});

test('an opt-in list has only those who subscribe, with the delivery they choose', async () => {
  const { mia, seats } = await startWithList({ automatic_subscription: false });
  expect(await seats()).toEqual([]);
  expect(await seats('moderator')).toEqual([GUS]);
  await mia.post(LIST_PATH, { is_subscribed: true });
  expect(await seats()).toEqual([MIA]);
  await mia.post(LIST_PATH, DIGEST);
  expect(await seats()).toEqual([`${MIA} digest`]);
  await mia.post(LIST_PATH, { is_subscribed: false });
  expect(await seats()).toEqual([]);
});

test('a moderator pages and searches the eligible by address, and subscribes only them', async () => {
  const { site, gus, mia, seats } = await startWithList();
  await addAccount(site, { username: 'zoe', first_name: 'Zoë', email: 'Hzoe@example.org', status: 'locked' });
  await addMember(site, 'radar', 'zoe', 'team');
  await addAccount(site, { username: 'uma' });
  await addMember(site, 'radar', 'uma', 'user');
  expect((await gus.get(`${LIST_PATH}/members?max_results=2`)).body).toMatchObject({
    rows: [
      { user_email: GUS, user_full_name: 'Gus Grouper', list_id: LIST },
      { user_email: 'Hzoe@example.org', is_paused: true },
    ],
    has_more_results: true,
  });
  expect((await gus.get(`${LIST_PATH}/members?term=ZOE`)).body.rows).toHaveLength(1);

  await mia.post(LIST_PATH, { ...DIGEST, is_subscribed: false });
  await gus.post(LIST_PATH, { user_email: 'Mia@Example.org', is_subscribed: true });
  expect(await seats()).toEqual([GUS, `${MIA} digest`]);
  const { body } = await gus.post(LIST_PATH, { user_email: 'uma@example.org', is_subscribed: true });
  expect(body).toMatchObject({ code: 400, error: 'Only those who hold radar-team can be on this list.' });
});

test('members and moderators follow promotions, downgrades, leaving and joining', async () => {
  const { gus, mia, seats } = await startWithList();
  await changeMembership(gus, { username: 'mia', join: ['radar-admin'] });
  expect([await seats(), await seats('moderator')]).toEqual([
    [GUS, MIA],
    [GUS, MIA],
  ]);
  await changeMembership(mia, { join: ['radar-user'], leave: ['radar-admin'] });
  expect([await seats(), await seats('moderator')]).toEqual([[GUS], [GUS]]);
  await changeMembership(gus, { username: 'mia', join: ['radar-team'] });
  expect(await seats()).toEqual([GUS, MIA]);
  await changeMembership(mia, { leave: ['radar-team'] });
  expect(await seats()).toEqual([GUS]);
});

test('an opt-out outlasts leaving and coming back', async () => {
  const { gus, mia, seats } = await startWithList();
  await mia.post(LIST_PATH, { is_subscribed: false });
  await changeMembership(mia, { leave: ['radar-team'] });
  expect((await changeMembership(gus, { username: 'mia', join: ['radar-team'] })).status).toBe(200);
  expect(await seats()).toEqual([GUS]);
});

test('a lock pauses a subscription, an unlock resumes it as it was, and a close ends it', async () => {
  const { site, mia, seats } = await startWithList();
  const ada = await signedIn(site, SITE_ADMIN);
  const act = (action: string) => ada.post(`/accounts/mia/${action}`, { comment: 'A good reason' });
  await mia.post(LIST_PATH, DIGEST);
  await act('lock');
  expect(await seats()).toEqual([GUS]);
  await act('unlock');
  expect(await seats()).toEqual([GUS, `${MIA} digest`]);
  await ada.post('/requests/close', { username: 'mia', reason: 'A good reason' });
  expect(await seats()).toEqual([GUS]);
  expect(await site.db.selectFrom('list_choices').selectAll().execute()).toEqual([]);
});

test('an email change moves a digest and a moderator, and keeps an opt-out', async () => {
  const { site, gus, mia, seats } = await startWithList();
  const ada = await signedIn(site, SITE_ADMIN);
  await gus.post(LIST_PATH, { is_subscribed: false });
  await mia.post(LIST_PATH, DIGEST);
  await seats();
  for (const [caller, name] of [
    [gus, 'gus'],
    [mia, 'mia'],
  ] as const)
    await ada.post(
      `/requests/profilechange/${await fileEmailChange(site, caller, name, `${name}@New.example`)}/approved`,
    );
  expect(await seats()).toEqual(['mia@new.example digest']);
  expect(await seats('moderator')).toEqual(['gus@new.example']);
});

test('with Mailman down, subscribing works and arrives when it is back, at its latest state', async () => {
  const { gus, mia, seats, takeDown } = await startWithList({ automatic_subscription: false });
  const bringBack = takeDown();
  expect((await gus.post(LIST_PATH, DIGEST)).status).toBe(200);
  await mia.post(LIST_PATH, { is_subscribed: true });
  expect(await seats()).toEqual([]);
  await changeMembership(mia, { leave: ['radar-team'] });
  bringBack();
  expect(await seats()).toEqual([`${GUS} digest`]);
});

test('the sync status shows that Mailman is down, and that a change waits for it', async () => {
  const { site, mia, seats, takeDown } = await startWithList();
  const ada = await signedIn(site, SITE_ADMIN);
  const status = async () => {
    await seats();
    const [{ state }] = (await mia.get('/sync/accounts/mia')).body.rows;
    return [state, (await ada.get('/sync/integrations/mailman/health')).body.healthy];
  };
  const bringBack = takeDown();
  await mia.post(LIST_PATH, DIGEST);
  expect(await status()).toEqual(['waiting', false]);
  bringBack();
  expect(await status()).toEqual(['arrived', true]);
});

test('lists and choices made with no Mailman reach it once it is configured', async () => {
  const settings = { DATABASE_URL: await lastingDatabase() };
  const { site, gus } = await startWithGroup({}, { settings });
  await addList(site, LIST, { posting_permissions: 'announce' });
  await gus.post(LIST_PATH, DIGEST);
  await site.worker.catchUp();
  expect((await gus.get(LIST_PATH)).body).toMatchObject({
    has_list_server: false,
    is_regular_subscription: false,
  });
  expect((await gus.get(`${LIST_PATH}/held`)).body).toMatchObject({
    code: 503,
    error: 'No list server is connected.',
  });

  const mailman = listServerStandIn();
  await (await startSite(connectedTo(mailman, settings))).worker.catchUp();
  expect(mailman.lists.get(LIST)).toMatchObject({
    mode: 'announce',
    roster: [
      { email: GUS, role: 'member', isDigest: true },
      { email: GUS, role: 'moderator' },
    ],
  });
});
