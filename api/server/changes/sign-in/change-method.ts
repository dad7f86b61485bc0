import { AUTHENTICATION_LABELS, type AuthenticationType } from '#model/sign-in/authentication.ts';
import type { Certificate } from '#model/sign-in/certificate.ts';
import { conflict } from '#server/base/refusal.ts';
import { recordAccountEvent } from '#server/changes/accounts/account-history.ts';
import { endAgainstDodRule, leaveDodGroups } from '#server/changes/groups/membership-cascades.ts';
import { tellOfLiveTokens } from '#server/changes/services/outliving-tokens.ts';
import type { Change } from '#server/core/change.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { SELECT } from '#server/store/groups/memberships.ts';
import {
  certificateOf,
  findAccountByCertificate,
  insertCertificate,
} from '#server/store/sign-in/certificates.ts';
import { deleteCredentialsOf, setAuthenticationType } from '#server/store/sign-in/credentials.ts';
import { endSignInsAndCodes } from './enrolment.ts';
import { tellOfNewCredential } from './new-credential.ts';

export interface WantedMethod {
  method: AuthenticationType;
  certificate?: Certificate;
}

/** Throws unless an account could be given this method now. */
export async function refuseUnusableMethod(
  { db, site, now }: Change,
  { method, certificate }: WantedMethod,
): Promise<void> {
  if (!site.supportedAuthentications[method]) {
    throw conflict(`This site no longer supports ${method} authentication.`);
  }
  if (!certificate) return;
  if (new Date(certificate.valid_until) < now) throw conflict('The certificate in this request has expired.');
  if (await findAccountByCertificate(db, certificate)) {
    throw conflict('This certificate is already registered to an account.');
  }
}

export async function bindCertificate(
  change: Change,
  account: AccountRow,
  certificate: Certificate,
): Promise<void> {
  const { issued_to, issued_by, fingerprint } = certificate;
  await insertCertificate(change.db, account.id, certificate);
  await recordAccountEvent(change, account, {
    action: 'certificate.registered',
    comment: `The certificate of ${issued_to.common_name}, issued by ${issued_by.common_name}, was registered.`,
    details: { fingerprint },
  });
}

/** The method may be the one that the account has already: then only its credential is replaced. */
export async function changeMethod(
  change: Change,
  account: AccountRow,
  { method, certificate }: WantedMethod,
): Promise<void> {
  const before = account.authentication_type;
  const hadCard = (await certificateOf(change.db, account.id)) !== undefined;
  await deleteCredentialsOf(change.db, account.id);
  await endSignInsAndCodes(change, account, 'credential-replaced');
  // Ahead of a group's follow-up, or a card would bring back a membership that has ended.
  await endAgainstDodRule(change, SELECT.person(account.id), 'group');
  await setAuthenticationType(change.db, account.id, method, change.now);
  await recordAccountEvent(change, account, {
    action: 'account.method-changed',
    comment:
      before === method
        ? `The ${AUTHENTICATION_LABELS[method]} credential was replaced.`
        : `The authentication method was changed from ${AUTHENTICATION_LABELS[before]} to ${AUTHENTICATION_LABELS[method]}.`,
    details: { before, after: method },
  });
  if (certificate) {
    await bindCertificate(change, account, certificate);
    await tellOfNewCredential(change, account, {
      kind: 'smart card',
      name: certificate.issued_to.common_name,
      replaces: hadCard,
    });
  }
  await leaveDodGroups(change, account);
  await tellOfLiveTokens(change, account);
  change.enqueue('mail-enrolment', { accountId: account.id, methodChanged: true });
}
