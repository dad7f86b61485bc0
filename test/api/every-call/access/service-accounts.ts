import { signedIn } from '#test/support/personas.ts';
import {
  addServiceAccount,
  makeKey,
  requestServiceAccount,
  serviceAccountRequest,
} from '#test/support/scenes/api-keys.ts';
import { addGroup, addMember, GROUP_ADMIN } from '#test/support/scenes/groups.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const owners = only('groupAdmin', 'siteAdmin');
const staff = only('helpDesk', 'auditor', 'siteAdmin');
const deciders = only('helpDesk', 'siteAdmin');
const ownersAndStaff = only('groupAdmin', 'helpDesk', 'auditor', 'siteAdmin');

const INPUT = { name: 'Deploys', description: 'Deploys', reason: 'Why', expiry: 30 };

/** Every signed-in role is a member. The group-admin role is an admin too, unless it is a `stranger`. */
async function aGroup({ site, caller, username }: Scene, stranger = false) {
  const [group, admin] = [`g_${username}`, await signedIn(site, { username })];
  await addGroup(site, group, username);
  const own = caller.account?.username;
  if (own) await addMember(site, group, own, own === GROUP_ADMIN.username && !stranger ? 'admin' : 'team');
  return { group, admin, bot: `${username}-ci` };
}

const aServiceAccount =
  (stranger = false) =>
  async (scene: Scene) => {
    const { group, admin, bot } = await aGroup(scene, stranger);
    await addServiceAccount(scene.site, bot, group);
    const { id } = await makeKey(scene.site, admin, bot);
    return { input: { ...INPUT, id, username: bot, service_account: bot } };
  };

async function pendingRequest(scene: Scene) {
  const { group, admin, bot } = await aGroup(scene);
  const path = await requestServiceAccount(admin, { user_group: group, service_account: bot });
  return { input: { id: path.split('/').at(-1) } };
}

async function ownKey({ site, caller }: Scene) {
  const username = caller.account?.username;
  return { input: { ...INPUT, username, id: username && (await makeKey(site, caller, username)).id } };
}

async function anothersKey(scene: Scene) {
  return ownKey({ ...scene, caller: await signedIn(scene.site, { username: scene.username }) });
}

const ITS = "a service account's";
const arrange = aServiceAccount();

export const serviceAccountsRows: AccessRow[] = [
  ...(['listApiKeys', 'createApiKey', 'revokeApiKey'] as const).map((entry) => ({
    entry,
    when: 'their own',
    arrange: ownKey,
    expected: anyoneSignedIn,
  })),
  { entry: 'listApiKeys', when: "another person's", arrange: anothersKey, expected: staff },
  { entry: 'createApiKey', when: "another person's", arrange: anothersKey, expected: only() },
  { entry: 'revokeApiKey', when: "another person's", arrange: anothersKey, expected: deciders },
  { entry: 'listApiKeys', when: ITS, arrange, expected: ownersAndStaff },
  { entry: 'createApiKey', when: ITS, arrange, expected: owners },
  {
    entry: 'createApiKey',
    when: "another group's service account's",
    arrange: aServiceAccount(true),
    expected: only('siteAdmin'),
  },
  { entry: 'revokeApiKey', when: ITS, arrange, expected: only('groupAdmin', 'helpDesk', 'siteAdmin') },
  { entry: 'listPersonalTokens', when: ITS, arrange, expected: owners },
  { entry: 'createPersonalToken', when: ITS, arrange, expected: owners },
  {
    entry: 'createDirectoryPassword',
    when: ITS,
    settings: () => directoryAt(),
    adapters: { directory: undefined },
    arrange,
    expected: owners,
  },

  { entry: 'listServiceAccounts', expected: anyoneSignedIn },
  { entry: 'getServiceAccount', arrange, expected: ownersAndStaff },
  { entry: 'getServiceAccount', when: "another group's", arrange: aServiceAccount(true), expected: staff },
  { entry: 'updateServiceAccount', arrange, expected: owners },
  { entry: 'renewServiceAccount', arrange, expected: owners },
  { entry: 'closeServiceAccount', arrange, expected: owners },
  {
    entry: 'createSiteServiceAccount',
    arrange: ({ username }) => ({ input: { ...INPUT, username, role: 'auditor' } }),
    expected: only('siteAdmin'),
  },
  {
    entry: 'requestServiceAccount',
    async arrange(scene) {
      const { group, bot } = await aGroup(scene);
      return { input: serviceAccountRequest({ user_group: group, service_account: bot }) };
    },
    expected: owners,
  },
  { entry: 'listRequests', kind: 'serviceaccount', expected: anyoneSignedIn },
  { entry: 'getRequest', kind: 'serviceaccount', arrange: pendingRequest, expected: staff },
  { entry: 'approveRequest', kind: 'serviceaccount', arrange: pendingRequest, expected: deciders },
  { entry: 'denyRequest', kind: 'serviceaccount', arrange: pendingRequest, expected: deciders },
];
