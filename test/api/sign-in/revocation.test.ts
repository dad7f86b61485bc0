import { expect, test } from 'vitest';
import { recoverSiteAdmin } from '#server/approvals/accounts/recover-admin.ts';
import { runChange } from '#server/core/change.ts';
import { mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { createPersonalToken, presentToken } from '#test/support/scenes/access-tokens.ts';
import { pendingRequestId } from '#test/support/scenes/groups.ts';
import { fileEmailChange, siteWithMember } from '#test/support/scenes/self-service.ts';

async function withToken(options?) {
  const scene = await siteWithMember(options);
  const { site, mia } = scene;
  const token = (await createPersonalToken(mia, { description: 'Nightly' })).body.reference_token;
  return {
    ...scene,
    tokenStatus: async () => (await presentToken(site, token)).status,
    mailOfTokens: async () =>
      (await site.mailTo('mia@example.org')).filter(({ text }) => text.includes('"Nightly"')),
    reset: async (body = {}) => {
      const bearer = await mailedCode(site, 'mia@example.org', 'reset');
      expect((await site.visitor().post('/accounts/credentials/reset', body, { bearer })).status).toBe(200);
    },
  };
}

test("recovery revokes a site admin's access tokens, and cancels what they filed", async () => {
  const { site, desk } = await siteWithMember();
  const ada = await signedIn(site, SITE_ADMIN);
  const token = (await createPersonalToken(ada)).body.reference_token;
  const id = await fileEmailChange(site, ada, 'mia', 'elsewhere@example.org');
  await runChange(site.core, { actor: null, source: 'command' }, (change) => recoverSiteAdmin(change, 'ada'));
  expect((await presentToken(site, token)).status).toBe(401);
  expect((await desk.get(`/requests/profilechange/${id}`)).body.status).toBe('cancelled');
});

test('a reset leaves access tokens working unless it is asked not to, and mails a list of them', async () => {
  const { reset, tokenStatus, mailOfTokens } = await withToken();
  await reset();
  expect(await tokenStatus()).toBe(200);
  expect(await mailOfTokens()).toMatchObject([{ subject: expect.stringContaining('still work') }]);
});

test('a reset revokes them when asked, and mails a list of them', async () => {
  const { reset, tokenStatus, mailOfTokens } = await withToken();
  await reset({ revoke_access_tokens: true });
  expect(await tokenStatus()).toBe(401);
  expect(await mailOfTokens()).toMatchObject([{ subject: expect.stringContaining('were revoked') }]);
});

test('a reset warns the deciders of an email change that the old token filed', async () => {
  const { site, desk, mia, reset } = await withToken();
  const id = await fileEmailChange(site, mia, 'mia', 'elsewhere@example.org');
  await reset();
  expect((await desk.get(`/requests/profilechange/${id}`)).body.updates.at(-1).comment).toContain(
    '[Warning] mia reset their authentication token after this was filed.',
  );
});

test('a method change mails a list of the access tokens that still work', async () => {
  const { desk, mia, mailOfTokens } = await withToken({ settings: { AUTH_METHODS: 'token,securid' } });
  const filed = await mia.post('/securid/authchange-certificate-to-securid', {
    platform: 'windows',
    bindingId: 'abcdef0123456789abcd',
  });
  expect(filed.body).toEqual({ code: 200 });
  await desk.post(`/requests/authchange/${await pendingRequestId(desk, 'authchange')}/approved`);
  expect(await mailOfTokens()).toMatchObject([{ subject: expect.stringContaining('still work') }]);
});

test("staff revoke one of a person's tokens or all, and the owner is told", async () => {
  const { site, desk, mia, tokenStatus, mailOfTokens } = await withToken();
  const other = (await createPersonalToken(mia)).body.reference_token;
  const { rows } = (await desk.get('/accounts/mia/tokens')).body;
  expect(rows).toMatchObject([{ description: 'Script' }, { description: 'Nightly', kind: 'personal' }]);

  expect((await desk.call('DELETE', `/accounts/mia/tokens/${rows[1].id}`)).status).toBe(200);
  expect([await tokenStatus(), (await presentToken(site, other)).status]).toEqual([401, 200]);
  expect(await mailOfTokens()).toMatchObject([{ text: expect.stringContaining('revoked by Hal Helper') }]);
  await desk.call('DELETE', '/accounts/mia/tokens/all');
  expect((await presentToken(site, other)).status).toBe(401);
});

test("a token is not revoked through another person's name", async () => {
  const { site, desk, tokenStatus } = await withToken();
  await signedIn(site, { username: 'pat' });
  const [{ id }] = (await desk.get('/accounts/mia/tokens')).body.rows;
  expect((await desk.call('DELETE', `/accounts/pat/tokens/${id}`)).status).toBe(404);
  expect(await tokenStatus()).toBe(200);
});

test("staff end one of a person's sign-ins or all, and the log says whose", async () => {
  const { site, desk, mia } = await siteWithMember();
  const elsewhere = site.visitor('127.0.0.2');
  await elsewhere.signIn('mia', mia.account.token);
  const statuses = async () => [(await mia.get('/tokens')).status, (await elsewhere.get('/tokens')).status];
  const { rows } = (await desk.get('/accounts/mia/sign-ins')).body;

  await desk.call('DELETE', `/accounts/mia/sign-ins/${rows.find(({ source }) => source === '127.0.0.2').id}`);
  expect(await statuses()).toEqual([200, 401]);
  const log = await (await signedIn(site, SITE_ADMIN)).get('/audit?action=sign-in.revoked');
  expect(log.body.rows).toMatchObject([{ sentence: 'hal ended the sign-in of mia from 127.0.0.2.' }]);
  await desk.call('DELETE', '/accounts/mia/sign-ins/all');
  expect(await statuses()).toEqual([401, 401]);
});

test('whoever revokes a token or ends a sign-in second is told that it is gone', async () => {
  const { desk } = await withToken();
  for (const [list, error] of [
    ['/accounts/mia/tokens', 'This token has already been revoked, or has expired.'],
    ['/accounts/mia/sign-ins', 'This sign-in has already ended.'],
  ]) {
    const path = `${list}/${(await desk.get(list)).body.rows[0].id}`;
    await desk.call('DELETE', path);
    expect((await desk.call('DELETE', path)).body).toMatchObject({ code: 404, error });
  }
});
