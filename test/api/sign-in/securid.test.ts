import { describe, expect, test } from 'vitest';
import { everyRow } from '#test/support/databases/database.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import {
  addAccount,
  fileApplication,
  HELP_DESK,
  mailedCode,
  MEMBER,
  signedIn,
} from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { addSecurIdHolder, codeAt, enrol, PIN, signInWithPasscode } from '#test/support/scenes/securid.ts';
import { startSite } from '#test/support/site.ts';

const EMAIL = 'mia@example.org';

function securIdSite(settings = {}) {
  return startSite({ settings: { AUTH_METHODS: 'token,securid', BOT_CHALLENGE: 'off', ...settings } });
}

async function withHolder(settings = {}) {
  const site = await securIdSite(settings);
  const mia = await addSecurIdHolder(site, MEMBER);
  const statusOf = async (passcode: string, id = 'mia') =>
    (await signInWithPasscode(site, id, passcode)).status;
  return { site, mia, statusOf };
}

describe('enrolment', () => {
  async function offered() {
    const site = await securIdSite();
    await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
    const bearer = await mailedCode(site, EMAIL, 'authenticator');
    const post = async (path: string, body = {}) =>
      (await site.visitor().post(`/securid/${path}`, body, { bearer })).body;
    return { site, post, seed: (await post('enrolment')).seed };
  }

  test('goes from the approval mail, by a URI that authenticators read, to a sign-in', async () => {
    const site = await securIdSite({ BRAND: 'Harbour: East' });
    const id = await fileApplication(site, { authenticationType: 'securid', bindingId: 'ab12' });
    await (await signedIn(site, HELP_DESK)).post(`/requests/new/${id}/approved`);
    const mail = await site.lastMailTo('zoe@example.org');
    expect(linkIn(mail).pathname).toBe('/set-up-authenticator');

    const bearer = codeIn(mail);
    const { uri, seed } = (await site.visitor().post('/securid/enrolment', {}, { bearer })).body;
    expect(uri).toMatch(/^otpauth:\/\/totp\/[^:]+:zoe\?/);
    expect(Object.fromEntries(new URL(uri).searchParams)).toMatchObject({
      secret: seed,
      digits: '8',
      period: '30',
    });
    const inForce = await enrol(site, bearer);
    expect((await signInWithPasscode(site, 'zoe', PIN + codeAt(site, seed))).status).toBe(401);
    expect((await signInWithPasscode(site, 'zoe', PIN + codeAt(site, inForce))).status).toBe(200);
    expect((await site.visitor().post('/securid/enrolment', {}, { bearer })).status).toBe(401);
  });

  test('survives a wrong code, and spends the right one', async () => {
    const { site, post, seed } = await offered();
    const confirm = (oneTimeCode: string) => post('enrolment/confirm', { pin: PIN, oneTimeCode });
    expect((await confirm(codeAt(site, seed, 5))).fields).toHaveProperty('oneTimeCode');
    expect((await confirm(codeAt(site, seed).replace(/^\d{4}/, '$& '))).code).toBe(200);
    expect((await signInWithPasscode(site, 'mia', PIN + codeAt(site, seed))).status).toBe(401);
  });

  test('shows one browser the same seed again, until another browser asks', async () => {
    const site = await securIdSite();
    await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
    const options = { bearer: await mailedCode(site, EMAIL, 'authenticator') };
    const [first, second] = [site.visitor(), site.visitor()];
    const seedFor = async (browser) => (await browser.post('/securid/enrolment', {}, options)).body.seed;
    const confirm = (browser, seed) =>
      browser.post('/securid/enrolment/confirm', { pin: PIN, oneTimeCode: codeAt(site, seed) }, options);
    const seed = await seedFor(first);
    expect(await seedFor(first)).toBe(seed);
    const newer = await seedFor(second);
    expect((await confirm(first, seed)).body.fields.oneTimeCode).toContain('in another browser');
    expect((await confirm(second, newer)).status).toBe(200);
  });

  test('is not spoilt by an attempt to set a PIN first', async () => {
    const { site, post, seed } = await offered();
    const bearer = await mailedCode(site, EMAIL, 'pin');
    const { body } = await site.visitor().post('/securid/set-new-pin', { pin: PIN }, { bearer });
    expect(body).toMatchObject({ code: 409, error: expect.stringContaining('no authenticator yet') });
    expect((await post('enrolment/confirm', { pin: PIN, oneTimeCode: codeAt(site, seed) })).code).toBe(200);
  });

  test('puts no seed in force until it ends', async () => {
    const { site, seed } = await offered();
    await site
      .visitor()
      .post('/securid/set-new-pin', { pin: PIN }, { bearer: await mailedCode(site, EMAIL, 'pin') });
    expect((await signInWithPasscode(site, 'mia', PIN + codeAt(site, seed))).status).toBe(401);
  });

  test.for(['authenticator', undefined])(
    'cannot be repeated from the mailbox (purpose: %s)',
    async (purpose) => {
      const { site, mia, statusOf } = await withHolder();
      const bearer = await mailedCode(site, EMAIL, purpose);
      const body = { pin: '00000000', oneTimeCode: codeAt(site, mia.seed) };
      for (const path of ['/securid/enrolment', '/securid/enrolment/confirm']) {
        expect((await site.visitor().post(path, body, { bearer })).status).toBe(409);
      }
      expect(await statusOf(mia.passcode())).toBe(200);
    },
  );

  test('leaves neither the seed nor the PIN in the database or the log', async () => {
    const { site, mia, statusOf } = await withHolder();
    await statusOf(mia.passcode());
    const written = JSON.stringify([await everyRow(site.db), site.logLines]);
    expect(written).toContain('$argon2id$');
    for (const secret of [mia.seed, btoa(mia.seed).slice(0, 40), PIN]) expect(written).not.toContain(secret);
  });
});

