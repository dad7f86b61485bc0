import { expect, test } from 'vitest';
import { CONTACT_DETAILS } from '#test/support/personas.ts';
import {
  addMember,
  changeMembership,
  giveCertificate,
  heldBy,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { siteWithMember } from '#test/support/scenes/self-service.ts';
import { inDays } from '#test/support/time-passing.ts';

test("a group's edit keeps what someone else saved in the fields that it left alone", async () => {
  const { site, gus } = await startWithGroup();
  await giveCertificate(site, 'gus');
  const opened = (await gus.get('/usergroups/radar')).body;
  await gus.post('/usergroups/radar', { ...opened, memberConstraint: 'DoD' });

  await gus.post('/usergroups/radar', { ...opened, name: 'Renamed', expected: opened });
  expect((await gus.get('/usergroups/radar')).body).toMatchObject({
    name: 'Renamed',
    memberConstraint: 'DoD',
  });
  await gus.post('/usergroups/radar', opened);
  expect((await gus.get('/usergroups/radar')).body.memberConstraint, 'With no `expected`').toBe('None');
});

test('a profile field that two people changed is refused at that field, and nothing is saved', async () => {
  const { desk, mia } = await siteWithMember();
  const expected = { ...CONTACT_DETAILS, reason: 'Work' };
  const movedTo = (city: string) => ({ ...expected, address: { ...expected.address, city }, expected });
  await desk.post('/accounts/mia', movedTo('Dover'));

  const { body } = await mia.post('/accounts/mia', { ...movedTo('Salem'), project: 'Sonar' });
  expect(body).toMatchObject({ code: 409, fields: { 'address.city': expect.stringContaining('"Dover"') } });
  expect((await mia.get('/accounts/mia')).body).toMatchObject({
    project: 'Radar',
    address: { city: 'Dover' },
  });
  expect((await mia.post('/accounts/mia', movedTo('Dover'))).status, 'The same change twice').toBe(200);
});

test('two corrections of a name, one to each part, both stand', async () => {
  const { desk } = await siteWithMember();
  const expected = { first_name: 'Mia', last_name: 'Member' };
  await desk.post('/accounts/mia/name', { ...expected, first_name: 'Maya', expected });
  await desk.post('/accounts/mia/name', { ...expected, last_name: 'Reyes', expected });
  expect((await desk.get('/accounts/mia')).body).toMatchObject({ first_name: 'Maya', last_name: 'Reyes' });
});

test.for([
  ['ended', () => ({ leave: ['radar-user'] }), []],
  ['been given an end date', (site) => ({ ends_on: inDays(site, 5) }), ['radar-user']],
])('an edit of a membership that has since %s is refused', async ([, meanwhile, held]) => {
  const { site, gus, mia } = await startWithGroup();
  await addMember(site, 'radar', 'mia', 'user');
  await changeMembership(mia, meanwhile(site));
  const edit = {
    username: 'mia',
    join: ['radar-team'],
    leave: ['radar-user'],
    expected: { direct: ['radar-user'] },
  };
  expect((await changeMembership(gus, edit)).body).toMatchObject({
    code: 409,
    error: expect.stringContaining('since you opened it'),
  });
  expect(await heldBy(site, 'mia')).toEqual(held);
});
