import * as v from 'valibot';
import {
  invitationOfferSchema,
  invitationSchema,
  invitingResultSchema,
  invitingSchema,
  MOST_INVITED_AT_ONCE,
} from '#model/groups/invitations.ts';
import { pageQuerySchema, pageSchema, rowIdField } from '#model/paging.ts';
import { linkSecretField } from '#model/sign-in/codes.ts';
import { singleLine } from '#model/text-rules.ts';
import { type Area, CACHE_TAGS, success } from './endpoint.ts';

const byLink = {
  method: 'POST',
  input: v.object({ secret: linkSecretField }),
  access: 'anyone',
  keys: 'never',
  rateLimit: 300,
} as const;

export const invitationsMap = {
  invitePeople: {
    summary: `Invites up to ${MOST_INVITED_AT_ONCE} pasted addresses, and adds those that have an active account. Needs EDIT_USER_GROUP in the group`,
    method: 'POST',
    path: '/usergroups/:id/invitations',
    input: v.object({ id: singleLine, ...invitingSchema.entries }),
    output: v.object({ ...success.entries, results: v.array(invitingResultSchema) }),
    access: 'signed-in',
    keys: 'write',
    invalidates: CACHE_TAGS,
    freshProof: ({ role }: { role: string }) => role === 'admin',
  },
  listInvitations: {
    summary: "A group's invitations, newest first, and where each stands. Needs VIEW_MEMBERSHIP in the group",
    method: 'GET',
    path: '/usergroups/:id/invitations',
    input: v.object({ id: singleLine, ...pageQuerySchema.entries }),
    output: pageSchema(invitationSchema),
    access: 'signed-in',
    keys: 'read',
    provides: ['Group'],
  },
  withdrawInvitation: {
    summary:
      'Ends an invitation. An account request that came of it stays. Needs EDIT_USER_GROUP in the group',
    method: 'DELETE',
    path: '/usergroups/:id/invitations/:invitation',
    input: v.object({ id: singleLine, invitation: rowIdField }),
    output: success,
    access: 'signed-in',
    keys: 'write',
    invalidates: ['Group', 'Request'],
  },
  readInvitation: {
    ...byLink,
    summary: "What an invitation's link offers. 403 says why it cannot be used",
    path: '/invitations/read',
    output: v.object({ ...success.entries, ...invitationOfferSchema.entries }),
  },
  acceptInvitation: {
    ...byLink,
    summary:
      "Uses an invitation's link for an address that already has an account or an open account request",
    path: '/invitations/accept',
    output: success,
    invalidates: ['Group'],
  },
} as const satisfies Area;
