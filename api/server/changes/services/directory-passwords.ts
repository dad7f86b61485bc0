import { daysAfter } from '#model/days.ts';
import { conflict } from '#server/base/refusal.ts';
import { directoryPassword, randomSecret } from '#server/base/secrets.ts';
import type { Holder } from '#server/changes/accounts/holder.ts';
import { tellOfNewCredential } from '#server/changes/sign-in/new-credential.ts';
import type { Change } from '#server/core/change.ts';
import { TOKEN_PAGES } from '#server/mail/services.ts';
import {
  deleteDirectoryPasswords,
  expiredDirectoryPasswords,
  insertDirectoryPassword,
  liveDirectoryPasswords,
  setTokenOptOut,
} from '#server/store/services/directory-passwords.ts';

const LIVE_PASSWORDS = 20;
const EXPIRIES_PER_CHANGE = 50;

/** Returns the password, of which only the directory's hash is kept. Nothing in the portal ever checks it. */
export async function makeDirectoryPassword(
  change: Change,
  owner: Holder,
  { name, expiry }: { name: string; expiry: number },
): Promise<{ id: number; password: string }> {
  const { db, now } = change;
  if ((await liveDirectoryPasswords(change, owner.id)).length >= LIVE_PASSWORDS)
    throw conflict(`You have ${LIVE_PASSWORDS} directory passwords, which is the limit. Revoke one first.`);
  // Short enough for the password fields of older products, and still 160 random bits.
  const password = `gatehouse_dir_${randomSecret().slice(0, 40)}`;
  const expires = daysAfter(now, expiry).toISOString();
  const id = await insertDirectoryPassword(db, {
    account_id: owner.id,
    maker_id: owner.makerId,
    name,
    password_hash: directoryPassword(password),
    created_at: now.toISOString(),
    expires_at: expires,
  });
  change.audit({
    action: 'directory-password.made',
    subject: owner.username,
    details: { password: id, expires },
  });
  await tellOfNewCredential(change, owner, {
    kind: 'directory password',
    name,
    removeAt: TOKEN_PAGES.personal,
  });
  return { id, password };
}

/** Without an id, all of them. Returns how many there were. */
export async function revokeDirectoryPasswords(change: Change, owner: Holder, id?: number): Promise<number> {
  const revoked = await deleteDirectoryPasswords(change.db, { account_id: owner.id, ...(id && { id }) });
  for (const password of revoked)
    change.audit({ action: 'directory-password.revoked', subject: owner.username, details: { password } });
  return revoked.length;
}

/** A directory cannot expire one password among several, so its records have each entry written again. */
export async function expireDirectoryPasswords(change: Change): Promise<'more' | undefined> {
  const expired = await expiredDirectoryPasswords(change, EXPIRIES_PER_CHANGE);
  for (const { id, account_id, username } of expired) {
    await deleteDirectoryPasswords(change.db, { account_id, id });
    change.audit({ action: 'directory-password.expired', subject: username, details: { password: id } });
  }
  return expired.length === EXPIRIES_PER_CHANGE ? 'more' : undefined;
}

export async function setTokenInDirectory(change: Change, owner: Holder, enabled: boolean): Promise<void> {
  await setTokenOptOut(change.db, owner.id, !enabled);
  change.audit({
    action: 'directory-password.token-set',
    subject: owner.username,
    details: { token: enabled ? 'on' : 'off' },
  });
}
