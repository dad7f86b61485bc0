import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Adapters } from '#server/adapters/adapters.ts';
import { artifactoryClient } from '#server/adapters/artifactory/artifactory.ts';
import { mailman } from '#server/adapters/mailman/mailman.ts';
import { radiusClient } from '#server/adapters/radius/client.ts';
import { fileMailer, smtpMailer } from '#server/adapters/smtp/transports.ts';
import type { Settings } from '#server/base/settings.ts';
import { blame } from './failures.ts';

function wireMailer(settings: Settings): Adapters['mailer'] {
  const address = settings.MAIL_FROM ?? `${settings.CONTACT_EMAIL_USERNAME}@${settings.EMAIL_DOMAIN}`;
  const sender = { name: settings.BRAND, address };
  return settings.SMTP_URL
    ? smtpMailer(settings.SMTP_URL, sender)
    : fileMailer(join(settings.DATA_DIR, 'mail'), sender);
}

function wireListServer(settings: Settings): Adapters['listServer'] {
  const {
    MAILMAN_URL: url,
    MAILMAN_USER: user,
    MAILMAN_PASSWORD: password,
    MAILMAN_TIMEOUT_MS: timeoutMs,
  } = settings;
  return url && password ? mailman({ url, user, password, timeoutMs }) : undefined;
}

async function wireCertificates(settings: Settings): Promise<Adapters['certificates']> {
  const { AUTH_METHODS, CERT_CA_FILE, CERT_CRL_FILE } = settings;
  if (!AUTH_METHODS.includes('certificate') || !CERT_CA_FILE) return undefined;
  // Sites without cards are spared the library's time and memory.
  const { readAuthorities } = await import('#server/adapters/x509/authorities.ts');
  const { RevocationFile } = await import('#server/adapters/x509/revocation-file.ts');
  const { x509Verifier } = await import('#server/adapters/x509/x509-verifier.ts');
  const authorities = await readAuthorities(CERT_CA_FILE).catch(blame('CERT_CA_FILE'));
  const revocations = CERT_CRL_FILE
    ? await RevocationFile.open(CERT_CRL_FILE, authorities.all).catch(blame('CERT_CRL_FILE'))
    : undefined;
  return x509Verifier(authorities, { revocations, refusesWeakChains: settings.HARDENED });
}

function wireRadius(settings: Settings): Adapters['radius'] {
  const {
    RADIUS_URL: url,
    RADIUS_SECRET: secret,
    RADIUS_TIMEOUT_MS: timeoutMs,
    RADIUS_TRIES: tries,
  } = settings;
  return url && secret ? radiusClient({ url, secret, timeoutMs, tries }) : undefined;
}

async function wireDirectory(settings: Settings): Promise<Adapters['directory']> {
  const {
    LDAP_URL: url,
    LDAP_BIND_DN: bindDn,
    LDAP_PASSWORD: password,
    LDAP_BASE_DN: baseDn,
    LDAP_CA_FILE,
  } = settings;
  if (!url || !bindDn || !password || !baseDn) return undefined;
  const { ldapDirectory } = await import('#server/adapters/ldap/ldap-directory.ts');
  const authorities = LDAP_CA_FILE && (await readFile(LDAP_CA_FILE, 'utf8').catch(blame('LDAP_CA_FILE')));
  const { LDAP_STARTTLS: startTls, LDAP_TIMEOUT_MS: timeoutMs } = settings;
  return ldapDirectory({ url, bindDn, password, baseDn, authorities, startTls, timeoutMs });
}

function wireArtifactory(settings: Settings): Adapters['artifactory'] {
  const { ARTIFACTORY_URL: url, ARTIFACTORY_TOKEN: adminToken, ARTIFACTORY_TIMEOUT_MS: timeoutMs } = settings;
  return url && adminToken ? artifactoryClient({ url, adminToken, timeoutMs }) : undefined;
}

export async function wireAdapters(settings: Settings): Promise<Adapters> {
  return {
    mailer: wireMailer(settings),
    listServer: wireListServer(settings),
    directory: await wireDirectory(settings),
    artifactory: wireArtifactory(settings),
    certificates: await wireCertificates(settings),
    radius: wireRadius(settings),
  };
}
