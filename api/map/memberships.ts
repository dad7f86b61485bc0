import * as v from 'valibot';
import { roleAmong } from '#model/groups/group-names.ts';
import {
  membershipChangeSchema,
  membershipOutcomeSchema,
  membershipSchema,
  membershipSearchSchema,
} from '#model/groups/memberships.ts';
import { cursorPageSchema } from '#model/paging.ts';
import { type Area, CACHE_TAGS, success } from './endpoint.ts';

const changeMembership = {
  method: 'POST',
  input: membershipChangeSchema,
  output: v.object({ ...success.entries, ...membershipOutcomeSchema.entries }),
  access: 'signed-in',
  keys: 'write',
  freshProof: ({ join }: { join: string[] }) => roleAmong(join) === 'admin',
  invalidates: CACHE_TAGS,
} as const;

export const membershipsMap = {
  searchMemberships: {
    summary:
      "A person's memberships or a group's members. Other people's need VIEW_MEMBERSHIP or VIEW_ACCOUNT",
    method: 'POST',
    path: '/memberships/search',
    input: membershipSearchSchema,
    output: cursorPageSchema(membershipSchema),
    access: 'signed-in',
    keys: 'read',
    provides: ['Group'],
  },
  requestMembership: {
    ...changeMembership,
    summary: "Joins a group. Gains queue for its admins; an admin's own call applies at once, for anyone",
    path: '/requests/membership/new',
  },
  updateMembership: {
    ...changeMembership,
    summary: 'Changes or leaves a membership, by the same rules. Reductions apply at once',
    path: '/requests/membership/update',
  },
} as const satisfies Area;
