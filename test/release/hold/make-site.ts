import { join } from 'node:path';
import { recordProgress } from '#server/store/transfer/import-progress.ts';
import { type Cast, DEMO_PIN, ok } from '#test/demo/cast.ts';
import { fill } from '#test/demo/fill.ts';
import { ADMIN, DESK, emailOf, PEOPLE } from '#test/demo/people.ts';
import { artifactoryStandIn } from '#test/support/doubles/artifactory-stand-in.ts';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import { ISSUER, ROOT } from '#test/support/doubles/pki.ts';
import { PASSCODES, radiusSettings } from '#test/support/doubles/radius-script.ts';
import { radiusStandIn } from '#test/support/doubles/radius-stand-in.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { createArtifactToken, createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { confirmationSecret } from '#test/support/scenes/arrange.ts';
import { fileWith } from '#test/support/scenes/cards.ts';
import { changeMembership } from '#test/support/scenes/groups.ts';
import { invitationSecret, invite } from '#test/support/scenes/invitations.ts';
import { connectedTo } from '#test/support/scenes/lists.ts';
import { signInWithPasscode } from '#test/support/scenes/securid.ts';
import { put, subscribe } from '#test/support/scenes/single-sign-on.ts';
import { administer, directoryAt } from '#test/support/scenes/sync.ts';
import { receiverForTest } from '#test/support/scenes/webhooks.ts';
import { PUBLIC_URL, type Site, SITE_SECRET, startSite, temporaryFolder } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';
import {
  beginErasure,
  closeForErasure,
  endSomeThings,
  leaveStepsOpen,
  makeDirectoryPassword,
  queueWithoutSending,
  runFeed,
  signOnToService,
} from './rarer-rows.ts';

const SETTINGS = {
  PUBLIC_URL,
  SECRET: SITE_SECRET,
  AUTH_METHODS: 'token,certificate,securid',
  CERT_PROXIES: LOOPBACK,
};
const AUTHORITIES = ROOT.pem + ISSUER.pem;
/** Has a token in Artifactory, and is locked at the last moment. */
const BUILDER = { username: 'bbuilder', name: 'Bo Builder' };
const LIST = '/mailinglists/radar-dev@example.org';

/** What the demo lacks: an end date, a hidden group, a closed account, people's own choices and a refusal. */
async function addVariety(site: Site, cast: Cast) {
  const [gus, mia] = [await cast.as('gmoreau'), await cast.as('mreyes')];
  await ok(changeMembership(gus, { username: 'stanaka', ends_on: inDays(site, 90) }));
  await ok(
    gus.post('/usergroups/sonar', { ...(await ok(gus.get('/usergroups/sonar'))), visibility: 'sonar-admin' }),
  );
  await ok(mia.call('PUT', '/subscriptions/mreyes', { service: 'sonarqube', subscribed: true }));
  await ok(mia.post(LIST, { is_subscribed: true, is_regular_subscription: false }));
  const leaver = { username: 'oleaver', name: 'Olly Leaver' };
  await cast.apply(leaver);
  await cast.decide(DESK, 'new', 'approved');
  await administer(await cast.as(ADMIN), 'close', leaver.username);
  await cast.apply(BUILDER);
  await cast.decide(DESK, 'new', 'approved');
  await cast.enrol(BUILDER);
  await ok(changeMembership(gus, { username: 'bbuilder', join: ['radar-team', 'radar-artifactsRead'] }));
  await site.visitor().signIn('pnair', 'not her token');
}

/** The secrets that are in people's hands and mailboxes. */
async function handOutSecrets(site: Site, cast: Cast) {
  const mia = await cast.as('mreyes');
  const holders = PEOPLE.map(({ username }) => username).filter((username) => username !== 'dkowalski');
  const cookies: Record<string, string | undefined> = {};
  for (const username of holders) cookies[username] = (await cast.as(username)).cookie;
  return {
    cookies,
    antiForgeryToken: await mia.antiForgeryToken(),
    signInTokens: Object.fromEntries(
      [...PEOPLE, BUILDER].map(({ username }) => [username, cast.tokenOf(username)]),
    ),
    card: cast.cardOf('cwhitfield')?.pem,
    securId: { pin: DEMO_PIN, seed: cast.seedOf('stanaka') },
    artifactToken: (await ok(createArtifactToken(mia))).reference_token,
    personalToken: (await ok(createPersonalToken(mia, { groups: ['radar-team'] }))).reference_token,
    resetCode: await cast.mailedCode(emailOf('tvarga'), 'reset'),
    invitationSecret: await invitationSecret(site, 'rlind@lab.example'),
    confirmationSecret: await confirmationSecret(site, emailOf('rhaddad')),
  };
}

