import { conflict, forbidden } from '#server/base/refusal.ts';
import { randomSecret } from '#server/base/secrets.ts';
import { tellOfLiveKeys } from '#server/changes/services/outliving-tokens.ts';
import type { Change } from '#server/core/change.ts';
import { endMarkedServiceSessions } from '#server/core/end-service-sessions.ts';
import {
  accountNeedsSecondFactor,
  accountsWithWeakSessions,
  secondFactorFactsOf,
  siteRequiresSecondFactor,
} from '#server/store/access/second-factor.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { markServiceSessionsEnding } from '#server/store/services/service-sessions.ts';
import {
  deleteSecondFactorOf,
  factorsOf,
  insertSecondFactor,
  storeRecoveryCodes,
} from '#server/store/sign-in/factors.ts';
import { endTokenOnlySignInsOf } from '#server/store/sign-in/sign-in-endings.ts';
import type { Db } from '#server/store/tables.ts';
import { recordFactorNews } from './factor-news.ts';

const RECOVERY_CODES = 10;
/** 128 bits. */
const RECOVERY_CODE_LENGTH = 32;
const ACCOUNTS_PER_SWEEP = 50;

export function refuseOtherThanToken(account: AccountRow): void {
  if (account.authentication_type !== 'token')
    throw forbidden("A second factor is for token accounts. This account's method is two factors already.");
}

/** Returns the codes, in groups for reading. Only their hashes are kept. */
async function makeRecoveryCodes(db: Db, account: AccountRow): Promise<string[]> {
  const codes = Array.from({ length: RECOVERY_CODES }, () => randomSecret().slice(0, RECOVERY_CODE_LENGTH));
  await storeRecoveryCodes(db, account.id, codes);
  return codes.map((code) => code.replaceAll(/(.{8})(?=.)/g, '$1-'));
}

export async function replaceRecoveryCodes(change: Change, account: AccountRow): Promise<string[]> {
  if (!(await accountNeedsSecondFactor(change, account.id)))
    throw conflict('Recovery codes come with a second factor, and this account has none.');
  await recordFactorNews(change, account, 'New recovery codes were made', {
    action: 'recovery-codes.replaced',
    comment: 'New recovery codes were made, and any earlier ones no longer work.',
  });
  return makeRecoveryCodes(change.db, account);
}

/** Returns the recovery codes, or none if it was on already. Every sign-in that has shown no factor ends. */
export async function turnOnSecondFactor(change: Change, account: AccountRow): Promise<string[]> {
  const { db, now } = change;
  refuseOtherThanToken(account);
  if ((await secondFactorFactsOf(db, account.id)).has_turned_on_second_factor) return [];
  await insertSecondFactor(db, account.id);
  await endTokenOnlySignInsOf(db, account.id, now);
  await recordFactorNews(change, account, 'Your second factor was turned on', {
    action: 'second-factor.turned-on',
    comment: 'The second factor was turned on. The authentication token no longer signs in by itself.',
  });
  // They were made with the token alone, and need no factor.
  await tellOfLiveKeys(change, account);
  return makeRecoveryCodes(db, account);
}

export async function turnOffSecondFactor(change: Change, account: AccountRow): Promise<void> {
  const facts = await secondFactorFactsOf(change.db, account.id);
  if (siteRequiresSecondFactor(change.site, facts))
    throw conflict(
      'This site requires a second factor for your account. Add another before you remove the last.',
    );
  // Even if it was never turned on: a site that once required it may have given recovery codes.
  await deleteSecondFactorOf(change.db, account.id);
  if (!facts.has_turned_on_second_factor) return;
  await recordFactorNews(change, account, 'Your second factor was turned off', {
    action: 'second-factor.turned-off',
    comment: 'The second factor was turned off, and no authenticator app or recovery code works any more.',
  });
}

/** For after a removal. Recovery codes alone are no second factor. */
export async function turnOffIfNoFactorIsLeft(change: Change, account: AccountRow): Promise<void> {
  const left = await factorsOf(change.db, account.id);
  if (left.every((factor) => factor === 'recovery-code')) await turnOffSecondFactor(change, account);
}

/** A new setting or role can require the factor of someone who is signed in to services. This tells those services. */
export async function endWeakServiceSessions(change: Change): Promise<'more' | void> {
  if (change.site.second_factor === 'optional') return undefined;
  const accounts = await accountsWithWeakSessions(change);
  for (const account_id of accounts.slice(0, ACCOUNTS_PER_SWEEP))
    await markServiceSessionsEnding(change.db, { account_id, proved_by: 'token' });
  await endMarkedServiceSessions(change);
  return accounts.length > ACCOUNTS_PER_SWEEP ? 'more' : undefined;
}
