import { ERASED } from '#model/accounts/erasure.ts';
import type { Tables } from '#server/store/tables.ts';
import type { TableRules } from './table-rules.ts';

const OWN_ROWS = { account_id: 'account' } as const;

/**
 * Every text column, and what an erasure does about it. This does not compile until a new table or column is listed.
 * Rows are deleted in this order, so a table comes before any that it refers to.
 */
export const PERSONAL_DATA: { [Table in keyof Tables]: TableRules<Table> } = {
  // Accounts
  accounts: {
    columns: {
      public_id: 'kept',
      owner_group: 'kept',
      username: 'kept',
      email: 'own-step',
      email_key: 'own-step',
      first_name: 'own-step',
      last_name: 'own-step',
      search_text: 'own-step',
      sort_name: 'own-step',
      first_name_key: 'own-step',
      last_name_key: 'own-step',
      contact_details: 'own-step',
      sponsor: 'own-step',
      reason: 'prose',
    },
  },
  account_updates: {
    columns: { author: 'kept', comment: 'prose' },
    // The person's own history goes with the account's details. In another's, what they typed follows a colon.
    proseBy: { author: 'username' },
    blank: (text) => text.replace(/: .+/s, `: ${ERASED}`),
  },
  account_roles: { columns: {} },
  founding_admins: { columns: {} },
  import_progress: { columns: {} },
  scim_users: {
    columns: { user_name: 'deleted', user_name_key: 'deleted', external_id: 'deleted' },
    deleteBy: OWN_ROWS,
    download: { as: 'provisioning', by: 'account_id', columns: ['user_name', 'external_id'] },
  },
  scim_deactivations: { columns: {} },

  // Requests
  requests: {
    columns: {
      group_id: 'kept',
      submitter: 'kept',
      adjudicator: 'kept',
      username: 'kept',
      subject_key: 'own-step',
      claim_key: 'own-step',
      first_name: 'own-step',
      last_name: 'own-step',
      email: 'own-step',
      search_text: 'own-step',
      payload: 'own-step',
      reason: 'prose',
    },
    proseBy: { id: 'request', submitter: 'username' },
  },
  request_updates: {
    columns: { author: 'kept', stood_in_for: 'kept', comment: 'prose' },
    proseBy: { request_id: 'request', author: 'username' },
  },
  links: { columns: { secret_hash: 'deleted' }, deleteBy: { request_id: 'request' } },

  // Signing in
  authentication_tokens: {
    columns: { token_hash: 'deleted', directory_password: 'deleted' },
    deleteBy: OWN_ROWS,
    download: { as: 'authentication_token', by: 'account_id', columns: ['created_at'] },
  },
  certificates: { columns: { fingerprint: 'deleted', details: 'deleted' }, deleteBy: OWN_ROWS },
  securid_credentials: {
    columns: { pin_hash: 'deleted', sealed_seed: 'deleted', offered_to: 'deleted' },
    deleteBy: OWN_ROWS,
  },
  securid_challenges: { columns: { secret_hash: 'deleted', state: 'deleted' }, deleteBy: OWN_ROWS },
  passkeys: {
    columns: {
      name: 'deleted',
      counter: 'deleted',
      credential_id: 'deleted',
      public_key: 'deleted',
      transports: 'deleted',
    },
    deleteBy: OWN_ROWS,
    download: { as: 'passkeys', by: 'account_id', columns: ['name', 'created_at', 'last_used_at'] },
  },
  second_factors: { columns: {} },
  authenticator_apps: {
    columns: { sealed_seed: 'deleted' },
    deleteBy: OWN_ROWS,
    download: { as: 'authenticator_app', by: 'account_id', columns: ['created_at'] },
  },
  app_offers: { columns: { sealed_seed: 'deleted', offered_to: 'deleted' }, deleteBy: OWN_ROWS },
  recovery_codes: { columns: { code_hash: 'deleted' }, deleteBy: OWN_ROWS },
  second_steps: { columns: { secret_hash: 'deleted' }, deleteBy: OWN_ROWS },
  api_keys: {
    columns: { name: 'deleted', key_hash: 'deleted' },
    deleteBy: OWN_ROWS,
    download: {
      as: 'api_keys',
      by: 'account_id',
      columns: ['name', 'is_read_only', 'created_at', 'expires_at', 'last_used_at'],
    },
  },
  sign_ins: {
    columns: { cookie_hash: 'deleted', source: 'deleted' },
    deleteBy: OWN_ROWS,
    download: {
      as: 'sign_ins',
      by: 'account_id',
      columns: ['source', 'proved_by', 'created_at', 'last_seen_at', 'expires_at'],
    },
  },
  sign_in_endings: { columns: { cookie_hash: 'kept' } },
  codes: { columns: { code_hash: 'deleted', email_key: 'deleted' }, deleteBy: { email_key: 'any-address' } },
  throttles: { columns: { name: 'own-step' } },
  used_challenges: { columns: { nonce: 'kept' } },

  // Groups
  invitations: {
    columns: { group_id: 'kept', email: 'deleted', email_key: 'deleted', secret_hash: 'deleted' },
    deleteBy: { email_key: 'any-address', request_id: 'request' },
  },
  user_groups: {
    columns: {
      id: 'kept',
      id_key: 'kept',
      name: 'kept',
      description: 'kept',
      search_text: 'kept',
      domain: 'kept',
    },
  },
  group_services: { columns: { group_id: 'kept', service: 'kept' } },
  permission_groups: { columns: { name_key: 'kept', name: 'kept', group_id: 'kept' } },
  membership_names: { columns: { group_id: 'kept', name: 'kept' } },
  memberships: { columns: { group_id: 'kept', member_sort_name: 'deleted' }, deleteBy: OWN_ROWS },
  group_follow_ups: { columns: { group_id: 'kept', details: 'kept', actor: 'kept', source: 'own-step' } },
  archive_locks: { columns: {} },
  stand_ins: {
    columns: { group_id: 'kept' },
    download: { as: 'stand_ins', by: 'account_id', columns: ['group_id', 'starts_on', 'ends_on'] },
  },
  scim_groups: { columns: { group_id: 'kept', external_id: 'kept' } },

  // Lists
  retired_lists: { columns: { id: 'kept', group_id: 'kept', server_stamp: 'kept' } },
  mailing_lists: {
    columns: {
      id: 'kept',
      group_id: 'kept',
      permission_group: 'kept',
      description: 'kept',
      search_text: 'kept',
      server_stamp: 'kept',
    },
  },
  list_choices: {
    columns: { list_id: 'kept' },
    download: { as: 'list_choices', by: 'account_id', columns: ['list_id', 'is_subscribed', 'is_digest'] },
  },
  list_placements: {
    columns: { list_id: 'kept', email: 'deleted' },
    deleteBy: OWN_ROWS,
    download: { as: 'list_rosters', by: 'account_id', columns: ['list_id', 'email', 'role'] },
  },
  list_accepted_senders: {
    columns: { list_id: 'kept', accepted_by: 'kept', email: 'deleted' },
    deleteBy: { email: 'account-address' },
  },

  // Services
  services: { columns: { id: 'kept', label: 'kept', description: 'kept', url: 'kept', levels: 'kept' } },
  subscriptions: { columns: { service: 'kept' } },
  service_clients: { columns: { service: 'kept', secret_hash: 'kept', settings: 'kept' } },
  signing_keys: { columns: { id: 'kept', sealed_key: 'kept', signs_from: 'kept' } },
  service_sessions: {
    columns: { id: 'deleted', service: 'kept', sign_in_hash: 'deleted', source: 'deleted' },
    deleteBy: OWN_ROWS,
    download: {
      as: 'service_sessions',
      by: 'account_id',
      columns: ['service', 'source', 'created_at', 'last_used_at', 'expires_at'],
    },
  },
  oidc_records: {
    columns: { id_hash: 'kept', grant_hash: 'kept', user_code_hash: 'kept', sealed_payload: 'own-step' },
  },
  access_token_scopes: { columns: { group_name: 'kept' } },
  access_tokens: {
    columns: {
      token_hash: 'deleted',
      description: 'deleted',
      search_text: 'deleted',
      artifactory_id: 'deleted',
    },
    deleteBy: OWN_ROWS,
    download: {
      as: 'access_tokens',
      by: 'account_id',
      columns: ['kind', 'description', 'issued_at', 'expires_at', 'last_used_at'],
    },
  },
  directory_passwords: {
    columns: { name: 'deleted', password_hash: 'deleted' },
    deleteBy: OWN_ROWS,
    download: { as: 'directory_passwords', by: 'account_id', columns: ['name', 'created_at', 'expires_at'] },
  },
  directory_token_opt_outs: { columns: {} },
  webhooks: {
    columns: {
      id: 'kept',
      name: 'kept',
      origin: 'kept',
      events: 'kept',
      sealed_url: 'kept',
      sealed_secret: 'kept',
      sealed_old_secret: 'kept',
      failing_since: 'kept',
    },
  },
  // A receiver's refusal can quote what it knows of the person.
  webhook_deliveries: { columns: { webhook_id: 'kept', action: 'kept', error: 'prose' } },

  // Access reviews
  reviews: {
    columns: {
      name: 'kept',
      search_text: 'kept',
      chosen_groups: 'kept',
      after_group: 'kept',
      outcomes: 'kept',
      digest: 'kept',
    },
  },
  review_groups: { columns: { group_id: 'kept' } },
  review_items: {
    columns: {
      group_id: 'kept',
      snapshot: 'kept',
      end_set: 'kept',
      comment: 'own-step',
      comment_salt: 'own-step',
      comment_hash: 'kept',
    },
    download: {
      as: 'access_reviews',
      by: 'account_id',
      columns: ['group_id', 'site_role', 'decision', 'decided_at', 'outcome'],
    },
  },
  review_schedules: { columns: { name: 'kept', chosen_groups: 'kept' } },
  service_uses: {
    columns: { service: 'deleted' },
    deleteBy: OWN_ROWS,
    download: { as: 'service_use', by: 'account_id', columns: ['service', 'first_used_on', 'last_used_on'] },
  },

  // The site
  audit_log: {
    columns: {
      actor: 'kept',
      action: 'kept',
      subject: 'kept',
      group_id: 'kept',
      hash: 'kept',
      source: 'own-step',
      details: 'own-step',
    },
  },
  audit_redactions: { columns: {} },
  erasures: { columns: { ordered_by: 'kept', step: 'kept', done_through: 'kept', person: 'own-step' } },
  jobs: {
    columns: {
      type: 'kept',
      integration: 'kept',
      subject: 'kept',
      failing_since: 'kept',
      secret_seed: 'kept',
      payload: 'own-step',
      last_error: 'own-step',
    },
  },
  notice_choices: {
    columns: {},
    download: { as: 'mail_settings', by: 'account_id', columns: ['kind', 'delivery'] },
  },
  digest_entries: {
    columns: { round: 'kept', message: 'own-step' },
    deleteBy: OWN_ROWS,
    download: { as: 'next_digest', by: 'account_id', columns: ['kind', 'message', 'created_at'] },
  },
  leases: { columns: { name: 'kept', holder: 'kept' } },
  scheduled_rules: { columns: { name: 'kept' } },
  access_version: { columns: { version: 'kept' } },
  site_facts: { columns: { name: 'kept', value: 'kept' } },
};
