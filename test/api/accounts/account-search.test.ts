import { expect, test } from 'vitest';
import { addAccount, HELP_DESK, signedIn } from '#test/support/personas.ts';
import { startWithGroup } from '#test/support/scenes/groups.ts';

async function searchers() {
  const { site, gus } = await startWithGroup();
  await addAccount(site, {
    username: 'zoe',
    first_name: 'Zoë',
    last_name: "O'Farrell-Núñez",
    email: 'z@lab.example.org',
  });
  await addAccount(site, { username: 'lou', last_name: 'Nunez', status: 'locked' });
  return { gus, hal: await signedIn(site, HELP_DESK) };
}

const usernames = ({ body }: { body: { rows: { username: string }[] } }) =>
  body.rows.map(({ username }) => username);

test('every word must occur in one of the four fields, whatever its case and accents', async () => {
  const { hal } = await searchers();
  const found = async (term: string, more = {}) =>
    usernames(await hal.post('/accounts/search', { term, ...more }));
  expect(await found(' NUÑEZ ')).toEqual(['lou', 'zoe']);
  expect(await found('o’farrell @lab')).toEqual(['zoe']);
  expect(await found('%')).toEqual([]);
  expect(await found('nunez', { starts_with: true })).toEqual(['lou']);
  expect(await found('nunez', { start_index: 1 })).toEqual(['zoe']);
  expect((await hal.post('/accounts/search', { term: ' ' })).body.fields).toEqual({
    term: 'Please enter a search term',
  });
});

test('a group admin finds only active accounts, and only their names and addresses', async () => {
  const { gus } = await searchers();
  expect((await gus.post('/accounts/search', { term: 'nunez', group_id: 'radar' })).body.rows).toEqual([
    {
      id: expect.any(Number),
      username: 'zoe',
      first_name: 'Zoë',
      last_name: "O'Farrell-Núñez",
      email: 'z@lab.example.org',
      active: true,
      closed: false,
      is_member: false,
      is_service_account: false,
    },
  ]);
});
