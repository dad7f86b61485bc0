import * as v from 'valibot';
import { accountEndSchema } from '#model/accounts/account-end.ts';
import { optionalReasonField, reasonField } from '#model/accounts/account-reasons.ts';
import { knownUsernameField as username } from '#model/accounts/account.ts';
import { newPersonSchema } from '#model/accounts/new-person.ts';
import { SITE_ROLES } from '#model/accounts/permissions.ts';
import { nameCorrectionSchema } from '#model/accounts/profile.ts';
import { expectedField } from '#model/edits.ts';
import { shortLine } from '#model/text-rules.ts';
import { type Area, CACHE_TAGS, success } from './endpoint.ts';

export const accountAdministrationMap = {
  addPerson: {
    summary: "Makes a person's account without a request, and mails them its enrolment link",
    method: 'POST',
    path: '/accounts',
    input: newPersonSchema,
    output: v.object({ ...success.entries, username: v.string() }),
    access: { permission: 'IMPORT_RECORDS' },
    keys: 'write',
    invalidates: ['Account'],
  },
  lockAccount: {
    summary: 'Locks an account, and ends its sign-ins and codes. Only site admins lock staff',
    method: 'POST',
    path: '/accounts/:username/lock',
    input: v.object({ username, comment: reasonField }),
    output: success,
    access: { permission: 'LOCK_ACCOUNT' },
    keys: 'write',
    invalidates: CACHE_TAGS,
  },
  unlockAccount: {
    summary: 'Unlocks an account, and settles its open unlock request',
    method: 'POST',
    path: '/accounts/:username/unlock',
    input: v.object({
      username,
      comment: optionalReasonField,
      expected_updated: v.optional(
        v.pipe(
          shortLine,
          v.description("The account's `updated` as the caller read it. If it differs now, the call is 409."),
        ),
        '',
      ),
    }),
    output: success,
    access: { permission: 'UNLOCK_ACCOUNT' },
    keys: 'write',
    invalidates: CACHE_TAGS,
  },
  closeAccount: {
    summary: 'Closes an account at once and for good. Only site admins close staff',
    method: 'POST',
    path: '/requests/close',
    input: v.object({ username, reason: reasonField }),
    output: success,
    access: { permission: 'SUBMIT_SURROGATE_REQUEST' },
    keys: 'write',
    invalidates: CACHE_TAGS,
  },
  setAccountEnd: {
    summary:
      'Sets the day on which an account is locked, or with an empty date removes it. No one changes their own',
    method: 'PUT',
    path: '/accounts/:username/end-date',
    input: v.object({ username, ...accountEndSchema.entries, expected: expectedField }),
    output: success,
    access: { permission: 'LOCK_ACCOUNT' },
    keys: 'write',
    invalidates: CACHE_TAGS,
    freshProof: true,
  },
  correctName: {
    summary: "Corrects an account's first and last name",
    method: 'POST',
    path: '/accounts/:username/name',
    input: v.object({ username, ...nameCorrectionSchema.entries, expected: expectedField }),
    output: success,
    access: { permission: 'EDIT_ACCOUNT' },
    keys: 'write',
    invalidates: ['Account', 'Session'],
  },
  resendEnrolment: {
    summary: 'Mails an active account its enrolment link again',
    method: 'POST',
    path: '/accounts/:username/enrolment',
    input: v.object({ username }),
    output: success,
    access: { permission: 'EDIT_ACCOUNT' },
    keys: 'write',
    invalidates: ['Account'],
  },
  setSiteRole: {
    summary: 'Grants or withdraws a site role',
    method: 'PUT',
    path: '/accounts/:username/roles',
    input: v.object({ username, role: v.picklist(SITE_ROLES), granted: v.boolean() }),
    output: success,
    access: { permission: 'MANAGE_ROLES' },
    keys: 'never',
    invalidates: ['Account', 'Security', 'Session'],
    freshProof: true,
  },
} as const satisfies Area;
