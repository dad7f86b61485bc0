import { addAccount, type Persona } from '#test/support/personas.ts';
import { type AccessRow, only, type Scene } from './row.ts';

const INPUT = {
  comment: 'Why',
  reason: 'Why',
  first_name: 'Al',
  last_name: 'Bo',
  role: 'auditor',
  granted: true,
  id: 'all',
  ends_on: '2999-01-01',
};

const account =
  (persona: Partial<Persona> = {}) =>
  async ({ site, username }: Scene) => {
    await addAccount(site, { username, ...persona });
    return { input: { ...INPUT, username } };
  };

const staff = only('helpDesk', 'siteAdmin');
const admins = only('siteAdmin');

export const accountAdministrationRows: AccessRow[] = [
  {
    entry: 'addPerson',
    arrange: ({ username, email }) => ({ input: { ...INPUT, username, email } }),
    expected: admins,
  },
  { entry: 'lockAccount', arrange: account(), expected: staff },
  { entry: 'lockAccount', when: 'of staff', arrange: account({ role: 'auditor' }), expected: admins },
  { entry: 'unlockAccount', arrange: account({ status: 'locked' }), expected: staff },
  { entry: 'closeAccount', arrange: account(), expected: staff },
  { entry: 'closeAccount', when: 'of staff', arrange: account({ role: 'help-desk' }), expected: admins },
  { entry: 'setAccountEnd', arrange: account(), expected: staff },
  { entry: 'setAccountEnd', when: 'of staff', arrange: account({ role: 'auditor' }), expected: admins },
  { entry: 'correctName', arrange: account(), expected: staff },
  { entry: 'resendEnrolment', arrange: account(), expected: staff },
  ...(['listAccountTokens', 'listAccountSignIns'] as const).map((entry) => ({
    entry,
    arrange: account(),
    expected: only('helpDesk', 'auditor', 'siteAdmin'),
  })),
  ...(['revokeAccountToken', 'endAccountSignIn'] as const).flatMap((entry) => [
    { entry, arrange: account(), expected: staff },
    { entry, when: 'of staff', arrange: account({ role: 'auditor' }), expected: admins },
  ]),
  { entry: 'setSiteRole', arrange: account(), expected: admins },
];
