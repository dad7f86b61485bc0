import { screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { HELP_DESK, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { ACCOUNTS_HEADER as HEADER } from '#test/support/scenes/transfer.ts';
import {
  expectAddress,
  expectFieldError,
  expectText,
  field,
  press,
  renderApp,
  select,
  tick,
} from '#test/support/screens/render-app.tsx';
import { startSite } from '#test/support/site.ts';

async function check(text: string) {
  await userEvent.upload(await field('CSV File'), new File([text], 'staff.csv'));
  await press('Check File');
}

async function openPage() {
  const site = await startSite();
  const admin = await signedIn(site, SITE_ADMIN);
  await renderApp(admin, '/import-export');
  return { site, admin };
}

test('a file is previewed, and written only when the admin says so', async () => {
  const { site, admin } = await openPage();
  await check(`${HEADER}\nzoe,Zoë,Núñez,zoe@example.org`);
  expect(await screen.findByRole('table', { name: 'First rows' })).toHaveTextContent('Núñez');
  expect((await admin.get('/accounts/zoe')).status).toBe(404);
  await tick('Mail each new account an invitation');
  await press('Import 1 Row');
  await expectText('1 row added, 0 rows already there.');
  expect((await site.lastMailTo('zoe@example.org')).subject).toContain('Your account is ready');
});

test('a file with problems shows them, and cannot be imported', async () => {
  await openPage();
  await press('Check File');
  await expectFieldError('CSV File', 'Please choose a file');
  await check('Staff');
  await expectFieldError('CSV File', 'No header was found');
  await check(`${HEADER}\nzoe,Zoë,Núñez,zoe`);
  expect(await screen.findByRole('table', { name: 'Problems' })).toHaveTextContent(
    '2emailEmail address is invalid',
  );
  expect(screen.queryByRole('button', { name: /^Import \d/ })).toBeNull();
});

test('after an import another file can be chosen, and its preview counts what is already there', async () => {
  await openPage();
  const csv = `${HEADER}\nzoe,Zoë,Núñez,zoe@example.org`;
  await check(csv);
  await press('Import 1 Row');
  await expectText('1 row added');
  await press('Choose Another File');
  await check(csv);
  await expectText('0 rows to add, 1 row already there.');
  expect(screen.queryByRole('button', { name: /^Import \d/ })).toBeNull();
});

test('columns that are not recognised are matched by the admin, and rows with problems left out', async () => {
  const { admin } = await openPage();
  await check(
    'Vorname;Nachname;E-Mail;Gesperrt\nZoë;Núñez;zoe@example.org;WAHR\nRaum;101;raum@example.org;FALSCH',
  );
  await expectText('Row 1: the header has no column for first_name, last_name.');
  await userEvent.selectOptions(await field('Vorname'), 'First name');
  await userEvent.selectOptions(await field('Nachname'), 'Last name');
  await userEvent.selectOptions(await field('Gesperrt'), 'Disabled');
  await press('Check File');
  await press('Leave Out Rows with Problems');
  await expectText('1 row to add, 0 rows already there, 1 row left out.');
  await expectText('To add: 1 locked.');
  expect(await screen.findByRole('table', { name: 'First rows' })).toHaveTextContent('locked');
  await press('Import 1 Row');
  await expectText('1 row added');
  expect((await admin.get('/accounts/zoe')).body).toMatchObject({ last_name: 'Núñez', status: 'locked' });
});

test('the page is for site admins alone', async () => {
  await renderApp(await signedIn(await startSite(), HELP_DESK), '/import-export');
  await expectAddress('/profile');
});

test('matching one column does not wave through another that may disable people', async () => {
  await openPage();
  await check('Kennung,first_name,last_name,Post,Lifecycle\nzoe,Zoë,Núñez,zoe@example.org,Disabled');
  await select('Kennung', 'username');
  await select('Post', 'email');
  await press('Check File');
  await expectText('may mean that this person is disabled');

  // Now the admin has been told, so "Do not import" is their own choice.
  for (let round = 0; round < 2; round++) {
    await press('Match Columns');
    await press('Check File');
    await screen.findByRole('button', { name: 'Import 1 Row' });
  }
});
