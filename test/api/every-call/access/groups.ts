import { signedIn } from '#test/support/personas.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  GROUP_ADMIN,
  groupRequest,
  pendingRequestId,
} from '#test/support/scenes/groups.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const siteReaders = only('helpDesk', 'auditor', 'siteAdmin');
const groupReaders = only('groupAdmin', 'auditor', 'siteAdmin');
const groupWriters = only('groupAdmin', 'siteAdmin');

/** A new group with its own admin. The group-admin role is made a second one, unless it is to be a stranger. */
async function aGroup({ site, caller, username }: Scene, { hidden = false, stranger = false } = {}) {
  const id = `g_${username}`;
  const owner = await signedIn(site, { username });
  await addGroup(site, id, username, hidden ? { visibility: `${id}-admin` } : {});
  if (!stranger && caller.account?.username === GROUP_ADMIN.username)
    await addMember(site, id, GROUP_ADMIN.username, 'admin');
  return { id, owner };
}

function inGroup(input: (id: string, scene: Scene) => object, options = {}) {
  return async (scene: Scene) => ({ input: { ...input((await aGroup(scene, options)).id, scene) } });
}

function membershipRequest(options = {}) {
  return async (scene: Scene) => {
    const { id, owner } = await aGroup(scene, options);
    const applicant = await signedIn(scene.site, { username: `${scene.username}x` });
    await changeMembership(applicant, { user_group: id, join: [`${id}-user`] });
    return { input: { id: await pendingRequestId(owner) } };
  };
}

async function newGroupRequest({ site, username }: Scene) {
  const requester = await signedIn(site, { username });
  await requester.post('/requests/usergroup', groupRequest({ user_group: `g_${username}` }));
  return { input: { id: await pendingRequestId(requester, 'usergroup') } };
}

const byId = (id: string) => ({ id });
const edit = (id: string) => ({ id, name: 'Renamed', description: 'Changed.' });
const move = (id: string) => ({ id, from: 'none', ends_on: '2999-01-01' });
const ownJoin = (id: string) => ({ user_group: id, join: [`${id}-admin`, `${id}-ops`], reason: 'Please.' });
const surrogate = (id: string, { username }: Scene) => ({ user_group: id, username, join: [`${id}-ops`] });
const stranger = { stranger: true };
const OTHER_GROUP = "in another admin's group";

export const groupsRows: AccessRow[] = [
  { entry: 'listGroups', expected: anyoneSignedIn },
  { entry: 'getGroup', arrange: inGroup(byId), expected: anyoneSignedIn },
  {
    entry: 'getGroup',
    when: 'that is hidden',
    arrange: inGroup(byId, { hidden: true, stranger: true }),
    expected: { ...siteReaders, others: 404 },
  },
  {
    entry: 'requestGroup',
    arrange: ({ username }) => ({ input: groupRequest({ user_group: `g_${username}` }) }),
    expected: anyoneSignedIn,
  },
  { entry: 'updateGroup', arrange: inGroup(edit), expected: groupWriters },
  { entry: 'updateGroup', when: OTHER_GROUP, arrange: inGroup(edit, stranger), expected: only('siteAdmin') },
  ...(['listEndDates', 'listPendingLists'] as const).flatMap((entry) => [
    { entry, arrange: inGroup(byId), expected: groupReaders },
    { entry, when: OTHER_GROUP, arrange: inGroup(byId, stranger), expected: only('auditor', 'siteAdmin') },
  ]),
  { entry: 'moveEndDates', arrange: inGroup(move), expected: groupWriters },
  { entry: 'moveEndDates', when: OTHER_GROUP, arrange: inGroup(move, stranger), expected: only('siteAdmin') },
  { entry: 'listDodRemovals', arrange: inGroup(byId), expected: groupWriters },
  {
    entry: 'addPermissionGroup',
    arrange: inGroup((id) => ({ id, name: `${id}-new` })),
    expected: groupWriters,
  },
  {
    entry: 'deletePermissionGroup',
    arrange: inGroup((id) => ({ id, name: `${id}-ops` })),
    expected: groupWriters,
  },

  { entry: 'searchMemberships', expected: anyoneSignedIn },
  {
    entry: 'searchMemberships',
    when: 'of a group',
    arrange: inGroup((id) => ({ user_group: id })),
    expected: groupReaders,
  },
  {
    entry: 'searchMemberships',
    when: OTHER_GROUP,
    arrange: inGroup((id) => ({ user_group: id }), stranger),
    expected: only('auditor', 'siteAdmin'),
  },
  {
    entry: 'searchMemberships',
    when: 'of another person',
    arrange: inGroup((_, { username }) => ({ username })),
    expected: siteReaders,
  },
  ...(['requestMembership', 'updateMembership'] as const).flatMap((entry) => [
    { entry, arrange: inGroup(ownJoin), expected: anyoneSignedIn },
    { entry, when: 'for another person', arrange: inGroup(surrogate), expected: groupWriters },
    { entry, when: OTHER_GROUP, arrange: inGroup(surrogate, stranger), expected: only('siteAdmin') },
  ]),

  { entry: 'searchAccounts', arrange: () => ({ input: { term: 'a' } }), expected: siteReaders },
  {
    entry: 'searchAccounts',
    when: 'for a group',
    arrange: inGroup((id) => ({ term: 'a', group_id: id })),
    expected: { ...siteReaders, groupAdmin: 200 },
  },
  {
    entry: 'searchAccounts',
    when: OTHER_GROUP,
    arrange: inGroup((id) => ({ term: 'a', group_id: id }), stranger),
    expected: siteReaders,
  },

  { entry: 'listRequests', kind: 'usergroup', expected: anyoneSignedIn },
  { entry: 'getRequest', kind: 'usergroup', arrange: newGroupRequest, expected: siteReaders },
  {
    entry: 'approveRequest',
    kind: 'usergroup',
    arrange: newGroupRequest,
    expected: only('helpDesk', 'siteAdmin'),
  },
  {
    entry: 'denyRequest',
    kind: 'usergroup',
    arrange: newGroupRequest,
    expected: only('helpDesk', 'siteAdmin'),
  },

  { entry: 'countMembershipRequests', expected: anyoneSignedIn },
  { entry: 'listRequests', kind: 'membership', expected: anyoneSignedIn },
  { entry: 'getRequest', kind: 'membership', arrange: membershipRequest(), expected: groupReaders },
  {
    entry: 'getRequest',
    kind: 'membership',
    when: OTHER_GROUP,
    arrange: membershipRequest(stranger),
    expected: only('auditor', 'siteAdmin'),
  },
  ...(['approveRequest', 'denyRequest'] as const).flatMap((entry) => [
    { entry, kind: 'membership' as const, arrange: membershipRequest(), expected: groupWriters },
    {
      entry,
      kind: 'membership' as const,
      when: OTHER_GROUP,
      arrange: membershipRequest(stranger),
      expected: only('siteAdmin'),
    },
  ]),
];
