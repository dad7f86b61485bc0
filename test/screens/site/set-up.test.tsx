import { expect, test } from 'vitest';
import { mintSetUpLink } from '#server/changes/accounts/set-up-link.ts';
import { addAccount, MEMBER } from '#test/support/personas.ts';
import { expectFieldError, field, fillIn, press, renderApp } from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

test('a refused set-up keeps what was typed, and the next try shows a token that signs in', async () => {
  const site = await startSite();
  await addAccount(site, MEMBER);
  const link = new URL(String(await mintSetUpLink(site.core)));
  await renderApp(site.visitor(), link.pathname + link.hash);
  await fillIn({ 'First Name': 'Ada', 'Last Name': 'Admin', Username: 'mia', Email: 'ada@example.org' });
  await press('Create Admin Account');
  await expectFieldError('Username', 'already belongs to an account');

  await fillIn({ Username: 'ada' });
  await press('Create Admin Account');
  const admin = site.visitor();
  await admin.signIn('ada', ((await field('Authentication Token')) as HTMLInputElement).value);
  expect((await admin.get('/accounts/ada')).body).toMatchObject({ first_name: 'Ada', roles: ['site-admin'] });
});
