import * as v from 'valibot';
import { holderEntries } from '#model/accounts/service-accounts.ts';
import { pageQuerySchema, pageSchema } from '#model/paging.ts';
import {
  accessTokenSchema,
  artifactTokenSchema,
  createdTokenSchema,
  personalTokenSchema,
  TOKEN_KINDS,
} from '#model/services/access-tokens.ts';
import { atMost, shortLine, singleLine } from '#model/text-rules.ts';
import { type Area, success } from './endpoint.ts';

const listNames = {
  method: 'GET',
  input: v.object(holderEntries),
  output: v.object({ rows: v.array(v.string()) }),
  access: 'signed-in',
  keys: 'read',
  provides: ['AccessToken'],
} as const;

const list = {
  ...listNames,
  input: v.object({ ...pageQuerySchema.entries, ...holderEntries }),
  output: pageSchema(accessTokenSchema),
} as const;

const create = {
  method: 'POST',
  output: v.object({ ...success.entries, ...createdTokenSchema.entries }),
  access: 'signed-in',
  freshProof: true,
  keys: 'never',
  invalidates: ['AccessToken'],
} as const;

const revoke = {
  method: 'DELETE',
  input: v.object({ id: shortLine, ...holderEntries }),
  output: success,
  access: 'signed-in',
  keys: 'write',
  invalidates: ['AccessToken'],
} as const;

/** Each is about the caller's own tokens or, with `service_account`, those of one that they own. No one lists or creates another person's. */
export const accessTokensMap = {
  listArtifactMemberships: {
    ...listNames,
    summary: "The caller's highest artifact permission in each group, such as `radar-artifactsWrite`",
    path: '/artifactory/memberships',
  },
  listArtifactTokens: {
    ...list,
    summary: "The caller's Artifactory tokens, newest first. 400 means that they have no account there",
    path: '/artifactory/tokens',
  },
  createArtifactToken: {
    ...create,
    summary:
      'Creates an Artifactory token that lasts `duration` seconds. `reference_token` is never shown again',
    path: '/artifactory/tokens',
    input: artifactTokenSchema,
  },
  revokeArtifactToken: {
    ...revoke,
    summary: "Revokes an Artifactory token, unless its life is under the site's threshold",
    path: '/artifactory/tokens/:id',
  },

  listPersonalTokenGroups: {
    ...listNames,
    summary: 'The group names to which the caller can scope a personal token',
    path: '/tokens/groups',
  },
  listPersonalTokens: { ...list, summary: "The caller's personal tokens, newest first", path: '/tokens' },
  createPersonalToken: {
    ...create,
    summary: 'Creates a personal token that lasts `expiry` days. `reference_token` is never shown again',
    path: '/tokens',
    input: personalTokenSchema,
  },
  revokePersonalToken: { ...revoke, summary: 'Revokes a personal token', path: '/tokens/:id' },

  verifyAccessToken: {
    summary: 'Tells a service whose token it was given and what it opens, or 401. This counts as a use',
    method: 'POST',
    path: '/tokens/verify',
    input: v.object({ token: v.pipe(singleLine, v.nonEmpty('Please enter a token'), atMost(1024)) }),
    output: v.object({
      ...success.entries,
      username: v.string(),
      kind: v.picklist(TOKEN_KINDS),
      groups: v.array(v.string()),
      expiry: v.number(),
    }),
    access: 'anyone',
    keys: 'read',
  },
} as const satisfies Area;
