import { describe, expect, test } from 'vitest';
import { reconcileList } from '#server/jobs/lists/reconcile-list.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { turnRefused } from '#test/support/databases/turns.ts';
import { listServerContract } from '#test/support/doubles/list-server-contract.ts';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addMember, changeMembership } from '#test/support/scenes/groups.ts';
import { addList, LIST, LIST_PATH, startWithList } from '#test/support/scenes/lists.ts';
import { fileEmailChange } from '#test/support/scenes/self-service.ts';

writeThroughThread();

const [GUS, MIA] = ['gus@example.org', 'mia@example.org'];
const PLAIN = { role: 'member', isDigest: false, isAccepted: false } as const;

async function start() {
  const started = await startWithList();
  const { site, mailman, seats, mia } = started;
  return {
    ...started,
    leaveThroughMailman: async () => {
      for (const entry of await mailman.server.roster(LIST, MIA)) await mailman.server.remove(entry);
    },
    afterFullRun: (role?: string) => {
      site.clock.advance({ minutes: 10 });
      return seats(role);
    },
    isSubscribed: async () => (await mia.get(LIST_PATH)).body.is_subscribed,
    errors: async () =>
      (await site.db.selectFrom('jobs').select('last_error').execute()).map((job) => job.last_error),
  };
}

describe('the stand-in', () => {
  const standIn = listServerStandIn();
  listServerContract(() => standIn);
});

test('someone who unsubscribes through Mailman has opted out, until they subscribe again', async () => {
  const { mia, seats, leaveThroughMailman, afterFullRun, isSubscribed } = await start();
  await leaveThroughMailman();
  expect(await afterFullRun()).toEqual([GUS]);
  expect(await isSubscribed()).toBe(false);
  expect(await afterFullRun()).toEqual([GUS]);
  await mia.post(LIST_PATH, { is_subscribed: true });
  expect(await seats()).toEqual([GUS, MIA]);
});

test('someone whose mail bounced shows as unsubscribed, and gets mail again once they subscribe', async () => {
  const { mia, mailman, seats, afterFullRun, isSubscribed } = await start();
  const bounce = async () => mailman.bounce((await mailman.server.roster(LIST, MIA))[0]);
  async function subscribe() {
    await mia.post(LIST_PATH, { is_subscribed: true });
    await seats();
    return mailman.server.roster(LIST, MIA);
  }
  await bounce();
  expect(await afterFullRun()).toEqual([GUS]);
  expect(await isSubscribed()).toBe(false);
  expect(await subscribe()).toMatchObject([{ isBouncing: false }]);
  // This time they subscribe before the bounces have been noticed.
  await bounce();
  expect(await subscribe()).toMatchObject([{ isBouncing: false }]);
  expect(await afterFullRun()).toEqual([GUS, MIA]);
});

test('an unsubscription that has not been noticed yet carries over to a new address', async () => {
  const { site, mia, seats, leaveThroughMailman } = await start();
  const ada = await signedIn(site, SITE_ADMIN);
  await leaveThroughMailman();
  await ada.post(
    `/requests/profilechange/${await fileEmailChange(site, mia, 'mia', 'mia@new.example')}/approved`,
  );
  expect(await seats()).toEqual([GUS]);
});

test('a choice in the portal wins over an earlier unsubscription that has not been noticed', async () => {
  const { mia, seats, leaveThroughMailman } = await start();
  await leaveThroughMailman();
  await mia.post(LIST_PATH, { is_subscribed: true, is_regular_subscription: false });
  expect(await seats()).toEqual([GUS, `${MIA} digest`]);
});

test('a list that is lost, or made again empty, is refilled and opts no one out', async () => {
  const { mia, mailman, seats, afterFullRun } = await start();
  mailman.deleteList(LIST);
  expect(await afterFullRun()).toEqual([GUS, MIA]);
  mailman.deleteList(LIST);
  await mailman.server.createList(LIST);
  await mia.post(LIST_PATH, { is_subscribed: true });
  expect(await seats()).toEqual([GUS, MIA]);
  expect(mailman.lists.get(LIST)?.mode).toBe('open');
});

test('a list that is deleted while it is being read opts no one out', async () => {
  const { mailman, afterFullRun } = await start();
  mailman.staging.beforeCall = (name) => name === 'roster' && mailman.deleteList(LIST);
  await afterFullRun();
  mailman.staging.beforeCall = undefined;
  expect(await afterFullRun()).toEqual([GUS, MIA]);
});

