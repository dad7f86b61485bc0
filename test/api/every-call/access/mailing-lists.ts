import { insertAcceptance } from '#server/store/lists/accepted-senders.ts';
import { saveServerStamp } from '#server/store/lists/list-placements.ts';
import { listServerStandIn } from '#test/support/doubles/list-server-stand-in.ts';
import { signedIn } from '#test/support/personas.ts';
import { addGroup, addMember, GROUP_ADMIN, pendingRequestId } from '#test/support/scenes/groups.ts';
import { addList, listRequest, OUTSIDER } from '#test/support/scenes/lists.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const siteReaders = only('helpDesk', 'auditor', 'siteAdmin');
const siteDeciders = only('helpDesk', 'siteAdmin');
const readers = only('groupAdmin', 'auditor', 'siteAdmin');
const moderators = only('groupAdmin', 'siteAdmin');

interface Options {
  hidden?: boolean;
  /** The group-admin role is not made an admin of this group. */
  stranger?: boolean;
  /** Every signed-in role is in the group's team. */
  eligible?: boolean;
}

const mailman = listServerStandIn();
const adapters = { listServer: mailman.server };

async function aList({ site, caller, username }: Scene, { hidden, stranger, eligible }: Options = {}) {
  const group = `g_${username}`;
  const list = `${group}-news@example.org`;
  const owner = await signedIn(site, { username });
  await addGroup(site, group, username, hidden ? { visibility: `${group}-admin` } : {});
  const own = caller.account?.username;
  if (own && eligible) await addMember(site, group, own, 'team');
  if (own === GROUP_ADMIN.username && !stranger) await addMember(site, group, own, 'admin');
  await addList(site, list);
  mailman.deleteList(list);
  await mailman.server.createList(list);
  await saveServerStamp(site.db, list, 'a stamp');
  const created_at = site.clock.now().toISOString();
  await insertAcceptance(site.db, { list_id: list, email: OUTSIDER, accepted_by: username, created_at });
  return { group, list, owner };
}

function onList(options: Options = {}, more: (scene: Scene) => object = () => ({})) {
  return async (scene: Scene) => ({ input: { id: (await aList(scene, options)).list, ...more(scene) } });
}

const another = (group: string) =>
  listRequest({ user_group: group, list_id: `${group}-more@example.org`, permission_group: undefined });

async function pendingList(scene: Scene) {
  const { group, owner } = await aList(scene);
  await owner.post('/requests/mailinglist', another(group));
  return { input: { id: await pendingRequestId(owner, 'mailinglist') } };
}

const ELSEWHERE = "in another admin's group";
const MODERATION = [
  'listHeldMessages',
  'countHeldMessages',
  'decideHeldMessages',
  'listAcceptedSenders',
  'removeAcceptedSender',
] as const;
const moderation = () => ({
  email: OUTSIDER,
  items: [{ messageId: '1-0123456789abcdef', action: 'discard' }],
});
const unsubscribe = () => ({ is_subscribed: false });

export const mailingListsRows: AccessRow[] = [
  { entry: 'listMailingLists', expected: anyoneSignedIn },
  {
    entry: 'listGroupMailingLists',
    arrange: async (scene) => ({ input: { id: (await aList(scene)).group } }),
    expected: readers,
  },
  { entry: 'getMailingList', arrange: onList(), expected: readers },
  {
    entry: 'getMailingList',
    when: 'for which they are eligible',
    arrange: onList({ eligible: true }),
    expected: anyoneSignedIn,
  },
  {
    entry: 'getMailingList',
    when: 'of a hidden group',
    arrange: onList({ hidden: true, stranger: true }),
    expected: { ...only('auditor', 'siteAdmin'), helpDesk: 403, others: 404 },
  },
  {
    entry: 'requestMailingList',
    arrange: async (scene) => ({ input: another((await aList(scene)).group) }),
    expected: moderators,
  },
  {
    entry: 'setListSubscription',
    when: 'their own',
    arrange: onList({ eligible: true }, unsubscribe),
    expected: anyoneSignedIn,
  },
  {
    entry: 'setListSubscription',
    when: 'not eligible',
    arrange: onList({ stranger: true }, unsubscribe),
    expected: only(),
  },
  {
    entry: 'setListSubscription',
    when: "another person's",
    arrange: onList({ eligible: true }, ({ email }) => ({ ...unsubscribe(), user_email: email })),
    expected: moderators,
  },
  { entry: 'listEligibleMembers', arrange: onList({ eligible: true }), expected: readers },
  ...(['previewListUpdate', 'updateMailingList', 'previewListRetirement', 'retireMailingList'] as const).map(
    (entry) => ({
      entry,
      arrange: onList({ eligible: true }),
      expected: moderators,
    }),
  ),
  ...MODERATION.flatMap((entry) => [
    { entry, adapters, arrange: onList({ eligible: true }, moderation), expected: moderators },
    {
      entry,
      adapters,
      when: ELSEWHERE,
      arrange: onList({ stranger: true }, moderation),
      expected: only('siteAdmin'),
    },
  ]),

  { entry: 'listRequests', kind: 'mailinglist', expected: anyoneSignedIn },
  { entry: 'getRequest', kind: 'mailinglist', arrange: pendingList, expected: siteReaders },
  { entry: 'approveRequest', kind: 'mailinglist', arrange: pendingList, expected: siteDeciders },
  { entry: 'denyRequest', kind: 'mailinglist', arrange: pendingList, expected: siteDeciders },
];
