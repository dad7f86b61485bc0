import { OWN_ROWS, type RulesByTable } from '#server/store/erasure/table-rules.ts';

export const SIGN_IN_DATA = {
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
} satisfies Partial<RulesByTable>;
