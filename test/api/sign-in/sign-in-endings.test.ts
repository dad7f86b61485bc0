import { expect, test } from 'vitest';
import { mailedCode, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { startSite } from '#test/support/site.ts';

const noticeFor = async (browser) => (await browser.get('/sessions/current')).body.signed_out_notice;

const ENDINGS = {
  'idle for too long': ({ site }) => site.clock.advance({ minutes: 31 }),
  'time limit': async ({ site }) => {
    site.clock.advance({ days: 2 });
    await site.worker.catchUp();
  },
  'was locked': async ({ site }) =>
    (await signedIn(site, SITE_ADMIN)).post('/accounts/mia/lock', { comment: 'Left.' }),
  'was closed': async ({ site }) =>
    (await signedIn(site, SITE_ADMIN)).post('/requests/close', { username: 'mia', reason: 'Left.' }),
  'token was reset': async ({ site }) =>
    site
      .visitor()
      .post(
        '/accounts/credentials/reset',
        {},
        { bearer: await mailedCode(site, 'mia@example.org', 'reset') },
      ),
  'in another browser': async ({ site, mia }) => {
    const other = site.visitor();
    await other.signIn('mia', mia.account.token);
    await other.call('DELETE', '/sessions/own/others');
  },
};

test.for(Object.entries(ENDINGS))('a browser that was signed out is told "%s"', async ([words, end]) => {
  const site = await startSite();
  const mia = await signedIn(site, MEMBER);
  await end({ site, mia });
  expect(await noticeFor(mia)).toContain(words);
  expect(await noticeFor(site.visitor())).toBeUndefined();
  expect((await mia.get('/accounts/mia')).status).toBe(401);
});

test('someone who signed out is told nothing', async () => {
  const mia = await signedIn(await startSite(), MEMBER);
  await mia.get('/sessions/logout');
  expect(await noticeFor(mia)).toBeUndefined();
});

test('a call that names another account than the one signed in is refused', async () => {
  const mia = await signedIn(await startSite(), MEMBER);
  const statusAs = async (name: string) =>
    (await mia.get('/accounts/mia', { headers: { 'x-gatehouse-account': name } })).status;
  expect([await statusAs('Mia'), await statusAs('ada')]).toEqual([200, 409]);
});
