import type { AccountStatus } from '#model/accounts/account.ts';
import type { SiteRole } from '#model/accounts/permissions.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import { createAccount } from '#server/changes/accounts/create-account.ts';
import { generateAuthenticationToken } from '#server/changes/sign-in/enrolment.ts';
import { runChange } from '#server/core/change.ts';
import { insertRole } from '#server/store/accounts/roles.ts';
import { codeIn } from './mailbox.ts';
import { addApp } from './scenes/factors.ts';
import type { Site } from './site.ts';

export const CONTACT_DETAILS = {
  phone: '+1 (555) 010-2030',
  address: { street: '12 Harbour Road', city: 'Norfolk', state: 'VA', zip: '23510', country: 'USA' },
  company: 'Northwind Labs',
  project: 'Radar',
  supervisor: {
    first_name: 'Jan',
    last_name: 'van der Berg',
    email: 'jan@example.org',
    phone: '555-010-4050',
  },
};

export function application(overrides: Record<string, unknown> = {}) {
  return {
    first_name: 'Zoë',
    last_name: "O'Farrell-Núñez",
    username: 'zoe',
    email: 'zoe@example.org',
    reason: 'I build the radar simulator.',
    authenticationType: 'token',
    ...CONTACT_DETAILS,
    ...overrides,
  };
}

export interface Persona {
  username: string;
  first_name?: string;
  last_name?: string;
  email?: string;
  role?: SiteRole;
  status?: AccountStatus;
  authenticationType?: AuthenticationType;
}

export const SITE_ADMIN: Persona = {
  username: 'ada',
  first_name: 'Ada',
  last_name: 'Admin',
  role: 'site-admin',
};
export const HELP_DESK: Persona = {
  username: 'hal',
  first_name: 'Hal',
  last_name: 'Helper',
  role: 'help-desk',
};
export const AUDITOR: Persona = { username: 'aud', first_name: 'Aud', last_name: 'Itor', role: 'auditor' };
export const MEMBER: Persona = { username: 'mia', first_name: 'Mia', last_name: 'Member' };

/** Makes the account directly, with a token. */
export function addAccount(site: Site, persona: Persona) {
  const { username, first_name = 'Pat', last_name = 'Person', email = `${username}@example.org` } = persona;
  const { role, status = 'active', authenticationType = 'token' } = persona;
  return runChange(site.core, { actor: null, source: 'test' }, async (change) => {
    const details = { username, first_name, last_name, email, authenticationType };
    const account = await createAccount(
      change,
      { ...details, contactDetails: CONTACT_DETAILS, reason: 'Work' },
      'Created.',
    );
    const token = await generateAuthenticationToken(change, account);
    if (role) await insertRole(change.db, account.id, role);
    await change.db.updateTable('accounts').set({ status }).where('id', '=', account.id).execute();
    return { ...details, id: account.id, token };
  });
}

/** Makes the account and signs it in through the API. A site may require it to set up a second factor next. */
export async function signedInByToken(site: Site, persona: Persona) {
  const account = await addAccount(site, persona);
  const caller = site.visitor();
  const { status, text } = await caller.signIn(account.username, account.token);
  if (status !== 200) throw new Error(`${account.username} could not sign in: ${text}`);
  return Object.assign(caller, { account });
}

/** The same, with an authenticator app where the site requires one. */
export async function signedIn(site: Site, persona: Persona) {
  const caller = await signedInByToken(site, persona);
  const { second_factor } = site.core.site;
  if (second_factor === 'everyone' || (second_factor === 'staff' && persona.role)) await addApp(site, caller);
  return caller;
}

/** Applies through the API, and returns the request's id. */
export async function fileApplication(site: Site, overrides: Record<string, unknown> = {}) {
  const sent = application(overrides);
  const { status, text } = await site.visitor().postSolved('/requests/new', sent);
  if (status !== 200) throw new Error(`The application was refused: ${text}`);
  const newest = site.db
    .selectFrom('requests')
    .select('id')
    .where('username', '=', sent.username.toLowerCase());
  return (await newest.orderBy('id', 'desc').executeTakeFirstOrThrow()).id;
}

/** Asks for a code through the API, and reads it from the mail. */
export async function mailedCode(site: Site, email: string, purpose?: string) {
  const { status, text } = await site
    .visitor()
    .postSolved('/mail/verifywithbotchallenge', { email, purpose });
  if (status !== 200) throw new Error(`No code was sent: ${text}`);
  return codeIn(await site.lastMailTo(email));
}
