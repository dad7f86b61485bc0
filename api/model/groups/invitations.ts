import * as v from 'valibot';
import { requiredParagraph } from '#model/text-rules.ts';
import { GROUP_ROLES } from './group-names.ts';

export const MOST_INVITED_AT_ONCE = 100;
export const ADDRESSES_LIMIT = 15_000;
export const NO_ADDRESS = 'Please enter at least one email address.';

export const invitingSchema = v.object({
  addresses: requiredParagraph(NO_ADDRESS, ADDRESSES_LIMIT),
  role: v.optional(v.picklist(GROUP_ROLES), 'user'),
});
export type Inviting = v.InferOutput<typeof invitingSchema>;

/** What is stored. `ineligible` is for a person whom the group's rules would not take. */
const INVITATION_STATUSES = ['invited', 'applied', 'joined', 'ineligible', 'void', 'withdrawn'] as const;
export type InvitationStatus = (typeof INVITATION_STATUSES)[number];

/** Where an invitation stands, which also depends on the time, its application and its inviter's rights. */
const INVITATION_STATES = [...INVITATION_STATUSES, 'expired', 'declined'] as const;
export type InvitationState = (typeof INVITATION_STATES)[number];

export const invitationSchema = v.object({
  id: v.number(),
  email: v.string(),
  role: v.picklist(GROUP_ROLES),
  inviter: v.string(),
  state: v.picklist(INVITATION_STATES),
  /** Whether it could still bring a membership, and so can be withdrawn. */
  is_open: v.boolean(),
  created: v.string(),
  expires: v.string(),
});
export type Invitation = v.InferOutput<typeof invitationSchema>;

/** One for each address, in the order given. It has either an outcome or an error. */
export const invitingResultSchema = v.object({
  item: v.string(),
  outcome: v.nullable(v.picklist(['invited', 'added'])),
  error: v.nullable(v.string()),
});

/** What the holder of the link is told. */
export const invitationOfferSchema = v.object({
  email: v.string(),
  inviter_name: v.string(),
  group_name: v.string(),
  role: v.picklist(GROUP_ROLES),
  needs_certificate: v.boolean(),
  /** What the address has already. With either, the person accepts, and does not apply. */
  existing: v.nullable(v.object({ kind: v.picklist(['account', 'application']), username: v.string() })),
});
export type InvitationOffer = v.InferOutput<typeof invitationOfferSchema>;

/** For the staff who decide an application. */
export const applicantInvitationSchema = v.object({
  user_group: v.string(),
  ...v.pick(invitationSchema, ['id', 'role', 'inviter', 'state']).entries,
});
