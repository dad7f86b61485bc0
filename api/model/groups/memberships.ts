import * as v from 'valibot';
import { accountSummarySchema, knownUsernameField } from '#model/accounts/account.ts';
import { dayField } from '#model/days.ts';
import { afterField } from '#model/list-export.ts';
import { pageQuerySchema } from '#model/paging.ts';
import { optionalParagraph, singleLine } from '#model/text-rules.ts';
import { listField } from '#model/validate.ts';
import { GROUP_ROLES } from './group-names.ts';

export const membershipSchema = v.object({
  id: v.string(),
  user_group: v.string(),
  group: v.object({ name: v.string(), description: v.string() }),
  username: v.string(),
  account: accountSummarySchema,
  role: v.picklist(GROUP_ROLES),
  direct: v.array(v.string()),
  nested: v.array(v.string()),
  updated: v.string(),
  /** The first day, in UTC, on which it no longer holds. Absent where it has no end. */
  ends_on: v.optional(v.string()),
});
export type Membership = v.InferOutput<typeof membershipSchema>;

export const MEMBER_FILTER_FIELDS = ['any', 'last_name', 'first_name', 'username'] as const;

export const membershipSearchSchema = v.object({
  username: v.optional(knownUsernameField),
  user_group: v.optional(singleLine),
  /** Among a group's members, `term` is looked for in this field. Among a person's, in the groups. */
  term_in: v.optional(v.picklist(MEMBER_FILTER_FIELDS), 'any'),
  role: v.optional(v.picklist(['all', ...GROUP_ROLES]), 'all'),
  ...pageQuerySchema.entries,
  /** Among a group's members, the `next` of the page before. `start_index` then counts from there. */
  after: afterField,
});
export type MembershipSearch = v.InferOutput<typeof membershipSearchSchema>;

/** What narrows a group's list of members, and its export. */
export const memberFilterSchema = v.pick(membershipSearchSchema, ['term', 'term_in', 'role']);
export type MemberFilter = v.InferOutput<typeof memberFilterSchema>;

export const REASON_REQUIRED = 'Reason is required.';

const namesField = v.optional(
  v.pipe(listField(singleLine), v.maxLength(200, 'Must have at most 200 names')),
  [],
);

export const membershipChangeSchema = v.object({
  user_group: v.pipe(singleLine, v.nonEmpty('Please enter a group')),
  username: v.optional(knownUsernameField),
  join: namesField,
  leave: namesField,
  /** Left out, the end date stays as it is. Empty, the membership lasts as long as the group allows. */
  ends_on: v.optional(dayField),
  reason: v.optional(optionalParagraph(), ''),
  /** The membership as the caller saw it. If it has changed since, the answer is 409. */
  expected: v.optional(v.object({ direct: namesField, ends_on: v.optional(dayField, '') })),
  /** It grants nothing: what happens follows from who asks and from the names. */
  updateIntent: v.optional(v.picklist(['request', 'update', 'leave', 'join'])),
});
export type MembershipChange = v.InferOutput<typeof membershipChangeSchema>;

/** Both are true when reductions took effect and gains wait for an admin. */
export const membershipOutcomeSchema = v.object({ applied: v.boolean(), queued: v.boolean() });
export type MembershipOutcome = v.InferOutput<typeof membershipOutcomeSchema>;
