import { NO_CONTACT_DETAILS } from '#model/accounts/account.ts';
import { EMAIL_IN_USE } from '#model/accounts/email-change.ts';
import { emailKey, type Identity } from '#model/accounts/person-fields.ts';
import type { DetailsOf } from '#model/audit/events.ts';
import { conflict } from '#server/base/refusal.ts';
import type { Change } from '#server/core/change.ts';
import { nextRenewal } from '#server/policy/renewal.ts';
import { type AccountRow, insertAccount, type NewAccount } from '#server/store/accounts/accounts.ts';
import { hasSiteAdmin, insertRole } from '#server/store/accounts/roles.ts';
import { insertFoundingAdmin } from '#server/store/sign-in/credentials.ts';
import { deleteSetUpLinks } from '#server/store/sign-in/links.ts';
import { openChecklist } from '#server/store/site/checklist.ts';
import { claimantsOfAddress, claimantsOfUsername } from '#server/store/site/claims.ts';
import type { Db } from '#server/store/tables.ts';
import { recordAccountEvent } from './account-history.ts';

export const USERNAME_TAKEN = 'This username is already taken. Please choose another.';

/** Also if an open request has asked for it. */
export async function refuseTakenUsername(db: Db, username: string): Promise<void> {
  if ((await claimantsOfUsername(db, username)).length > 0) throw conflict(USERNAME_TAKEN, 'username');
}

export async function refuseTakenIdentity(db: Db, { username, email }: Identity): Promise<void> {
  if ((await claimantsOfUsername(db, username)).includes('account')) {
    throw conflict(`The username ${username} already belongs to an account.`, 'username');
  }
  if ((await claimantsOfAddress(db, email)).includes('account')) throw conflict(EMAIL_IN_USE, 'email');
}

/** What the audit record of a new account holds. */
export function creationDetails(
  account: Pick<AccountRow, 'email' | 'authentication_type'>,
): DetailsOf<'account.created'> {
  return { after: { email: emailKey(account.email), authenticationType: account.authentication_type } };
}

export async function createAccount(
  change: Change,
  details: NewAccount,
  comment: string,
): Promise<AccountRow> {
  await refuseTakenIdentity(change.db, details);
  const account = await insertAccount(change.db, details, change.now, nextRenewal(change));
  await recordAccountEvent(change, account, {
    action: 'account.created',
    comment,
    details: { ...creationDetails(account), ...(details.service && { is_service_account: true }) },
  });
  return account;
}

export async function createSiteAdmin(
  change: Change,
  identity: Identity,
  comment: string,
): Promise<AccountRow> {
  const account = await createAccount(
    change,
    { ...identity, contactDetails: NO_CONTACT_DETAILS, reason: '', authenticationType: 'token' },
    comment,
  );
  if (!(await hasSiteAdmin(change.db))) await openChecklist(change.db);
  await insertRole(change.db, account.id, 'site-admin');
  change.audit({ action: 'role.granted', subject: account.username, details: { role: 'site-admin' } });
  await insertFoundingAdmin(change.db, account.id);
  await deleteSetUpLinks(change.db);
  return account;
}
