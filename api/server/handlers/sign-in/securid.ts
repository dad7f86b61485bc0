import type { securIdMap } from '#map/securid.ts';
import { contactEmail } from '#model/configuration.ts';
import { NOT_ENROLLED } from '#model/sign-in/securid.ts';
import { activeAccountOf, usesOtherMethod } from '#server/auth/account-of-code.ts';
import { requireMethod } from '#server/auth/require-method.ts';
import { conflict, forbidden, invalidInput } from '#server/base/refusal.ts';
import { hashSecret } from '#server/base/secrets.ts';
import { makeSeed, stepOfCode } from '#server/base/secrets/one-time-codes.ts';
import { hashPin } from '#server/base/secrets/pins.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import { tellOfLiveTokens } from '#server/changes/services/outliving-tokens.ts';
import { endSignInsAndCodes } from '#server/changes/sign-in/enrolment.ts';
import { tellOfNewCredential } from '#server/changes/sign-in/new-credential.ts';
import type { Change } from '#server/core/change.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import type { CodeRow } from '#server/store/sign-in/codes.ts';
import { findSecurIdCredential, isEnrolled, saveSecurIdCredential } from '#server/store/sign-in/securid.ts';

const WRONG_CODE =
  "This is not the current code. If you scanned an earlier QR code, scan this one instead. Otherwise check your device's clock, and try the next one.";
const SEED_REPLACED =
  'A newer QR code was shown in another browser, so this one no longer works. Finish there, or reload this page and scan again.';

async function securIdAccountOf(change: Change, code: CodeRow): Promise<AccountRow> {
  requireMethod(change.site, 'securid');
  const account = await activeAccountOf(change, code);
  if (account.authentication_type !== 'securid') throw usesOtherMethod(account, 'SecurID');
  return account;
}

/** A mailbox can reset the PIN. If it could replace the seed too, it would be the only factor. */
async function unenrolledAccountOf(change: Change, code: CodeRow): Promise<AccountRow> {
  const account = await securIdAccountOf(change, code);
  if (change.site.securid_verifier !== 'built-in')
    throw forbidden("This site's SecurID tokens are issued by its staff.");
  if (isEnrolled(await findSecurIdCredential(change.db, account.id))) {
    throw conflict('This account already has an authenticator. To replace it, register your RSA client.');
  }
  return account;
}

export const securIdHandlers: Handlers<typeof securIdMap> = {
  async setNewPin({ site, keys, input, change: open }) {
    if (site.securid_verifier === 'radius-with-pin') {
      throw forbidden(
        `PINs are kept by this site's SecurID server. To have yours cleared, contact ${contactEmail(site)}.`,
      );
    }
    const pin_hash = await hashPin(keys, input.pin);
    return open(async (change, { code }) => {
      const account = await securIdAccountOf(change, code);
      const credential = await findSecurIdCredential(change.db, account.id);
      if (site.securid_verifier === 'built-in' && !isEnrolled(credential)) throw conflict(NOT_ENROLLED);
      await saveSecurIdCredential(change.db, account.id, { pin_hash });
      await endSignInsAndCodes(change, account, 'pin-set');
      await recordAccountEvent(change, account, { action: 'pin.set', comment: 'A new PIN was set.' });
      await tellOfLiveTokens(change, account);
      // Even for a first PIN, as scripts know this mail by its subject.
      await tellOfNewCredential(change, account, { kind: 'PIN', replaces: true });
      return OK;
    });
  },

  beginEnrolment: (call) =>
    call.change(async (change, { code }) => {
      const account = await unenrolledAccountOf(change, code);
      const earlier = await findSecurIdCredential(change.db, account.id);
      const offered_to = hashSecret(call.browser.cookie ?? '');
      // A reload gets the same seed, and any other browser a new one: no two may share the one that is put in force.
      const again = earlier?.offered_to === offered_to ? earlier.sealed_seed : null;
      const { seed, uri, sealed } = await makeSeed(change.keys, account, change.site.brand, again);
      await saveSecurIdCredential(change.db, account.id, { sealed_seed: sealed, offered_to });
      change.audit({ action: 'authenticator.offered', subject: account.username });
      return { ...OK, seed, uri, username: account.username };
    }),

  async finishEnrolment({ keys, input, browser, change: open }) {
    const pin_hash = await hashPin(keys, input.pin);
    return open(async (change, { code }) => {
      const account = await unenrolledAccountOf(change, code);
      const offered = await findSecurIdCredential(change.db, account.id);
      const last_step = offered && (await stepOfCode(keys, offered, input.oneTimeCode, change.now));
      if (last_step === undefined) {
        const isReplaced = offered?.offered_to && offered.offered_to !== hashSecret(browser.cookie ?? '');
        throw invalidInput(
          { oneTimeCode: isReplaced ? SEED_REPLACED : WRONG_CODE },
          { guard: 'code', reason: 'wrong one-time code', user: account.username },
        );
      }
      await saveSecurIdCredential(change.db, account.id, { pin_hash, last_step, offered_to: null });
      await endSignInsAndCodes(change, account, 'credential-replaced');
      await recordAccountEvent(change, account, {
        action: 'authenticator.enrolled',
        comment: 'An authenticator and a PIN were set up.',
      });
      await tellOfNewCredential(change, account, { kind: 'authenticator with a PIN' });
      return OK;
    });
  },
};