test('an addition that failed, or a removal whose answer was lost, is no opt-out', async () => {
  const { gus, mia, mailman, seats, leaveThroughMailman, afterFullRun } = await start();
  mailman.staging.beforeCall = async (name) => {
    if (name !== 'remove' && name !== 'add') return;
    const { beforeCall } = mailman.staging;
    mailman.staging.beforeCall = undefined;
    await leaveThroughMailman();
    mailman.staging.beforeCall = beforeCall;
    throw new Error('The connection was reset');
  };
  await changeMembership(mia, { leave: ['radar-team'] });
  await seats();
  await changeMembership(gus, { username: 'mia', join: ['radar-team'] });
  expect(await seats()).toEqual([GUS]);
  mailman.staging.beforeCall = undefined;
  expect(await afterFullRun()).toEqual([GUS, MIA]);
});

test('a slow run cannot put back someone whom a later run takes off', async () => {
  const { site, gus, mia, mailman, seats } = await start();
  const run = () => reconcileList(site.core, mailman.server, LIST, [MIA]);
  await changeMembership(mia, { leave: ['radar-team'] });
  await seats();
  await changeMembership(gus, { username: 'mia', join: ['radar-team'] });
  const laterIsWaiting = turnRefused(site);
  let later: Promise<void> | undefined;
  mailman.staging.beforeCall = async (name) => {
    if (name !== 'add') return;
    await changeMembership(mia, { leave: ['radar-team'] });
    later = run();
    await Promise.race([later, laterIsWaiting]);
  };
  await run();
  await later;
  expect(later).toBeDefined();
  expect(await mailman.server.roster(LIST, MIA)).toEqual([]);
});

test("a dead node's turn at a list runs out", async () => {
  const { site, mia, seats } = await start();
  const expires_at = new Date(site.clock.now().getTime() + 60_000).toISOString();
  await site.db.insertInto('leases').values({ name: LIST, holder: 'a dead node', expires_at }).execute();
  await mia.post(LIST_PATH, { is_subscribed: false });
  site.clock.advance({ minutes: 1 });
  expect(await seats()).toEqual([GUS]);
});

test('a full run removes strangers, and restores moderators and delivery', async () => {
  const { mailman, seats, afterFullRun } = await start();
  await mailman.server.add(LIST, { ...PLAIN, email: 'intruder@elsewhere.test' });
  for (const entry of await mailman.server.roster(LIST, GUS)) {
    await (entry.role === 'moderator'
      ? mailman.server.remove(entry)
      : mailman.server.update(entry, { ...entry, isDigest: true }));
  }
  expect(await afterFullRun()).toEqual([GUS, MIA]);
  expect(await seats('moderator')).toEqual([GUS]);
});

test("someone else's list of the same name is neither changed nor read", async () => {
  const { site, gus, mailman, errors } = await start();
  const theirs = 'radar-legacy@example.org';
  await mailman.server.createList(theirs);
  await mailman.server.add(theirs, { ...PLAIN, email: 'old@example.org' });
  await addList(site, theirs);
  await site.worker.catchUp();
  expect(await mailman.server.roster(theirs)).toMatchObject([{ email: 'old@example.org' }]);
  expect(await errors()).toEqual([expect.stringContaining('that Gatehouse did not make')]);
  expect((await gus.get(`/mailinglists/${theirs}/held`)).status).toBe(503);
});

test('an address that Mailman refuses holds up no other', async () => {
  const { site, afterFullRun, errors } = await start();
  for (const persona of [{ username: 'abe', email: LIST }, { username: 'zed' }]) {
    await addAccount(site, persona);
    await site.worker.catchUp();
    await addMember(site, 'radar', persona.username, 'team');
  }
  expect(await afterFullRun()).toEqual([GUS, MIA, 'zed@example.org']);
  expect(await errors()).toContain(`Invalid email address ${LIST}`);
});

test('a list on which Mailman fails holds up no other, and is retried', async () => {
  const { site, mia, mailman, seats, afterFullRun } = await start();
  const first = 'radar-first@example.org';
  await addList(site, first);
  await seats();
  let calls = 0;
  mailman.staging.beforeCall = () => (calls += 1) === 1 && Promise.reject(new Error('Mailman answered 500'));
  await changeMembership(mia, { leave: ['radar-team'] });
  const remaining = async () => {
    await seats();
    return [...(await mailman.server.roster(first, MIA)), ...(await mailman.server.roster(LIST, MIA))];
  };
  expect(await remaining()).toHaveLength(1);
  await afterFullRun();
  expect(await remaining()).toEqual([]);
});
