import { addAccount } from '#test/support/personas.ts';
import { addGroup } from '#test/support/scenes/groups.ts';
import { type AccessRow, anyoneSignedIn, only } from './row.ts';

const mail = () => ({ input: { id: 'mail' } });

export const syncRows: AccessRow[] = [
  { entry: 'listIntegrations', expected: only('auditor', 'siteAdmin') },
  { entry: 'listJobs', expected: only('auditor', 'siteAdmin') },
  { entry: 'getIntegrationHealth', arrange: mail, expected: only('auditor', 'siteAdmin') },
  { entry: 'retryIntegration', arrange: mail, expected: only('siteAdmin') },
  {
    entry: 'getArrivals',
    when: 'their own',
    arrange: ({ caller, username }) => ({ input: { username: caller.account?.username ?? username } }),
    expected: anyoneSignedIn,
  },
  {
    entry: 'getArrivals',
    when: "another person's",
    arrange: async ({ site, username }) => ({
      input: { username: (await addAccount(site, { username })).username },
    }),
    expected: only('helpDesk', 'auditor', 'siteAdmin'),
  },
  {
    entry: 'getArrivals',
    when: "another person's, in a group that the group admin runs",
    async arrange({ site, caller, username }) {
      await addAccount(site, { username });
      await addGroup(site, username, caller.account?.username === 'gus' ? 'gus' : username);
      return { input: { username, user_group: username } };
    },
    expected: only('groupAdmin', 'helpDesk', 'auditor', 'siteAdmin'),
  },
];
