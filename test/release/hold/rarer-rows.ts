import { runChange } from '#server/core/change.ts';
import { beginErasingAccount } from '#server/erasure/begin.ts';
import { runDailyRound } from '#server/jobs/daily-round.ts';
import { findAccountByUsername } from '#server/store/accounts/accounts.ts';
import { insertFollowUp } from '#server/store/groups/follow-ups.ts';
import { queueNewEvents } from '#server/webhooks/queue-events.ts';
import { type Cast, ok } from '#test/demo/cast.ts';
import { ADMIN, DESK } from '#test/demo/people.ts';
import type { Caller } from '#test/support/caller.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { scriptWith } from '#test/support/scenes/api-keys.ts';
import { Feed } from '#test/support/scenes/scim.ts';
import {
  authorization,
  browserOf,
  CALLBACK,
  GITEA,
  put,
  relyingParty,
  subscribe,
} from '#test/support/scenes/single-sign-on.ts';
import { administer } from '#test/support/scenes/sync.ts';
import type { Site } from '#test/support/site.ts';

// Each of these fills a table, or queues a type of job, that the demo leaves empty.

const BY_ADMIN = { actor: ADMIN, source: LOOPBACK };

/** A retired list, and an archived group whose service account was locked with it. */
export async function endSomeThings(cast: Cast) {
  const [admin, tomas] = [await cast.as(ADMIN), await cast.as('tvarga')];
  await ok(admin.post('/mailinglists/radar-releases@example.org/retire'));
  await ok(admin.post('/usergroups/lidar/restore'));
  const bot = { user_group: 'lidar', service_account: 'lidar-ci', name: 'Lidar builds', reason: 'Builds.' };
  await ok(tomas.post('/requests/serviceaccount', bot));
  await cast.decide(DESK, 'serviceaccount', 'approved');
  await ok(tomas.post('/usergroups/lidar/archive'));
}

/** A feed's group, and a user whom it has locked. Returns its key. */
export async function runFeed(site: Site, cast: Cast) {
  const admin = await cast.as(ADMIN);
  const { key } = await ok(admin.post('/accounts/staff-feed/api-keys', { name: 'SCIM', expiry: 365 }));
  const feed = new Feed(scriptWith(site, key));
  await feed.addUser({ externalId: 'hr-17', active: false });
  await feed.addGroup('Finance', { externalId: 'hr-finance' });
  return key;
}

/** A service of the site's own, to which Mia and Tomás are signed in. */
export async function signOnToService(site: Site, cast: Cast, backChannel: string) {
  const admin = await cast.as(ADMIN);
  await ok(put(admin, '/services/gitea', GITEA));
  const settings = { redirect_uris: [CALLBACK], backchannel_logout_uri: backChannel };
  const { client_id, client_secret } = await ok(admin.post('/services/gitea/client', settings));
  const service = await relyingParty(site, client_id, client_secret);
  async function signOn(username: string) {
    const caller = await cast.as(username);
    await ok(subscribe(caller, username));
    const { url, exchange } = await authorization(service);
    return exchange(await browserOf(site, caller).open(url));
  }
  await signOn('tvarga');
  return { backChannel, clientSecret: client_secret, refreshToken: (await signOn('mreyes')).refresh_token };
}

/** A sign-in that waits for its second factor, an app that is being set up, and a sign-in that staff have ended. */
export async function leaveStepsOpen(site: Site, cast: Cast) {
  const { challenge } = (await site.visitor().signIn('pnair', cast.tokenOf('pnair'))).body;
  await ok((await cast.as('abaptiste')).post('/second-factor/app/offer'));
  await ok(site.visitor().signIn('bbuilder', cast.tokenOf('bbuilder')));
  await ok((await cast.as(DESK)).call('DELETE', '/accounts/bbuilder/sign-ins/all'));
  return { appSeed: cast.seedOf('pnair'), secondStep: challenge };
}

/** On a node that has a directory. */
export async function makeDirectoryPassword(caller: Caller) {
  await ok(put(caller, '/directory-passwords/token', { enabled: false }));
  return (await ok(caller.post('/directory-passwords', { name: 'git', expiry: 90 }))).password;
}

/** A closed account, for `beginErasure`. */
export async function closeForErasure(cast: Cast) {
  await cast.apply({ username: 'wgone', name: 'Wren Gone' });
  await cast.decide(DESK, 'new', 'approved');
  await administer(await cast.as(ADMIN), 'close', 'wgone');
}

/** The call would finish it too, so only its first change is made. */
export function beginErasure(node: Site) {
  return runChange(node.core, BY_ADMIN, async (change) =>
    beginErasingAccount(change, await findAccountByUsername(change.db, 'wgone'), 'Asked for by letter.'),
  );
}

/** The worker's steps that queue digests and deliveries, without its sending them. */
export async function queueWithoutSending(site: Site) {
  // Today's round has been, so it is made to run again.
  await site.db.deleteFrom('site_facts').where('name', '=', 'daily-round').execute();
  await runChange(site.core, { actor: null, source: 'rule:daily-round' }, runDailyRound);
  await queueNewEvents(site.core);
  // A follow-up outlasts its call only past 100 members, who would swamp the site.
  await insertFollowUp(site.db, { group_id: 'lidar', kind: 'archived', details: {}, ...BY_ADMIN });
}
