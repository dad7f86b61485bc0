import { addMinutes } from 'date-fns';
import { APP_DIGITS, WRONG_APP_CODE } from '#model/sign-in/factors.ts';
import { SECURITY_PAGE } from '#model/sign-in/proofs.ts';
import { conflict, invalidInput, Refusal } from '#server/base/refusal.ts';
import { makeSeed, stepOfCode } from '#server/base/secrets/one-time-codes.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import type { Change } from '#server/core/change.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import {
  deleteApp,
  findApp,
  findAppOffer,
  replaceApp,
  replaceAppOffer,
} from '#server/store/sign-in/factors.ts';
import { recordFactorNews } from './factor-news.ts';
import { tellOfNewCredential } from './new-credential.ts';
import { refuseOtherThanToken, turnOffIfNoFactorIsLeft } from './second-factor.ts';

const OFFER_MINUTES = 15;

/** An app that the account has already stays in force until this one is confirmed. */
export async function offerApp(
  { db, keys, site, now }: Change,
  account: AccountRow,
  cookieHash: string,
): Promise<{ seed: string; uri: string }> {
  refuseOtherThanToken(account);
  const { seed, uri, sealed } = await makeSeed(keys, account, site.brand, null, APP_DIGITS);
  await replaceAppOffer(db, {
    account_id: account.id,
    sealed_seed: sealed,
    offered_to: cookieHash,
    expires_at: addMinutes(now, OFFER_MINUTES).toISOString(),
  });
  return { seed, uri };
}

export async function confirmApp(
  change: Change,
  account: AccountRow,
  cookieHash: string,
  code: string,
): Promise<void> {
  const { db, keys, now } = change;
  const offer = await findAppOffer(db, account.id, now);
  if (offer?.offered_to !== cookieHash)
    throw conflict('This QR code has expired, or a newer one was shown. Cancel, and start again.');
  const last_step = await stepOfCode(keys, offer, code, now, APP_DIGITS);
  if (last_step === undefined) throw invalidInput({ code: WRONG_APP_CODE });

  const replaces = (await findApp(db, account.id)) !== undefined;
  const { account_id, sealed_seed } = offer;
  await replaceApp(db, { account_id, sealed_seed, last_step, created_at: now.toISOString() });
  await recordAccountEvent(change, account, {
    action: 'authenticator-app.added',
    comment: `An authenticator app was ${replaces ? 'replaced' : 'added'}.`,
  });
  await tellOfNewCredential(change, account, {
    kind: 'authenticator app',
    replaces,
    removeAt: SECURITY_PAGE,
  });
}

export async function removeApp(change: Change, account: AccountRow): Promise<void> {
  if (!(await findApp(change.db, account.id)))
    throw new Refusal(404, 'This account has no authenticator app.');
  await deleteApp(change.db, account.id);
  await recordFactorNews(change, account, 'Your authenticator app was removed', {
    action: 'authenticator-app.removed',
    comment: 'The authenticator app was removed.',
  });
  await turnOffIfNoFactorIsLeft(change, account);
}