describe('signing in', () => {
  test('needs both parts, and says the same whichever is wrong', async () => {
    const { site, mia, statusOf } = await withHolder({ RATE_LIMIT: 'off' });
    const code = codeAt(site, mia.seed);
    for (const passcode of [
      `00000000${code}`,
      `${PIN}00000000`,
      code,
      PIN,
      code + PIN,
      `${PIN}${code}0`,
      PIN + '٣'.repeat(8),
    ]) {
      expect((await signInWithPasscode(site, 'mia', passcode)).body, passcode).toMatchObject({
        code: 401,
        error: 'The username/email and token you entered do not match an account. Please try again.',
      });
    }
    expect(await statusOf(mia.passcode(), 'nobody')).toBe(401);
    expect(await statusOf(mia.passcode(), 'MIA@example.org')).toBe(200);
  });

  test('allows one step of drift each way, and no code older than the last one used', async () => {
    const { site, mia, statusOf } = await withHolder();
    site.clock.advance({ minutes: 5 });
    const statuses = [];
    for (const steps of [-2, 2, -1, -1, 1, 0]) statuses.push(await statusOf(mia.passcode(steps)));
    expect(statuses).toEqual([401, 401, 200, 401, 200, 401]);
  });

  test('takes a code once, even from calls sent together', async () => {
    const { mia, statusOf } = await withHolder({ RATE_LIMIT: 'off' });
    const statuses = await Promise.all([1, 2, 3].map(() => statusOf(mia.passcode())));
    expect(statuses.toSorted((left, right) => left - right)).toEqual([200, 401, 401]);
  });

  test('gives guesses sent together no more tries than guesses sent in turn', async () => {
    const { mia, statusOf } = await withHolder();
    const wrong = () => statusOf(`${PIN}00000000`);
    const statuses = await Promise.all(Array.from({ length: 12 }, wrong));
    for (let time = 0; time < 5; time++) statuses.push(await wrong());
    expect(statuses.filter((status) => status === 401)).toHaveLength(5);
    expect(await statusOf(mia.passcode())).toBe(429);
  });

  test('tells of a lock only after the right passcode', async () => {
    const { site, mia, statusOf } = await withHolder();
    await setAccountStatus(site, 'mia', 'locked');
    expect([await statusOf(`${PIN}00000000`), await statusOf(mia.passcode())]).toEqual([401, 423]);
  });

  test('needs the bot challenge', async () => {
    const { site, mia } = await withHolder({ BOT_CHALLENGE: 'on' });
    const { body } = await site
      .visitor()
      .post('/securid/validate-securid-token', { id: 'mia', token: mia.passcode() });
    expect(body.error).toBe('Invalid Security Challenge Response');
  });
});

describe('a new PIN', () => {
  test('replaces the old one, ends sign-ins, spends the code and tells the owner', async () => {
    const { site, mia, statusOf } = await withHolder();
    const browser = site.visitor();
    await signInWithPasscode(site, 'mia', mia.passcode(), browser);
    const bearer = await mailedCode(site, EMAIL, 'pin');
    const setPin = () =>
      site.visitor().post('/securid/set-new-pin', { email: EMAIL, pin: '00112233' }, { bearer });
    expect([(await setPin()).status, (await setPin()).status]).toEqual([200, 401]);
    expect((await browser.get('/sessions/current')).body.username).toBeUndefined();
    expect((await site.lastMailTo(EMAIL)).subject).toContain('Your PIN was changed');
    expect(await statusOf(mia.passcode(1))).toBe(401);
    expect(await statusOf(`00112233${codeAt(site, mia.seed, 1)}`)).toBe(200);
  });

  test('is exactly eight digits', async () => {
    const { site } = await withHolder();
    const bearer = await mailedCode(site, EMAIL, 'pin');
    for (const pin of ['', '1234567', '123456789', '1234567a', '1234 678', '١٢٣٤٥٦٧٨']) {
      const { body } = await site.visitor().post('/securid/set-new-pin', { pin }, { bearer });
      expect(body.fields, pin).toEqual({ pin: 'The PIN does not meet the requirements.' });
    }
  });

  test('needs a code for that flow, and an active account', async () => {
    const { site } = await withHolder();
    const setPin = async (purpose: string) =>
      (
        await site
          .visitor()
          .post('/securid/set-new-pin', { pin: PIN }, { bearer: await mailedCode(site, EMAIL, purpose) })
      ).status;
    expect(await setPin('status')).toBe(401);
    await setAccountStatus(site, 'mia', 'locked');
    expect(await setPin('pin')).toBe(423);
  });
});
