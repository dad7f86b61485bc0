import { expect, test } from 'vitest';
import { dayAfter } from '#model/days.ts';
import { changeMembership, startWithGroup } from '#test/support/scenes/groups.ts';
import { siteWithMember } from '#test/support/scenes/self-service.ts';
import {
  expectAddress,
  expectFieldError,
  field,
  fillIn,
  press,
  renderApp,
} from '#test/support/screens/render-app.tsx';

test('an emptied state is saved as empty where it is optional', async () => {
  const { mia } = await siteWithMember({ settings: { AUTH_METHODS: 'token,certificate,securid' } });
  await renderApp(mia, '/update-profile');
  expect(await field('State/Province/Territory')).toHaveValue('VA');
  await fillIn({ 'State/Province/Territory': '' });
  await press('Save Profile');
  await expectAddress('/profile');
  expect((await mia.get('/accounts/mia')).body.address.state).toBe('');
});

test("a group's emptied description is refused, and its emptied longest membership is lifted", async () => {
  const { gus } = await startWithGroup({ max_membership_days: 30 });
  await renderApp(gus, '/edit-usergroup-details/radar');
  expect(await field('Longest Membership (days)')).toHaveValue('30');
  await fillIn({ Description: '', 'Longest Membership (days)': '' });
  await press('Save Changes');
  await expectFieldError('Description', 'Please enter a description.');
  await fillIn({ Description: 'For good.' });
  await press('Save Changes');
  await expectAddress('/group-administration/radar');
  expect((await gus.get('/usergroups/radar')).body).not.toHaveProperty('max_membership_days');
});

test("a membership's emptied end date is lifted", async () => {
  const { site, gus, mia } = await startWithGroup();
  const ends_on = dayAfter(site.clock.now(), 9);
  await changeMembership(gus, { username: 'mia', join: ['radar-user'], ends_on });
  await renderApp(gus, '/change-membership/radar/mia');
  expect(await field('End Date')).toHaveValue(ends_on);
  await fillIn({ 'End Date': '' });
  await press('Submit Membership Request');
  await expectAddress('/group-administration/radar');
  const [membership] = (await mia.post('/memberships/search')).body.rows;
  expect([membership.role, membership.ends_on]).toEqual(['user', undefined]);
});
