import { daysAfter } from '#model/days.ts';
import { KEY_WARNING_DAYS, API_KEYS_PAGE, type NewApiKey } from '#model/sign-in/api-keys.ts';
import { conflict } from '#server/base/refusal.ts';
import { hashSecret, randomSecret } from '#server/base/secrets.ts';
import type { Holder } from '#server/changes/accounts/holder.ts';
import type { Change } from '#server/core/change.ts';
import { keyExpiringMail } from '#server/mail/api-keys.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import {
  type ApiKeyRow,
  deleteKeys,
  insertKey,
  liveKeysOf,
  takeKeysToRemindOf,
} from '#server/store/sign-in/api-keys.ts';
import { tellOfNewCredential } from './new-credential.ts';

/** It tells secret scanners, and whoever finds one, what a key is. */
const PREFIX = 'gatehouse_key_';
const LIVE_KEYS = 20;
const REMINDERS_PER_CHANGE = 100;

export function looksLikeApiKey(text: string): boolean {
  return text.startsWith(PREFIX);
}

/** A short life gets a short warning, and a key for a day or two gets none. */
function reminderTime(now: Date, days: number): string | null {
  const warning = Math.min(KEY_WARNING_DAYS, Math.floor(days / 3));
  return warning === 0 ? null : daysAfter(now, days - warning).toISOString();
}

/** Returns the key, of which only the hash is kept. */
export async function makeApiKey(
  change: Change,
  holder: Holder,
  { name, expiry, read_only }: NewApiKey,
): Promise<{ id: number; key: string; expires: string }> {
  const { db, now } = change;
  if ((await liveKeysOf(change, holder.id)).length >= LIVE_KEYS)
    throw conflict(`${holder.username} has ${LIVE_KEYS} API keys, which is the limit. Revoke one first.`);
  const key = PREFIX + randomSecret();
  const expires = daysAfter(now, expiry).toISOString();
  const { id } = await insertKey(db, {
    account_id: holder.id,
    maker_id: holder.makerId,
    name,
    key_hash: hashSecret(key),
    is_read_only: read_only ? 1 : 0,
    created_at: now.toISOString(),
    expires_at: expires,
    remind_at: reminderTime(now, expiry),
  });
  change.audit({
    action: 'api-key.made',
    subject: holder.username,
    details: { key: id, name, expires, read_only },
  });
  await tellOfNewCredential(change, holder, { kind: 'API key', name, removeAt: API_KEYS_PAGE });
  return { id, key, expires };
}

/** Without an id, all of them. Returns those that there were. */
export async function revokeApiKeys(change: Change, holder: Holder, id?: number): Promise<ApiKeyRow[]> {
  const revoked = await deleteKeys(change.db, { account_id: holder.id, ...(id && { id }) });
  for (const { id: key, name } of revoked)
    change.audit({ action: 'api-key.revoked', subject: holder.username, details: { key, name } });
  return revoked;
}

export async function remindOfExpiringKeys(change: Change): Promise<'more' | undefined> {
  const keys = await takeKeysToRemindOf(change, REMINDERS_PER_CHANGE);
  // After downtime, no one is reminded of a day that has passed.
  for (const key of keys.filter(({ expires_at }) => expires_at > change.now.toISOString()))
    change.notify((await accountById(change.db, key.account_id)).email, keyExpiringMail(key));
  return keys.length === REMINDERS_PER_CHANGE ? 'more' : undefined;
}
