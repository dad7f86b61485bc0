import { screen } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addAccount, fileApplication, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { closeAndErase } from '#test/support/scenes/erasure.ts';
import {
  expectFieldError,
  expectText,
  fillIn,
  press,
  pressInDialog,
  renderApp,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

async function start() {
  const site = await startSite();
  return { site, ada: await signedIn(site, SITE_ADMIN) };
}

test('a closed account is erased after a warning and a reason, and its page then has no details', async () => {
  const { site, ada } = await start();
  await addAccount(site, { ...MEMBER, status: 'closed' });
  await renderApp(ada, '/manage-accounts/mia');
  await press('Erase Account');
  await expectText('This cannot be undone.');
  await pressInDialog('Erase Account');
  await expectFieldError('Reason', 'Please enter a reason');
  await fillIn({ Reason: 'She asked.' });
  await pressInDialog('Erase Account');
  await expectText('The account of mia has been erased.');
  await expectText('The account was erased: She asked.');
  expect(document.body).not.toHaveTextContent(/Mia Member|Harbour Road|Erase Account/);
});

test('a denied application is erased from its page, and can then not be approved', async () => {
  const { site, ada } = await start();
  const id = await fileApplication(site);
  await ada.post(`/requests/new/${id}/denied`);
  await renderApp(ada, `/list-account-requests/${id}`);
  await press('Erase Request');
  await fillIn({ Reason: 'She asked.' });
  await pressInDialog('Erase Request');
  await expectText('so this cannot be reconsidered');
  expect(document.body).not.toHaveTextContent(/Zoë|Harbour Road/);
  expect(screen.queryByRole('button', { name: 'Approve' })).toBeNull();
});

test('a redacted record says so, and by whom', async () => {
  const { site, ada } = await start();
  await addAccount(site, MEMBER);
  await closeAndErase(ada, 'mia');
  await renderApp(ada, '/audit?action=account.closed');
  await expectText('ada closed the account mia ([erased]).Redacted');
  await press(/^Record #/);
  await expectText('Redacted by ada on');
});

test('a member downloads their data as one file', async () => {
  const mia = await signedIn(await startSite(), MEMBER);
  const files: Blob[] = [];
  vi.spyOn(URL, 'createObjectURL').mockImplementation((file) => `blob:${files.push(file as Blob)}`);
  vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => undefined);
  onTestFinished(() => void vi.restoreAllMocks());
  await renderApp(mia, '/profile');
  await press('Download My Data');
  await vi.waitFor(() => expect(files).toHaveLength(1));
  const { account, activity } = JSON.parse(await files[0].text());
  expect([account.email, activity.at(-1).action]).toEqual(['mia@example.org', 'account.downloaded']);
});
