import * as v from 'valibot';
import { AUTHENTICATION_TYPES } from '#model/authentication.ts';
import { isEmail } from '#model/person-fields.ts';
import { SERVICES } from '#model/services.ts';
import { SHORTEST_SITE_SECRET } from './secrets.ts';
import * as type from './setting-types.ts';

type Setting<Value, Default extends string | undefined> = v.OptionalSchema<type.SettingType<Value>, Default>;

function setting<Value>(
  kind: type.SettingType<Value>,
  fallback: string,
  about: string,
): Setting<Value, string> {
  return v.optional(v.pipe(kind, v.description(about)), fallback);
}

function unset<Value>(kind: type.SettingType<Value>, about: string): Setting<Value, undefined> {
  return v.optional(v.pipe(kind, v.description(about)));
}

const server = {
  HOST: setting(type.text, '127.0.0.1', 'The address to listen on.'),
  PORT: setting(type.integer(1, 65_535), '8080', 'The port to listen on.'),
  PUBLIC_URL: unset(
    type.origin,
    'The origin that people use. Every mailed link starts with it, and `https` turns on secure cookies and HSTS. By default it follows the host and port.',
  ),
  TLS_CERT_FILE: unset(
    type.text,
    "The server's certificate and its chain, as PEM. With it, the port speaks HTTPS.",
  ),
  TLS_KEY_FILE: unset(type.text, "That certificate's private key, as PEM."),
  TRUSTED_PROXIES: setting(
    type.listOf(type.addressOrNetwork),
    '',
    'Addresses and networks whose `X-Forwarded-For` is believed.',
  ),
  METRICS_TOKEN: unset(
    type.matching((value) => /^[!-~]{16,}$/.test(value), 'must have at least 16 characters, and no spaces'),
    'Turns on `GET /metrics` for Prometheus, which sends this as its bearer token.',
  ),
  LOG_LEVEL: setting(
    type.oneOf(['debug', 'info', 'warn', 'error', 'silent']),
    'info',
    'Logs are JSON lines on standard error.',
  ),
};

const data = {
  DATA_DIR: setting(type.text, './data', 'Holds the SQLite database, the secret, `assets/` and `mail/`.'),
  DATABASE_URL: unset(
    type.matching(
      (value) => /^(postgres(ql)?:\/\/|sqlite:.)/.test(value),
      'must start with postgres://, postgresql:// or sqlite:',
    ),
    '`postgres://user:password@host/database` or `sqlite:path`. By default, SQLite in the data folder.',
  ),
  SECRET: unset(
    type.matching(
      (value) => value.length >= SHORTEST_SITE_SECRET,
      `must have at least ${SHORTEST_SITE_SECRET} characters`,
    ),
    'Keys the audit chain, anti-forgery tokens, challenges, PINs and seeds. Required on PostgreSQL, and the same on every node. On SQLite it is made at first start and kept in the data folder.',
  ),
};

const mail = {
  SMTP_URL: unset(
    type.url('smtp', 'smtps'),
    '`smtp://user:password@host:587` (STARTTLS when offered; add `?requireTLS=true` to insist) or `smtps://…`. Without it, each mail is written to `mail/*.eml` in the data folder.',
  ),
  EMAIL_DOMAIN: setting(
    type.matching((value) => isEmail(`a@${value}`), 'must be a domain name'),
    'example.org',
    "The domain of the site's own addresses.",
  ),
  CONTACT_EMAIL_USERNAME: setting(
    type.matching((value) => isEmail(`${value}@example.org`), 'must be the part of an address before the @'),
    'help',
    'With the domain, the address that people are told to contact.',
  ),
  MAIL_FROM: unset(
    type.matching(isEmail, 'must be an email address'),
    'The sender. By default, the contact address.',
  ),
};

const mailingLists = {
  MAILMAN_URL: unset(
    v.pipe(
      type.webUrl,
      v.check((value) => !value.includes('@'), 'must not hold a user or a password'),
    ),
    "Mailman 3's REST server, such as `http://127.0.0.1:8001`. Without it, lists are kept but carry no mail.",
  ),
  MAILMAN_USER: setting(type.text, 'restadmin', "Mailman's `admin_user`."),
  MAILMAN_PASSWORD: unset(type.text, "Mailman's `admin_pass`. Required with the URL."),
  MAILMAN_TIMEOUT_MS: setting(
    type.integer(100, 20_000),
    '10000',
    'How long to wait for each of its answers.',
  ),
};

