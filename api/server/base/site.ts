import { type Configuration, DEFAULT_ADDRESS_LIMITS } from '#model/configuration.ts';
import type { Settings } from './settings.ts';

function securIdVerifier(settings: Settings): Configuration['securid_verifier'] {
  if (!settings.RADIUS_URL) return 'built-in';
  return settings.RADIUS_HOLDS_PIN ? 'radius-with-pin' : 'radius';
}

/** The part of the settings that anyone may read. */
export function publicConfiguration(settings: Settings): Configuration {
  const methods = settings.AUTH_METHODS;
  const artifactory = settings.SERVICE_URLS.artifactory;
  return {
    brand: settings.BRAND,
    email_domain: settings.EMAIL_DOMAIN,
    contact_email_username: settings.CONTACT_EMAIL_USERNAME,
    css_theme: settings.CSS_THEME ?? '',
    login_logo_filename: settings.LOGO_FILE ?? '',
    show_login_agreement: settings.AGREEMENT_FILE !== undefined,
    login_agreement_filename: settings.AGREEMENT_FILE ?? '',
    wiki_url: settings.WIKI_URL ?? '',
    account_renewal_wiki_url: settings.RENEWAL_WIKI_URL ?? '',
    certificate_support: methods.includes('certificate'),
    certificate_url: settings.CERT_URL ?? '',
    auto_cert_registration_approval: settings.CERT_AUTO_APPROVE,
    supportedAuthentications: {
      token: methods.includes('token'),
      securid: methods.includes('securid'),
      certificate: methods.includes('certificate'),
    },
    securIdDownloadLinks: {
      mac: settings.SECURID_MAC_URL ?? '',
      windows: settings.SECURID_WINDOWS_URL ?? '',
    },
    securid_verifier: securIdVerifier(settings),
    supported_services: settings.SERVICES.join(','),
    service_urls: settings.SERVICE_URLS,
    artifacts_token_max_expiry: settings.ARTIFACT_TOKEN_MAX_DAYS,
    artifacts_token_default_expiry: Math.min(
      settings.ARTIFACT_TOKEN_DEFAULT_DAYS,
      settings.ARTIFACT_TOKEN_MAX_DAYS,
    ),
    artifacts_token_revocable_expiry: settings.ARTIFACT_TOKEN_REVOCABLE_HOURS,
    artifacts_profile_url: artifactory ? new URL('/ui/user_profile', artifactory).href : '',
    support_project: settings.SUPPORT_PROJECT,
    address_limits: { ...DEFAULT_ADDRESS_LIMITS, ...settings.ADDRESS_LIMITS },
  };
}
