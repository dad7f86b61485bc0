import { OPTIONAL_NOTICE_KINDS } from '#model/accounts/notices.ts';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { ok } from '#test/demo/cast.ts';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import { ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { application, CONTACT_DETAILS, mailedCode } from '#test/support/personas.ts';
import { createPersonalToken } from './access-tokens.ts';
import { scriptWith } from './api-keys.ts';
import { cardSettings, showing } from './cards.ts';
import { addPasskey } from './factors.ts';
import { addMember, changeMembership, pendingRequestId } from './groups.ts';
import { invitationSecret, invite } from './invitations.ts';
import { addList, connectedTo, LIST, LIST_PATH } from './lists.ts';
import { message } from './posts.ts';
import { feedAs } from './scim.ts';
import { fileEmailChange } from './self-service.ts';
import { put, startWithService, subscribe } from './single-sign-on.ts';
import { ACCOUNTS_HEADER, importFile } from './transfer.ts';
import { addWebhook, receiverForTest } from './webhooks.ts';

/** Every personal detail of the life below has one of these in it, and nothing else on the site has. */
export const MARK = /zqxvk|203\.0\.113\.|555-0177/i;

const HOME = '203.0.113.7';
const [FIRST_ADDRESS, ADDRESS] = ['Zqxvk.first@example.org', 'zqxvk.second@example.org'];
const NAME = 'Zqxvkélie Zqxvknew';

const details = (edition: string) => ({
  phone: '555-0177',
  address: {
    street: `1 Zqxvk${edition} Road`,
    city: 'Zqxvkville',
    state: 'Zqxvk',
    zip: 'ZQXVK 1',
    country: 'Zqxvkland',
  },
  company: `Zqxvk${edition} Ltd`,
  project: 'Zqxvkproject',
  supervisor: {
    first_name: 'Zqxvksue',
    last_name: 'Zqxvkboss',
    email: 'zqxvkboss@example.org',
    phone: '555-0177',
  },
  reason: `Zqxvk reason, ${edition}`,
});

type Scene = Awaited<ReturnType<typeof startWithService>>;

/** Denied once under another username. Then she takes up an invitation, is questioned, and is let in. */
async function apply({ site, ada, gus }: Scene) {
  const send = async (username: string, invitation?: string) => {
    const identity = { username, first_name: 'Zqxvkélie', last_name: 'Zqxvkold', email: FIRST_ADDRESS };
    const sent = application({
      ...identity,
      ...details('first'),
      invitation,
      sponsorEmail: 'zqxvksponsor@example.org',
    });
    await ok(site.visitor(HOME).postSolved('/requests/new', sent));
    return `/requests/new/${await pendingRequestId(ada, 'new')}`;
  };
  await ok(ada.post(`${await send('eli')}/denied`, { comment: 'Zqxvk denial' }));
  await ok(invite(gus, FIRST_ADDRESS));
  const path = await send('elie', await invitationSecret(site, FIRST_ADDRESS));
  await ok(ada.post(`${path}/comment`, { comment: 'Zqxvk note' }));
  await ok(ada.post(`${path}/incomplete`, { comment: 'Zqxvk question' }));
  await ok(ada.post(`${path}/approved`, { comment: 'Zqxvk approval' }));

  const browser = site.visitor(HOME);
  const bearer = await mailedCode(site, FIRST_ADDRESS, 'reset');
  const { ok: token } = await ok(browser.post('/accounts/credentials/reset', {}, { bearer }));
  await site.visitor('203.0.113.8').signIn('elie', 'not her token');
  await ok(browser.signIn('elie', token));
  return Object.assign(browser, { token });
}

type Elie = Awaited<ReturnType<typeof apply>>;

async function changeDetails({ site, ada }: Scene, elie: Elie) {
  await ok(elie.post('/accounts/elie', details('second')));
  await ok(ada.post('/accounts/elie/name', { first_name: 'Zqxvkélie', last_name: 'Zqxvknew' }));
  const moved = await fileEmailChange(site, elie, 'elie', ADDRESS);
  await ok(ada.post(`/requests/profilechange/${moved}/approved`, { comment: 'Zqxvk move' }));
  await fileEmailChange(site, elie, 'elie', 'zqxvk.never@example.org');
  await ok(
    elie.post('/requests/namechange', {
      first_name: 'Zqxvkother',
      last_name: 'Zqxvkname',
      reason: 'Zqxvk slip',
    }),
  );
  const feed = await feedAs(site, 'site-admin');
  await ok(feed.set((await feed.user('elie')).path, 'externalId', 'zqxvk-in-hr'));
  await ok(ada.post('/accounts/elie/lock', { comment: 'Zqxvk lock' }));
  await ok(ada.post('/accounts/elie/unlock', { comment: 'Zqxvk unlock' }));
  await ok(elie.signIn('elie', elie.token));
}

async function makeCredentials({ site, signOn }: Scene, elie: Elie) {
  await addPasskey(site, elie, { name: 'Zqxvk passkey' });
  await ok(createPersonalToken(elie, { description: 'Zqxvk token' }));
  const { key } = await ok(elie.post('/accounts/elie/api-keys', { name: 'Zqxvk key', expiry: 90 }));
  await ok(subscribe(scriptWith(site, key, '203.0.113.9'), 'elie'));
  await signOn(elie);
  const card = await makeCard(ISSUER, {
    subject: 'CN=ZQXVKNEW.ELIE.1234567890, OU=Zqxvk unit, O=Zqxvk, C=US',
  });
  // The card comes through the proxy, whose address is not hers.
  const atProxy = Object.assign(site.visitor(), { cookie: elie.cookie });
  await ok(atProxy.post('/cert/requests/authchange', { reason: 'Zqxvk card' }, showing(card)));
}

/** She decides about Mia and locks her, others write of her, and an imported account names her. */
async function mixWithOthers({ site, ada, gus, mia }: Scene, elie: Elie) {
  await addMember(site, 'radar', 'elie', 'admin');
  await ok(ada.call('PUT', '/accounts/elie/roles', { role: 'help-desk', granted: true }));
  await ok(elie.post('/accounts/gus/lock', { comment: 'Zqxvk words on Gus' }));
  await ok(ada.post('/accounts/gus/unlock', { comment: `Locked by ${NAME.toUpperCase()} in error` }));
  await ok(gus.signIn('gus', gus.account.token));
  const supervisor = { first_name: 'Zqxvkélie', last_name: 'Zqxvknew', email: ADDRESS, phone: '555-0177' };
  await ok(mia.post('/accounts/mia', { ...CONTACT_DETAILS, supervisor, reason: `I work for ${NAME}.` }));
  await ok(
    importFile(ada, 'accounts', `${ACCOUNTS_HEADER},sponsor\nivo,Ivo,Import,ivo@example.org,${ADDRESS}`),
  );
  await ok(gus.post(`${LIST_PATH}/held`, [{ messageId: await heldPostId(gus), action: 'always-accept' }]));
}

async function heldPostId(gus: Scene['gus']) {
  return (await ok(gus.get(`${LIST_PATH}/held`)))[0].request_id;
}

/** Some has failed for good and some waits: hers, and other people's that names her or quotes her. */
async function leaveMail({ site, ada, mia }: Scene, elie: Elie) {
  await site.worker.catchUp();
  site.mailbox.failure = new PermanentFailure(`550 <${ADDRESS}>: no such user`);
  await ok(ada.post('/accounts/elie/enrolment'));
  await ok(site.visitor(HOME).postSolved('/mail/verifywithbotchallenge', { email: ADDRESS }));
  await site.worker.catchUp();
  site.mailbox.failure = undefined;

  await ok(changeMembership(mia, { join: ['radar-team'], reason: `Ask ${ADDRESS}` }));
  await ok(
    elie.post(`/requests/membership/${await pendingRequestId(elie)}/denied`, { comment: 'Zqxvk refusal' }),
  );
  await ok(ada.post('/requests/close', { username: 'elie', reason: 'Zqxvk close' }));
}

/** A site on which the closed account `elie` has used nearly everything. */
export async function siteWithMarkedLife(settings: Record<string, string>) {
  const [mailman, receiver] = [listServerStandIn(), await receiverForTest()];
  const scene = await startWithService(
    connectedTo(mailman, cardSettings({ WEBHOOK_HOSTS: receiver.host, ...settings })),
  );
  const { site, ada } = scene;
  await addWebhook(ada, receiver, { events: ['account.renamed', 'account.email_changed', 'account.erased'] });
  await addList(site, LIST, { posting_permissions: 'announce' });
  // What Gus is told of her waits in his digest.
  for (const notice of OPTIONAL_NOTICE_KINDS)
    await ok(put(scene.gus, '/notices', { notice, delivery: 'digest' }));
  const elie = await apply(scene);
  await changeDetails(scene, elie);
  await site.worker.catchUp();
  for (const Subject of ['First', 'Second'])
    mailman.post(
      ADDRESS,
      LIST,
      message({ From: ADDRESS, To: LIST, Subject, 'Message-ID': `<zqxvk${Subject}@home>` }),
    );
  await mixWithOthers(scene, elie);
  await makeCredentials(scene, elie);
  await leaveMail(scene, elie);
  return { ...scene, mailman, receiver };
}
