import { addAccount } from '#test/support/personas.ts';
import { type AccessRow, everyone } from './row.ts';

export const sessionsRows: AccessRow[] = [
  { entry: 'openHttpSession', expected: everyone(200) },
  { entry: 'getAntiForgeryToken', expected: everyone(200) },
  { entry: 'getSession', expected: everyone(200) },
  { entry: 'signOut', expected: everyone(200) },
  {
    entry: 'signInWithToken',
    when: 'with the token',
    arrange: async ({ site, username }) => ({
      input: { id: username, token: (await addAccount(site, { username })).token },
    }),
    expected: everyone(200),
  },
  {
    entry: 'signInWithToken',
    when: 'with a wrong token',
    async arrange({ site, username }) {
      await addAccount(site, { username });
      return { input: { id: username, token: 'a guess' } };
    },
    expected: everyone(401),
  },
  { entry: 'signInWithCertificate', when: 'on a token site', expected: everyone(403) },
  {
    entry: 'signInWithSecurId',
    when: 'on a token site',
    arrange: () => ({ input: { id: 'mia', token: '1234567812345678' } }),
    expected: everyone(403),
  },
];
