import type { AccountStatus } from '#model/accounts/account.ts';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { fileApplication, HELP_DESK, signedIn } from '#test/support/personas.ts';
import { type Site, type SiteOptions, startSite } from '#test/support/site.ts';

/** Sets the status alone, with none of the cascade, so that a test shows what the status itself guards. */
export async function setAccountStatus(site: Site, username: string, status: AccountStatus) {
  await site.db.updateTable('accounts').set({ status }).where('username', '=', username).execute();
}

/** Applies as `{username}@example.org`, and returns the request's id. */
export function applyAs(site: Site, username: string, overrides: Record<string, unknown> = {}) {
  return fileApplication(site, { username, email: `${username}@example.org`, ...overrides });
}

export async function confirmationSecret(site: Site, email: string) {
  const mail = (await site.mailTo(email)).findLast(({ subject }) => subject.includes('Confirm'));
  if (!mail) throw new Error(`No confirmation was mailed to ${email}`);
  return secretFromFragment(linkIn(mail).hash);
}

/** A site where the help desk is signed in, and Zoë's request is pending at `path`. */
export async function siteWithApplication(options?: SiteOptions) {
  const site = await startSite(options);
  const desk = await signedIn(site, HELP_DESK);
  const id = await fileApplication(site);
  const path = `/requests/new/${id}`;
  return { site, desk, id, path, detail: async () => (await desk.get(path)).body };
}
