import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { writeThroughThread } from '#test/support/databases/test-databases.ts';
import { addAccount, HELP_DESK, mailedCode, MEMBER } from '#test/support/personas.ts';
import { startSite } from '#test/support/site.ts';

writeThroughThread();

async function siteWithMember(settings: Record<string, string> = {}) {
  const site = await startSite({ settings: { BOT_CHALLENGE: 'off', ...settings } });
  return { site, visitor: site.visitor(), token: (await addAccount(site, MEMBER)).token };
}

async function fail(caller: Caller, id: string, times: number) {
  const statuses = [];
  for (let time = 0; time < times; time++) statuses.push((await caller.signIn(id, 'wrong')).status);
  return statuses;
}

test('after five failures an account waits, from every source and by either name', async () => {
  const { site, visitor } = await siteWithMember();
  expect(await fail(visitor, 'mia', 5)).toEqual([401, 401, 401, 401, 401]);
  expect(await site.visitor('127.0.0.2').signIn('mia@example.org', 'wrong')).toMatchObject({
    headers: { 'retry-after': '30' },
    body: { code: 429, error: 'Too many attempts. Please try again in a minute.' },
  });
  site.clock.advance({ seconds: 30 });
  expect(await fail(visitor, 'mia', 1)).toEqual([401]);
});

test("a stranger's failures do not keep out the right token", async () => {
  const { site, visitor, token } = await siteWithMember();
  expect((await fail(visitor, 'mia', 6)).at(-1)).toBe(429);
  expect((await site.visitor('127.0.0.2').signIn('mia', token)).status).toBe(200);
});

test.for(['/sessions', '/cert/sessions', '/securid/validate-securid-token'])(
  'one source has 1,200 tries at %s in ten minutes',
  async (path) => {
    const { site, visitor } = await siteWithMember();
    await visitor.post(path, {});
    await site.db.updateTable('throttles').set({ hits: 1199 }).execute();
    expect((await visitor.post(path, {})).status).not.toBe(429);
    expect((await visitor.post(path, {})).status).toBe(429);
    expect((await site.visitor('127.0.0.2').post(path, {})).status).not.toBe(429);
  },
);

test('the wait doubles with each further failure, up to 15 minutes', async () => {
  const { site, visitor } = await siteWithMember();
  await fail(visitor, 'mia', 5);
  for (const seconds of [30, 60, 120, 240, 480, 900, 900]) {
    expect((await visitor.signIn('mia', 'wrong')).headers['retry-after']).toBe(String(seconds));
    site.clock.advance({ seconds });
    expect(await fail(visitor, 'mia', 1)).toEqual([401]);
  }
});

test('an unknown name backs off just as an account does', async () => {
  const { visitor } = await siteWithMember();
  expect(await fail(visitor, 'nobody', 6)).toEqual([401, 401, 401, 401, 401, 429]);
});

test('guesses sent together get no more tries than guesses sent in turn', async () => {
  const { site } = await siteWithMember();
  const answers = await Promise.all(Array.from({ length: 12 }, () => site.visitor().signIn('mia', 'wrong')));
  expect(answers.filter(({ status }) => status === 401)).toHaveLength(5);
});

test('a sign-in clears the count', async () => {
  const { visitor, token } = await siteWithMember();
  await fail(visitor, 'mia', 4);
  await visitor.signIn('mia', token);
  expect(await fail(visitor, 'mia', 5)).not.toContain(429);
});

test('a new token ends the wait', async () => {
  const { site, visitor } = await siteWithMember();
  await fail(visitor, 'mia', 5);
  const bearer = await mailedCode(site, 'mia@example.org', 'reset');
  await visitor.post('/accounts/credentials/reset', {}, { bearer });
  expect(await fail(visitor, 'mia', 1)).toEqual([401]);
});

test('a source with 30 failures gets one try at each account, and colleagues there still sign in', async () => {
  const { site, visitor, token } = await siteWithMember();
  const colleague = await addAccount(site, HELP_DESK);
  for (let guess = 0; guess < 30; guess++) expect(await fail(visitor, `guess${guess}`, 1)).toEqual([401]);

  expect(await fail(visitor, 'mia', 1)).toEqual([429]);
  expect(await fail(site.visitor('127.0.0.2'), 'mia', 1)).toEqual([401]);
  expect((await site.visitor().signIn('hal', colleague.token)).status).toBe(200);
  expect((await visitor.signIn('mia', token)).status).toBe(200);
});

test('a failed challenge is not a failed sign-in', async () => {
  const { visitor, token } = await siteWithMember({ BOT_CHALLENGE: 'on' });
  for (let time = 0; time < 6; time++) {
    expect((await visitor.post('/sessions', { id: 'mia', token, botChallengeResponse: 'x' })).status).toBe(
      400,
    );
  }
  expect((await visitor.signIn('mia', token)).status).toBe(200);
});

test('nothing backs off where throttling is left to the proxy', async () => {
  const { visitor } = await siteWithMember({ RATE_LIMIT: 'off' });
  expect(await fail(visitor, 'mia', 6)).not.toContain(429);
});
