import { addAccount, signedIn } from '#test/support/personas.ts';
import { addGroup, addMember } from '#test/support/scenes/groups.ts';
import { invitationSecret, invite } from '#test/support/scenes/invitations.ts';
import { type AccessRow, everyone, only, type Scene } from './row.ts';

/** A new group, of which the role `groupAdmin` is an admin too, with an invitation in it. */
const invited =
  (isTheirs: boolean) =>
  async ({ site, caller, username, email }: Scene) => {
    const inviter = await signedIn(site, { username: `by-${username}` });
    const id = `g_${username.replaceAll(/\W/g, '_')}`;
    await addGroup(site, id, inviter.account.username);
    if (isTheirs && caller.account?.username === 'gus') await addMember(site, id, 'gus', 'admin');
    await invite(inviter, email, 'user', id);
    const [{ id: invitation }] = (await inviter.get(`/usergroups/${id}/invitations`)).body.rows;
    return {
      input: { id, invitation, addresses: `other.${email}`, secret: await invitationSecret(site, email) },
    };
  };

async function invitedAndAdmitted(scene: Scene) {
  const attempt = await invited(false)(scene);
  await addAccount(scene.site, { username: scene.username });
  return attempt;
}

export const invitationRows: AccessRow[] = [
  ...(['invitePeople', 'withdrawInvitation'] as const).flatMap((entry) => [
    { entry, when: 'in their group', arrange: invited(true), expected: only('groupAdmin', 'siteAdmin') },
    { entry, when: 'in another', arrange: invited(false), expected: only('siteAdmin') },
  ]),
  {
    entry: 'listInvitations',
    when: 'of their group',
    arrange: invited(true),
    expected: only('groupAdmin', 'auditor', 'siteAdmin'),
  },
  {
    entry: 'listInvitations',
    when: 'of another',
    arrange: invited(false),
    expected: only('auditor', 'siteAdmin'),
  },
  { entry: 'readInvitation', when: 'with the link', arrange: invited(false), expected: everyone(200) },
  { entry: 'acceptInvitation', when: 'with the link', arrange: invitedAndAdmitted, expected: everyone(200) },
  ...(['readInvitation', 'acceptInvitation'] as const).map((entry) => ({
    entry,
    when: 'without the link',
    arrange: () => ({ input: { secret: 'a guess' } }),
    expected: everyone(403),
  })),
];
