import { getUnixTime } from 'date-fns';
import { withNested } from '#model/groups/group-names.ts';
import type { TokenKind } from '#model/services/access-tokens.ts';
import type { Service } from '#model/services/services.ts';
import { hashSecret } from '#server/base/secrets.ts';
import { scopesAmong } from '#server/changes/services/access-tokens.ts';
import type { Reader } from '#server/core/change.ts';
import { isRenewalDue } from '#server/policy/renewal.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { makerMayUseToken } from '#server/store/access/owners.ts';
import { type PersonAccess, recheckedAccessOf } from '#server/store/access/person.ts';
import { accountById, type AccountRow } from '#server/store/accounts/accounts.ts';
import { findLiveToken, scopesOf, stampUsed } from '#server/store/services/access-tokens.ts';
import { isStampDue } from './is-stamp-due.ts';

export interface TokenBearer extends Omit<PersonAccess, 'names'> {
  account: AccountRow;
  kind: TokenKind;
  /** The token's scopes, with the names that they imply. */
  groups: string[];
  expiry: number;
}

/** Why a token is not good. The caller is never told. */
interface RefusedToken {
  reason: string;
  user: string | null;
}

/** The one way that a built-in token is used. Its account and its scopes are checked afresh each time. */
export async function bearerOf(
  reader: Reader,
  secret: string,
  service?: Service,
): Promise<TokenBearer | RefusedToken> {
  const { db, now, settings, site } = reader;
  const token = await findLiveToken(db, hashSecret(secret), now);
  // Once Artifactory issues them, the earlier ones are in no list from which they could be revoked.
  if (!token || (token.kind === 'artifact' && settings.ARTIFACTORY_URL))
    return { reason: 'unknown or expired token', user: null };
  const account = await accountById(db, token.account_id);
  const user = account.username;
  const status = statusAt(account, now);
  if (status !== 'active') return { reason: `account ${status}`, user };
  if (isRenewalDue(account, now)) return { reason: 'renewal due', user };
  if (!(await makerMayUseToken(reader, token))) return { reason: 'maker no longer an active owner', user };
  const scopes = scopesOf(token);
  const { names, ...ofService } = await recheckedAccessOf(reader, account.id, service);
  const open = scopesAmong(names, token.kind, site);
  if (!scopes.every((name) => open.includes(name))) return { reason: 'scope no longer held', user };

  if (isStampDue(token.last_used_at, now)) {
    await stampUsed(db, token, now);
  }
  return {
    account,
    ...ofService,
    kind: token.kind,
    groups: [...new Set(withNested(scopes, site))].toSorted(),
    expiry: getUnixTime(token.expires_at),
  };
}
