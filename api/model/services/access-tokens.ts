import * as v from 'valibot';
import { holderEntries } from '#model/accounts/service-accounts.ts';
import type { Configuration } from '#model/configuration.ts';
import { counted } from '#model/counted.ts';
import { wholeNumber } from '#model/paging.ts';
import { singleLine } from '#model/text-rules.ts';
import { listField } from '#model/validate.ts';

export const TOKEN_KINDS = ['artifact', 'personal'] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

export const TOKEN_NAMES: Record<TokenKind, string> = {
  artifact: 'Artifactory token',
  personal: 'personal token',
};

export const EXPIRY_UNITS = { days: 86_400, hours: 3600 } as const;
export type ExpiryUnit = keyof typeof EXPIRY_UNITS;

/** Times are epoch seconds. */
export const accessTokenSchema = v.object({
  id: v.string(),
  token_id: v.string(),
  description: v.string(),
  groups: v.array(v.string()),
  issued_at: v.number(),
  /** 0 means never. Gatehouse issues no such token, but another issuer may hold one. */
  expiry: v.number(),
  last_used_at: v.nullable(v.number()),
  expired: v.boolean(),
  revocable: v.boolean(),
});
export type AccessToken = v.InferOutput<typeof accessTokenSchema>;

/** As staff see one. Its `id` is the portal's own, whoever issued it. */
export const liveTokenSchema = v.object({
  ...v.omit(accessTokenSchema, ['token_id', 'expired', 'revocable']).entries,
  kind: v.picklist(TOKEN_KINDS),
});
export type LiveToken = v.InferOutput<typeof liveTokenSchema>;

export const createdTokenSchema = v.object({ token_id: v.string(), reference_token: v.string() });
export type CreatedToken = v.InferOutput<typeof createdTokenSchema>;

/** What is asked of an issuer. */
export interface TokenOrder {
  name: string;
  groups: string[];
  seconds: number;
}

export function isRevocable(token: Pick<AccessToken, 'issued_at' | 'expiry'>, site: Configuration): boolean {
  const shortest = site.artifacts_token_revocable_expiry * EXPIRY_UNITS.hours;
  return token.expiry === 0 || token.expiry - token.issued_at >= shortest;
}

export function unrevocableWarning(site: Configuration): string {
  return `Tokens with an initial expiry under ${counted(site.artifacts_token_revocable_expiry, 'hour')} cannot be revoked`;
}

export function noArtifactAccount({ support_project: project }: Configuration): string {
  return `You need an Artifactory account to create access tokens. Please create a Jira case in the ${project} project for assistance.`;
}

const nameField = v.pipe(
  singleLine,
  v.nonEmpty('Token name is required.'),
  v.maxLength(1024, 'Token name must be shorter than 1024 characters.'),
);

const groupList = v.pipe(listField(singleLine), v.maxLength(100, 'Please select at most 100 groups.'));

const artifactGroups = v.pipe(groupList, v.nonEmpty('Please select at least one group.'));

/** A form with no group ticked leaves the field out. */
const GROUPS_FIELDS = {
  artifact: v.optional(artifactGroups, []),
  personal: v.optional(groupList, []),
};

export function longestExpiry(site: Configuration, unit: ExpiryUnit): number {
  return (site.artifacts_token_max_expiry * EXPIRY_UNITS.days) / EXPIRY_UNITS[unit];
}

function expiryField(site: Configuration, unit: ExpiryUnit): v.GenericSchema<number | string, number> {
  const max = longestExpiry(site, unit);
  return wholeNumber(1, max, `Please enter a whole number between 1 and ${max}.`);
}

export function artifactTokenSchema(site: Configuration) {
  return v.object({
    ...holderEntries,
    name: nameField,
    groups: artifactGroups,
    /** In seconds. */
    duration: wholeNumber(EXPIRY_UNITS.hours, site.artifacts_token_max_expiry * EXPIRY_UNITS.days),
  });
}

export function personalTokenSchema(site: Configuration) {
  return v.object({
    ...holderEntries,
    description: nameField,
    groups: GROUPS_FIELDS.personal,
    expiry: expiryField(site, 'days'),
  });
}

/** The form of both kinds, in which the limit of the expiry follows the unit. */
export function tokenFormSchema(site: Configuration, kind: TokenKind): v.GenericSchema<unknown, TokenOrder> {
  const inUnit = (unit: ExpiryUnit) =>
    v.object({
      unit: v.literal(unit),
      name: nameField,
      groups: GROUPS_FIELDS[kind],
      expiry: expiryField(site, unit),
    });
  return v.pipe(
    v.variant('unit', [inUnit('days'), inUnit('hours')]),
    v.transform(({ name, groups, expiry, unit }) => ({ name, groups, seconds: expiry * EXPIRY_UNITS[unit] })),
  );
}
