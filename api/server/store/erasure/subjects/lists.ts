import { OWN_ROWS, type RulesByTable } from '#server/store/erasure/table-rules.ts';

export const LIST_DATA = {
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
} satisfies Partial<RulesByTable>;
