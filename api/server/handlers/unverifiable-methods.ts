import { AUTHENTICATION_LABELS, type AuthenticationType } from '#model/authentication.ts';
import type { Configuration } from '#model/configuration.ts';
import { forbidden, Refusal } from '#server/base/refusal.ts';

/** The server has no verifier for certificates or SecurID, so calls that depend on one admit no one. */
export function cannotVerify(site: Configuration, method: Exclude<AuthenticationType, 'token'>): Refusal {
  const label = AUTHENTICATION_LABELS[method];
  return site.supportedAuthentications[method]
    ? new Refusal(501, `This server cannot verify a ${label} credential.`)
    : forbidden(`This site does not support ${label} authentication.`);
}
