import { codeIn } from '#test/support/mailbox.ts';
import type { Site } from '#test/support/site.ts';
import { field, fillIn, press } from './render-app.tsx';

/** Goes through the email view and the code view. */
export async function proveAddress(site: Site, email: string) {
  await fillIn({ Email: email });
  await press('Send Code');
  await field('Verification Code');
  await fillIn({ 'Verification Code': codeIn(await site.lastMailTo(email)).toLowerCase() });
  await press('Verify');
}
