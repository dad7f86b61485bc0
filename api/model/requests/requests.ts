import * as v from 'valibot';
import { ACCOUNT_STATUSES, accountSchema, accountSummarySchema } from '#model/accounts/account.ts';
import { groupDetailsSchema } from '#model/groups/groups.ts';
import { applicantInvitationSchema } from '#model/groups/invitations.ts';
import { optionalParagraph, requiredParagraph, type TextSchema } from '#model/text-rules.ts';
import { applicantBackgroundSchema } from './queues.ts';
import {
  REQUEST_KIND_NAMES,
  REQUEST_KINDS,
  type RequestKind,
  type RequestPayloads,
} from './request-kinds.ts';

export const REQUEST_STATUSES = ['pending', 'incomplete', 'denied', 'approved', 'cancelled'] as const;
export type RequestStatus = (typeof REQUEST_STATUSES)[number];
export const OPEN_STATUSES: readonly RequestStatus[] = ['pending', 'incomplete'];
export const FAILED_STATUSES: readonly RequestStatus[] = ['denied', 'cancelled'];

/** The page on which a request's own people see it. */
export function ownRequestPath(request: { id: number }): string {
  return `/my-requests/${request.id}`;
}

/** What a decider can do to a request. */
export const DECIDER_ACTIONS = ['approve', 'deny', 'ask', 'comment'] as const;
export type DeciderAction = (typeof DECIDER_ACTIONS)[number];
export type RequestAction = DeciderAction | 'answer' | 'cancel' | 'lapse';

const HISTORY_EVENTS = [
  ...DECIDER_ACTIONS,
  'answer',
  'cancel',
  'file',
  'confirm',
  'unconfirmed',
  'warning',
] as const;
export type HistoryEvent = (typeof HISTORY_EVENTS)[number];

/** A history entry whose comment contains this is highlighted. */
export const WARNING_MARK = '[Warning]';

export const ANSWER_LIMIT = 1000;
export const answerField = requiredParagraph('A response is required.', ANSWER_LIMIT);

export function commentField(kind: RequestKind, action: DeciderAction): TextSchema {
  const limit = REQUEST_KINDS[kind].commentLimit;
  if (action === 'ask')
    return requiredParagraph('Please enter a comment describing the information needed', limit);
  return action === 'comment' ? requiredParagraph('Please enter a comment', limit) : optionalParagraph(limit);
}

const commonSchema = v.object({
  id: v.number(),
  status: v.picklist(REQUEST_STATUSES),
  username: v.string(),
  first_name: v.string(),
  last_name: v.string(),
  email: v.string(),
  /** Null for the kinds that confirm no address. */
  email_confirmed: v.nullable(v.boolean()),
  /** The group whose admins decide it. Null for the site's queues. */
  group_id: v.nullable(v.string()),
  reason: v.string(),
  submitter: v.string(),
  adjudicator: v.nullable(v.string()),
  /** The details of the person whom it is about are gone. */
  is_erased: v.boolean(),
  created: v.string(),
  updated: v.string(),
});

export const requestUpdateSchema = v.object({
  id: v.number(),
  event: v.picklist(HISTORY_EVENTS),
  status: v.picklist(REQUEST_STATUSES),
  username: v.string(),
  /** The admin whose stand-in took this step. */
  stood_in_for: v.optional(v.string()),
  /** On a `cancel` that no one asked for: the request had waited too long. */
  lapsed: v.optional(v.literal(true)),
  comment: v.string(),
  created: v.string(),
});
export type RequestUpdate = v.InferOutput<typeof requestUpdateSchema>;

/** What surrounds a membership request. */
const membershipContextSchema = v.object({
  /** What the person holds now. Null for a non-member, and once the request is settled. */
  present: v.nullable(v.object({ direct: v.array(v.string()), ends_on: v.nullable(v.string()) })),
  /** The end that approval gave, or would give today. Null is no end. Absent once denied or cancelled. */
  granted_end: v.optional(v.nullable(v.string())),
  /** The group as it was when the request was settled, for those who can see the group. */
  group_then: v.optional(v.omit(groupDetailsSchema, ['groups'])),
});
export type MembershipContext = v.InferOutput<typeof membershipContextSchema>;

const waitingSchema = v.object({
  decided_by: v.picklist(['group', 'staff']),
  /** Empty where the caller may not know who they are. */
  deciders: v.array(v.object({ name: v.string(), is_stand_in: v.boolean() })),
  has_more_deciders: v.boolean(),
  /** Null where the site lets requests wait. */
  lapses: v.nullable(v.string()),
});
export type Waiting = v.InferOutput<typeof waitingSchema>;

const detailSchema = v.object({
  updates: v.array(requestUpdateSchema),
  /** As much of the account as the caller may see. Null until a new account exists. */
  account: v.nullable(v.union([accountSchema, accountSummarySchema])),
  actions: v.array(v.picklist(DECIDER_ACTIONS)),
  /** Why a caller who usually decides this kind may not decide this one, or may only deny it. */
  refusal: v.nullable(v.string()),
  /** For the staff who look at a new-account request. */
  background: v.optional(applicantBackgroundSchema),
  may_erase: v.optional(v.boolean()),
  invitations: v.optional(v.array(applicantInvitationSchema)),
  membership: v.optional(membershipContextSchema),
  /** For the people of an open request. */
  waiting: v.optional(waitingSchema),
});

export type RequestRow<Kind extends RequestKind = RequestKind> = {
  [Each in Kind]: v.InferOutput<typeof commonSchema> & { kind: Each } & RequestPayloads[Each];
}[Kind];
export type RequestDetail<Kind extends RequestKind = RequestKind> = RequestRow<Kind> &
  v.InferOutput<typeof detailSchema>;

/** On the wire a payload's fields stand beside the common ones. */
function anyKindSchema<Request>(extra: v.ObjectEntries): v.GenericSchema<Request> {
  const options = REQUEST_KIND_NAMES.map((kind) =>
    v.object({
      ...commonSchema.entries,
      ...REQUEST_KINDS[kind].payload.entries,
      ...extra,
      kind: v.literal(kind),
    }),
  );
  // The compiler cannot follow a union that is assembled in a loop.
  return v.variant('kind', options) as unknown as v.GenericSchema<Request>;
}

export const requestRowSchema = anyKindSchema<RequestRow>({});
/** Whether the caller could approve or deny it without opening it. */
export type QueueRow = RequestRow & { decidable: boolean; warnings: string[] };
export const queueRowSchema = anyKindSchema<QueueRow>({
  decidable: v.boolean(),
  /** The history's standing warnings, for those who may open the request. */
  warnings: v.array(v.string()),
});
export const requestDetailSchema = anyKindSchema<RequestDetail>(detailSchema.entries);

/** Requests that wait for a decider, as `total_{kind}`. */
export const requestSummarySchema = v.object({
  total_authchange: v.number(),
  total_profilechange: v.number(),
  total_mailinglist: v.number(),
  total_new: v.number(),
  total_usergroup: v.number(),
  total_unlock: v.number(),
  total_serviceaccount: v.number(),
  total_factorreset: v.number(),
  total_namechange: v.number(),
});

export const applicationStatusSchema = v.object({
  status: v.picklist(REQUEST_STATUSES),
  comment: v.string(),
  username: v.string(),
  /** What has become of the account since, if the request was approved. */
  account_status: v.optional(v.picklist(ACCOUNT_STATUSES)),
});
export type ApplicationStatus = v.InferOutput<typeof applicationStatusSchema>;
