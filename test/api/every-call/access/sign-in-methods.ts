import { findAccountByUsername } from '#server/store/accounts/accounts.ts';
import { ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { PASSCODES, radiusSettings } from '#test/support/doubles/radius-script.ts';
import { radiusStandIn } from '#test/support/doubles/radius-stand-in.ts';
import { addAccount, application, mailedCode, signedIn } from '#test/support/personas.ts';
import { addCardHolder, cardSettings, showing } from '#test/support/scenes/cards.ts';
import { addSecurIdHolder, codeAt, PIN } from '#test/support/scenes/securid.ts';
import { type AccessRow, anyoneSignedIn, everyone, only, type Scene } from './row.ts';

const input = { pin: PIN, bindingId: 'ab12', reason: 'A reason' };

const newCard = async () => showing(await makeCard(ISSUER));

function withCodeAndWithout(entry: AccessRow['entry'], purpose: string): AccessRow[] {
  const arrange =
    (hasCode: boolean) =>
    async ({ site, username, email }: Scene) => {
      if (entry === 'setNewPin') await addSecurIdHolder(site, { username });
      else await addAccount(site, { username, authenticationType: 'securid' });
      const bearer = await mailedCode(site, email, purpose);
      const offer =
        entry === 'finishEnrolment' && (await site.visitor().post('/securid/enrolment', {}, { bearer }));
      const oneTimeCode = offer ? codeAt(site, offer.body.seed) : undefined;
      return { input: { ...input, email, oneTimeCode }, ...(await newCard()), ...(hasCode && { bearer }) };
    };
  return [
    { entry, when: 'with the code', arrange: arrange(true), expected: everyone(200) },
    { entry, when: 'without the code', arrange: arrange(false), expected: everyone(401) },
  ];
}

async function pendingChange({ site, username }: Scene) {
  const subject = await signedIn(site, { username });
  await subject.post('/securid/authchange-certificate-to-securid', input);
  return { input: { id: (await subject.get('/requests/authchange')).body.rows[0].id } };
}

const rows: AccessRow[] = [
  {
    entry: 'signInWithCertificate',
    when: 'with the card',
    arrange: async ({ site, username }) => showing((await addCardHolder(site, { username })).card),
    expected: everyone(200),
  },
  { entry: 'signInWithCertificate', when: 'with no card', expected: everyone(403) },
  {
    entry: 'applyWithCertificate',
    when: 'with a card, which need not be named as the method',
    arrange: async ({ username, email }) => ({
      input: application({ username, email, authenticationType: undefined }),
      ...(await newCard()),
    }),
    expected: everyone(200),
  },
  {
    entry: 'signInWithSecurId',
    when: 'with the passcode',
    arrange: async ({ site, username }) => ({
      input: { id: username, token: (await addSecurIdHolder(site, { username })).passcode() },
    }),
    expected: everyone(200),
  },
  {
    entry: 'answerSecurIdChallenge',
    when: 'that was never put',
    settings: async () => radiusSettings((await radiusStandIn()).port),
    arrange: () => ({ input: { challenge: 'a guess', answer: PASSCODES.nextCode } }),
    expected: everyone(401),
  },
  {
    entry: 'answerSecurIdChallenge',
    when: 'with its answer',
    settings: async () => radiusSettings((await radiusStandIn('rae')).port),
    async arrange({ site }) {
      if (!(await findAccountByUsername(site.db, 'rae')))
        await addAccount(site, { username: 'rae', authenticationType: 'securid' });
      const first = { id: 'rae', token: PASSCODES.outOfStep };
      const { challenge } = (await site.visitor().post('/securid/validate-securid-token', first)).body;
      return { input: { challenge, answer: PASSCODES.nextCode } };
    },
    expected: everyone(200),
  },

  {
    entry: 'requestToken',
    async arrange({ site }) {
      await site.db.updateTable('accounts').set({ authentication_type: 'securid' }).execute();
      return { input: { ...input, email: 'sponsor@example.org' } };
    },
    expected: anyoneSignedIn,
  },
  { entry: 'requestCertificate', when: 'with a card', arrange: newCard, expected: anyoneSignedIn },
  { entry: 'requestCertificate', when: 'with no card', expected: only() },
  { entry: 'requestSecurId', arrange: () => ({ input }), expected: anyoneSignedIn },

  ...withCodeAndWithout('registerCertificate', 'certificate'),
  ...withCodeAndWithout('registerRsaClient', 'rsa'),
  ...withCodeAndWithout('setNewPin', 'pin'),
  ...withCodeAndWithout('beginEnrolment', 'authenticator'),
  ...withCodeAndWithout('finishEnrolment', 'authenticator'),

  { entry: 'listRequests', kind: 'authchange', expected: anyoneSignedIn },
  {
    entry: 'getRequest',
    kind: 'authchange',
    arrange: pendingChange,
    expected: only('helpDesk', 'auditor', 'siteAdmin'),
  },
  {
    entry: 'approveRequest',
    kind: 'authchange',
    arrange: pendingChange,
    expected: only('helpDesk', 'siteAdmin'),
  },
  {
    entry: 'denyRequest',
    kind: 'authchange',
    arrange: pendingChange,
    expected: only('helpDesk', 'siteAdmin'),
  },
];

export const signInMethodsRows = rows.map((row): AccessRow => ({ settings: () => cardSettings(), ...row }));
