import { addAccount } from '#test/support/personas.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const ownAccount = ({ caller, username }: Scene) => ({
  input: { username: caller.account?.username ?? username },
});

async function anotherAccount({ site, username }: Scene) {
  await addAccount(site, { username });
  return { input: { username } };
}

export const accountsRows: AccessRow[] = [
  { entry: 'getAccount', when: 'their own', arrange: ownAccount, expected: anyoneSignedIn },
  {
    entry: 'getAccount',
    when: "another person's",
    arrange: anotherAccount,
    expected: only('helpDesk', 'auditor', 'siteAdmin'),
  },
  {
    entry: 'getAccount',
    when: 'that does not exist',
    arrange: ({ username }) => ({ input: { username } }),
    expected: { anonymous: 401, helpDesk: 404, auditor: 404, siteAdmin: 404, others: 403 },
  },
];
