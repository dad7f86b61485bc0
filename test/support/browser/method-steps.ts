import { expect, type Page } from '@playwright/test';
import type { SmtpListener } from '#test/support/doubles/smtp-listener.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { fillIn, press } from './browser.ts';

export async function chooseMethod(page: Page, label: string) {
  await page.getByRole('tab', { name: 'Returning Users' }).click();
  await page.getByText(label, { exact: true }).click();
}

export async function signInWithCard(page: Page) {
  await page.goto('/login');
  await chooseMethod(page, 'Certificate Authentication');
  await press(page, 'Certificate Login');
}

export async function approveOnScreen(page: Page) {
  await press(page, 'Approve');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Approve' }).click();
}

export async function proveAddress(page: Page, smtp: SmtpListener, email: string) {
  await fillIn(page, { Email: email });
  await press(page, 'Send Code');
  await fillIn(page, { 'Verification Code': codeIn(await smtp.waitForMail(email, 'verification code')) });
  await press(page, 'Verify');
}

export function expectProfile(page: Page, username: string) {
  return expect(page.getByRole('heading', { name: `User Profile: ${username}` })).toBeVisible();
}
