import { SoftPasskey } from '#test/support/doubles/passkey.ts';
import { mailedCode, type Persona, signedIn } from '#test/support/personas.ts';
import { cardSettings, showing, signedInWithCard } from '#test/support/scenes/cards.ts';
import { addApp, addPasskey, appCode, touch } from '#test/support/scenes/factors.ts';
import { PUBLIC_URL } from '#test/support/site.ts';
import { type AccessRow, anyoneSignedIn, everyone, only, type Scene } from './row.ts';

/** A visitor has no factor of their own to arrange. */
const own = (arrange: (scene: Scene) => Promise<Record<string, unknown> | void>) => async (scene: Scene) => ({
  input: (scene.caller.account && (await arrange(scene))) ?? {},
});

const ownApp = own(async ({ site, caller }) => {
  await addApp(site, caller);
});

const ownPasskey = own(async ({ site, caller }) => {
  const key = await addPasskey(site, caller);
  const [{ id }] = (await caller.get(`/accounts/${caller.account?.username}/security`)).body.passkeys;
  return { id, name: 'Phone', passkey: await touch(caller, key) };
});

async function subjectWithApp({ site, username }: Scene, persona: Partial<Persona> = {}) {
  const subject = await signedIn(site, { username, ...persona });
  return { ...subject.account, ...(await addApp(site, subject)) };
}

const toReset = (persona?: Partial<Persona>) => async (scene: Scene) => ({
  input: { username: (await subjectWithApp(scene, persona)).username, comment: 'Why' },
});

async function resetCode(scene: Scene) {
  const { email } = await subjectWithApp(scene);
  return { input: { email, reason: 'Lost' }, bearer: await mailedCode(scene.site, email, 'factors') };
}

async function pendingReset(scene: Scene) {
  const { input, bearer } = await resetCode(scene);
  await scene.site.visitor().post('/requests/factorreset', input, { bearer });
  const request = scene.site.db.selectFrom('requests').select('id').where('username', '=', scene.username);
  return { input: await request.executeTakeFirstOrThrow() };
}

const staff = only('helpDesk', 'siteAdmin');
const viewers = only('helpDesk', 'auditor', 'siteAdmin');

export const factorsRows: AccessRow[] = [
  { entry: 'beginPasskeySignIn', expected: everyone(200) },
  {
    entry: 'signInWithPasskey',
    async arrange({ site, caller, username }) {
      const key = await addPasskey(site, await signedIn(site, { username }));
      return { input: { passkey: await touch(caller, key) } };
    },
    expected: everyone(200),
  },
  {
    entry: 'signInWithSecondFactor',
    when: 'after the token',
    async arrange(scene) {
      const { username, token, code } = await subjectWithApp(scene);
      const { challenge } = (await scene.caller.signIn(username, token)).body;
      return { input: { challenge, code: code() } };
    },
    expected: everyone(200),
  },
  {
    entry: 'signInWithSecondFactor',
    when: 'without the token',
    arrange: async (scene) => ({
      input: { challenge: 'a guess', code: (await subjectWithApp(scene)).code() },
    }),
    expected: everyone(401),
  },

  { entry: 'listProofMethods', expected: anyoneSignedIn },
  { entry: 'beginPasskeyProof', expected: anyoneSignedIn },
  {
    entry: 'giveProof',
    arrange: own(async ({ site, caller }) => ({ code: (await addApp(site, caller)).code() })),
    expected: anyoneSignedIn,
  },
  {
    entry: 'giveCardProof',
    when: 'as the holder of the card',
    settings: () => cardSettings(),
    async arrange({ site, caller, username }) {
      const holder = await signedInWithCard(site, { username });
      if (caller.account) caller.cookie = holder.cookie;
      return showing(holder.account.card);
    },
    expected: anyoneSignedIn,
  },

  { entry: 'getSecurity', when: 'of another', arrange: toReset(), expected: viewers },
  { entry: 'beginPasskey', expected: anyoneSignedIn },
  {
    entry: 'addPasskey',
    arrange: own(async ({ caller }) => ({
      name: 'Laptop',
      passkey: new SoftPasskey(PUBLIC_URL).create((await caller.post('/passkeys/options')).body.options),
    })),
    expected: anyoneSignedIn,
  },
  { entry: 'renamePasskey', arrange: ownPasskey, expected: anyoneSignedIn },
  { entry: 'removePasskey', arrange: ownPasskey, expected: anyoneSignedIn },
  { entry: 'turnOnSecondFactor', arrange: ownPasskey, expected: anyoneSignedIn },
  { entry: 'beginApp', expected: anyoneSignedIn },
  {
    entry: 'addApp',
    arrange: own(async ({ site, caller }) => ({
      code: appCode(site, (await caller.post('/second-factor/app/offer')).body.seed),
    })),
    expected: anyoneSignedIn,
  },
  { entry: 'removeApp', arrange: ownApp, expected: anyoneSignedIn },
  { entry: 'turnOffSecondFactor', arrange: ownApp, expected: anyoneSignedIn },
  { entry: 'replaceRecoveryCodes', arrange: ownApp, expected: anyoneSignedIn },

  { entry: 'resetFactors', arrange: toReset(), expected: staff },
  {
    entry: 'resetFactors',
    when: 'of staff',
    arrange: toReset({ role: 'auditor' }),
    expected: only('siteAdmin'),
  },
  { entry: 'requestFactorReset', when: 'with the code', arrange: resetCode, expected: everyone(200) },
  { entry: 'requestFactorReset', when: 'without the code', expected: everyone(401) },
  { entry: 'listRequests', kind: 'factorreset', expected: anyoneSignedIn },
  { entry: 'getRequest', kind: 'factorreset', arrange: pendingReset, expected: viewers },
  { entry: 'approveRequest', kind: 'factorreset', arrange: pendingReset, expected: staff },
  { entry: 'denyRequest', kind: 'factorreset', arrange: pendingReset, expected: staff },
];
