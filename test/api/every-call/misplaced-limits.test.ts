import { expect, test } from 'vitest';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { heldBy, startWithGroup } from '#test/support/scenes/groups.ts';
import { scimError, startWithFeed } from '#test/support/scenes/scim.ts';
import { inDays } from '#test/support/time-passing.ts';

test('a limit in the query or under another spelling is refused by name, and nothing is done', async () => {
  const { site } = await startWithGroup();
  const ada = await signedIn(site, SITE_ADMIN);
  const file = btoa('group,username,role\nradar,mia,user');
  const refusedFields = async (path: string, body: object) =>
    Object.keys((await ada.post(path, body)).body.fields ?? {});

  expect(await refusedFields('/imports/memberships?dry_run=true', { file })).toEqual(['dry_run']);
  expect(await refusedFields('/imports/memberships?dry_run', { file })).toEqual(['dry_run']);
  expect(await refusedFields('/imports/memberships', { file, dryRun: true })).toEqual(['dryRun']);
  expect(
    await refusedFields('/accounts/ada/api-keys', { name: 'Reader', expiry: 30, readOnly: true }),
  ).toEqual(['readOnly']);
  expect(
    await refusedFields('/usergroups/radar/members', { people: 'mia', 'ends-on': inDays(site, 9) }),
  ).toEqual(['ends-on']);
  expect(
    await refusedFields('/requests/membership/update', {
      user_group: 'radar',
      username: 'mia',
      join: ['radar-user'],
      leave: [],
      reason: 'Needed.',
      endsOn: inDays(site, 9),
    }),
  ).toEqual(['endsOn']);
  expect(await refusedFields('/usergroups/radar/members', { people: 'mia', dry_run: true })).toEqual([
    'dry_run',
  ]);
  expect(await heldBy(site, 'mia')).toEqual([]);
});

test('such a field is still ignored where it would limit nothing', async () => {
  const { site, gus } = await startWithGroup();
  await gus.post('/usergroups/radar/members?dry_run=false', { people: 'mia', endsOn: '' });
  expect(await heldBy(site, 'mia')).toEqual(['radar-user']);
});

test('a DELETE has no dry run, and refuses one in its query or its body', async () => {
  const { gus } = await startWithGroup();
  const path = '/usergroups/radar/permission-group/radar-ops';
  const refusal = { code: 400, fields: { dry_run: 'Nothing was done. This call has no dry run.' } };
  expect((await gus.call('DELETE', `${path}?dry_run=true`)).body).toMatchObject(refusal);
  expect((await gus.call('DELETE', path, { dry_run: true })).body).toMatchObject(refusal);
  expect((await gus.get('/usergroups/radar')).text).toContain('radar-ops');
  expect((await gus.call('DELETE', `${path}?dry_run=false`)).status).toBe(200);
  expect((await gus.get('/usergroups/radar')).text).not.toContain('radar-ops');
});

test('SCIM has no dry run either', async () => {
  const { feed } = await startWithFeed();
  const { path } = await feed.addUser();
  expect(await feed.send('DELETE', `${path}?dry_run`)).toMatchObject(
    scimError(400, 'invalidValue', /no dry run/),
  );
  const lock = { Operations: [{ op: 'replace', path: 'active', value: false }], dry_run: true };
  expect(await feed.send('PATCH', path, lock)).toMatchObject(scimError(400, 'invalidValue', /no dry run/));
  expect((await feed.get(path)).body.active).toBe(true);
});