/** A site cannot use both the built-in verifier and issuer and these services, so a second node does. */
async function callRadiusAndArtifactory(settings: Record<string, string>, site: Site, cast: Cast) {
  const [radius, jfrog] = [await radiusStandIn('stanaka'), await artifactoryStandIn(['bbuilder'])];
  const node = await startSite({
    ...connectedTo(undefined, { ...radiusSettings(radius.port), ...jfrog.settings, ...settings }),
    time: site.clock.now(),
  });
  const onNode = async (username: string) =>
    Object.assign(node.visitor(), { cookie: (await cast.as(username)).cookie });
  const token = await ok(createArtifactToken(await onNode('bbuilder')));
  await administer(await onNode(DESK), 'lock', 'bbuilder');
  const loss = { user_group: 'sonar', username: 'jberg', leave: ['sonar-artifactsRead'] };
  await ok(changeMembership(await onNode('gmoreau'), loss));
  await beginErasure(node);
  const challenged = await signInWithPasscode(node, 'stanaka', PASSCODES.outOfStep);
  await node.close();
  return { artifactoryTokenId: token.token_id, radiusChallenge: challenged.body.challenge };
}

/** Jobs of every type that the worker does not get to. */
async function leaveJobsWaiting(site: Site, cast: Cast) {
  const [desk, gus] = [await cast.as(DESK), await cast.as('gmoreau')];
  const [held] = await ok(gus.get(`${LIST}/held`));
  await ok(gus.post(`${LIST}/held`, [{ messageId: held.request_id, action: 'always-accept' }]));
  await ok(gus.post('/usergroups/radar/permission-group/radar-review'));
  await ok(changeMembership(gus, { username: 'abaptiste', join: ['radar-team'] }));
  await ok(desk.post('/accounts/lchen/enrolment'));
  await ok(site.visitor().postSolved('/mail/verifywithbotchallenge', { email: emailOf('pnair') }));
  await ok(invite(gus, 'ilate@example.org'));
  await ok(subscribe(await cast.as('tvarga'), 'tvarga', false));
  await ok(put(await cast.as(ADMIN), '/notices', { notice: 'to-decide', delivery: 'digest' }));
  await cast.apply({ username: 'nlate', name: 'Nadia Late' });
}

/** The demo's site and more, made through the API. `backUp` is called while work is under way, as on a real site. */
export async function makeSite(backUp: (settings: Record<string, string>) => Promise<void>) {
  const [mailman, receiver] = [listServerStandIn(), await receiverForTest()];
  const DATABASE_URL = `sqlite:${join(temporaryFolder(), 'gatehouse.sqlite')}`;
  const settings = {
    ...SETTINGS,
    DATABASE_URL,
    CERT_CA_FILE: fileWith(AUTHORITIES),
    RECONCILE_MINUTES: '1',
    WEBHOOK_HOSTS: receiver.host,
  };
  const first = Object.assign(await startSite(connectedTo(mailman, settings)), { mailman, receiver });
  const cast = await fill(first);
  // The cast reads its authenticator at the real time, so this must come before the clock moves.
  await cast.as('stanaka');
  first.clock.advance({ minutes: 2 });
  await addVariety(first, cast);
  await endSomeThings(cast);
  await closeForErasure(cast);
  const secrets = {
    apiKey: await runFeed(first, cast),
    singleSignOn: await signOnToService(first, cast, `${receiver.url}/logout`),
    ...(await leaveStepsOpen(first, cast)),
    ...(await handOutSecrets(first, cast)),
  };

  // A directory is connected and is down, as is Mailman, so that the full runs have been tried and still wait.
  const withDirectory = { ...settings, ...(await directoryAt()) };
  first.clock.advance({ minutes: 1 });
  const site = await startSite({ ...connectedTo(mailman, withDirectory), time: first.clock.now() });
  mailman.staging.beforeCall = () => Promise.reject(new Error('Mailman could not be reached'));
  await site.worker.catchUp();
  mailman.staging.beforeCall = undefined;

  await leaveJobsWaiting(first, cast);
  const pending = await callRadiusAndArtifactory(withDirectory, first, cast);
  const gus = Object.assign(site.visitor(), { cookie: secrets.cookies.gmoreau });
  await ok(gus.post('/usergroups/radar/permission-group/radar-triage'));

  const directoryPassword = await makeDirectoryPassword(gus);
  await queueWithoutSending(site);

  // An import shows progress only past 500 rows, which would swamp the site.
  await recordProgress(site.db, 1, { done: 500, total: 800 }, site.clock.now());
  // A moderator's decision holds a lease while Mailman is called.
  const [held] = await ok(gus.get(`${LIST}/held`));
  mailman.staging.beforeCall = (name) => name === 'decideHeld' && backUp(settings);
  await ok(gus.post(`${LIST}/held`, [{ messageId: held.request_id, action: 'discard' }]));

  return {
    time: site.clock.now(),
    settings: SETTINGS,
    authorities: AUTHORITIES,
    ...secrets,
    ...pending,
    directoryPassword,
  };
}
