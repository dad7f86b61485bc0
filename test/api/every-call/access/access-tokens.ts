import { signedIn } from '#test/support/personas.ts';
import { createArtifactToken, createPersonalToken } from '#test/support/scenes/access-tokens.ts';
import { addGroup, addMember } from '#test/support/scenes/groups.ts';
import { type AccessRow, anyoneSignedIn, everyone, type Scene } from './row.ts';

/** The caller holds an artifact permission in a group of their own. */
async function withPermission({ site, caller, username: group }: Scene) {
  if (caller.account) {
    await addGroup(site, group, caller.account.username);
    await addMember(site, group, caller.account.username, 'admin', 'artifactsRead');
  }
  return {
    input: { name: 'CI', description: 'CI', duration: 3600, expiry: 1, groups: [`${group}-artifactsRead`] },
  };
}

const ownToken = (create: typeof createArtifactToken) => async (scene: Scene) => {
  const { input } = await withPermission(scene);
  const { token_id: id, reference_token: token } = (await create(scene.caller, input)).body;
  return { input: { id, token } };
};

const anothersToken = (create: typeof createArtifactToken) => async (scene: Scene) => {
  await withPermission(scene);
  const username = `${scene.username}b`;
  return ownToken(create)({ ...scene, username, caller: await signedIn(scene.site, { username }) });
};

const revocations = [
  ['revokeArtifactToken', createArtifactToken],
  ['revokePersonalToken', createPersonalToken],
] as const;

export const accessTokensRows: AccessRow[] = [
  { entry: 'listArtifactMemberships', expected: anyoneSignedIn },
  { entry: 'listArtifactTokens', arrange: withPermission, expected: anyoneSignedIn },
  { entry: 'createArtifactToken', arrange: withPermission, expected: anyoneSignedIn },
  { entry: 'listPersonalTokenGroups', expected: anyoneSignedIn },
  { entry: 'listPersonalTokens', expected: anyoneSignedIn },
  { entry: 'createPersonalToken', arrange: withPermission, expected: anyoneSignedIn },
  ...revocations.flatMap(([entry, create]): AccessRow[] => [
    { entry, when: 'their own', arrange: ownToken(create), expected: anyoneSignedIn },
    {
      entry,
      when: "another person's",
      arrange: anothersToken(create),
      expected: { anonymous: 401, others: 404 },
    },
  ]),
  {
    entry: 'verifyAccessToken',
    when: 'with a token',
    arrange: anothersToken(createArtifactToken),
    expected: everyone(200),
  },
  {
    entry: 'verifyAccessToken',
    when: 'with a guess',
    arrange: () => ({ input: { token: 'a guess' } }),
    expected: everyone(401),
  },
];
