import { applyAs } from '#test/support/scenes/arrange.ts';
import { type AccessRow, anyoneSignedIn, only, type Scene } from './row.ts';

const readers = only('helpDesk', 'auditor', 'siteAdmin');
const deciders = only('helpDesk', 'siteAdmin');

async function pendingApplication({ site, username }: Scene) {
  return { input: { id: await applyAs(site, username), comment: 'A comment' } };
}

export const requestsRows: AccessRow[] = [
  { entry: 'getRequestSummary', expected: readers },
  { entry: 'searchDeniedRequests', expected: readers },
  { entry: 'askApplicant', arrange: pendingApplication, expected: deciders },
  { entry: 'commentOnRequest', arrange: pendingApplication, expected: deciders },

  { entry: 'listRequests', kind: 'new', expected: anyoneSignedIn },
  { entry: 'getRequest', kind: 'new', arrange: pendingApplication, expected: readers },
  { entry: 'approveRequest', kind: 'new', arrange: pendingApplication, expected: deciders },
  { entry: 'denyRequest', kind: 'new', arrange: pendingApplication, expected: deciders },
  {
    entry: 'getRequest',
    kind: 'new',
    when: 'that does not exist',
    expected: { anonymous: 401, helpDesk: 404, auditor: 404, siteAdmin: 404, others: 403 },
  },
  {
    entry: 'approveRequest',
    kind: 'new',
    when: 'that does not exist',
    expected: { anonymous: 401, helpDesk: 404, siteAdmin: 404, others: 403 },
  },
];
