import { addSeconds, getUnixTime, startOfSecond } from 'date-fns';
import { parseGroupName, withNested } from '#model/groups/group-names.ts';
import type { DirectNames } from '#model/groups/membership-difference.ts';
import {
  type CreatedToken,
  TOKEN_NAMES,
  type TokenKind,
  type TokenOrder,
} from '#model/services/access-tokens.ts';
import type { Catalogue } from '#model/services/services.ts';
import { conflict, Refusal } from '#server/base/refusal.ts';
import { hashSecret, randomSecret } from '#server/base/secrets.ts';
import type { Holder } from '#server/changes/accounts/holder.ts';
import { tellOfNewCredential } from '#server/changes/sign-in/new-credential.ts';
import type { Change } from '#server/core/change.ts';
import { TOKEN_PAGES, tokenRevokedMail } from '#server/mail/services.ts';
import { accessOf } from '#server/store/access/person.ts';
import {
  artifactoryTokensOf,
  countLiveTokens,
  deleteToken,
  deleteTokensScopedTo,
  insertToken,
  namesInTokensOf,
  type TokenRow,
} from '#server/store/services/access-tokens.ts';
import type { Moment } from '#server/store/tables.ts';

const LIVE_TOKENS_PER_KIND = 100;

/** They tell secret scanners, and whoever finds one, what a token is. */
const PREFIXES: Record<TokenKind, string> = { artifact: 'gatehouse_art_', personal: 'gatehouse_pat_' };

/** Of the names that a person holds, those to which a token of this kind can be scoped. */
export function scopesAmong(names: readonly string[], kind: TokenKind, site: Catalogue): string[] {
  return names.filter((name) => {
    const { slot } = parseGroupName(name, site);
    return kind === 'artifact' ? slot === 'artifactory' : slot !== 'notification';
  });
}

export async function scopesOpenTo(moment: Moment, accountId: number, kind: TokenKind): Promise<string[]> {
  return scopesAmong((await accessOf(moment, accountId)).names, kind, moment.site).toSorted();
}

export async function refuseUnheldScopes(
  moment: Moment,
  owner: Holder,
  kind: TokenKind,
  scopes: string[],
): Promise<void> {
  const open = await scopesOpenTo(moment, owner.id, kind);
  const unheld = scopes.find((name) => !open.includes(name));
  if (unheld === undefined) return;
  const message = `You cannot create this token for ${unheld}.`;
  throw new Refusal(403, message, { fields: { groups: message } });
}

export function looksLikeAccessToken(text: string): boolean {
  return Object.values(PREFIXES).some((prefix) => text.startsWith(prefix));
}

/** Returns the row's id. */
export async function recordToken(
  change: Change,
  owner: Holder,
  kind: TokenKind,
  order: TokenOrder,
  token: { secret: string } | { artifactoryId: string },
): Promise<number> {
  const { db, now } = change;
  const groups = [...new Set(order.groups)];
  await refuseUnheldScopes(change, owner, kind, groups);
  if ((await countLiveTokens(db, { accountId: owner.id, kind }, now)) >= LIVE_TOKENS_PER_KIND) {
    throw conflict(
      `You have ${LIVE_TOKENS_PER_KIND} ${TOKEN_NAMES[kind]}s, which is the limit. Revoke one first.`,
    );
  }

  // The API tells times in whole seconds, and a token must end when it says that it does.
  const issued = startOfSecond(now);
  const expires_at = addSeconds(issued, order.seconds).toISOString();
  const artifactory_id = 'artifactoryId' in token ? token.artifactoryId : undefined;
  const id = await insertToken(
    db,
    {
      account_id: owner.id,
      maker_id: owner.makerId,
      kind,
      token_hash: hashSecret('secret' in token ? token.secret : randomSecret()),
      artifactory_id,
      description: order.name,
      issued_at: issued.toISOString(),
      expires_at,
    },
    groups,
  );
  change.audit({
    action: 'access-token.issued',
    subject: owner.username,
    details: { token: artifactory_id ?? id, kind, groups, expires: expires_at },
  });
  await tellOfNewCredential(change, owner, {
    kind: TOKEN_NAMES[kind],
    name: order.name,
    removeAt: TOKEN_PAGES[kind],
  });
  return id;
}

/** Returns the token, of which only the hash is kept. */
export async function issueToken(
  change: Change,
  owner: Holder,
  kind: TokenKind,
  order: TokenOrder,
): Promise<CreatedToken> {
  const secret = PREFIXES[kind] + randomSecret();
  const id = await recordToken(change, owner, kind, order, { secret });
  return { token_id: String(id), reference_token: secret };
}

