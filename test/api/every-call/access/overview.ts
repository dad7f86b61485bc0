import { addAccount } from '#test/support/personas.ts';
import { addGroup } from '#test/support/scenes/groups.ts';
import { type AccessRow, only } from './row.ts';

const FOR_STAFF = [
  'listAccounts',
  'listWaitingForMe',
  'countRequestsByWeek',
  'getDecisionTimes',
  'countAccounts',
  'getAttention',
  'listGroupsWithoutAdmin',
  'listExpiringKeys',
] as const;

export const overviewRows: AccessRow[] = [
  ...FOR_STAFF.map((entry) => ({ entry, expected: only('helpDesk', 'auditor', 'siteAdmin') })),
  { entry: 'getChecklist', expected: only('siteAdmin') },
  { entry: 'dismissChecklist', expected: only('siteAdmin') },
  { entry: 'exportAccountList', expected: only('auditor', 'siteAdmin') },
  {
    entry: 'exportMembers',
    async arrange({ site, username }) {
      await addAccount(site, { username });
      await addGroup(site, `of_${username}`, username);
      return { input: { id: `of_${username}` } };
    },
    expected: only('auditor', 'siteAdmin'),
  },
];
