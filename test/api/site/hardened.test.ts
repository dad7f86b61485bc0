import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isWeakPin } from '#model/sign-in/weak-pins.ts';
import { recordHardening } from '#server/changes/record-hardening.ts';
import { type Issued, ISSUER, makeAuthority, makeCard, ROOT, RSA } from '#test/support/doubles/pki.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { addAccount, application, HELP_DESK, mailedCode, MEMBER, signedIn } from '#test/support/personas.ts';
import { applyAs, confirmationSecret } from '#test/support/scenes/arrange.ts';
import {
  addCardHolder,
  cardSettings,
  fileWith,
  showing,
  signInWithCard,
} from '#test/support/scenes/cards.ts';
import { pendingRequestId } from '#test/support/scenes/groups.ts';
import { addSecurIdHolder, codeAt, signInWithPasscode, STRONG_PIN } from '#test/support/scenes/securid.ts';
import { fileEmailChange, siteWithMember } from '#test/support/scenes/self-service.ts';
import { lastingDatabase, type Site, startSite } from '#test/support/site.ts';

const EMAIL = 'mia@example.org';
const HARDENED = { HARDENED: 'on' };

/** An ordinary site, and the way to start it again hardened. */
async function siteToHarden(settings: Record<string, string> = {}) {
  const shared = { DATABASE_URL: await lastingDatabase(), ...settings };
  const site = await startSite({ settings: shared });
  return { site, harden: () => startSite({ settings: { ...shared, ...HARDENED }, time: site.clock.now() }) };
}

const confirm = async (site: Site, email: string) =>
  site.visitor().post('/mail/confirm', { secret: await confirmationSecret(site, email) });

const verify = async (site: Site, bearer: string) =>
  (await site.visitor().postSolved('/accounts/verifyrequestisvalid', { email: EMAIL }, { bearer })).status;

describe('an unconfirmed address', () => {
  test('holds up an email change, even one filed before, until it is confirmed', async () => {
    const { site: ordinary, harden } = await siteToHarden();
    const id = await fileEmailChange(ordinary, await signedIn(ordinary, MEMBER), 'mia', 'new@example.org');
    const site = await harden();
    const desk = await signedIn(site, HELP_DESK);
    const path = `/requests/profilechange/${id}`;
    const why = expect.stringContaining('must be confirmed');
    expect((await desk.get(path)).body).toMatchObject({ actions: ['deny'], refusal: why });
    expect((await desk.post(`${path}/approved`)).body).toMatchObject({ code: 409, error: why });
    expect((await desk.get('/accounts/mia')).body.email).toBe(EMAIL);

    await confirm(site, 'new@example.org');
    expect((await desk.post(`${path}/approved`)).status).toBe(200);
    expect((await desk.get('/accounts/mia')).body.email).toBe('new@example.org');
  });

  test('holds up an application with a card, until an answer confirms it', async () => {
    const { site, desk } = await siteWithMember({ settings: cardSettings(HARDENED) });
    const sent = application({ authenticationType: 'certificate' });
    await site.visitor().postSolved('/cert/requests/new', sent, showing(await makeCard(ISSUER)));
    const id = await pendingRequestId(desk, 'new');
    expect((await desk.post(`/requests/new/${id}/approved`)).status).toBe(409);

    await desk.post(`/requests/new/${id}/incomplete`, { comment: 'Is this your address?' });
    const bearer = await mailedCode(site, sent.email, 'status');
    await site.visitor().post('/requests/new/pending', { username: 'zoe', comment: 'Yes' }, { bearer });
    expect((await desk.post(`/requests/new/${id}/approved`)).status).toBe(200);
  });

  test('does not hold up an application whose only way in is a link mailed to it', async () => {
    const { site, desk } = await siteWithMember({ settings: HARDENED });
    expect((await desk.post(`/requests/new/${await applyAs(site, 'zoe')}/approved`)).status).toBe(200);
  });
});

