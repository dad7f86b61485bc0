import * as v from 'valibot';
import { optionalParagraph, requiredLine, requiredParagraph, shortLine } from '#model/text-rules.ts';
import { ACCOUNT_STATUSES, knownUsernameField } from './account.ts';
import { SITE_ROLES } from './permissions.ts';
import { type Identity, SERVICE_ACCOUNT_DOMAIN, usernameField } from './person-fields.ts';

/** No person's name can begin with a bracket, so this marks a service account wherever a name is shown. */
const BOT_MARK = '(bot)';

export const SERVICE_ACCOUNTS_PAGE = '/service-accounts';

export function serviceAccountPath(username: string): string {
  return `${SERVICE_ACCOUNTS_PAGE}/${encodeURIComponent(username)}`;
}

export const serviceAccountDetailsSchema = v.object({
  name: requiredLine('Please enter a name', 100),
  reason: v.optional(optionalParagraph(), ''),
});
export type ServiceAccountDetails = v.InferOutput<typeof serviceAccountDetailsSchema>;

export const siteServiceAccountSchema = v.object({
  username: usernameField,
  ...serviceAccountDetailsSchema.entries,
  /** Empty is none. */
  role: v.optional(v.picklist(['', ...SITE_ROLES], `Must be one of ${SITE_ROLES.join(', ')}`)),
});
export type SiteServiceAccount = v.InferOutput<typeof siteServiceAccountSchema>;

export const serviceAccountRequestSchema = v.object({
  user_group: v.pipe(shortLine, v.nonEmpty('Please choose a group')),
  /** Its username. A request's own `username` is that of the admin who asks. */
  service_account: usernameField,
  name: serviceAccountDetailsSchema.entries.name,
  reason: requiredParagraph('Please say what it is for'),
});
export type ServiceAccountRequest = v.InferOutput<typeof serviceAccountRequestSchema>;

/** For a call about the caller's own credentials: with it, they are those of a service account that the caller owns. */
export const holderEntries = { service_account: v.optional(knownUsernameField) };

export const serviceAccountSchema = v.object({
  id: v.number(),
  username: v.string(),
  name: v.string(),
  reason: v.string(),
  status: v.picklist(ACCOUNT_STATUSES),
  /** The group that it belongs to. Null for the site's own. */
  user_group: v.nullable(v.string()),
  renewal_due: v.string(),
  created: v.string(),
});
export type ServiceAccount = v.InferOutput<typeof serviceAccountSchema>;

export const serviceAccountDetailSchema = v.object({
  ...serviceAccountSchema.entries,
  roles: v.array(v.picklist(SITE_ROLES)),
  /** The usernames of those who get its mail. */
  owners: v.array(v.string()),
  is_owner: v.boolean(),
  is_renewal_due: v.boolean(),
  /** Set while it is locked and no one can unlock it. It says why. */
  unlock_obstacle: v.optional(v.string()),
});
export type ServiceAccountDetail = v.InferOutput<typeof serviceAccountDetailSchema>;

/** Directories and services want a surname and an address of everyone, so a service account is given both. */
export function serviceAccountIdentity(username: string, name: string): Identity {
  return { username, first_name: name, last_name: BOT_MARK, email: `${username}@${SERVICE_ACCOUNT_DOMAIN}` };
}

/** The username, if the address is a service account's. */
export function serviceAccountAt(address: string): string | undefined {
  const [username, domain] = address.split('@');
  return domain === SERVICE_ACCOUNT_DOMAIN ? username : undefined;
}
