import * as v from 'valibot';
import { AUTHENTICATION_TYPES } from '#model/sign-in/authentication.ts';
import { certificateSchema } from '#model/sign-in/certificate.ts';
import { singleLine } from '#model/text-rules.ts';
import { SITE_ROLES } from './permissions.ts';

export const ACCOUNT_STATUSES = ['active', 'locked', 'closed'] as const;
export type AccountStatus = (typeof ACCOUNT_STATUSES)[number];

export type AccountKind = 'person' | 'service';

/** What staff can do on an account's administration page. */
export const ACCOUNT_ACTIONS = [
  'lock',
  'unlock',
  'close',
  'change-email',
  'correct-name',
  'resend-enrolment',
  'set-roles',
  'erase',
] as const;
export type AccountAction = (typeof ACCOUNT_ACTIONS)[number];

/** An account says whether the caller may set its end date in a field of its own, `may_set_end`. */
export type StaffAction = AccountAction | 'set-end';

export const LOCK_GUARDED = "Only a site admin can undo a site admin's lock on a member of staff.";

/** An account's administration page. */
export function accountPath(username: string): string {
  return `/manage-accounts/${encodeURIComponent(username)}`;
}

/** A username that is looked up, not chosen: an impossible one is simply not found. */
export const knownUsernameField = v.pipe(singleLine, v.toLowerCase());

/** How to reach a person and why they are here. Only they and staff may see it. */
export const contactDetailsSchema = v.object({
  phone: v.string(),
  address: v.object({
    street: v.string(),
    city: v.string(),
    state: v.string(),
    zip: v.string(),
    country: v.string(),
  }),
  company: v.string(),
  project: v.string(),
  supervisor: v.object({
    first_name: v.string(),
    last_name: v.string(),
    email: v.string(),
    phone: v.string(),
  }),
});
export type ContactDetails = v.InferOutput<typeof contactDetailsSchema>;

export const NO_CONTACT_DETAILS: ContactDetails = {
  phone: '',
  address: { street: '', city: '', state: '', zip: '', country: '' },
  company: '',
  project: '',
  supervisor: { first_name: '', last_name: '', email: '', phone: '' },
};

/** What anyone who may see an account at all may see of it. */
export const accountSummarySchema = v.object({
  id: v.number(),
  username: v.string(),
  first_name: v.string(),
  last_name: v.string(),
  email: v.string(),
  active: v.boolean(),
  closed: v.boolean(),
  status: v.picklist(ACCOUNT_STATUSES),
  authenticationType: v.picklist(AUTHENTICATION_TYPES),
  authentication: v.array(v.picklist(AUTHENTICATION_TYPES)),
  is_service_account: v.boolean(),
  /** Its personal details are gone. It is closed too. */
  is_erased: v.boolean(),
});
export type AccountSummary = v.InferOutput<typeof accountSummarySchema>;

export const accountSchema = v.object({
  ...accountSummarySchema.entries,
  ...contactDetailsSchema.entries,
  reason: v.string(),
  /** The address of whoever vouched for its token, or empty. Only an approved request changes it. */
  sponsor: v.string(),
  certificate: v.nullable(certificateSchema),
  roles: v.array(v.picklist(SITE_ROLES)),
  /** What the caller may do to this account now. */
  actions: v.array(v.picklist(ACCOUNT_ACTIONS)),
  /** The first day, in UTC, on which it no longer works. */
  ends_on: v.nullable(v.string()),
  has_ended: v.boolean(),
  /** Set while it is locked and no one can unlock it. It says why. */
  unlock_obstacle: v.optional(v.string()),
  may_set_end: v.boolean(),
  renewal_due: v.string(),
  last_authenticated: v.nullable(v.string()),
  created: v.string(),
  updated: v.string(),
  updates: v.array(
    v.object({
      id: v.number(),
      comment: v.string(),
      created: v.string(),
      username: v.string(),
      active: v.boolean(),
    }),
  ),
});
export type Account = v.InferOutput<typeof accountSchema>;
