import fc from 'fast-check';
import { expect, inject, test } from 'vitest';
import { apiMap } from '#map/api-map.ts';
import { inputSchema } from '#map/endpoint.ts';
import { csvLines } from '#server/base/text/csv-writer.ts';
import { MAP_CALLS, spreadInput } from '#test/support/map-calls.ts';
import { addAccount, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { addGroup } from '#test/support/scenes/groups.ts';
import { exportFile, importFile } from '#test/support/scenes/transfer.ts';
import { startSite } from '#test/support/site.ts';
import { isAbout, ROWS, siteFor } from './access/all-rows.ts';
import { type AccessRow, type Role, ROLES } from './access/row.ts';
import { EFFORT, harmlessTo, SEED } from './bad-input/harmless.ts';
import { mistakeAmong, placesIn, surestMistakes, withMistake } from './bad-input/mistakes.ts';
import { oddText, serialise } from './bad-input/odd-values.ts';

/** Most mistakes are refused before any query, so PostgreSQL gets a sample. The surest mistakes are tried on both. */
const RUNS_PER_PLACE = inject('postgresUrl') ? 0.5 : 4;
const TIME_LIMIT = { timeout: 30_000 * EFFORT };

/** Each way in which the call succeeds, with each role for which it does. */
function validCalls(call: (typeof MAP_CALLS)[number]): [AccessRow, Role][] {
  return ROWS.filter((row) => isAbout(row, call)).flatMap((row) =>
    (Object.keys(ROLES) as Role[])
      .filter((role) => (row.expected[role] ?? row.expected.others) === 200)
      .map((role): [AccessRow, Role] => [row, role]),
  );
}

test.for(MAP_CALLS.map((call, index) => ({ ...call, seed: SEED * 1000 + index })))(
  '$route answers bad input with no server error, and writes nothing when it refuses',
  TIME_LIMIT,
  async ({ seed, ...call }) => {
    const [[row, role]] = fc.sample(fc.noBias(fc.constantFrom(...validCalls(call))), { seed, numRuns: 1 });
    const site = await siteFor(row);
    const caller = await ROLES[role](site);
    const attempt = await row.arrange?.({ site, caller, username: 'subject', email: 'subject@example.org' });
    const valid = { kind: call.kind, ...attempt?.input };
    const expectHarmless = await harmlessTo(site, caller);
    function send(input: Record<string, unknown>) {
      const { path, body } = spreadInput(apiMap[call.entry], input);
      return caller.call(call.method, path, body, { ...attempt, serialise });
    }

    const places = placesIn(inputSchema(call, site.core.site));
    // The request kinds share their entry's schema, so one of them is enough for these.
    const isRepeat = call.kind !== undefined && call.kind !== 'new';
    const examples = isRepeat ? [] : places.flatMap(surestMistakes).map((mistake) => [[mistake]]);
    const mistakes = fc.oneof(
      { weight: 3, arbitrary: fc.tuple(mistakeAmong(places)) },
      fc.array(mistakeAmong(places), { minLength: 2, maxLength: 3 }),
    );
    await fc.assert(
      fc.asyncProperty(mistakes, async (made) => {
        await expectHarmless(() => send(made.reduce((input, each) => withMistake(input, each), valid)));
      }),
      {
        seed,
        examples,
        unbiased: true,
        numRuns: examples.length + Math.ceil((places.length + 1) * RUNS_PER_PLACE * EFFORT),
      },
    );
    // Otherwise the calls above might all have been refused for something else.
    expect((await expectHarmless(() => send(valid))).status).toBe(200);
  },
);

test.for([
  ['accounts', { username: 'al', first_name: 'Al', last_name: 'Ek', email: 'al@example.org' }],
  ['groups', { id: 'sonar', name: 'Sonar', admins: 'mia' }],
  ['memberships', { group: 'radar', username: 'mia' }],
] as const)(
  'an import of %s answers a bad cell with no server error, and writes nothing when it refuses',
  TIME_LIMIT,
  async ([records, valid]) => {
    const site = await startSite();
    const admin = await signedIn(site, SITE_ADMIN);
    await addAccount(site, MEMBER);
    await addGroup(site, 'radar', 'ada');
    const [columns] = (await exportFile(admin, records)).split('\r\n').map((line) => line.split(','));
    const expectHarmless = await harmlessTo(site, admin);
    // UTF-8 could not carry half a surrogate pair.
    function send(cells: Record<string, string>) {
      const file = csvLines([Object.keys(cells), Object.values(cells)]);
      return importFile(admin, records, Buffer.from(`\uFEFF${file}`, 'utf16le'), { invite: true });
    }

    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.constantFrom(...columns), oddText), oddText, async (column, cell) => {
        await expectHarmless(() => send({ ...valid, [column]: cell }));
      }),
      { seed: SEED, unbiased: true, numRuns: columns.length * RUNS_PER_PLACE * 2 * EFFORT },
    );
    expect((await expectHarmless(() => send(valid))).body.added).toBe(1);
  },
);
