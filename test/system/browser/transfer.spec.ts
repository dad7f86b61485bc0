import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import {
  createAdmin,
  expectPresentable,
  follow,
  press,
  signIn,
  test,
} from '#test/support/browser/browser.ts';
import { crowd } from '#test/support/scenes/transfer.ts';

test('an admin corrects a file, previews it, imports it and downloads the export', async ({
  startPortal,
  newPerson,
}) => {
  const portal = await startPortal();
  const page = await newPerson(portal);
  await page.goto('/login');
  await signIn(page, 'ada', await createAdmin(portal));
  await page.getByRole('button', { name: 'Site', exact: true }).click();
  await follow(page, 'Import and Export');
  async function check(text: string) {
    const buffer = Buffer.from(text, 'latin1');
    await page.getByLabel('CSV File').setInputFiles({ name: 'staff.csv', mimeType: 'text/csv', buffer });
    await press(page, 'Check File');
  }
  await expect(page.getByLabel('CSV File')).toBeVisible();

  await check('Login;First;Surname;E-mail;Desk\nzoe;Zoë;Núñez;zoe;4\nada;Ada;Byron;byron@example.org;5');
  await expect(page.getByText('The file has 2 problems.')).toBeVisible();

  await press(page, 'Choose Another File');
  await check(crowd(2000).replace('Pat,Person', 'Zoë,"Reyes, Jr."'));
  await expect(page.getByRole('cell', { name: 'Zoë' })).toBeVisible();
  // Held back, so that the bar stays for as long as it is looked at.
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/imports/accounts', (route) => released.then(() => route.continue()));
  await press(page, 'Import 2,000 Rows');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expectPresentable(page, 'import-running');
  release();
  await expect(page.getByText('2,000 rows added')).toBeVisible();

  const download = page.waitForEvent('download');
  await press(page, 'Export Accounts');
  const text = readFileSync(await (await download).path(), 'utf8');
  expect(text).toMatch(/^\uFEFFusername,.*\r\nuser0,Zoë,"Reyes, Jr.",/s);
  expect(text.trim().split('\r\n')).toHaveLength(2002);
});
