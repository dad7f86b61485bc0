import { expect, test } from 'vitest';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { startSite } from '#test/support/site.ts';
import { accessTokensRows } from './access/access-tokens.ts';
import { accountAdministrationRows } from './access/account-administration.ts';
import { accountsRows } from './access/accounts.ts';
import { applicationsRows } from './access/applications.ts';
import { groupsRows } from './access/groups.ts';
import { mailingListsRows } from './access/mailing-lists.ts';
import { oversightRows } from './access/oversight.ts';
import { requestsRows } from './access/requests.ts';
import { type AccessRow, type Role, ROLES } from './access/row.ts';
import { selfServiceRows } from './access/self-service.ts';
import { sessionsRows } from './access/sessions.ts';
import { signInMethodsRows } from './access/sign-in-methods.ts';
import { siteRows } from './access/site.ts';
import { subscriptionsRows } from './access/subscriptions.ts';
import { syncRows } from './access/sync.ts';
import { transferRows } from './access/transfer.ts';
import { verificationRows } from './access/verification.ts';

const ROWS = [
  siteRows,
  sessionsRows,
  signInMethodsRows,
  verificationRows,
  applicationsRows,
  requestsRows,
  accountAdministrationRows,
  selfServiceRows,
  subscriptionsRows,
  syncRows,
  accessTokensRows,
  transferRows,
  groupsRows,
  mailingListsRows,
  oversightRows,
  accountsRows,
].flat();
const ROLE_NAMES = Object.keys(ROLES) as Role[];

const isAbout = (row: AccessRow, call: (typeof MAP_CALLS)[number]) =>
  row.entry === call.entry && row.kind === call.kind;

test('every call in the map has a row of expected statuses, and every row a call', () => {
  const callsWithNoRow = MAP_CALLS.filter((call) => !ROWS.some((row) => isAbout(row, call)));
  expect(callsWithNoRow.map(({ entry, route }) => `${entry}: ${route}`)).toEqual([]);
  expect(ROWS.filter((row) => !MAP_CALLS.some((call) => isAbout(row, call)))).toEqual([]);
});

const cases = MAP_CALLS.flatMap((call) =>
  ROWS.filter((row) => isAbout(row, call)).map(
    (row) => [row.when ? `${call.route} (${row.when})` : call.route, call, row] as const,
  ),
);

test.for(cases)('%s answers each role as its row says', async ([, call, row]) => {
  const settings = typeof row.settings === 'function' ? await row.settings() : row.settings;
  const site = await startSite({
    settings: { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off', ...settings },
    adapters: row.adapters,
  });
  for (const [index, role] of ROLE_NAMES.entries()) {
    const caller = await ROLES[role](site);
    const username = `subject${index}`;
    const attempt = await row.arrange?.({ site, caller, username, email: `${username}@example.org` });
    const { status, text } = await sendMapCall(caller, call, attempt?.input, attempt);
    expect.soft(status, `${role} got ${text}`).toBe(row.expected[role] ?? row.expected.others);
  }
});
