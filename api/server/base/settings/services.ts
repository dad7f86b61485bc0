import { BUILT_IN_IDS } from '#model/services/built-in.ts';
import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

export const services = {
  SERVICES: setting(
    type.listOf(type.oneOf(BUILT_IN_IDS)),
    BUILT_IN_IDS.join(','),
    'Which of the built-in services the site offers. A site admin adds others in the portal.',
  ),
  SERVICE_URLS: setting(
    type.pairsOf(BUILT_IN_IDS, type.webUrl),
    '',
    'Where each built-in service is, as `jira=https://jira.example.org,…`. A sign-in may redirect to these origins.',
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
    'Artifactory tokens with a shorter life cannot be revoked.',
  ),
};
