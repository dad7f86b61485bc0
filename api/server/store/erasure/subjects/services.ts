import { OWN_ROWS, type RulesByTable } from '#server/store/erasure/table-rules.ts';

export const SERVICE_DATA = {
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
} satisfies Partial<RulesByTable>;
