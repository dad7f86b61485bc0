import { expect, test } from 'vitest';
import { FRESH_PROOF_NEEDED } from '#model/sign-in/proofs.ts';
import type { Caller } from '#test/support/caller.ts';
import { PASSCODES, radiusSettings } from '#test/support/doubles/radius-script.ts';
import { radiusStandIn } from '#test/support/doubles/radius-stand-in.ts';
import { MAP_CALLS } from '#test/support/map-calls.ts';
import { addAccount, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { siteScript } from '#test/support/scenes/api-keys.ts';
import { addCardHolder, cardSettings, showing, signedInWithCard } from '#test/support/scenes/cards.ts';
import { addApp, addPasskey } from '#test/support/scenes/factors.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';
import { addSecurIdHolder, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { siteWithMember } from '#test/support/scenes/self-service.ts';
import { startSite } from '#test/support/site.ts';

const HARDENED = { HARDENED: 'on' };
const LATER = { minutes: 5 };

const makeToken = async (caller: Caller) =>
  (await caller.post('/tokens', { description: 'Script', expiry: 1 })).body.error ?? 'made';
const methodsOf = async (caller: Caller) => (await caller.get('/sessions/proof')).body.methods;
const prove = async (caller: Caller, proof: object) => (await caller.post('/sessions/proof', proof)).status;

test.for([
  [
    'change an address or a method',
    'requestEmailChange requestToken requestCertificate requestSecurId approveRequest decideRequests',
  ],
  [
    'change a factor',
    'beginPasskey removePasskey beginApp removeApp turnOffSecondFactor replaceRecoveryCodes resetFactors',
  ],
  [
    'make a credential',
    'createArtifactToken createPersonalToken createDirectoryPassword setTokenInDirectory createClient',
  ],
  ['grant a role', 'setSiteRole requestMembership updateMembership addMembers importRecords'],
  ['end or restore what a group gives', 'archiveGroup restoreGroup removeGroupService retireMailingList'],
  ['end other sign-ins', 'endOwnSignIn'],
  [
    'erase a person or hand over their data',
    'eraseAccount eraseApplication downloadOwnData downloadOwnActivity',
  ],
])('the calls that %s need it', ([, names]) => {
  const marked = MAP_CALLS.filter(({ freshProof }) => freshProof).map(({ entry }) => entry);
  expect(names.split(' ').filter((name) => !marked.includes(name))).toEqual([]);
});

test('an account with no second factor is asked for none, unless it enrols one', async () => {
  const { site, mia } = await siteWithMember();
  site.clock.advance(LATER);
  expect(await makeToken(mia)).toBe('made');
  for (const path of ['/passkeys/options', '/second-factor/app/offer'])
    expect((await mia.post(path)).body.error).toBe(FRESH_PROOF_NEEDED);
});

test('an account with a second factor gives it, not its token, and the proof lasts five minutes in that browser', async () => {
  const { site, mia } = await siteWithMember();
  const app = await addApp(site, mia);
  await addPasskey(site, mia);
  site.clock.advance(LATER);
  expect(await makeToken(mia)).toBe(FRESH_PROOF_NEEDED);
  expect((await mia.call('DELETE', '/sessions/own/others')).body.error).toBe(FRESH_PROOF_NEEDED);
  expect(await methodsOf(mia)).toEqual(['passkey', 'app', 'recovery-code']);
  expect([await prove(mia, { token: mia.account.token }), await prove(mia, { code: app.code(9) })]).toEqual([
    400, 400,
  ]);
  expect(await makeToken(mia)).toBe(FRESH_PROOF_NEEDED);

  expect(await prove(mia, { code: app.code() })).toBe(200);
  site.clock.advance({ minutes: 4, seconds: 59 });
  expect(await makeToken(mia)).toBe('made');
  site.clock.advance({ seconds: 1 });
  expect(await makeToken(mia)).toBe(FRESH_PROOF_NEEDED);
  expect((await mia.get('/tokens')).body.rows).toHaveLength(1);
});

test("a hardened site asks everyone, and one browser's proof does not serve another", async () => {
  const { site, mia, desk } = await siteWithMember({ settings: HARDENED });
  const elsewhere = site.visitor();
  await elsewhere.signIn('mia', mia.account.token);
  site.clock.advance(LATER);
  expect(await methodsOf(mia)).toEqual(['token']);
  expect([
    await prove(mia, { token: desk.account.token }),
    await prove(mia, { token: mia.account.token }),
  ]).toEqual([400, 200]);
  expect([await makeToken(mia), await makeToken(elsewhere)]).toEqual(['made', FRESH_PROOF_NEEDED]);
});

test("a card account's card serves, and another person's does not", async () => {
  const site = await startSite({ settings: cardSettings(HARDENED) });
  const [cora, other] = [
    await signedInWithCard(site, MEMBER),
    await addCardHolder(site, { username: 'otto' }),
  ];
  site.clock.advance(LATER);
  expect(await methodsOf(cora)).toEqual(['certificate']);
  expect((await cora.post('/cert/sessions/proof', {}, showing(other.card))).status).toBe(400);
  expect(await makeToken(cora)).toBe(FRESH_PROOF_NEEDED);
  await cora.post('/cert/sessions/proof', {}, showing(cora.account.card));
  expect(await makeToken(cora)).toBe('made');
});

test("a SecurID account's passcode serves once, and a wrong one does not sign it out", async () => {
  const site = await startSite({ settings: { ...HARDENED, AUTH_METHODS: 'securid' } });
  const { passcode } = await addSecurIdHolder(site, MEMBER);
  const sam = site.visitor();
  await signInWithPasscode(site, 'mia', passcode(), sam);
  site.clock.advance(LATER);
  expect(await methodsOf(sam)).toEqual(['securid']);
  expect(await prove(sam, { passcode: passcode(9) })).toBe(400);
  expect([await prove(sam, { passcode: passcode() }), await prove(sam, { passcode: passcode() })]).toEqual([
    200, 400,
  ]);
  expect(await makeToken(sam)).toBe('made');
});

test("a RADIUS server's question is answered within the proof", async () => {
  const site = await startSite({ settings: radiusSettings((await radiusStandIn()).port) });
  await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
  const mia = site.visitor();
  await signInWithPasscode(site, 'mia', PASSCODES.right, mia);
  site.clock.advance(LATER);
  const { challenge } = (await mia.post('/sessions/proof', { passcode: PASSCODES.outOfStep })).body;
  expect((await mia.post('/passkeys/options')).status).toBe(403);
  expect(await prove(mia, { challenge, passcode: PASSCODES.nextCode })).toBe(200);
  expect((await mia.post('/passkeys/options')).status).toBe(200);
});

test("making someone a group's admin needs it by every route, and an ordinary membership does not", async () => {
  const { site, gus, mia } = await startWithGroup({}, { settings: HARDENED });
  await addAccount(site, { username: 'otto' });
  const join = (name: string, username: string) => ({
    user_group: 'radar',
    username,
    join: [name],
    reason: 'Work',
  });
  await mia.post('/requests/membership/new', join('radar-admin', 'mia'));
  const [{ id }] = (await gus.get('/requests/membership')).body.rows;
  site.clock.advance(LATER);

  const requests = [{ id, expected_status: 'pending' }];
  for (const [path, body] of Object.entries({
    [`/requests/membership/${id}/approved`]: {},
    '/requests/decisions': { kind: 'membership', action: 'approve', requests },
    '/requests/membership/new': join('radar-admin', 'otto'),
    '/usergroups/radar/members': { people: 'otto', role: 'admin' },
  }))
    expect((await gus.post(path, body)).body.error, path).toBe(FRESH_PROOF_NEEDED);
  expect((await gus.post('/requests/membership/new', join('radar-user', 'otto'))).status).toBe(200);
});

test('asking for it is not recorded as a lack of rights', async () => {
  const site = await startSite({ settings: HARDENED });
  const ada = await signedIn(site, SITE_ADMIN);
  site.clock.advance(LATER);
  expect(await makeToken(ada)).toBe(FRESH_PROOF_NEEDED);
  expect(
    await site.db.selectFrom('audit_log').select('action').where('action', '=', 'call.refused').execute(),
  ).toEqual([]);
});

test('an API key never counts as fresh proof', async () => {
  const site = await startSite({ settings: HARDENED });
  await addAccount(site, MEMBER);
  const script = await siteScript(site, { role: 'site-admin' });
  const { body } = await script.post('/imports/accounts', { file: btoa('username') });
  expect(body).toMatchObject({ code: 403, error: expect.stringContaining('an API key cannot give') });
});

test('adding a person needs none, and grants no role', async () => {
  const site = await startSite({ settings: HARDENED });
  const ada = await signedIn(site, SITE_ADMIN);
  site.clock.advance(LATER);
  const person = { username: 'zoe', first_name: 'Zoe', last_name: 'Berg', email: 'zoe@example.org' };
  expect((await ada.post('/accounts', { ...person, role: 'site-admin', roles: ['site-admin'] })).status).toBe(
    200,
  );
  expect(await site.db.selectFrom('account_roles').selectAll().execute()).toHaveLength(1);
});
