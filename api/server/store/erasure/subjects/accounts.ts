import { ERASED } from '#model/accounts/erasure.ts';
import { OWN_ROWS, type RulesByTable } from '#server/store/erasure/table-rules.ts';

export const ACCOUNT_DATA = {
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
} satisfies Partial<RulesByTable>;
