import { expect, test } from 'vitest';
import { FACTOR_RESET_GUARDED } from '#model/sign-in/factors.ts';
import { recoverSiteAdmin } from '#server/approvals/accounts/recover-admin.ts';
import { generateAuthenticationToken } from '#server/changes/sign-in/enrolment.ts';
import { runChange } from '#server/core/change.ts';
import { FACTOR_TABLES } from '#server/store/sign-in/factors.ts';
import { SoftPasskey } from '#test/support/doubles/passkey.ts';
import { AUDITOR, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addApp, addPasskey, appCode } from '#test/support/scenes/factors.ts';
import { siteWithMember, subjectsMailedTo } from '#test/support/scenes/self-service.ts';
import { PUBLIC_URL, type Site, startSite } from '#test/support/site.ts';

async function askForReset(site: Site, username: string) {
  const bearer = await mailedCode(site, `${username}@example.org`, 'factors');
  return site.visitor().post('/requests/factorreset', { reason: 'My phone was stolen.' }, { bearer });
}

async function factorRows(site: Site) {
  return (
    await Promise.all(FACTOR_TABLES.map((table) => site.db.selectFrom(table).selectAll().execute()))
  ).flat();
}

async function start() {
  const started = await siteWithMember();
  await addPasskey(started.site, started.mia);
  await addApp(started.site, started.mia);
  const tokenAlone = async () =>
    (await started.site.visitor().signIn('mia', started.mia.account.token)).status;
  const waiting = async () => (await started.desk.get('/requests/factorreset')).body.rows;
  return { ...started, tokenAlone, waiting };
}

test('someone who has lost everything asks, and nothing changes until staff approve', async () => {
  const { site, desk, tokenAlone, waiting } = await start();
  await askForReset(site, 'mia');
  expect((await askForReset(site, 'mia')).status).toBe(409);
  expect(await tokenAlone()).toBe(401);
  expect((await desk.get('/requests')).body.total_factorreset).toBe(1);
  const [{ id, warnings }] = await waiting();
  expect(warnings).toEqual([expect.stringContaining('Filed with a mailed code alone')]);

  await desk.post(`/requests/factorreset/${id}/approved`);
  expect(await tokenAlone()).toBe(200);
  expect(await subjectsMailedTo(site, 'mia@example.org')).toEqual(
    expect.arrayContaining([
      'A reset of your second factor was requested',
      'Your passkeys and second factor were reset',
    ]),
  );
});

test('an owner who did not ask cancels the request', async () => {
  const { site, mia, waiting } = await start();
  await askForReset(site, 'mia');
  await mia.post(`/requests/mine/${(await waiting())[0].id}/cancel`);
  expect(await waiting()).toEqual([]);
});

test('an account with no factor has nothing to reset', async () => {
  const { site, desk } = await siteWithMember();
  expect((await askForReset(site, 'mia')).body.error).toBe(
    'The account mia has no passkey or second factor to reset.',
  );
  expect((await desk.post('/accounts/mia/factor-reset', { comment: 'Why' })).status).toBe(409);
});

test('a reset removes every passkey, seed and code, settles the request, and refuses an enrolment that had begun', async () => {
  const { site, mia, desk, waiting } = await start();
  await askForReset(site, 'mia');
  const { seed } = (await mia.post('/second-factor/app/offer')).body;
  const passkey = new SoftPasskey(PUBLIC_URL).create((await mia.post('/passkeys/options')).body.options);
  const finish = async () => [
    (await mia.post('/second-factor/app', { code: appCode(site, seed) })).status,
    (await mia.post('/passkeys', { name: 'Phone', passkey })).status,
  ];

  await desk.post('/accounts/mia/factor-reset', { comment: 'She rang.' });
  expect(await finish()).toEqual([401, 401]);
  await mia.signIn('mia', mia.account.token);
  expect(await finish()).toEqual([409, 400]);
  expect(await factorRows(site)).toEqual([]);
  expect(await waiting()).toEqual([]);
});

test('only a site admin approves the reset of a member of staff, and no one resets their own', async () => {
  const { site, desk, waiting } = await start();
  const ada = await signedIn(site, SITE_ADMIN);
  await addApp(site, ada);
  await addApp(site, await signedIn(site, AUDITOR));
  await askForReset(site, 'aud');
  const path = `/requests/factorreset/${(await waiting())[0].id}/approved`;
  expect((await desk.post(path)).body.error).toBe(FACTOR_RESET_GUARDED);
  expect((await ada.post(path)).status).toBe(200);
  expect((await ada.post('/accounts/ada/factor-reset', { comment: 'Why' })).status).toBe(403);
});

test('the help desk cannot remove the factors of staff through a method change that a mailed code asked for', async () => {
  const { site, desk } = await siteWithMember({ settings: { AUTH_METHODS: 'token,securid' } });
  const ada = await signedIn(site, SITE_ADMIN);
  await addApp(site, await signedIn(site, AUDITOR));
  const bearer = await mailedCode(site, 'aud@example.org', 'rsa');
  await site
    .visitor()
    .post('/securid/register-rsa-client', { bindingId: 'ab12', platform: 'mac' }, { bearer });
  const [{ id, warnings }] = (await desk.get('/requests/authchange')).body.rows;
  expect(warnings).toContainEqual(
    expect.stringContaining("removes the account's passkeys and second factor"),
  );
  expect((await desk.post(`/requests/authchange/${id}/approved`)).body.error).toBe(FACTOR_RESET_GUARDED);
  expect((await ada.post(`/requests/authchange/${id}/approved`)).status).toBe(200);
});

test('recovery from the command line rescues the last admin of a hardened site, who then enrols again', async () => {
  const site = await startSite({ settings: { HARDENED: 'on' } });
  await addPasskey(site, await signedIn(site, SITE_ADMIN));
  const token = await runChange(site.core, { actor: null, source: 'command line' }, async (change) =>
    generateAuthenticationToken(change, await recoverSiteAdmin(change, 'ada')),
  );
  expect(await factorRows(site)).toEqual([]);
  const ada = site.visitor();
  await ada.signIn('ada', token);
  await addApp(site, ada);
  expect((await ada.get('/requests')).status).toBe(200);
});
