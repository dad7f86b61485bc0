import { assert, expect, inject, test } from 'vitest';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { scriptOf } from '#test/support/scenes/api-keys.ts';
import { isAbout, ROWS, siteFor } from './access/all-rows.ts';
import { type AccessRow, type Role, ROLES } from './access/row.ts';

const ROLE_NAMES = Object.keys(ROLES) as Role[];
const isOnPostgres = Boolean(inject('postgresUrl'));

const expectedOf = (row: AccessRow, role: Role) => row.expected[role] ?? row.expected.others;

/** The rules are the same on both databases. So PostgreSQL gets the first and the last role that reach a call's SQL. */
function rolesFor(row: AccessRow) {
  if (!isOnPostgres) return ROLE_NAMES;
  const admitted = ROLE_NAMES.filter((role) => expectedOf(row, role) === 200);
  const tried = admitted.length > 0 ? admitted : ROLE_NAMES;
  return tried.filter((_, index) => index === 0 || index === tried.length - 1);
}

/**
 * Once a key has named its account, the same code judges it as a sign-in. So keys are tried where the row draws
 * its line: for the first role that is admitted, and for the last that is refused.
 */
function keyedRolesFor(row: AccessRow) {
  const signedIn = isOnPostgres ? [] : ROLE_NAMES.filter((role) => role !== 'anonymous');
  const isAdmitted = (role: Role) => expectedOf(row, role) === 200;
  return [signedIn.find(isAdmitted), signedIn.findLast((role) => !isAdmitted(role))];
}

/** The strongest key that the call refuses, and the weakest that it takes. */
const KEYS_TO_TRY = {
  never: [{ readOnly: false, isTaken: false }],
  write: [
    { readOnly: true, isTaken: false },
    { readOnly: false, isTaken: true },
  ],
  read: [{ readOnly: true, isTaken: true }],
};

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

test.for(cases)('%s answers each role, and API keys, as its row says', async ([, call, row]) => {
  const site = await siteFor(row);
  for (const [index, role] of rolesFor(row).entries()) {
    const caller = await ROLES[role](site);
    const expected = expectedOf(row, role);
    const arrange = async (username: string) =>
      row.arrange?.({ site, caller, username, email: `${username}@example.org` });
    let attempt = await arrange(`subject${index}`);

    const keys = keyedRolesFor(row).includes(role) ? KEYS_TO_TRY[call.keys] : [];
    for (const { readOnly, isTaken } of keys) {
      assert('account' in caller);
      const script = await scriptOf(site, caller.account, readOnly);
      const { status, text } = await sendMapCall(script, call, attempt?.input, { headers: attempt?.headers });
      expect
        .soft(status, `${role}'s ${readOnly ? 'read-only ' : ''}key got ${text}`)
        .toBe(isTaken ? expected : 403);
      // The write has used up its subject.
      if (status === 200 && call.keys === 'write') attempt = await arrange(`second${index}`);
    }

    const { status, text } = await sendMapCall(caller, call, attempt?.input, attempt);
    expect.soft(status, `${role} got ${text}`).toBe(expected);
  }
});
