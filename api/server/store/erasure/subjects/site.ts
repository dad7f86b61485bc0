import { OWN_ROWS, type RulesByTable } from '#server/store/erasure/table-rules.ts';

export const SITE_DATA = {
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
} satisfies Partial<RulesByTable>;
