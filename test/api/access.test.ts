import { expect, test } from 'vitest';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { isAbout, ROWS, siteFor } from './access/all-rows.ts';
import { type Role, ROLES } from './access/row.ts';

const ROLE_NAMES = Object.keys(ROLES) as Role[];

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
  const site = await siteFor(row);
  for (const [index, role] of ROLE_NAMES.entries()) {
    const caller = await ROLES[role](site);
    const username = `subject${index}`;
    const attempt = await row.arrange?.({ site, caller, username, email: `${username}@example.org` });
    const { status, text } = await sendMapCall(caller, call, attempt?.input, attempt);
    expect.soft(status, `${role} got ${text}`).toBe(row.expected[role] ?? row.expected.others);
  }
});
