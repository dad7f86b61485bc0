import { OWN_ROWS, type RulesByTable } from '#server/store/erasure/table-rules.ts';

export const REVIEW_DATA = {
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
} satisfies Partial<RulesByTable>;
