import { describe, expect, test } from 'vitest';
import { everyRow } from '#test/support/databases/database.ts';
import { IMPATIENT, OUTAGE, radiusContract, siteWithRadius } from '#test/support/doubles/radius-contract.ts';
import { PASSCODES, RADIUS_SECRET } from '#test/support/doubles/radius-script.ts';
import { radiusStandIn, readRequest } from '#test/support/doubles/radius-stand-in.ts';
import { udpRelay, udpServer } from '#test/support/doubles/udp.ts';
import { codeIn, linkIn } from '#test/support/mailbox.ts';
import { addAccount, fileApplication, HELP_DESK, mailedCode, signedIn } from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { PIN } from '#test/support/scenes/securid.ts';
import { lastingDatabase, startSite } from '#test/support/site.ts';

const WRONG = '1111222233330000';

async function withStandIn(overrides?: Record<string, string>) {
  const server = await radiusStandIn();
  return {
    ...(await siteWithRadius(server.port, overrides)),
    requests: () => server.received.map(readRequest),
  };
}

describe('the contract, against the stand-in', () => {
  radiusContract(async () => (await radiusStandIn()).port);
});

describe('an outage', () => {
  test('is declared after the configured number of tries', async () => {
    const silent = await udpServer(() => undefined);
    const { signIn } = await siteWithRadius(silent.port, { ...IMPATIENT, RADIUS_TRIES: '3' });
    expect(await signIn(PASSCODES.right)).toMatchObject(OUTAGE);
    expect(silent.received).toHaveLength(3);
  });

  test("counts as no one's failure, and looks the same for every name", async () => {
    const { site, signIn } = await siteWithRadius((await udpServer(() => undefined)).port, IMPATIENT);
    for (const id of [...Array.from({ length: 6 }, () => 'mia'), 'nobody@example.org']) {
      expect(await signIn(WRONG, id)).toMatchObject(OUTAGE);
    }
    // All that is counted is the source's calls, whatever their outcome.
    expect((await everyRow(site.db)).throttles).toMatchObject([{ name: 'signInWithSecurId:127.0.0.1' }]);
  });
});

test('the server is never asked about a name that has no SecurID account here', async () => {
  const { site, signIn, requests } = await withStandIn();
  await addAccount(site, { username: 'tok' });
  await setAccountStatus(site, 'mia', 'closed');
  for (const id of ['tok', 'mia', 'root']) expect((await signIn(PASSCODES.right, id)).code).toBe(401);
  expect(requests().map((request) => `${request?.username} ${request?.password}`)).toEqual([
    '_unknown -',
    '_unknown -',
    '_unknown -',
  ]);
});

test('rejections back off, and the server is not asked during the wait', async () => {
  const { signIn, requests } = await withStandIn();
  for (let time = 0; time < 5; time++) await signIn(WRONG);
  expect((await signIn(PASSCODES.right)).code).toBe(429);
  expect(requests()).toHaveLength(5);
});

test('a passcode that RADIUS cannot carry is refused unsent', async () => {
  const { signIn, requests } = await withStandIn();
  expect((await signIn('é'.repeat(65))).code).toBe(401);
  expect(requests()).toEqual([]);
});

test('an account that is locked while the server thinks is not signed in', async () => {
  const relay = await udpRelay((await radiusStandIn()).port, async (reply, send) => {
    await setAccountStatus(portal.site, 'mia', 'locked');
    await send(reply);
  });
  const portal = await siteWithRadius(relay.port);
  expect((await portal.signIn(PASSCODES.right)).code).toBe(423);
});

test('a site that drops its RADIUS server does not let a mailbox enrol those who had its tokens', async () => {
  const DATABASE_URL = await lastingDatabase();
  await (await withStandIn({ DATABASE_URL })).signIn(PASSCODES.right);
  const site = await startSite({ settings: { DATABASE_URL, AUTH_METHODS: 'securid' } });
  const bearer = await mailedCode(site, 'mia@example.org', 'authenticator');
  expect((await site.visitor().post('/securid/enrolment', {}, { bearer })).status).toBe(409);
});