const appearance = {
  BRAND: setting(type.text, 'Gatehouse', "The site's name, in titles and mail."),
  LOGO_FILE: unset(type.fileName, 'An image in `assets/`.'),
  CSS_THEME: unset(type.fileName, 'A stylesheet in `assets/`, named without `.css`.'),
  AGREEMENT_FILE: unset(type.fileName, 'A text file in `assets/` that people accept before they sign in.'),
};

const services = {
  SERVICES: setting(
    type.listOf(type.oneOf(SERVICES)),
    SERVICES.join(','),
    'The services that the site offers.',
  ),
  SERVICE_URLS: setting(
    type.pairsOf(SERVICES, type.webUrl),
    '',
    'Where each service is, as `jira=https://jira.example.org,…`. A sign-in may redirect to these origins.',
  ),
  RECONCILE_MINUTES: setting(
    type.integer(1, 1440),
    '10',
    'How often each connected service is compared in full with the database, to repair drift.',
  ),
  WIKI_URL: unset(type.webUrl, 'Linked from the top bar, and where a sign-in ends by default.'),
  RENEWAL_WIKI_URL: unset(type.webUrl, 'The roles and responsibilities that people certify each year.'),
  SUPPORT_PROJECT: setting(
    type.text,
    'WEB',
    'The Jira project to which people without an Artifactory account are sent.',
  ),
  ARTIFACT_TOKEN_MAX_DAYS: setting(type.integer(1, 3650), '180', 'The longest life of an access token.'),
  ARTIFACT_TOKEN_DEFAULT_DAYS: setting(type.integer(1, 3650), '180', 'The life that the form suggests.'),
  ARTIFACT_TOKEN_REVOCABLE_HOURS: setting(
    type.integer(0, 8760),
    '1',
    'Artifact tokens with a shorter life cannot be revoked.',
  ),
};

const distinguishedName = type.matching(
  (value) => /^[a-z][\w-]*\s*=./i.test(value),
  'must be a DN, such as dc=example,dc=org',
);

const connections = {
  LDAP_URL: unset(
    type.url('ldap', 'ldaps'),
    '`ldaps://host` or `ldap://host`: the directory in which Gatehouse keeps people and groups.',
  ),
  LDAP_BIND_DN: unset(
    distinguishedName,
    'The user that Gatehouse binds as. It needs to read and write beneath the base.',
  ),
  LDAP_PASSWORD: unset(type.text, "That user's password."),
  LDAP_BASE_DN: unset(distinguishedName, 'The entry beneath which `ou=people` and `ou=groups` are kept.'),
  LDAP_STARTTLS: setting(type.onOff, 'off', '`on` insists on StartTLS for an `ldap://` address.'),
  LDAP_CA_FILE: unset(
    type.text,
    "The authority of the directory's certificate, as PEM. By default, those that Node trusts.",
  ),
  LDAP_TIMEOUT_MS: setting(
    type.integer(50, 600_000),
    '10000',
    'How long each operation waits for the directory.',
  ),
  CHECK_COOKIE_DOMAIN: unset(
    v.pipe(
      type.matching((value) => isEmail(`a@${value}`), 'must be a domain name, such as example.org'),
      v.toLowerCase(),
    ),
    'The parent domain of the portal and of the services behind the proxy check. A cookie that is good for that check alone is set on it.',
  ),
  ARTIFACTORY_URL: unset(
    type.origin,
    "JFrog's origin. With it, Artifactory issues the artifact tokens instead of Gatehouse.",
  ),
  ARTIFACTORY_TOKEN: unset(
    type.matching((value) => /^[!-~]+$/.test(value), 'must have no spaces or accents'),
    'An access token of an Artifactory administrator.',
  ),
  ARTIFACTORY_TIMEOUT_MS: setting(
    type.integer(50, 60_000),
    '10000',
    'How long each call waits for Artifactory.',
  ),
};

