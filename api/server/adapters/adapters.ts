import type { Artifactory } from './artifactory/artifactory.ts';
import type { Directory } from './ldap/directory.ts';
import type { ListServer } from './mailman/list-server.ts';
import type { RadiusClient } from './radius/client.ts';
import type { Mailer } from './smtp/mailer.ts';
import type { CertificateVerifier } from './x509/certificate-verifier.ts';

/** The outside services, behind interfaces. The command wires them from the settings. */
export interface Adapters {
  mailer: Mailer;
  /** Where Mailman carries the mailing lists. */
  listServer?: ListServer;
  directory?: Directory;
  /** Where JFrog's product issues its own tokens. */
  artifactory?: Artifactory;
  /** Where the site accepts certificates and has named its authorities. */
  certificates?: CertificateVerifier;
  /** Where a RADIUS server checks SecurID codes. */
  radius?: RadiusClient;
}
