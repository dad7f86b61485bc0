import { expect, test } from 'vitest';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { mintSetUpLink } from '#server/changes/accounts/set-up-link.ts';
import { addAccount, fileApplication, MEMBER, SITE_ADMIN } from '#test/support/personas.ts';
import { confirmationSecret } from '#test/support/scenes/arrange.ts';
import { type Site, startSite } from '#test/support/site.ts';

const printedSecret = async (site: Site) =>
  secretFromFragment(new URL(String(await mintSetUpLink(site.core))).hash);

async function setUp(site: Site, secret: string, username = 'ada') {
  const identity = { username, email: `${username}@example.org`, first_name: 'Ada', last_name: 'Admin' };
  return (await site.visitor().post('/setup', { ...identity, secret })).body;
}

test('a new site has no account, and so no default credential', async () => {
  const site = await startSite();
  expect(await site.db.selectFrom('accounts').selectAll().execute()).toEqual([]);
});

test('the link makes a site admin, whose token signs in', async () => {
  const site = await startSite();
  const { ok: token } = await setUp(site, await printedSecret(site));
  const admin = site.visitor();
  await admin.signIn('ada', token);
  expect((await admin.get('/accounts/ada')).body.roles).toEqual(['site-admin']);
});

test('of several links used together, one makes an admin', async () => {
  const site = await startSite();
  const [first, second] = [await printedSecret(site), await printedSecret(site)];
  const answers = await Promise.all([
    setUp(site, first),
    setUp(site, first, 'bob'),
    setUp(site, second, 'cy'),
  ]);
  const refusal = { code: 403, error: 'This site is already set up. Please sign in.' };
  expect(answers.toSorted((a, b) => a.code - b.code)).toMatchObject([{ code: 200 }, refusal, refusal]);
});

test('a refused form does not spend the link', async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const secret = await printedSecret(site);
  expect((await setUp(site, secret, '1ada')).fields).toEqual({ username: 'Must not start with a number' });
  expect((await setUp(site, secret, 'mia')).code).toBe(409);
  expect((await setUp(site, secret)).code).toBe(200);
});

test('the link lasts 24 hours', async () => {
  const site = await startSite();
  const older = await printedSecret(site);
  site.clock.advance({ seconds: 1 });
  const newer = await printedSecret(site);
  site.clock.advance({ hours: 23, minutes: 59, seconds: 59 });
  expect(await setUp(site, older)).toMatchObject({ code: 403, error: expect.stringContaining('expired') });
  expect((await setUp(site, newer)).code).toBe(200);
});

test("an applicant's confirmation link does not set up the site", async () => {
  const site = await startSite();
  await fileApplication(site);
  expect((await setUp(site, await confirmationSecret(site, 'zoe@example.org'))).code).toBe(403);
});

test('a locked admin does not reopen the set-up', async () => {
  const site = await startSite();
  const secret = await printedSecret(site);
  await addAccount(site, { ...SITE_ADMIN, status: 'locked' });
  expect((await setUp(site, secret, 'eve')).code).toBe(403);
  expect(await mintSetUpLink(site.core)).toBeUndefined();
});
