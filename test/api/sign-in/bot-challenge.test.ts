import { pbkdf2Sync } from 'node:crypto';
import { expect, test } from 'vitest';
import { addAccount, application, MEMBER } from '#test/support/personas.ts';
import { type Site, startSite } from '#test/support/site.ts';

const REFUSED = {
  code: 400,
  error: 'Invalid Security Challenge Response',
  fields: { botChallengeResponse: 'Invalid Security Challenge Response' },
};

async function sendCode(site: Site, botChallengeResponse: string) {
  const sent = { email: 'mia@example.org', botChallengeResponse };
  return (await site.visitor().post('/mail/verifywithbotchallenge', sent)).body;
}

const solved = async (site: Site) => JSON.parse(atob(await site.visitor().solveChallenge()));
const encoded = (response: unknown) => btoa(JSON.stringify(response));

test('signing in, applying and asking for a code each need a solved challenge', async () => {
  const site = await startSite();
  const { token } = await addAccount(site, MEMBER);
  const calls = {
    '/sessions': { id: 'mia', token },
    '/requests/new': application(),
    '/mail/verifywithbotchallenge': { email: 'mia@example.org' },
  };
  for (const [path, sent] of Object.entries(calls)) {
    expect((await site.visitor().post(path, sent)).body, path).toMatchObject(REFUSED);
    expect((await site.visitor().postSolved(path, sent)).status, path).toBe(200);
  }
});

test('a solution is good once, even when it is sent several times together', async () => {
  const site = await startSite();
  const response = await site.visitor().solveChallenge();
  const answers = await Promise.all([1, 2, 3].map(() => sendCode(site, response)));
  expect(answers.filter(({ code }) => code === 200)).toHaveLength(1);
  expect(await sendCode(site, btoa(`${atob(response)} `))).toMatchObject(REFUSED);
});

test('a failed sign-in spends its challenge', async () => {
  const site = await startSite();
  const botChallengeResponse = await site.visitor().solveChallenge();
  const sent = { id: 'mia', token: 'wrong', botChallengeResponse };
  expect((await site.visitor().post('/sessions', sent)).status).toBe(401);
  expect((await site.visitor().post('/sessions', sent)).body).toMatchObject(REFUSED);
});

test('a slip in a field does not spend the challenge', async () => {
  const site = await startSite();
  const botChallengeResponse = await site.visitor().solveChallenge();
  const apply = (phone: string) =>
    site.visitor().post('/requests/new', application({ phone, botChallengeResponse }));
  expect((await apply('12')).body.fields).toEqual({ phone: 'Invalid phone' });
  expect((await apply('555-010-2030')).status).toBe(200);
});

test('a challenge lasts 30 minutes', async () => {
  const site = await startSite();
  const [early, late] = [await site.visitor().solveChallenge(), await site.visitor().solveChallenge()];
  site.clock.advance({ minutes: 29 });
  expect(await sendCode(site, early)).toEqual({ code: 200 });
  site.clock.advance({ minutes: 1 });
  expect(await sendCode(site, late)).toMatchObject(REFUSED);
});

test('a challenge that was altered, left unsigned or signed by another site is refused', async () => {
  const site = await startSite();
  const { challenge, solution } = await solved(site);
  const changes = [{ expiresAt: challenge.parameters.expiresAt + 60 }, { keyPrefix: '' }, { cost: 1 }];
  const forgeries = [
    ...changes.map((change) => ({ ...challenge, parameters: { ...challenge.parameters, ...change } })),
    { parameters: challenge.parameters },
  ];
  for (const forged of forgeries) {
    expect(await sendCode(site, encoded({ challenge: forged, solution }))).toMatchObject(REFUSED);
  }
  const other = await startSite({ settings: { SECRET: 'the secret of some other site, not ours' } });
  expect(await sendCode(other, encoded({ challenge, solution }))).toMatchObject(REFUSED);
  expect(await sendCode(site, encoded({ challenge, solution }))).toEqual({ code: 200 });
});

test('a key that was derived from any other counter is no solution', async () => {
  const site = await startSite();
  const { challenge, solution } = await solved(site);
  const { nonce, salt, cost, keyLength } = challenge.parameters;
  const keyAt = (counter: number) => {
    const password = Buffer.from(nonce + counter.toString(16).padStart(8, '0'), 'hex');
    return pbkdf2Sync(password, Buffer.from(salt, 'hex'), cost, keyLength, 'sha256').toString('hex');
  };
  expect(keyAt(solution.counter)).toBe(solution.derivedKey);
  const counter = solution.counter + 1;
  const withoutWork = { challenge, solution: { counter, derivedKey: keyAt(counter) } };
  expect(await sendCode(site, encoded(withoutWork))).toMatchObject(REFUSED);
});

test('whatever is not shaped like a response fails the challenge', async () => {
  const site = await startSite();
  const { challenge } = await solved(site);
  for (const response of [
    'not base 64',
    'x'.repeat(5000),
    ...[null, {}, { challenge }, { challenge, solution: {} }].map(encoded),
  ]) {
    expect(await sendCode(site, response)).toMatchObject(REFUSED);
  }
});

test('a site that turns challenges off issues none and asks for none', async () => {
  const site = await startSite({ settings: { BOT_CHALLENGE: 'off' } });
  expect((await site.visitor().get('/accounts/botchallengeendpoint')).body).toEqual({ code: 200, ok: null });
  expect(await sendCode(site, '')).toEqual({ code: 200 });
});
