import { describe, expect, test } from 'vitest';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import type { Caller } from '#test/support/caller.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { type Issued, ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { addAccount, AUDITOR, HELP_DESK, mailedCode, MEMBER, signedIn } from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import {
  addCardHolder,
  cardSettings,
  showing,
  signedInWithCard,
  signInWithCard,
} from '#test/support/scenes/cards.ts';
import { addGroup, addMember, heldBy, pendingRequestId } from '#test/support/scenes/groups.ts';
import { addSecurIdHolder, codeAt, enrol, PIN, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { type Site, startSite } from '#test/support/site.ts';

const EMAIL = 'mia@example.org';
const TO_TOKEN = { reason: 'My reader broke.', email: 'sponsor@example.org' };
const TO_SECURID = '/securid/authchange-certificate-to-securid';

async function withDesk(settings: Record<string, string> = {}) {
  const site = await startSite({ settings: cardSettings({ BOT_CHALLENGE: 'off', ...settings }) });
  const desk = await signedIn(site, HELP_DESK);
  const path = async () => `/requests/authchange/${await pendingRequestId(desk, 'authchange')}`;
  return {
    site,
    desk,
    pending: async () => (await desk.get(await path())).body,
    decide: async (decision: string) => (await desk.post(`${await path()}/${decision}`)).body,
  };
}

/** Tries a credential in a browser. */
type Credential = (browser: Caller) => Promise<{ status: number }>;

const passcodeOf =
  (site: Site, seed: string): Credential =>
  (browser) => {
    site.clock.advance({ seconds: 30 });
    return signInWithPasscode(site, 'mia', PIN + codeAt(site, seed), browser);
  };

const GIVE: Record<AuthenticationType, (site: Site) => Promise<Credential>> = {
  token: (site) =>
    addAccount(site, MEMBER).then(
      ({ token }) =>
        (browser) =>
          browser.signIn('mia', token),
    ),
  certificate: (site) =>
    addCardHolder(site, MEMBER).then(
      ({ card }) =>
        (browser) =>
          signInWithCard(site, card, browser),
    ),
  securid: (site) => addSecurIdHolder(site, MEMBER).then(({ seed }) => passcodeOf(site, seed)),
};

/** Files the request, and returns what takes up the new credential from the approval mail. */
const ASK: Record<AuthenticationType, (site: Site, mia: Caller) => Promise<() => Promise<Credential>>> = {
  async token(site, mia) {
    await mia.post('/requests/authchange', TO_TOKEN);
    return async () => {
      const { body } = await site
        .visitor()
        .post('/accounts/credentials/reset', {}, { bearer: codeIn(await site.lastMailTo(EMAIL)) });
      return (browser) => browser.signIn('mia', body.ok);
    };
  },
  async certificate(site, mia) {
    const card = await makeCard(ISSUER);
    await mia.post('/cert/requests/authchange', { authentication: 'CERTIFICATE' }, showing(card));
    return () => Promise.resolve((browser) => signInWithCard(site, card, browser));
  },
  async securid(site, mia) {
    await mia.post(TO_SECURID, { bindingId: 'ab12', platform: 'mac' });
    return async () => passcodeOf(site, await enrol(site, codeIn(await site.lastMailTo(EMAIL))));
  },
};

const METHODS = ['token', 'certificate', 'securid'] as const;
const DIRECTIONS = METHODS.flatMap((from) => METHODS.map((to) => ({ from, to }))).filter(
  ({ from, to }) => from !== 'token' || to !== 'token',
);

test.for(DIRECTIONS)(
  'from $from to $to, approval swaps the credential and ends sign-ins and codes',
  async ({ from, to }) => {
    const { site, pending, decide } = await withDesk();
    const mia = site.visitor();
    const oldCredential = await GIVE[from](site);
    await oldCredential(mia);
    const takeUp = await ASK[to](site, mia);
    expect(await pending()).toMatchObject({ username: 'mia', currentAuth: from, targetAuth: to });
    expect((await oldCredential(site.visitor())).status).toBe(200);
    const bearer = await mailedCode(site, EMAIL);

    expect(await decide('approved')).toEqual({ code: 200 });
    expect((await mia.get('/sessions/current')).body.username).toBeUndefined();
    expect((await mia.post('/accounts/verifyrequestisvalid', { email: EMAIL }, { bearer })).status).toBe(401);
    const {
      authentication_tokens: tokens,
      certificates,
      securid_credentials: seeds,
    } = await everyRow(site.db);
    // The one token is the help desk's.
    expect([tokens.length, certificates.length, seeds.length]).toEqual([1, to === 'certificate' ? 1 : 0, 0]);

    const newCredential = await takeUp();
    expect((await oldCredential(site.visitor())).status).toBe(from === 'certificate' ? 404 : 401);
    expect((await newCredential(mia)).status).toBe(200);
    expect((await mia.get('/accounts/mia')).body.authenticationType).toBe(to);
  },
);

describe('a request', () => {
  test('is one at a time, shows in the session and the summary, and changes nothing if denied', async () => {
    const { site, desk, decide } = await withDesk();
    const mia = await signedIn(site, MEMBER);
    const mayFile = async () =>
      (await mia.get('/sessions/current')).body.permissions.includes('allow-authchange');
    expect(await mayFile()).toBe(true);
    await mia.post(TO_SECURID, { bindingId: 'ab12' });
    expect(await mayFile()).toBe(false);
    expect((await site.lastMailTo(EMAIL)).subject).toContain('A change to your sign-in was requested');
    expect((await desk.get('/requests')).body.total_authchange).toBe(1);
    expect((await mia.post(TO_SECURID, { bindingId: 'cd34' })).status).toBe(409);
    await decide('denied');
    expect(await mayFile()).toBe(true);
    expect((await site.visitor().signIn('mia', mia.account.token)).status).toBe(200);
  });

  test('for a token needs a reason and, only beside certificates, a sponsor', async () => {
    const { site, pending } = await withDesk();
    const mia = await signedInWithCard(site, MEMBER);
    expect((await mia.post('/requests/authchange', { email: 'x' })).body.fields).toEqual({
      reason: 'Please enter a reason',
      email: 'Email address is invalid',
    });
    await mia.post('/requests/authchange', TO_TOKEN);
    expect((await pending()).reason).toBe('My reader broke.\n\nGovernment sponsor: sponsor@example.org');

    const other = await withDesk({ AUTH_METHODS: 'token,securid' });
    const browser = other.site.visitor();
    await (
      await GIVE.securid(other.site)
    )(browser);
    expect((await browser.post('/requests/authchange', { reason: 'Lost my phone.' })).status).toBe(200);
  });

  test('for SecurID needs a binding ID, which is trimmed, and a platform, which is windows by default', async () => {
    const { site, pending } = await withDesk();
    const mia = await signedIn(site, MEMBER);
    expect(
      Object.keys((await mia.post(TO_SECURID, { bindingId: '--', platform: 'linux' })).body.fields),
    ).toEqual(['bindingId', 'platform']);
    await mia.post(TO_SECURID, { bindingId: ' ab12 ' });
    expect(await pending()).toMatchObject({ bindingId: 'ab12', platform: 'windows' });
  });

  test('is refused for a method that the site lacks, a token one has, or a body that names another target', async () => {
    const { site, desk } = await withDesk({ AUTH_METHODS: 'token,certificate' });
    expect((await desk.post(TO_SECURID, { bindingId: 'ab12' })).status).toBe(403);
    expect((await desk.post('/requests/authchange', TO_TOKEN)).status).toBe(409);
    const mia = await signedInWithCard(site, MEMBER);
    expect(
      (await mia.post('/requests/authchange', { ...TO_TOKEN, targetAuth: 'SECURID' })).body.fields,
    ).toHaveProperty('targetAuth');
  });

  test("is refused for a card that is another account's, or in another's request", async () => {
    const { site, desk } = await withDesk();
    const mia = await signedInWithCard(site, MEMBER);
    const card = await makeCard(ISSUER);
    await mia.post('/cert/requests/authchange', {}, showing(card));
    for (const taken of [mia.account.card, card])
      expect((await desk.post('/cert/requests/authchange', {}, showing(taken))).status).toBe(409);
  });

  test('is not approved while the account is locked', async () => {
    const { site, decide } = await withDesk();
    await (await signedIn(site, MEMBER)).post(TO_SECURID, { bindingId: 'ab12' });
    await setAccountStatus(site, 'mia', 'locked');
    expect(await decide('approved')).toMatchObject({
      code: 409,
      error: 'The account for username mia is locked.',
    });
  });
});

test.for(['token', 'securid'] as const)(
  'leaving certificates for %s leaves DoD groups and no others; a new card leaves none',
  async (method) => {
    const { site, decide } = await withDesk();
    const mia = await signedInWithCard(site, MEMBER);
    await addCardHolder(site, { username: 'gus' });
    for (const [id, memberConstraint] of [
      ['radar', 'DoD'],
      ['sonar', 'None'],
    ] as const) {
      await addGroup(site, id, 'gus', { memberConstraint });
      await addMember(site, id, 'mia', 'user');
    }
    const held = async () => [await heldBy(site, 'mia', 'radar'), await heldBy(site, 'mia', 'sonar')].flat();
    const takeUp = await ASK.certificate(site, mia);
    await decide('approved');
    expect(await held()).toEqual(['radar-user', 'sonar-user']);
    await (
      await takeUp()
    )(mia);
    await ASK[method](site, mia);
    await decide('approved');
    expect(await held()).toEqual(['sonar-user']);
  },
);

test('closing an account removes its card and its seed', async () => {
  const { site, desk } = await withDesk();
  await addCardHolder(site, MEMBER);
  await addSecurIdHolder(site, { username: 'sid' });
  for (const username of ['mia', 'sid']) await desk.post('/requests/close', { username, reason: 'Left.' });
  expect(await everyRow(site.db)).toMatchObject({ certificates: [], securid_credentials: [] });
});

describe('registering a certificate while signed out', () => {
  async function register(site: Site, card: Issued, email = EMAIL) {
    const bearer = await mailedCode(site, email, 'certificate');
    const send = async () =>
      (
        await site
          .visitor()
          .post(
            '/cert/requests/authchange/token',
            { email, reason: 'New card' },
            { bearer, ...showing(card) },
          )
      ).body;
    return Object.assign(await send(), { again: send });
  }

  test('is queued with a warning, and spends the code', async () => {
    const { site, pending, decide } = await withDesk();
    await addAccount(site, MEMBER);
    const card = await makeCard(ISSUER);
    const answer = await register(site, card);
    expect(answer).toMatchObject({ code: 200, approved: false });
    expect((await answer.again()).code).toBe(401);
    expect((await pending()).updates.at(-1).comment).toMatch(/^\[Warning\] Filed while signed out/);
    expect((await signInWithCard(site, card)).status).toBe(404);
    await decide('approved');
    expect((await signInWithCard(site, card)).status).toBe(200);
  });

  test("is automatic where the site says so, for the same holder's new card too, and troubles no decider", async () => {
    const { site, desk } = await withDesk({ CERT_AUTO_APPROVE: 'on' });
    const { token } = await addAccount(site, MEMBER);
    for (const card of [
      await makeCard(ISSUER),
      await makeCard(ISSUER, { subject: 'CN=MARRIED.ZOE.1234567890' }),
    ]) {
      expect((await register(site, card)).approved).toBe(true);
      expect((await signInWithCard(site, card)).status).toBe(200);
    }
    expect((await site.visitor().signIn('mia', token)).status).toBe(401);
    expect((await desk.get('/requests/authchange/1')).body).toMatchObject({
      status: 'approved',
      adjudicator: 'system',
    });
    expect(await site.mailTo('hal@example.org')).toEqual([]);
  });

  test('is never automatic for staff, or for a card in another name', async () => {
    const { site, pending } = await withDesk({ CERT_AUTO_APPROVE: 'on' });
    await addAccount(site, AUDITOR);
    expect((await register(site, await makeCard(ISSUER), 'aud@example.org')).approved).toBe(false);
    await addCardHolder(site, MEMBER);
    expect(
      (await register(site, await makeCard(ISSUER, { subject: 'CN=OFARRELL.ZOE.A.9999999999' }))).approved,
    ).toBe(false);
    expect((await pending()).updates.at(-1).comment).toContain('names another holder');
  });

  test('does not open a locked account', async () => {
    const { site } = await withDesk({ CERT_AUTO_APPROVE: 'on' });
    await addAccount(site, { ...MEMBER, status: 'locked' });
    expect((await register(site, await makeCard(ISSUER))).code).toBe(423);
  });
});

test('registering an RSA client waits for staff, and the old authenticator works until then', async () => {
  const { site, pending } = await withDesk({ CERT_AUTO_APPROVE: 'on' });
  const credential = await GIVE.securid(site);
  const bearer = await mailedCode(site, EMAIL, 'rsa');
  await site
    .visitor()
    .post('/securid/register-rsa-client', { email: EMAIL, bindingId: 'ab12', platform: 'mac' }, { bearer });
  expect(await pending()).toMatchObject({
    reason: 'Providing new RSA Client information',
    targetAuth: 'securid',
    bindingId: 'ab12',
    platform: 'mac',
  });
  expect((await credential(site.visitor())).status).toBe(200);
});

test.for([
  [
    'certificate',
    [
      '/accounts/credentials/reset',
      '/securid/register-rsa-client',
      '/securid/set-new-pin',
      '/securid/enrolment',
    ],
  ],
  ['securid', ['/accounts/credentials/reset']],
  ['token', ['/securid/set-new-pin', '/securid/enrolment']],
] as const)('a mailbox gives a %s account no other credential by %j', async ([method, paths]) => {
  const { site } = await withDesk();
  await GIVE[method](site);
  const bearer = await mailedCode(site, EMAIL);
  for (const path of paths) {
    const { body } = await site.visitor().post(path, { pin: PIN, bindingId: 'ab12' }, { bearer });
    expect(body, path).toMatchObject({
      code: 403,
      error: expect.stringContaining('This account signs in with'),
    });
  }
});
