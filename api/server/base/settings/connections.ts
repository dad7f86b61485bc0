import * as v from 'valibot';
import { isEmail } from '#model/accounts/person-fields.ts';
import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

const distinguishedName = type.matching(
  (value) => /^[a-z][\w-]*\s*=./i.test(value),
  'must be a DN, such as dc=example,dc=org',
);

export const connections = {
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
  LDAP_TOKEN_AS_PASSWORD: setting(
    type.onOff,
    'on',
    '`off` keeps authentication tokens out of the directory, so that only directory passwords bind. A hardened site always does.',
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
    "JFrog's origin. With it, Artifactory issues its own tokens instead of Gatehouse.",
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
  WEBHOOK_HOSTS: setting(
    type.listOf(type.hostAndPort),
    '',
    'The only hosts that webhooks may call, as `hooks.slack.com,ci.example.org:8443`. Without a port, every port is allowed.',
  ),
  WEBHOOK_TIMEOUT_MS: setting(
    type.integer(50, 60_000),
    '10000',
    'How long each webhook waits for its answer.',
  ),
};
