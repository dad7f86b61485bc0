import { addAccount } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { addGroup, addMember, GROUP_ADMIN } from '#test/support/scenes/groups.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const auditors = only('auditor', 'siteAdmin');

async function aGroup({ site, username }: Scene) {
  await addAccount(site, { username });
  await addGroup(site, `g_${username}`, username);
  return `g_${username}`;
}

export const oversightRows: AccessRow[] = [
  { entry: 'searchAuditLog', expected: auditors },
  { entry: 'exportAuditLog', expected: auditors },
  {
    entry: 'listAdminsOnDay',
    arrange: async (scene) => ({ input: { group: await aGroup(scene), day: '2027-01-01' } }),
    expected: auditors,
  },
  {
    entry: 'explainAccess',
    when: 'their own',
    arrange: ({ caller, username }) => ({ input: { username: caller.account?.username ?? username } }),
    expected: anyoneSignedIn,
  },
  {
    entry: 'explainAccess',
    when: "another person's",
    arrange: async ({ site, username }) => ({
      input: { username: (await addAccount(site, { username })).username },
    }),
    expected: only('helpDesk', 'auditor', 'siteAdmin'),
  },

  { entry: 'listSignIns', expected: anyoneSignedIn },
  { entry: 'endOwnSignIn', arrange: () => ({ input: { id: 'others' } }), expected: anyoneSignedIn },
  { entry: 'getTimeLeft', expected: anyoneSignedIn },
  { entry: 'staySignedIn', expected: anyoneSignedIn },

  {
    entry: 'decideRequests',
    arrange: async ({ site, username }) => ({
      input: {
        kind: 'new',
        action: 'deny',
        requests: [{ id: await applyAs(site, username), expected_status: 'pending' }],
      },
    }),
    expected: only('helpDesk', 'siteAdmin'),
  },
  {
    entry: 'addMembers',
    async arrange(scene) {
      const id = await aGroup(scene);
      if (scene.caller.account?.username === GROUP_ADMIN.username)
        await addMember(scene.site, id, GROUP_ADMIN.username, 'admin');
      return { input: { id, people: scene.username } };
    },
    expected: only('groupAdmin', 'siteAdmin'),
  },
];
