import type { GroupDetails } from '#model/groups/groups.ts';
import { runChange } from '#server/core/change.ts';
import { findAccountByUsername } from '#server/store/accounts/accounts.ts';
import { saveGroup } from '#server/store/groups/groups.ts';
import { readMemberships, SELECT, writeDirectNames } from '#server/store/groups/memberships.ts';
import type { Caller } from '#test/support/caller.ts';
import { MEMBER, type Persona, signedIn } from '#test/support/personas.ts';
import { type Site, type SiteOptions, startSite } from '#test/support/site.ts';

export const GROUP_ADMIN: Persona = { username: 'gus', first_name: 'Gus', last_name: 'Grouper' };

export function groupRequest(overrides: Record<string, unknown> = {}) {
  return {
    user_group: 'radar',
    name: 'Radar',
    description: 'The radar simulator.',
    reason: 'A new project.',
    ...overrides,
  };
}

async function accountId(site: Site, username: string) {
  const account = await findAccountByUsername(site.db, username);
  if (!account) throw new Error(`There is no account ${username}`);
  return account.id;
}

/** Writes a membership directly. `suffixes` are such as `team` and `artifactsWrite`. */
export async function addMember(site: Site, groupId: string, username: string, ...suffixes: string[]) {
  const names = suffixes.map((suffix) => `${groupId}-${suffix}`);
  await writeDirectNames(site.db, await accountId(site, username), groupId, names, site.clock.now());
}

/** Makes a group directly, with an existing account as its admin. */
export async function addGroup(site: Site, id: string, admin: string, details: Partial<GroupDetails> = {}) {
  const group = {
    id,
    name: `The ${id} project`,
    description: `All about ${id}.`,
    domain: 'TRMC',
    open_access: false,
    visibility: 'site-approved',
    memberConstraint: 'None' as const,
    services: ['artifactory' as const, 'jira' as const],
    groups: [`${id}-ops`],
    ...details,
  };
  await runChange(site.core, { actor: null, source: 'test' }, ({ db, now }) => saveGroup(db, group, now));
  await addMember(site, id, admin, 'admin');
}

export async function heldBy(site: Site, username: string, groupId = 'radar') {
  const [stored] = await readMemberships(site.db, SELECT.personIn(await accountId(site, username), groupId));
  return stored?.direct ?? [];
}

/** Submits a difference, in `radar` unless it names another group. */
export function changeMembership(
  caller: Caller,
  change: { join?: string[]; leave?: string[] } & Record<string, unknown>,
) {
  return caller.post('/requests/membership/update', {
    user_group: 'radar',
    reason: 'For my work.',
    ...change,
  });
}

export async function pendingRequestId(caller: Caller, kind = 'membership'): Promise<number> {
  return (await caller.get(`/requests/${kind}`)).body.rows.at(-1).id;
}

/** A site with the group `radar`, its admin gus, and mia, who is not in it. */
export async function startWithGroup(details: Partial<GroupDetails> = {}, options: SiteOptions = {}) {
  const site = await startSite(options);
  const gus = await signedIn(site, GROUP_ADMIN);
  const mia = await signedIn(site, MEMBER);
  await addGroup(site, 'radar', 'gus', details);
  return { site, gus, mia };
}

/** For someone who is signed in already, as tests have no card to sign in with. */
export async function giveCertificate(site: Site, username: string) {
  await site.db
    .updateTable('accounts')
    .set({ authentication_type: 'certificate' })
    .where('username', '=', username)
    .execute();
}

/** Throws if it is refused. */
export async function takeGroupStep(caller: Caller, step: 'archive' | 'restore', groupId = 'radar') {
  const { status, text } = await caller.post(`/usergroups/${groupId}/${step}`, { comment: 'A test.' });
  if (status !== 200) throw new Error(`Could not ${step} ${groupId}: ${text}`);
}