const signIn = {
  AUTH_METHODS: setting(
    v.pipe(type.listOf(type.oneOf(AUTHENTICATION_TYPES)), v.nonEmpty('must name a method')),
    'token',
    'A list of `token`, `certificate` and `securid`.',
  ),
  IDLE_MINUTES: setting(type.integer(2, 1440), '30', 'A sign-in ends after this long without a call.'),
  SIGN_IN_HOURS: setting(type.integer(1, 720), '12', 'A sign-in ends after this long in any case.'),
  INACTIVITY_LOCK_DAYS: unset(
    type.integer(2, 3650),
    'An account is locked after this long without a sign-in. Its owner is warned first.',
  ),
  STIG: setting(
    type.onOff,
    'off',
    "`on` applies the DISA application STIG's figures: a lock after 3 failed sign-ins in 15 minutes, 15 idle minutes (10 for admins), and a lock after 35 inactive days. A stricter setting stands.",
  ),
  TOKEN_MAX_AGE_DAYS: unset(type.integer(1, 3650), 'An older authentication token must be generated anew.'),
  BOT_CHALLENGE: setting(type.onOff, 'on', '`off` is for sites that stop bots at their proxy.'),
  BOT_CHALLENGE_WORK: setting(
    type.integer(2, 100_000),
    '1000',
    'The most keys that a browser derives to solve a challenge. The default takes about half a second.',
  ),
  RATE_LIMIT: setting(type.onOff, 'on', '`off` is for sites that throttle at their proxy.'),
};

const smartCards = {
  CERT_CA_FILE: unset(
    type.text,
    'The authorities whose cards are accepted, as PEM: each root, and every intermediate beneath it.',
  ),
  CERT_CRL_FILE: unset(
    type.text,
    'Revocation lists, as PEM: a current one from each authority. The file is read again when it changes.',
  ),
  CERT_PORT: unset(
    type.integer(1, 65_535),
    'A second HTTPS port, on which Gatehouse itself asks for a card.',
  ),
  CERT_PROXIES: setting(
    type.listOf(type.addressOrNetwork),
    '',
    'Addresses and networks whose `X-Client-Verify` and `X-Client-Cert` are believed.',
  ),
  CERT_URL: unset(
    type.origin,
    "The origin that asks for a card: the public URL's host, on another port. By default it follows the card port.",
  ),
  CERT_AUTO_APPROVE: setting(
    type.onOff,
    'off',
    '`on` puts a registered certificate in force at once, except for staff and for a card in another name.',
  ),
};

const securId = {
  RADIUS_URL: unset(
    type.url('radius'),
    '`radius://host:1812`, such as RSA Authentication Manager. Without it, Gatehouse checks codes itself.',
  ),
  RADIUS_SECRET: unset(type.text, 'The secret shared with that server.'),
  RADIUS_HOLDS_PIN: setting(
    type.onOff,
    'on',
    '`on` sends it the PIN followed by the code. With `off`, Gatehouse holds the PIN and sends the code alone.',
  ),
  RADIUS_TIMEOUT_MS: setting(type.integer(50, 10_000), '4000', 'How long each try waits for the answer.'),
  RADIUS_TRIES: setting(
    type.integer(1, 5),
    '3',
    'How often a request is sent before the server counts as down.',
  ),
  SECURID_WINDOWS_URL: unset(type.webUrl, 'Where people download the authenticator for Windows.'),
  SECURID_MAC_URL: unset(type.webUrl, 'Where people download the authenticator for Mac.'),
};

const people = {
  GROUP_DOMAIN: setting(type.text, 'TRMC', 'The domain that new groups are given.'),
  ADDRESS_LIMITS: setting(
    type.pairsOf(['street', 'city', 'state', 'zip', 'country'], type.integer(2, 255)),
    '',
    'Other length limits for addresses, as `country=60,state=40`. The defaults: street 125, city 75, state 15, zip 10, country 15.',
  ),
  FREE_MAIL_DOMAINS: setting(
    type.listOf(v.pipe(type.text, v.toLowerCase())),
    'aol.com,gmail.com,gmx.com,hotmail.com,icloud.com,live.com,outlook.com,proton.me,protonmail.com,yahoo.com',
    'Addresses at these domains put a warning on an account request, and are refused in an email change. `,` is an empty list.',
  ),
};

/** The sections of docs/configuration.md. */
export const SETTING_SECTIONS = {
  Server: server,
  Data: data,
  Mail: mail,
  'Mailing lists': mailingLists,
  Appearance: appearance,
  Services: services,
  'Connecting services': connections,
  'Signing in': signIn,
  'Smart cards': smartCards,
  SecurID: securId,
  People: people,
};

export const settingsSchema = v.object({
  ...server,
  ...data,
  ...mail,
  ...mailingLists,
  ...appearance,
  ...services,
  ...connections,
  ...signIn,
  ...smartCards,
  ...securId,
  ...people,
});

/** Keyed by the variable's name without `GATEHOUSE_`, so that one search finds a setting everywhere. */
export type Settings = v.InferOutput<typeof settingsSchema> & { PUBLIC_URL: string; DATABASE_URL: string };
