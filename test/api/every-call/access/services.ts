import { issueClientSecret } from '#server/changes/services/clients.ts';
import { makeDirectoryPassword } from '#server/changes/services/directory-passwords.ts';
import { checkedEdit } from '#server/changes/services/edit-service.ts';
import { runChange } from '#server/core/change.ts';
import { findAccountByUsername } from '#server/store/accounts/accounts.ts';
import { openServiceSession } from '#server/store/services/service-sessions.ts';
import { addAccount } from '#test/support/personas.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const ORIGIN = { actor: null, source: 'test' };
const CLIENT = {
  redirect_uris: ['https://service.example.org/back'],
  backchannel_logout_uri: '',
  post_logout_redirect_uris: [],
  narrow_groups: false,
  command_line: false,
};

/** A service with a client, whose id is the scene's unused name. */
async function aService({ site, username: id }: Scene) {
  await runChange(site.core, ORIGIN, async (change) =>
    (await checkedEdit(change, id, { label: id }))?.save(),
  );
  await runChange(site.core, ORIGIN, (change) =>
    issueClientSecret(
      change,
      change.site.services.find((each) => each.id === id),
      CLIENT,
    ),
  );
  return { input: { id, label: id, ...CLIENT } };
}

type Owner = { id: number; username: string };

async function aSession(scene: Scene, { id: account_id }: Owner) {
  await aService(scene);
  const { site, username: id } = scene;
  const proof = { proved_by: 'token', proved_at: site.clock.now().toISOString() } as const;
  return openServiceSession(
    site.db,
    { id, account_id, service: id, sign_in_hash: id, source: 'test', ...proof },
    site.clock.now(),
  );
}

async function aPassword({ site }: Scene, owner: Owner) {
  return (
    await runChange(site.core, ORIGIN, (change) =>
      makeDirectoryPassword(change, owner, { name: 'git', expiry: 1 }),
    )
  ).id;
}

/** A row for the caller's own account, and one for another person's. */
function forOwnerAndStaff(
  entry: AccessRow['entry'],
  staff: AccessRow['expected'],
  make?: (scene: Scene, owner: Owner) => Promise<unknown>,
): AccessRow[] {
  const arrangeFor = (isOwn: boolean) => async (scene: Scene) => {
    const own = isOwn && (await findAccountByUsername(scene.site.db, scene.caller.account?.username ?? ''));
    const owner = own || (await addAccount(scene.site, { username: scene.username }));
    return { input: { username: owner.username, ...(make && { id: await make(scene, owner) }) } };
  };
  return [
    { entry, when: 'their own', arrange: arrangeFor(true), expected: anyoneSignedIn },
    { entry, when: "another person's", arrange: arrangeFor(false), expected: staff },
  ];
}

/** Nothing is sent to it. */
const WITH_DIRECTORY = { settings: () => directoryAt(), adapters: { directory: undefined } };
const viewers = only('auditor', 'siteAdmin');
const managing = [
  'saveService',
  'retireService',
  'previewServiceLosses',
  'createClient',
  'updateClient',
  'removeClient',
] as const;

export const serviceRows: AccessRow[] = [
  { entry: 'listServices', expected: viewers },
  { entry: 'getService', arrange: aService, expected: viewers },
  {
    entry: 'previewClaims',
    arrange: async ({ site, username }) => ({
      input: { id: 'jira', username: (await addAccount(site, { username })).username },
    }),
    expected: viewers,
  },
  ...managing.map((entry) => ({ entry, arrange: aService, expected: only('siteAdmin') })),
  ...forOwnerAndStaff('listServiceSessions', only('helpDesk', 'auditor', 'siteAdmin')),
  ...forOwnerAndStaff('endServiceSession', only('helpDesk', 'siteAdmin'), aSession),
  ...forOwnerAndStaff('listDirectoryPasswords', only('helpDesk', 'auditor', 'siteAdmin')),
  ...forOwnerAndStaff('revokeDirectoryPassword', only('helpDesk', 'siteAdmin'), aPassword),
  {
    entry: 'createDirectoryPassword',
    ...WITH_DIRECTORY,
    arrange: () => ({ input: { name: 'git', expiry: 30 } }),
    expected: anyoneSignedIn,
  },
  {
    entry: 'setTokenInDirectory',
    ...WITH_DIRECTORY,
    arrange: () => ({ input: { enabled: false } }),
    expected: anyoneSignedIn,
  },
];
