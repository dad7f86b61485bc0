import * as v from 'valibot';
import { reasonField } from '#model/accounts/account-reasons.ts';
import { knownUsernameField as username } from '#model/accounts/account.ts';
import { activitySchema, ownDataSchema } from '#model/accounts/own-data.ts';
import { rowIdField, wholeNumber } from '#model/paging.ts';
import { type Area, CACHE_TAGS, noInput, success } from './endpoint.ts';

export const erasureMap = {
  eraseAccount: {
    summary: "Erases a closed account's personal details everywhere, for good. Its username stays reserved",
    method: 'POST',
    path: '/accounts/:username/erase',
    input: v.object({ username, comment: reasonField }),
    output: success,
    access: { permission: 'ERASE_PEOPLE' },
    keys: 'write',
    invalidates: CACHE_TAGS,
    freshProof: true,
  },
  eraseApplication: {
    summary: 'Erases the personal details of an account request that was denied or cancelled, for good',
    method: 'POST',
    path: '/requests/new/:id/erase',
    input: v.object({ id: rowIdField, comment: reasonField }),
    output: success,
    access: { permission: 'ERASE_PEOPLE' },
    keys: 'write',
    invalidates: CACHE_TAGS,
    freshProof: true,
  },
  downloadOwnData: {
    summary: 'What the site holds about the caller, without secrets or the notes of staff',
    method: 'POST',
    path: '/my-data',
    input: noInput,
    output: ownDataSchema,
    access: 'signed-in',
    keys: 'never',
    freshProof: true,
  },
  downloadOwnActivity: {
    summary: "The caller's records in the audit log, in parts: send `next` back as `after` until it is null",
    method: 'POST',
    path: '/my-data/activity',
    input: v.object({ after: v.optional(wholeNumber(0, Number.MAX_SAFE_INTEGER), 0) }),
    output: v.object({ rows: v.array(activitySchema), next: v.nullable(v.number()) }),
    access: 'signed-in',
    keys: 'never',
    freshProof: true,
  },
} as const satisfies Area;