describe('a mailed code', () => {
  test('needs a purpose, and the refusal lists them', async () => {
    const site = await startSite({ settings: HARDENED });
    await addAccount(site, MEMBER);
    const { body } = await site.visitor().postSolved('/mail/verifywithbotchallenge', { email: EMAIL });
    expect(body).toMatchObject({ code: 400, fields: { purpose: expect.stringContaining('reset') } });
    expect(await site.mailTo(EMAIL)).toEqual([]);
  });

  test('from before, with no purpose, opens nothing, and one that waits is not sent', async () => {
    const { site: ordinary, harden } = await siteToHarden();
    await addAccount(ordinary, MEMBER);
    const [purposeless, purposeful] = [
      await mailedCode(ordinary, EMAIL),
      await mailedCode(ordinary, EMAIL, 'reset'),
    ];
    await ordinary.visitor().postSolved('/mail/verifywithbotchallenge', { email: EMAIL });
    const site = await harden();
    expect(await site.mailTo(EMAIL)).toEqual([]);
    expect([await verify(site, purposeless), await verify(site, purposeful)]).toEqual([401, 200]);
  });

  test('lives ten minutes, verified or not', async () => {
    const site = await startSite({ settings: { ...HARDENED, BOT_CHALLENGE: 'off' } });
    await addAccount(site, MEMBER);
    const code = await mailedCode(site, EMAIL, 'reset');
    site.clock.advance({ minutes: 9 });
    expect(await verify(site, code)).toBe(200);
    site.clock.advance({ minutes: 1 });
    expect(await verify(site, code)).toBe(401);
  });

  test('voids the earlier ones of its flow, but not one in use', async () => {
    const site = await startSite({ settings: HARDENED });
    await addAccount(site, MEMBER);
    const inUse = await mailedCode(site, EMAIL, 'reset');
    await verify(site, inUse);
    const ofOtherFlow = await mailedCode(site, EMAIL, 'unlock');
    const [earlier, latest] = [
      await mailedCode(site, EMAIL, 'reset'),
      await mailedCode(site, EMAIL, 'reset'),
    ];
    const statuses = [inUse, ofOtherFlow, earlier, latest].map((code) => verify(site, code));
    expect(await Promise.all(statuses)).toEqual([200, 200, 401, 200]);
  });

  test("that a stranger asks for leaves the owner's enrolment link alive", async () => {
    const { site, desk } = await siteWithMember({ settings: HARDENED });
    await desk.post(`/requests/new/${await applyAs(site, 'zoe')}/approved`);
    const bearer = codeIn(await site.lastMailTo('zoe@example.org'));
    await mailedCode(site, 'zoe@example.org', 'reset');
    expect((await site.visitor().post('/accounts/credentials/reset', {}, { bearer })).status).toBe(200);
  });
});

describe('a weak PIN', () => {
  const SECURID = { AUTH_METHODS: 'token,securid' };

  test('is one of the shapes that people choose', () => {
    const weak =
      `00000000 11112222 12121212 12312312 48264826 55883300 48266284 90000317 10203040 12345678 87654321
      12345679 90123456 24680246 14725836 78945612 15975346 31415926 24061987 06241987 19870624 19841991`.split(
        /\s+/,
      );
    expect(weak.filter((pin) => !isWeakPin(pin))).toEqual([]);
  });

  test('is what fewer than one random PIN in twenty is', () => {
    const pins = fc.sample(fc.noBias(fc.integer({ min: 0, max: 99_999_999 })), { seed: 1, numRuns: 2000 });
    expect(pins.filter((pin) => isWeakPin(String(pin).padStart(8, '0'))).length).toBeLessThan(100);
  });

  test('is refused at enrolment, and the code is still good for a better one', async () => {
    const site = await startSite({ settings: { ...SECURID, ...HARDENED } });
    await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
    const [browser, bearer] = [site.visitor(), await mailedCode(site, EMAIL, 'authenticator')];
    const { seed } = (await browser.post('/securid/enrolment', {}, { bearer })).body;
    const finish = (pin: string) =>
      browser.post('/securid/enrolment/confirm', { pin, oneTimeCode: codeAt(site, seed) }, { bearer });
    expect((await finish('1234 5678')).body.fields.pin).toContain('too easy to guess');
    expect((await finish(STRONG_PIN)).status).toBe(200);
  });

  test('from before signs no one in, which only its owner is told, until they set a better one', async () => {
    const { site: ordinary, harden } = await siteToHarden(SECURID);
    const { passcode, seed } = await addSecurIdHolder(ordinary, MEMBER);
    const site = await harden();
    expect((await signInWithPasscode(site, 'mia', passcode(9))).status).toBe(401);
    expect((await signInWithPasscode(site, 'mia', passcode())).body).toMatchObject({
      code: 403,
      error: expect.stringContaining('set a new PIN'),
    });

    const bearer = await mailedCode(site, EMAIL, 'pin');
    const setPin = async (pin: string) =>
      (await site.visitor().post('/securid/set-new-pin', { pin }, { bearer })).status;
    expect([await setPin('00000000'), await setPin(STRONG_PIN)]).toEqual([400, 200]);
    expect((await signInWithPasscode(site, 'mia', STRONG_PIN + codeAt(site, seed, 1))).status).toBe(200);
  });
});

