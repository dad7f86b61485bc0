import { expect, test } from 'vitest';
import { inputSchema, pathParameters } from '#map/endpoint.ts';
import { MAP_CALLS, sendMapCall } from '#test/support/map-calls.ts';
import { isAbout, ROWS, siteFor } from './access/all-rows.ts';
import { ROLES } from './access/row.ts';

const BAD_VALUES = [
  null,
  -1,
  2 ** 53,
  true,
  [[]],
  { a: {} },
  'nul\0',
  '__proto__',
  "%_'\\;",
  '9999-99-99',
  'x'.repeat(900),
];

/** An entry that serves every kind is tried with one, as the kinds share its schema. */
const cases = MAP_CALLS.filter(
  (call, index) => MAP_CALLS.findIndex(({ entry }) => entry === call.entry) === index,
);

test.for(cases)('$route fails with no server error, whatever one of its fields holds', async (call) => {
  const row = ROWS.find((each) => isAbout(each, call));
  if (!row) throw new Error(`${call.entry} has no access row`);
  const site = await siteFor(row);
  const caller = await ROLES.siteAdmin(site);
  const attempt = await row.arrange?.({ site, caller, username: 'subject', email: 'subject@example.org' });
  const { entries = {} } = inputSchema(call, site.core.site) as { entries?: object };

  const crashes: string[] = [];
  for (const field of new Set([...Object.keys(entries), ...pathParameters(call), 'unknown'])) {
    for (const value of BAD_VALUES) {
      const { status, text } = await sendMapCall(
        caller,
        call,
        { ...attempt?.input, [field]: value },
        attempt,
      );
      if (status === 500) crashes.push(`${field} = ${JSON.stringify(value).slice(0, 20)}: ${text}`);
    }
  }
  expect(crashes).toEqual([]);
});
