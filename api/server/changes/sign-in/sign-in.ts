import { addHours } from 'date-fns';
import type { ProvedBy } from '#model/sign-in/proofs.ts';
import { hashSecret, randomSecret } from '#server/base/secrets.ts';
import type { Change } from '#server/core/change.ts';
import { type AccountRow, stampAuthenticated } from '#server/store/accounts/accounts.ts';
import { handOverServiceSessions } from '#server/store/services/service-sessions.ts';
import { deleteSignIn, insertSignIn, wasSignedIn } from '#server/store/sign-in/sign-ins.ts';
import type { Db } from '#server/store/tables.ts';
import { clearSignInFailures } from './sign-in-failures.ts';

/**
 * The hash of the browser's cookie, if that was a sign-in's. A visitor's cookie never becomes one, so this can be asked
 * before the change, where no other waits for it.
 */
export async function earlierSignIn(db: Db, cookie: string | undefined): Promise<string | undefined> {
  const hash = cookie && hashSecret(cookie);
  return hash && (await wasSignedIn(db, hash)) ? hash : undefined;
}

/** Returns the new cookie. The browser's earlier sign-in ends. */
export async function startSignIn(
  change: Change,
  account: AccountRow,
  provedBy: ProvedBy,
  { earlier, agreementAccepted }: { earlier: string | undefined; agreementAccepted: boolean },
): Promise<string> {
  const { db, now, settings } = change;
  const cookie = randomSecret();
  if (earlier) {
    await handOverServiceSessions(db, account.id, earlier, hashSecret(cookie));
    await deleteSignIn(db, earlier);
  }
  await insertSignIn(db, {
    cookie_hash: hashSecret(cookie),
    account_id: account.id,
    source: change.source,
    proved_by: provedBy,
    proved_at: now.toISOString(),
    created_at: now.toISOString(),
    last_seen_at: now.toISOString(),
    expires_at: addHours(now, settings.SIGN_IN_HOURS).toISOString(),
  });
  await stampAuthenticated(db, account.id, now);
  await clearSignInFailures(db, account);

  const who = { actor: account.username, subject: account.username };
  if (agreementAccepted && settings.AGREEMENT_FILE) {
    change.audit({ ...who, action: 'agreement.accepted', details: { file: settings.AGREEMENT_FILE } });
  }
  change.audit({ ...who, action: 'sign-in.started', details: { method: provedBy } });
  return cookie;
}

/** Without a username, the sign-in has lapsed. The services that it opened may still be signed in to. */
export async function endSignIn(change: Change, username: string | undefined, cookie: string): Promise<void> {
  await deleteSignIn(change.db, hashSecret(cookie));
  if (username) change.audit({ action: 'sign-in.ended', subject: username });
}
