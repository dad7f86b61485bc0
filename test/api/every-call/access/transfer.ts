import { ACCOUNTS_HEADER, base64 } from '#test/support/scenes/transfer.ts';
import { type AccessRow, only } from './row.ts';

const admins = only('siteAdmin');

export const transferRows: AccessRow[] = [
  {
    entry: 'importRecords',
    arrange: ({ username, email }) => ({
      input: { records: 'accounts', file: base64(`${ACCOUNTS_HEADER}\n${username},Al,Bo,${email}`) },
    }),
    expected: admins,
  },
  { entry: 'getImportProgress', expected: admins },
  { entry: 'exportRecords', arrange: () => ({ input: { records: 'accounts' } }), expected: admins },
  {
    entry: 'exportRecords',
    when: 'the records are memberships',
    arrange: () => ({ input: { records: 'memberships' } }),
    expected: only('auditor', 'siteAdmin'),
  },
];
