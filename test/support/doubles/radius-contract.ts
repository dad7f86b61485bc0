import { expect, test } from 'vitest';
import { addAccount, MEMBER } from '#test/support/personas.ts';
import { signInWithPasscode } from '#test/support/scenes/securid.ts';
import { startSite } from '#test/support/site.ts';
import { PASSCODES, radiusSettings } from './radius-script.ts';
import { replyBy, withResponseAuthenticator } from './radius-stand-in.ts';
import { udpRelay } from './udp.ts';

export const OUTAGE = {
  code: 503,
  error: 'The SecurID server is not answering. Please try again in a few minutes.',
};
export const IMPATIENT = { RADIUS_TIMEOUT_MS: '50', RADIUS_TRIES: '1' };
/** Long enough for a reply to arrive on a busy machine, where the test is about why it was discarded. */
const ONE_TRY = { RADIUS_TIMEOUT_MS: '600', RADIUS_TRIES: '1' };

export async function siteWithRadius(port: number, overrides?: Record<string, string>) {
  const site = await startSite({ settings: radiusSettings(port, { BOT_CHALLENGE: 'off', ...overrides }) });
  await addAccount(site, { ...MEMBER, authenticationType: 'securid' });
  const browser = site.visitor();
  return {
    site,
    browser,
    signIn: async (passcode: string, id = 'mia') =>
      (await signInWithPasscode(site, id, passcode, browser)).body,
    answer: async ({ challenge }: { challenge: string }, answer: string) =>
      (await browser.post('/securid/answer-challenge', { challenge, answer })).body,
    whoIsIn: async () => (await browser.get('/sessions/current')).body.username,
  };
}

/** The reply with each one bit flipped, and cut short at each length. */
function corruptionsOf(reply: Buffer) {
  const flipped = Array.from({ length: reply.length * 8 }, (_, bit) => {
    const copy = Buffer.from(reply);
    copy[bit >> 3] ^= 1 << (bit & 7);
    return copy;
  });
  return [...flipped, ...Array.from(reply, (_, length) => reply.subarray(0, length))];
}

/** What the portal does with any RADIUS server that follows `RADIUS_RULES`. */
export function radiusContract(serverPort: () => Promise<number> | number) {
  test.for([PASSCODES.right, PASSCODES.long])(
    'the passcode %s signs in, by email as well',
    async (passcode) => {
      const { signIn, whoIsIn } = await siteWithRadius(await serverPort());
      expect(await signIn(passcode, 'Mia@example.org')).toEqual({ code: 200, username: 'mia' });
      expect(await whoIsIn()).toBe('mia');
    },
  );

  test('a rejected passcode gets the generic text', async () => {
    const { signIn, whoIsIn } = await siteWithRadius(await serverPort());
    expect(await signIn('1111222233330000')).toMatchObject({
      code: 401,
      error: expect.stringContaining('do not match'),
    });
    expect(await whoIsIn()).toBeUndefined();
  });

  test('a challenge signs no one in until it is answered', async () => {
    const { signIn, answer, whoIsIn } = await siteWithRadius(await serverPort());
    const asked = await signIn(PASSCODES.outOfStep);
    expect(asked).toMatchObject({
      code: 401,
      error: 'Wait for the token to change, then enter the new code.',
    });
    expect(await whoIsIn()).toBeUndefined();
    expect(await answer(asked, PASSCODES.nextCode)).toEqual({ code: 200, username: 'mia' });
    expect(await whoIsIn()).toBe('mia');
  });

  test('a new PIN takes four requests, each with the state of the one before', async () => {
    const { signIn, answer } = await siteWithRadius(await serverPort());
    const first = await signIn(PASSCODES.withoutPin);
    const second = await answer(first, PASSCODES.newPin);
    const third = await answer(second, PASSCODES.newPin);
    expect([first.error, second.error, third.error]).toEqual([
      'Enter a new PIN.',
      'Enter the PIN again.',
      'Enter a new passcode.',
    ]);
    expect((await answer(third, PASSCODES.right)).code).toBe(200);
  });

  test('a wrong shared secret is an outage, and the log says where to look', async () => {
    const { site, signIn } = await siteWithRadius(await serverPort(), {
      ...ONE_TRY,
      RADIUS_SECRET: 'another',
    });
    expect(await signIn(PASSCODES.right)).toMatchObject(OUTAGE);
    expect(site.logLines.join()).toContain('check the address and the shared secret');
  });

  test('an acceptance without a Message-Authenticator is no acceptance', async () => {
    const { site, signIn } = await siteWithRadius(await serverPort(), ONE_TRY);
    expect(await signIn(PASSCODES.unsignedReply)).toMatchObject(OUTAGE);
    expect(site.logLines.join()).toContain('a reply had no Message-Authenticator');
  });

  test('a rejection rewritten as an acceptance is discarded, even with a valid MD5 authenticator', async () => {
    const relay = await udpRelay(await serverPort(), (reply, send) =>
      send(withResponseAuthenticator(Buffer.from([2, ...reply.subarray(1)]), relay.received[0])),
    );
    const { site, signIn } = await siteWithRadius(relay.port, ONE_TRY);
    expect(await signIn('1111222233330000')).toMatchObject(OUTAGE);
    expect(site.logLines.join()).toContain('a reply had a wrong Message-Authenticator');
  });

  test('every corrupted reply is discarded, and the true one that follows them is still heard', async () => {
    // The corrupted ones accept and the true one challenges, so the answer shows which was heard.
    const challenge = { state: 'true', message: 'This is the true reply.' };
    let sent = 0;
    const relay = await udpRelay(await serverPort(), async (reply, send) => {
      for (const corrupted of corruptionsOf(reply)) {
        await send(corrupted);
        // Lets the portal read each one, so that none is lost to a full buffer.
        await new Promise(setImmediate);
        sent += 1;
      }
      await send(replyBy({ challenge }, relay.received[0]));
    });
    const { signIn } = await siteWithRadius(relay.port, { RADIUS_TIMEOUT_MS: '10000' });
    expect(await signIn(PASSCODES.right)).toMatchObject({ code: 401, error: challenge.message });
    expect(sent).toBe(38 * 9);
  });

  test('a lost reply is made up for by sending the same request again', async () => {
    let replies = 0;
    const relay = await udpRelay(await serverPort(), (reply, send) => (replies += 1) > 1 && send(reply));
    const { signIn } = await siteWithRadius(relay.port, { RADIUS_TIMEOUT_MS: '200', RADIUS_TRIES: '5' });
    expect((await signIn(PASSCODES.right)).code).toBe(200);
    expect(relay.received[1]).toEqual(relay.received[0]);
  });
}
