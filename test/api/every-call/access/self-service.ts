import { addAccount, CONTACT_DETAILS, mailedCode, type Persona, signedIn } from '#test/support/personas.ts';
import { addMember, pendingRequestId } from '#test/support/scenes/groups.ts';
import { fileEmailChange, fileUnlock } from '#test/support/scenes/self-service.ts';
import { type AccessRow, anyoneSignedIn, everyone, only, type Scene } from './row.ts';

const FIELDS = { ...CONTACT_DETAILS, reason: 'New work' };

const own = ({ caller, username, email }: Scene) => ({
  input: { ...FIELDS, username: caller.account?.username ?? username, email: `new.${email}` },
});

const another =
  (persona: Partial<Persona> = {}) =>
  async ({ site, username, email }: Scene) => {
    await addAccount(site, { username, ...persona });
    return { input: { ...FIELDS, username, email: `new.${email}` } };
  };

async function lockedAccount({ site, username, email }: Scene) {
  await addAccount(site, { username, status: 'locked' });
  return { input: { email, reason: 'I am back' } };
}

async function pendingUnlock(scene: Scene) {
  await lockedAccount(scene);
  return { input: { id: await fileUnlock(scene.site, scene.email) } };
}

async function pendingEmailChange({ site, username, email }: Scene) {
  return {
    input: { id: await fileEmailChange(site, await signedIn(site, { username }), username, `new.${email}`) },
  };
}

async function ownRequest({ site, caller, email }: Scene) {
  if (!caller.account) return {};
  return { input: { id: await fileEmailChange(site, caller, caller.account.username, email) } };
}

const NEW_NAME = { first_name: 'Al', last_name: 'Bo', reason: 'I married' };

async function pendingNameChange({ site, username }: Scene) {
  const member = await signedIn(site, { username });
  await member.post('/requests/namechange', NEW_NAME);
  return { input: { id: await pendingRequestId(member, 'namechange') } };
}

/** Gives the site, and the group admin's group, someone else to look after them. */
async function withSuccessor({ site, caller, username }: Scene) {
  await addAccount(site, { username, role: 'site-admin' });
  if (caller.account?.username === 'gus') await addMember(site, 'their_own', username, 'admin');
  return { input: { confirmation: caller.account?.username ?? username } };
}

const staff = only('helpDesk', 'siteAdmin');

const queueRows = (
  kind: 'unlock' | 'profilechange' | 'namechange',
  arrange: AccessRow['arrange'],
): AccessRow[] => [
  { entry: 'listRequests', kind, expected: anyoneSignedIn },
  { entry: 'getRequest', kind, arrange, expected: only('helpDesk', 'auditor', 'siteAdmin') },
  { entry: 'approveRequest', kind, arrange, expected: staff },
  { entry: 'denyRequest', kind, arrange, expected: staff },
];

export const selfServiceRows: AccessRow[] = [
  { entry: 'updateProfile', when: 'their own', arrange: own, expected: anyoneSignedIn },
  { entry: 'updateProfile', when: "another person's", arrange: another(), expected: staff },
  { entry: 'checkEmailInUse', arrange: lockedAccount, expected: anyoneSignedIn },
  { entry: 'requestEmailChange', when: 'their own', arrange: own, expected: anyoneSignedIn },
  { entry: 'requestEmailChange', when: "another person's", arrange: another(), expected: staff },
  {
    entry: 'requestEmailChange',
    when: 'of staff',
    arrange: another({ role: 'auditor' }),
    expected: only('siteAdmin'),
  },
  { entry: 'requestNameChange', arrange: () => ({ input: NEW_NAME }), expected: anyoneSignedIn },
  ...queueRows('namechange', pendingNameChange),
  { entry: 'previewClosing', expected: anyoneSignedIn },
  { entry: 'closeOwnAccount', arrange: withSuccessor, expected: anyoneSignedIn },
  { entry: 'renewAccount', when: 'their own', arrange: own, expected: anyoneSignedIn },
  { entry: 'renewAccount', when: "another person's", arrange: another(), expected: only() },
  { entry: 'requestUnlock', when: 'without the code', arrange: lockedAccount, expected: everyone(401) },
  {
    entry: 'requestUnlock',
    when: 'with the code',
    arrange: async (scene) => ({
      ...(await lockedAccount(scene)),
      bearer: await mailedCode(scene.site, scene.email, 'unlock'),
    }),
    expected: everyone(200),
  },
  ...queueRows('unlock', pendingUnlock),
  ...queueRows('profilechange', pendingEmailChange),

  { entry: 'listOwnRequests', expected: anyoneSignedIn },
  ...(['getOwnRequest', 'cancelOwnRequest'] as const).flatMap((entry): AccessRow[] => [
    { entry, when: 'their own', arrange: ownRequest, expected: anyoneSignedIn },
    {
      entry,
      when: "another person's",
      arrange: pendingEmailChange,
      expected: { anonymous: 401, others: 404 },
    },
  ]),
];
