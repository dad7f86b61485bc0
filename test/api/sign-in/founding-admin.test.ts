import { expect, test } from 'vitest';
import { mintSetUpLink } from '#server/changes/accounts/set-up-link.ts';
import { ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { addAccount, mailedCode, MEMBER } from '#test/support/personas.ts';
import { cardSettings, showing, signInWithCard } from '#test/support/scenes/cards.ts';
import { type Site, startSite } from '#test/support/site.ts';

async function siteWithoutTokens() {
  const site = await startSite({ settings: cardSettings({ AUTH_METHODS: 'securid,certificate' }) });
  const secret = String(await mintSetUpLink(site.core)).split('=')[1];
  const identity = { username: 'ada', email: 'ada@example.org', first_name: 'Ada', last_name: 'Admin' };
  return { site, token: (await site.visitor().post('/setup', { ...identity, secret })).body.ok };
}

async function resetToken(site: Site, email: string) {
  return (
    await site
      .visitor()
      .post('/accounts/credentials/reset', {}, { bearer: await mailedCode(site, email, 'reset') })
  ).body;
}

test('on a site without tokens, the first admin can use and reset theirs', async () => {
  const { site, token } = await siteWithoutTokens();
  expect((await site.visitor().signIn('ada', token)).status).toBe(200);
  expect((await site.visitor().signIn('ada', (await resetToken(site, 'ada@example.org')).ok)).status).toBe(
    200,
  );
});

test('no other token account can, not even a site admin', async () => {
  const { site } = await siteWithoutTokens();
  for (const persona of [MEMBER, { username: 'later', role: 'site-admin' as const }]) {
    const { username, email, token } = await addAccount(site, persona);
    expect((await site.visitor().signIn(username, token)).status).toBe(401);
    expect((await resetToken(site, email)).error).toBe('This site does not support token authentication.');
  }
});

test('the exception ends with the role', async () => {
  const { site, token } = await siteWithoutTokens();
  await site.db.deleteFrom('account_roles').execute();
  expect((await site.visitor().signIn('ada', token)).status).toBe(401);
});

test('the exception ends when the admin changes to a card, and there is no way back', async () => {
  const { site, token } = await siteWithoutTokens();
  const [ada, card] = [site.visitor(), await makeCard(ISSUER)];
  await ada.signIn('ada', token);
  await ada.post('/cert/requests/authchange', {}, showing(card));
  await ada.post('/requests/authchange/1/approved');
  expect((await ada.signIn('ada', token)).status).toBe(401);
  expect((await signInWithCard(site, card, ada)).status).toBe(200);
  expect(
    (await ada.post('/requests/authchange', { reason: 'Back', email: 'sponsor@example.org' })).status,
  ).toBe(403);
});
