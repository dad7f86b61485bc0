import type { Caller } from '#test/support/caller.ts';
import { HELP_DESK, mailedCode, MEMBER, signedIn } from '#test/support/personas.ts';
import { type Site, type SiteOptions, startSite } from '#test/support/site.ts';
import { addMember, startWithGroup } from './groups.ts';

/** A site where the help desk and the member Mia are signed in. */
export async function siteWithMember(options?: SiteOptions) {
  const site = await startSite(options);
  return { site, desk: await signedIn(site, HELP_DESK), mia: await signedIn(site, MEMBER) };
}

async function newestRequestId(site: Site) {
  return (await site.db.selectFrom('requests').select('id').orderBy('id', 'desc').executeTakeFirstOrThrow())
    .id;
}

/** Files it through the API, and returns the request's id. */
export async function fileEmailChange(site: Site, caller: Caller, username: string, email: string) {
  const { status, text } = await caller.post('/requests/profilechange', {
    username,
    email,
    reason: 'New job',
  });
  if (status !== 200) throw new Error(`The email change was refused: ${text}`);
  return newestRequestId(site);
}

/** Files it for a locked account through the API, and returns the request's id. */
export async function fileUnlock(site: Site, email: string) {
  const bearer = await mailedCode(site, email, 'unlock');
  const { status, text } = await site
    .visitor()
    .post('/requests/unlock', { email, reason: 'I am back' }, { bearer });
  if (status !== 200) throw new Error(`The unlock request was refused: ${text}`);
  return newestRequestId(site);
}

/** Makes one account's renewal due this many days from now, while no one else's moves. */
export async function setRenewalDue(site: Site, username: string, days: number) {
  const renewal_due_at = new Date(site.clock.now().getTime() + days * 86_400_000).toISOString();
  await site.db.updateTable('accounts').set({ renewal_due_at }).where('username', '=', username).execute();
}

export async function subjectsMailedTo(site: Site, email: string) {
  return (await site.mailTo(email)).map(({ subject }) => subject.replace('[Gatehouse] ', ''));
}

/** Mia holds `radar-team` and `radar-artifactsWrite`, in the group of which gus is the admin. */
export async function siteWithArtifactWriter(options?: SiteOptions) {
  const started = await startWithGroup({}, options);
  await addMember(started.site, 'radar', 'mia', 'team', 'artifactsWrite');
  return started;
}
