import type { Settings } from '#server/base/settings.ts';

const COMPANIONS: [keyof Settings, keyof Settings][] = [
  ['NEXT_SECRET', 'SECRET'],
  ['TLS_CERT_FILE', 'TLS_KEY_FILE'],
  ['TLS_KEY_FILE', 'TLS_CERT_FILE'],
  ['CERT_PORT', 'TLS_CERT_FILE'],
  ['CERT_CRL_FILE', 'CERT_CA_FILE'],
  ['LDAP_URL', 'LDAP_BIND_DN'],
  ['LDAP_URL', 'LDAP_PASSWORD'],
  ['LDAP_URL', 'LDAP_BASE_DN'],
  ['LDAP_BASE_DN', 'LDAP_URL'],
  ['ARTIFACTORY_URL', 'ARTIFACTORY_TOKEN'],
  ['ARTIFACTORY_TOKEN', 'ARTIFACTORY_URL'],
  ['RADIUS_URL', 'RADIUS_SECRET'],
  ['RADIUS_SECRET', 'RADIUS_URL'],
];

/** Settings that mean nothing without another. They stop the start. */
export function missingCompanions(settings: Settings): string[] {
  return COMPANIONS.filter(([given, needed]) => settings[given] && !settings[needed]).map(
    ([given, needed]) => `GATEHOUSE_${given} needs GATEHOUSE_${needed}`,
  );
}