test.for<[string, Partial<typeof RSA>, Partial<typeof RSA>, string]>([
  ['a short key', { modulusLength: 1024 }, {}, 'too short a key'],
  ['an issuer with a short key', {}, { modulusLength: 1024 }, 'too short a key'],
  ['a SHA-1 signature', {}, { hash: 'SHA-1' }, 'signed with SHA-1'],
])('a card with %s signs in only until the site is hardened', async ([, ofCard, ofIssuer, why]) => {
  const terms = (weakness: object) =>
    Object.keys(weakness).length > 0 ? { algorithm: { ...RSA, ...weakness } } : {};
  const issuer: Issued = await makeAuthority('Old CA', ROOT, terms(ofIssuer));
  const { site: ordinary, harden } = await siteToHarden(
    cardSettings({ CERT_CA_FILE: fileWith(ROOT.pem + issuer.pem) }),
  );
  const { card } = await addCardHolder(ordinary, MEMBER, await makeCard(issuer, terms(ofCard)));
  expect((await signInWithCard(ordinary, card)).status).toBe(200);
  expect((await signInWithCard(await harden(), card)).body).toMatchObject({
    code: 403,
    error: expect.stringContaining(why),
  });
});

test('a card with RSA of 2,048 bits, under an elliptic issuer, signs in', async () => {
  const site = await startSite({ settings: cardSettings(HARDENED) });
  const { card } = await addCardHolder(site, MEMBER, await makeCard(ISSUER, { algorithm: RSA }));
  expect((await signInWithCard(site, card)).status).toBe(200);
});

test("a person's writes and searches stop at 1,200 in ten minutes, and their reads and other people go on", async () => {
  const { site, desk, mia } = await siteWithMember({ settings: HARDENED });
  const search = async () => (await desk.post('/accounts/search', { term: 'mia' })).status;
  await search();
  await site.db
    .updateTable('throttles')
    .set({ hits: 1199 })
    .where('name', '=', `calls:${desk.account.id}`)
    .execute();
  expect([await search(), await search()]).toEqual([200, 429]);
  expect((await desk.post('/accounts/mia/lock', { comment: 'Gone' })).status).toBe(429);
  expect((await desk.get('/accounts/mia')).status).toBe(200);
  expect((await mia.call('PUT', '/subscriptions/mia', { service: 'jira', subscribed: true })).status).toBe(
    200,
  );
  site.clock.advance({ minutes: 10 });
  expect(await search()).toBe(200);
});

test("HSTS covers the hosts beneath the portal's only on a hardened site", async () => {
  const { site, harden } = await siteToHarden({ PUBLIC_URL: 'https://portal.test' });
  const headerOf = async ({ app }: Site) =>
    (await app.inject('/healthz')).headers['strict-transport-security'];
  expect(await headerOf(site)).toBe('max-age=31536000');
  expect(await headerOf(await harden())).toBe('max-age=31536000; includeSubDomains');
});

test('each change of the setting is recorded once', async () => {
  const { site, harden } = await siteToHarden();
  const hardened = await harden();
  for (const { core } of [site, hardened, hardened, site]) await recordHardening(core);
  expect(
    await site.db.selectFrom('audit_log').select(['action', 'details']).orderBy('sequence').execute(),
  ).toEqual(
    ['on', 'off'].map((after) => ({ action: 'site.hardening-set', details: JSON.stringify({ after }) })),
  );
});
