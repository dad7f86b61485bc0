import { addAccount, signedIn } from '#test/support/personas.ts';
import { addGroup, addMember, GROUP_ADMIN } from '#test/support/scenes/groups.ts';
import { nameStandIn } from '#test/support/scenes/stand-ins.ts';
import { inDays } from '#test/support/time-passing.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

/** A group of which the group-admin role is a second admin, and someone who could stand in. */
async function aGroup({ site, caller, username }: Scene) {
  const id = `g_${username}`;
  const owner = await signedIn(site, { username });
  await addGroup(site, id, username);
  if (caller.account?.username === GROUP_ADMIN.username)
    await addMember(site, id, GROUP_ADMIN.username, 'admin');
  return { id, owner, person: (await addAccount(site, { username: `${username}x` })).username };
}

export const noticesRows: AccessRow[] = [
  { entry: 'getNoticeChoices', expected: anyoneSignedIn },
  {
    entry: 'chooseNotice',
    arrange: () => ({ input: { notice: 'reminders', delivery: 'digest' } }),
    expected: anyoneSignedIn,
  },
  { entry: 'listOwnStandIns', expected: anyoneSignedIn },
  {
    entry: 'listStandIns',
    arrange: async (scene) => ({ input: { id: (await aGroup(scene)).id } }),
    expected: only('groupAdmin', 'auditor', 'siteAdmin'),
  },
  {
    entry: 'nameStandIn',
    async arrange(scene) {
      const { id, person } = await aGroup(scene);
      return { input: { id, person, starts_on: inDays(scene.site, 0), ends_on: inDays(scene.site, 7) } };
    },
    expected: only('groupAdmin'),
  },
  {
    entry: 'endStandIn',
    async arrange(scene) {
      const { id, owner, person } = await aGroup(scene);
      return { input: { id: (await nameStandIn(scene.site, owner, { person }, id)).body.id } };
    },
    expected: { ...only('groupAdmin', 'siteAdmin'), others: 404 },
  },
];
