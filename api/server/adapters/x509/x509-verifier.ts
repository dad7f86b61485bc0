import { dayOf } from '#model/days.ts';
import { forbidden, Refusal } from '#server/base/refusal.ts';
import { asPemForTls, type Authorities, isAuthority, mayIssueCards } from './authorities.ts';
import type { CertificateVerifier } from './certificate-verifier.ts';
import { validChainOf } from './chain.ts';
import { detailsOf } from './details.ts';
import { allowsKeyUse, listsClientAuthentication } from './extensions.ts';
import { KeyUsageFlags, X509Certificate } from './library.ts';
import type { RevocationFile, Revocations } from './revocation-file.ts';
import { hasCurrentList, refuseRevoked } from './revocation.ts';
import { refuseWeakChain } from './strength.ts';

function refuseUnfitCard(card: X509Certificate, now: Date): void {
  if (card.notAfter < now) throw forbidden(`This certificate expired on ${dayOf(card.notAfter)}.`);
  if (card.notBefore > now) throw forbidden(`This certificate is not valid until ${dayOf(card.notBefore)}.`);
  if (
    isAuthority(card) ||
    !listsClientAuthentication(card) ||
    !allowsKeyUse(card, KeyUsageFlags.digitalSignature)
  )
    throw forbidden("This certificate is not for signing in. Choose your card's authentication certificate.");
}

function checkLists(issuers: X509Certificate[], revocations: Revocations, now: Date): void {
  const unlisted = issuers.filter((issuer) => !hasCurrentList(issuer, revocations, now));
  const names = unlisted.map(({ subject }) => subject).join('; ');
  const problems = [
    ...revocations.faults,
    ...(names ? [`There is no current revocation list from ${names}`] : []),
  ];
  if (problems.length > 0) throw new Error(`${problems.join('. ')}. Refresh GATEHOUSE_CERT_CRL_FILE.`);
}

export function x509Verifier(
  authorities: Authorities,
  { revocations, refusesWeakChains }: { revocations: RevocationFile | undefined; refusesWeakChains: boolean },
): CertificateVerifier {
  return {
    authoritiesForTls: asPemForTls(authorities),
    async check(now) {
      const issuers = authorities.all.filter((authority) => mayIssueCards(authority, now));
      if (issuers.length === 0)
        throw new Error('No authority may issue cards today. Renew GATEHOUSE_CERT_CA_FILE.');
      if (revocations) checkLists(issuers, await revocations.current(), now);
      const lists = revocations ? 'Each has a current revocation list.' : 'Revocation is not checked.';
      return `Authorities in force: ${issuers.length} of ${authorities.all.length}. ${lists}`;
    },
    async verify(der, now) {
      try {
        const card = new X509Certificate(new Uint8Array(der));
        const chain = await validChainOf(card, authorities, now);
        refuseUnfitCard(card, now);
        if (refusesWeakChains) refuseWeakChain(chain);
        if (revocations) await refuseRevoked(chain, revocations, now);
        return detailsOf(card);
      } catch (error) {
        // Fields are parsed as they are read, so a malformed one can throw anywhere above.
        throw error instanceof Refusal ? error : forbidden('This certificate cannot be read.');
      }
    },
  };
}
