import { archiveGroup } from '#server/approvals/groups/archive-group.ts';
import { runChange } from '#server/core/change.ts';
import { addAccount } from '#test/support/personas.ts';
import { addGroup, addMember, GROUP_ADMIN } from '#test/support/scenes/groups.ts';
import { type AccessRow, only, type Scene } from './row.ts';

/** The group-admin role is made a second admin of it, unless it is to be a stranger. */
function aGroup({ stranger = false, archived = false } = {}) {
  return async ({ site, caller, username }: Scene) => {
    const id = `g_${username}`;
    await addAccount(site, { username });
    await addGroup(site, id, username);
    if (!stranger && caller.account?.username === GROUP_ADMIN.username)
      await addMember(site, id, GROUP_ADMIN.username, 'admin');
    if (archived)
      await runChange(site.core, { actor: null, source: 'test' }, (change) => archiveGroup(change, id, ''));
    return { input: { id, service: 'jira' } };
  };
}

export const archivingRows: AccessRow[] = [
  ...(['previewArchive', 'archiveGroup', 'previewServiceRemoval', 'removeGroupService'] as const).map(
    (entry) => ({
      entry,
      arrange: aGroup(),
      expected: only('groupAdmin', 'siteAdmin'),
    }),
  ),
  ...(['archiveGroup', 'removeGroupService'] as const).map((entry) => ({
    entry,
    when: "in another admin's group",
    arrange: aGroup({ stranger: true }),
    expected: only('siteAdmin'),
  })),
  ...(['previewRestore', 'restoreGroup'] as const).map((entry) => ({
    entry,
    arrange: aGroup({ archived: true }),
    expected: only('siteAdmin'),
  })),
];