describe('a challenge', () => {
  test('takes one answer, and a wrong one is a failure', async () => {
    const { site, signIn, answer } = await withStandIn();
    const asked = await signIn(PASSCODES.outOfStep);
    expect((await answer(asked, '00000000')).error).toContain('do not match');
    expect((await answer(asked, PASSCODES.nextCode)).error).toBe(
      'This sign-in took too long. Please start again.',
    );
    expect((await everyRow(site.db)).throttles).toContainEqual(
      expect.objectContaining({ name: 'sign-in:account:1', hits: 1 }),
    );
  });

  test('lapses after three minutes', async () => {
    const { site, signIn, answer } = await withStandIn();
    const asked = await signIn(PASSCODES.outOfStep);
    site.clock.advance({ minutes: 3 });
    expect((await answer(asked, PASSCODES.nextCode)).code).toBe(401);
  });

  test('is followed by at most five more', async () => {
    const { signIn, answer } = await withStandIn();
    let asked = await signIn(PASSCODES.endless);
    for (let time = 0; time < 5; time++) asked = await answer(asked, PASSCODES.endless);
    expect(asked.error).toBe('Once more.');
    expect(await answer(asked, PASSCODES.endless)).not.toHaveProperty('challenge');
  });

  test('leaves no passcode, secret or handle in the database or the log', async () => {
    const { site, signIn } = await withStandIn();
    const { challenge } = await signIn(PASSCODES.outOfStep);
    const written = JSON.stringify([await everyRow(site.db), site.logLines]);
    expect(written).toContain('sign-in.challenged');
    for (const secret of [challenge, PASSCODES.outOfStep, RADIUS_SECRET])
      expect(written).not.toContain(secret);
  });
});

describe('where the server holds the PIN', () => {
  test('setting one says whom to contact, and there is nothing to enrol', async () => {
    const { site, browser } = await withStandIn();
    const bearer = await mailedCode(site, 'mia@example.org');
    expect((await browser.post('/securid/set-new-pin', { pin: PIN }, { bearer })).body).toMatchObject({
      code: 403,
      error: expect.stringContaining('contact help@example.org'),
    });
    expect((await browser.post('/securid/enrolment', {}, { bearer })).status).toBe(403);
  });
});

describe('where Gatehouse holds the PIN', () => {
  async function withPin() {
    const portal = await withStandIn({ RADIUS_HOLDS_PIN: 'off' });
    const setPin = async (pin: string) =>
      portal.browser.post(
        '/securid/set-new-pin',
        { pin },
        { bearer: await mailedCode(portal.site, 'mia@example.org', 'pin') },
      );
    return { ...portal, setPin };
  }

  test('both parts must be right, and the server sees the code alone', async () => {
    const { signIn, setPin, requests } = await withPin();
    expect((await signIn(PIN + PASSCODES.codeAlone)).code).toBe(401);
    await setPin(PIN);
    expect((await signIn(`00000000${PASSCODES.codeAlone}`)).code).toBe(401);
    expect((await signIn(`${PIN}00000000`)).code).toBe(401);
    expect((await signIn(PIN + PASSCODES.codeAlone)).code).toBe(200);
    expect(requests().map((request) => request?.password)).toEqual([
      '33334444',
      '33334444',
      '00000000',
      '33334444',
    ]);
  });

  test('a wrong PIN gets no challenge, and a new PIN ends one that is open', async () => {
    const { signIn, answer, setPin } = await withPin();
    await setPin(PIN);
    expect(await signIn(`00000000${PASSCODES.withoutPin}`)).not.toHaveProperty('challenge');
    const asked = await signIn(PIN + PASSCODES.withoutPin);
    expect(asked).toHaveProperty('challenge');
    await setPin('87654321');
    expect((await answer(asked, PASSCODES.newPin)).error).toContain('start again');
  });

  test('the approval mail links to choosing it, and a first one is mailed as any other is', async () => {
    const { site, browser } = await withPin();
    const id = await fileApplication(site, { authenticationType: 'securid', bindingId: 'ab12' });
    await (await signedIn(site, HELP_DESK)).post(`/requests/new/${id}/approved`);
    const mail = await site.lastMailTo('zoe@example.org');
    expect(linkIn(mail).pathname).toBe('/set-new-pin');
    expect((await browser.post('/securid/set-new-pin', { pin: PIN }, { bearer: codeIn(mail) })).status).toBe(
      200,
    );
    expect((await site.lastMailTo('zoe@example.org')).subject).toContain('Your PIN was changed');
  });
});
