import { expect, test } from 'vitest';
import { tableNames } from '#server/store/db/catalog.ts';
import { PERSONAL_DATA } from '#server/store/erasure/personal-data.ts';
import { startSite } from '#test/support/site.ts';

test('the list of personal data has every table', async () => {
  const tables = await tableNames((await startSite()).db);
  expect(['migrations', ...Object.keys(PERSONAL_DATA)].toSorted()).toEqual(tables);
});

test('a table with a column to delete says whose each row is', () => {
  for (const [table, { columns, deleteBy }] of Object.entries(PERSONAL_DATA))
    expect(deleteBy !== undefined || !Object.values(columns).includes('deleted'), table).toBe(true);
});
