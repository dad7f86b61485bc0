import { secretFromFragment } from '#model/sign-in/codes.ts';
import type { Caller } from '#test/support/caller.ts';
import { linkIn } from '#test/support/mailbox.ts';
import type { Site } from '#test/support/site.ts';
import { applyAs } from './arrange.ts';

export function invite(caller: Caller, addresses: string, role = 'team', group = 'radar') {
  return caller.post(`/usergroups/${group}/invitations`, { addresses, role });
}

export async function invitationSecret(site: Site, email: string) {
  const mail = (await site.mailTo(email)).findLast(({ subject }) => subject.includes('has invited you'));
  if (!mail) throw new Error(`No invitation was mailed to ${email}`);
  return secretFromFragment(linkIn(mail).hash);
}

/** Applies as `{username}@example.org` through the last link that was mailed there. Returns the request's id. */
export async function applyInvited(site: Site, username: string) {
  return applyAs(site, username, { invitation: await invitationSecret(site, `${username}@example.org`) });
}

/** Where each of the group's invitations stands, by address. */
export async function invitationStates(caller: Caller, group = 'radar') {
  const { rows } = (await caller.get(`/usergroups/${group}/invitations`)).body;
  return Object.fromEntries(rows.map(({ email, state }) => [email, state]));
}
