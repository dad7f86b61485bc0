import * as v from 'valibot';

export const PERMISSIONS = [
  'CHANGE_EMAIL',
  'CHANGE_AUTH',

  'SEARCH_ACCOUNTS',
  'VIEW_ACCOUNT',
  'EDIT_ACCOUNT',
  'LOCK_ACCOUNT',
  'UNLOCK_ACCOUNT',
  'SUBMIT_SURROGATE_REQUEST',
  'VIEW_SUBSCRIPTIONS',
  'EDIT_SUBSCRIPTIONS',
  'VIEW_SYNC_STATUS',
  'RETRY_JOBS',
  'MANAGE_ROLES',
  'SET_UP_SITE',
  'ERASE_PEOPLE',
  'VIEW_SERVICES',
  'MANAGE_SERVICES',
  'VIEW_WEBHOOKS',
  'MANAGE_WEBHOOKS',
  'IMPORT_RECORDS',
  'EXPORT_RECORDS',
  'VIEW_AUDIT',
  'VIEW_REVIEWS',
  'MANAGE_REVIEWS',

  'VIEW_MEMBERSHIP',
  'EDIT_USER_GROUP',
  'EDIT_USER_GROUP_PERMISSION',
  'SUBMIT_MAILING_LIST_REQUEST',
  'SUBMIT_SERVICE_ACCOUNT_REQUEST',
  'HIDDEN_GROUP',
  'RESTORE_GROUP',

  'VIEW_REQUEST_SUMMARY',
  'LIST_ACCOUNT_REQUESTS',
  'VIEW_ACCOUNT_REQUEST',
  'ADJUDICATE_ACCOUNT_REQUEST',
  'LIST_AUTH_CHANGE_REQUESTS',
  'VIEW_AUTH_CHANGE_REQUEST',
  'ADJUDICATE_AUTH_CHANGE_REQUEST',
  'LIST_EMAIL_CHANGE_REQUESTS',
  'VIEW_EMAIL_CHANGE_REQUEST',
  'ADJUDICATE_EMAIL_CHANGE_REQUEST',
  'LIST_MAILING_LIST_REQUESTS',
  'VIEW_MAILING_LIST_REQUEST',
  'ADJUDICATE_MAILING_LIST_REQUEST',
  'LIST_USER_GROUP_REQUESTS',
  'VIEW_USER_GROUP_REQUEST',
  'ADJUDICATE_USER_GROUP_REQUEST',
  'LIST_UNLOCK_REQUESTS',
  'VIEW_UNLOCK_REQUEST',
  'ADJUDICATE_UNLOCK_REQUEST',
  'LIST_SERVICE_ACCOUNT_REQUESTS',
  'VIEW_SERVICE_ACCOUNT_REQUEST',
  'ADJUDICATE_SERVICE_ACCOUNT_REQUEST',
  'LIST_MEMBERSHIP_REQUESTS',
  'VIEW_MEMBERSHIP_REQUEST',
  'ADJUDICATE_MEMBERSHIP_REQUEST',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Sent among the permissions, but they tell the account's situation and grant nothing. */
const SESSION_FLAGS = [
  'allow-renewal',
  'allow-profilechange',
  'allow-authchange',
  'renewal-near',
  'second-factor-due',
] as const;

export const SITE_ROLES = ['site-admin', 'help-desk', 'auditor'] as const;
export type SiteRole = (typeof SITE_ROLES)[number];

export const SITE_ROLE_LABELS: Record<SiteRole, string> = {
  'site-admin': 'Site admin',
  'help-desk': 'Help desk',
  auditor: 'Auditor',
};

/** A visitor's session has no username and no permissions. */
export const sessionSchema = v.object({
  username: v.optional(v.string()),
  name: v.optional(v.string()),
  /** A group admin's permissions come with each group, and are not among these. */
  is_group_admin: v.optional(v.boolean()),
  /** Present while they decide a group's requests for one of its admins. */
  is_stand_in: v.optional(v.boolean()),
  permissions: v.array(v.picklist([...PERMISSIONS, ...SESSION_FLAGS])),
  /** Why this browser's last sign-in ended, unless its owner signed out. */
  signed_out_notice: v.optional(v.string()),
});
export type Session = v.InferOutput<typeof sessionSchema>;
