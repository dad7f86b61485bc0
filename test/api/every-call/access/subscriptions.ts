import { addAccount } from '#test/support/personas.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const JENKINS = { service: 'jenkins', subscribed: true };

const own = ({ caller, username }: Scene) => ({
  input: { ...JENKINS, username: caller.account?.username ?? username },
});

async function another({ site, username }: Scene) {
  await addAccount(site, { username });
  return { input: { ...JENKINS, username } };
}

export const subscriptionsRows: AccessRow[] = [
  { entry: 'getSubscriptions', when: 'their own', arrange: own, expected: anyoneSignedIn },
  {
    entry: 'getSubscriptions',
    when: "another person's",
    arrange: another,
    expected: only('helpDesk', 'auditor', 'siteAdmin'),
  },
  { entry: 'setSubscription', when: 'their own', arrange: own, expected: anyoneSignedIn },
  {
    entry: 'setSubscription',
    when: "another person's",
    arrange: another,
    expected: only('helpDesk', 'siteAdmin'),
  },
];
