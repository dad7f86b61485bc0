import type { TransferKind } from '#model/transfer.ts';

export const KIND_WORDING: Record<TransferKind, { label: string; columns: string }> = {
  accounts: { label: 'Accounts', columns: 'username, first name, last name, email' },
  groups: { label: 'Groups', columns: 'id, name, admins' },
  memberships: { label: 'Memberships', columns: 'group, username' },
};
