import { OWN_ROWS, type RulesByTable } from '#server/store/erasure/table-rules.ts';

export const GROUP_DATA = {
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
} satisfies Partial<RulesByTable>;