/** Follows the deletion of a token's row. */
function finishRevocation(
  change: Change,
  { username }: Holder,
  token: Pick<TokenRow, 'id' | 'kind' | 'artifactory_id'>,
  lost?: string,
): void {
  const { id, kind, artifactory_id: tokenId } = token;
  change.audit({
    action: 'access-token.revoked',
    subject: username,
    details: { token: tokenId ?? id, kind, lost },
  });
  if (tokenId) change.enqueue('artifactory-revoke', { username, tokenId });
}

/** For a token that Artifactory has revoked already. One that was made there has no row. */
export async function forgetArtifactoryToken(change: Change, owner: Holder, tokenId: string): Promise<void> {
  const row = (await artifactoryTokensOf(change.db, owner.id)).find(
    (each) => each.artifactory_id === tokenId,
  );
  if (row) await deleteToken(change.db, row.id);
  change.audit({
    action: 'access-token.revoked',
    subject: owner.username,
    details: { token: tokenId, kind: 'artifact' },
  });
}

/** Artifactory cannot suspend a token, so a lock revokes them, and an unlock does not bring them back. */
export async function revokeArtifactoryTokens(change: Change, owner: Holder): Promise<void> {
  for (const token of await artifactoryTokensOf(change.db, owner.id)) await revokeToken(change, owner, token);
  if (!change.settings.ARTIFACTORY_URL) return;
  change.enqueue('artifactory-revoke-all', {
    username: owner.username,
    issuedBefore: getUnixTime(change.now) + 1,
  });
}

export async function revokeToken(change: Change, owner: Holder, token: TokenRow): Promise<void> {
  await deleteToken(change.db, token.id);
  finishRevocation(change, owner, token);
}

interface Loss {
  account: Holder & { email: string };
  before: DirectNames;
  after: DirectNames;
}

function lostNames({ site }: Change, { before, after }: Omit<Loss, 'account'>): string[] {
  const kept = withNested(after, site);
  return withNested(before, site).filter((held) => !kept.includes(held));
}

export function revokeTokensOfLostNames(change: Change, losses: Loss[]): Promise<void> {
  return revokeTokensNaming(
    change,
    losses.map(({ account, ...names }) => ({ account, lost: lostNames(change, names) })),
  );
}

/** Whatever a token's life, and with one statement for each lost name that a token has, rather than for each person. */
export async function revokeTokensNaming(
  change: Change,
  losses: { account: Loss['account']; lost: string[] }[],
): Promise<void> {
  const losers = new Map<string, Map<number, Loss['account']>>();
  for (const { account, lost } of losses) {
    for (const name of lost) {
      losers.set(name, (losers.get(name) ?? new Map<number, Loss['account']>()).set(account.id, account));
    }
  }
  const deleted: DeletedToken[] = [];
  const scoped = await namesInTokensOf(change.db, [...new Set(losses.map(({ account }) => account.id))]);
  for (const [name, owners] of losers)
    if (scoped.has(name)) deleted.push(...(await revokeTokensScopedTo(change, name, owners)));
  if (!change.settings.ARTIFACTORY_URL) return;
  for (const { account, lost } of losses) {
    if (lost.length === 0) continue;
    change.enqueue('artifactory-revoke-lost', {
      username: account.username,
      lost,
      issuedBefore: getUnixTime(change.now) + 1,
      revoked: deleted.flatMap((token) => (token.account_id === account.id && token.artifactory_id) || []),
    });
  }
}

type DeletedToken = Pick<TokenRow, 'account_id' | 'artifactory_id'>;

/** `owners` is keyed by account id. */
async function revokeTokensScopedTo(
  change: Change,
  name: string,
  owners: Map<number, Loss['account']>,
): Promise<DeletedToken[]> {
  const deleted = await deleteTokensScopedTo(change.db, name, [...owners.keys()], change.now);
  for (const token of deleted) {
    const owner = owners.get(token.account_id);
    if (!owner) continue;
    finishRevocation(change, owner, token, name);
    change.notify(owner.email, tokenRevokedMail(token, name));
  }
  return deleted;
}

export function revokeTokenMadeInArtifactory(
  change: Change,
  { username, email, status }: Loss['account'] & { status: string },
  { token_id: tokenId, description }: { token_id: string; description: string },
  lost: string,
): void {
  change.audit({
    action: 'access-token.revoked',
    subject: username,
    details: { token: tokenId, kind: 'artifact', lost },
  });
  change.enqueue('artifactory-revoke', { username, tokenId });
  if (status === 'active') change.notify(email, tokenRevokedMail({ kind: 'artifact', description }, lost));
}
