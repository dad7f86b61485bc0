import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import {
  addAccount,
  fileApplication,
  HELP_DESK,
  mailedCode,
  MEMBER,
  signedIn,
} from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { type Site, startSite } from '#test/support/site.ts';

const email = 'mia@example.org';
const reset = async (site: Site, bearer: string) =>
  (await site.visitor().post('/accounts/credentials/reset', {}, { bearer })).body;

test('a new token has 256 bits, replaces the old one and ends only its own sign-ins', async () => {
  const site = await startSite();
  const [member, colleague] = [await signedIn(site, MEMBER), await signedIn(site, HELP_DESK)];
  const answer = await reset(site, await mailedCode(site, email, 'reset'));
  expect(answer).toEqual({ code: 200, username: 'mia', ok: expect.stringMatching(/^[\da-f]{64}$/) });
  expect((await member.get('/accounts/mia')).status).toBe(401);
  expect((await colleague.get('/accounts/hal')).status).toBe(200);
  expect((await member.signIn('mia', member.account.token)).status).toBe(401);
  expect((await member.signIn('mia', answer.ok)).status).toBe(200);
});

test("a reset voids the address's other codes", async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const [first, second] = [await mailedCode(site, email), await mailedCode(site, email)];
  expect((await reset(site, second)).code).toBe(200);
  expect((await reset(site, first)).code).toBe(401);
});

test('a code that is sent twice together makes one token, which works', async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const code = await mailedCode(site, email, 'reset');
  const answers = await Promise.all([reset(site, code), reset(site, code)]);
  const [winner, loser] = answers.toSorted((a, b) => a.code - b.code);
  expect(loser.code).toBe(401);
  expect((await site.visitor().signIn('mia', winner.ok)).status).toBe(200);
});

test("the directory's password is the {SSHA} of the newest token, under a new salt", async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  async function stored() {
    const row = await site.db.selectFrom('authentication_tokens').selectAll().executeTakeFirstOrThrow();
    const bytes = Buffer.from(row.directory_password.slice(6), 'base64');
    return {
      scheme: row.directory_password.slice(0, 6),
      digest: bytes.subarray(0, 20),
      salt: bytes.subarray(20),
    };
  }
  const before = await stored();
  const { ok: token } = await reset(site, await mailedCode(site, email, 'reset'));
  const { scheme, digest, salt } = await stored();
  expect(scheme).toBe('{SSHA}');
  expect(digest).toEqual(createHash('sha1').update(token).update(salt).digest());
  expect(salt).not.toEqual(before.salt);
});

test.for([
  ['locked', 423],
  ['closed', 403],
] as const)('an account that was %s after its code was mailed gets no token', async ([status, code]) => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const bearer = await mailedCode(site, email, 'reset');
  await setAccountStatus(site, 'mia', status);
  expect((await reset(site, bearer)).code).toBe(code);
});

test('an account with another method gets no token, and is told its method', async () => {
  const site = await startSite();
  await addAccount(site, { ...MEMBER, authenticationType: 'certificate' });
  expect(await reset(site, await mailedCode(site, email, 'reset'))).toMatchObject({
    code: 403,
    error: expect.stringContaining('certificate'),
  });
});

test('an applicant gets no token before approval', async () => {
  const site = await startSite();
  await fileApplication(site);
  expect(await reset(site, await mailedCode(site, 'zoe@example.org', 'reset'))).toMatchObject({
    code: 403,
    error: expect.stringContaining('no account'),
  });
});
